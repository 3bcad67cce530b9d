"""`clauselab compare` and `clauselab.compare`, with their answers, findings and reports."""

import io
import json
import lzma
from dataclasses import replace
from pathlib import Path

import pytest
from lxml import html
from markdown_it import MarkdownIt

import clauselab as library
from clauselab.clauses.answer import Answer
from clauselab.clauses.clause import Status
from clauselab.documents.document import Document
from clauselab.exports.comparison import write_comparison
from clauselab.exports.formats import ComparisonFormat
from clauselab.extraction.result import Passage, Verdict
from clauselab.reviews.comparison.api import compare_documents
from clauselab.reviews.comparison.effects import changed_answers, changed_findings
from clauselab.reviews.comparison.texts import compare_texts
from clauselab.reviews.finding import Finding, Kind, Risk
from tests.support.command import clauselab, write_contract

VERSIONS = Path(__file__).parents[2] / "examples/versions"
OLD, NEW = VERSIONS / "hosting-v1.txt", VERSIONS / "hosting-v2.md"
BEFORE = Document("1. Pay as Section 9 says.\n\n2. Utah law governs this Agreement.")
AFTER = Document(
    "1. Ship by road.\n\n2. Pay as Section 9 says.\n\n3. Ohio law governs this Agreement."
)
ROWS = compare_texts(BEFORE, AFTER)


@pytest.fixture(scope="module")
def comparison():
    return library.compare(OLD, NEW, fast=True)


def quote(document, words):
    start = document.text.index(words)
    return (Passage.of(document.span(start, start + len(words))),)


def report(comparison, format):
    write_comparison(comparison, ComparisonFormat(format), file := io.BytesIO())
    return file.getvalue().decode()


def test_the_example_pair(comparison):
    counts = {name: count for name, count in comparison.counts.items() if count}
    assert counts == {
        "changed": 6,
        "added": 1,
        "removed": 2,
        "moved": 1,
        "renumbered": 11,
        "unchanged": 10,
    }
    answers = {answer.clause: answer[1:3] for answer in comparison.effects.answers}
    assert answers["Governing Law"] == ("New York", "Texas")
    assert answers["Term"] == ("2 years", "3 years")
    assert "Parties" not in answers
    assert Kind.NUMBER_MISMATCH in {finding.kind for finding in comparison.effects.appeared}


def test_the_other_way_round_findings_go(comparison):
    went = library.compare(NEW, OLD, fast=True).effects.went
    assert Kind.NUMBER_MISMATCH in {finding.kind for finding in went}
    assert set(went) <= set(comparison.effects.appeared)


def test_it_survives_json(comparison):
    record = json.loads(report(comparison, "json"))
    assert library.Comparison.from_record(record) == comparison
    with pytest.raises(library.ClauselabError, match="has format 99"):
        library.Comparison.from_record(record | {"format": 99})


def test_a_frame_has_a_line_for_each_change(comparison):
    frame = comparison.to_frame()
    assert len(frame) == len(comparison.changes)
    [law] = frame[frame.new_section == "7.3"].itertuples()
    assert (law.old_section, law.edits) == ("8.3", [("New York", "Texas")])
    assert OLD.read_text("utf-8")[law.old_start : law.old_end] == law.old_text


@pytest.mark.parametrize(
    ("words", "status", "expected"),
    [
        ("{} law governs", Status.FOUND, 1),
        ("Pay as", Status.FOUND, 0),
        ("{} law governs", Status.UNKNOWN, 0),
    ],
)
def test_an_answer_changes_only_with_the_words_behind_it(words, status, expected):
    old = {
        "Governing Law": Verdict(Status.FOUND, Answer("Utah"), quote(BEFORE, words.format("Utah")))
    }
    new = {"Governing Law": Verdict(status, Answer("Ohio"), quote(AFTER, words.format("Ohio")))}
    assert len(list(changed_answers(ROWS, old, new))) == expected


def test_a_finding_is_followed_through_renumbering_and_does_not_go_by_turning_doubtful():
    old, new = (
        Finding(Kind.BROKEN_REFERENCE, "ref", Risk.LOW, "", "", quote(document, "Section 9"))
        for document in (BEFORE, AFTER)
    )
    another = replace(new, spans=quote(AFTER, "road"))
    assert changed_findings(ROWS, [old], [another, new]) == ((another,), ())
    assert changed_findings(ROWS, [old], [replace(new, accepted=False)]) == ((), ())
    assert changed_findings(ROWS, [old], []) == ((), (old,))


def test_a_contracts_words_stay_words_in_every_report():
    words = "<b>*x*</b> [y](z) [red] `c` &amp;"
    texts = (Document(f"Pay the fees on time {end}", "<i>a</i>") for end in ("now", f"{words}\x1b"))
    comparison = compare_documents(*texts, None)
    assert f"{{+{words}\\x1b+}}" in report(comparison, "table")
    for page in (report(comparison, "html"), MarkdownIt().render(report(comparison, "markdown"))):
        tree = html.fromstring(page)
        assert [ins.text for ins in tree.iter("ins")] == [f"{words}\\x1b"]
        assert not list(tree.iter("i"))


def test_the_command_picks_a_format_from_the_name(tmp_path):
    done = clauselab("compare", OLD, NEW, "--text-only", "--output", tmp_path / "changes.md")
    assert done.returncode == 0
    assert "<del>New York</del><ins>Texas</ins>" in (tmp_path / "changes.md").read_text("utf-8")


def test_the_command_refuses_in_one_line(tmp_path):
    old = write_contract(tmp_path / "old.txt")
    before = old.read_bytes()
    missing = clauselab("compare", old, tmp_path / "new.pdf")
    assert (missing.returncode, missing.stdout) == (1, "")
    assert missing.stderr == f"error: {tmp_path / 'new.pdf'}: no such file or directory\n"
    assert clauselab("compare", old, NEW, "--output", old).returncode == 2
    assert old.read_bytes() == before


def test_eval_counts_and_saves_a_miss(tmp_path):
    edited = BEFORE.text.replace("Utah", "Ohio")
    at = edited.index("Ohio")
    case = {"id": "c", "base": "b", "category": "law", "text": edited}
    case["changed_spans"] = [[3, 6], [at, at + 4]]
    for name, content in (("originals.json.xz", {"b": BEFORE.text}), ("cases.jsonl.xz", case)):
        (tmp_path / name).write_bytes(lzma.compress(json.dumps(content).encode()))
    done = clauselab("eval", "compare", tmp_path, "--output", tmp_path / "out")
    assert "| Edits located | all | 1 | 2 | 0.500 |" in " ".join(done.stdout.split())
    [saved] = (tmp_path / "out").iterdir()
    assert json.loads(saved.read_text())["rows"][0] == ["c", "Edits located", "law", 2, [[3, 6]]]


@pytest.mark.parametrize(
    ("wrong", "cause"), [({"document_type": "nad"}, "nad"), ({"weights": VERSIONS}, "not a model")]
)
def test_a_wrong_call_is_refused_even_where_nothing_changed(wrong, cause):
    with pytest.raises(library.ClauselabError, match=cause):
        library.compare(OLD, OLD, **wrong)
