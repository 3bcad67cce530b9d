"""How typed answers are compared with CUAD's and Kleister's labels."""

import pytest

from clauselab.clauses.answer import AGREED, LAW, NOTICE, PARTIES, Answer
from clauselab.errors import ClauselabError
from clauselab.experiments.scoring import kleister
from clauselab.experiments.scoring.typed_answers import full_values, is_right


@pytest.mark.parametrize(
    ("clause", "label", "right", "wrong"),
    [
        (AGREED, "3/4/20", "2020-03-04", "2020-03"),
        (AGREED, "31/01/2025", "2025-01-31", "2025-01-30"),
        (NOTICE, "1 year", "12 months", "12 days"),
        (LAW, "Ontario, Canada", "Ontario", "Canada"),
        (PARTIES, 'Birch, Inc. ("Birch"); Al Roe', ("BIRCH INC", "Al Roe"), ("BIRCH INC",)),
    ],
)
def test_an_answer_must_say_what_the_label_says(clause, label, right, wrong):
    expected = full_values(clause, label)
    verdicts = [
        is_right(clause, answer, expected) for answer in (Answer(right), Answer(wrong), None)
    ]
    assert verdicts == [True, False, False]


@pytest.mark.parametrize("label", ["", "[]/[]/2019", "3/[]/19"])
def test_a_label_without_a_full_date_is_not_scored(label):
    assert not full_values(AGREED, label)


def test_kleisters_f1_pools_every_value():
    counts = [kleister.Count("a", "party", 2, 3, 2), kleister.Count("a", "term", 1, 1, 0)]
    assert kleister.rows(counts)[-1] == ("all", 3, "0.500", "0.667", "0.571")


def test_a_bad_line_of_kleisters_labels_is_named(tmp_path):
    (tmp_path / "expected.tsv").write_text("a.pdf\tterm=2_years\nb.pdf\tcolour=red\n")
    with pytest.raises(ClauselabError, match="line 2: cannot read 'colour'"):
        kleister.read_expected(tmp_path)
