import numpy as np
import pytest

from clauselab.extraction.model.linear import Bag, Linear, Vocabulary
from clauselab.extraction.model.phrases import DATE
from clauselab.extraction.model.tokens import hashes, tokenize


def test_tokens_are_words_and_marks():
    text = "Café's  fee: $1,200"
    tokens = tokenize(text)
    pieces = [text[a:b] for a, b in zip(tokens.starts, tokens.ends, strict=True)]
    assert pieces == ["Café", "'", "s", "fee", ":", "$", "1", ",", "200"]


def test_case_accents_digits_and_curly_quotes_do_not_change_a_word():
    assert hashes("“CAFÉ” 2019").tolist() == hashes('"cafe" 1984').tolist()
    assert len(set(hashes("licence license licensee on no").tolist())) == 5


def test_a_bag_counts_each_known_feature_once_and_has_its_own_length():
    top = 2**64 - 2
    vocabulary = Vocabulary(np.array([5, 6, 7, top], np.uint64), np.float32([3, 4, 1, 1]))
    bags = [
        Bag(np.array([0, 0, 0, 0]), np.array([6, 5, 6, 99], np.uint64), 1.0),
        Bag(np.array([0, 2]), np.array([top, 7], np.uint64), 0.5),
    ]
    scores = Linear(vocabulary, np.eye(4, dtype=np.float32), np.float32([0] * 4)).score(bags, 3)
    assert scores == pytest.approx(np.array([[0.6, 0.8, 0, 0.5], [0] * 4, [0, 0, 0.5, 0]]))


@pytest.mark.parametrize(
    "date", ["1st day of May, 2020", "May 1, 2020", "1 May 2020", "5/1/20", "___ day of May, 20__"]
)
def test_a_date_is_proposed_whole(date):
    assert [match[0] for match in DATE.finditer(f"is made on {date} by us")] == [date]
