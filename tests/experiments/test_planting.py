from clauselab.contract.contract import Contract
from clauselab.documents.document import Document
from clauselab.experiments.scoring import defects
from clauselab.experiments.scoring.edited import EditedContract
from clauselab.experiments.scoring.planting import WAYS, Plant, plant
from tests.support.contract import CLEAN, changed


def test_planting_follows_its_seed_and_changes_only_what_it_marks():
    text, plants = plant(CLEAN, "1")
    assert (text, plants) == plant(CLEAN, "1") != plant(CLEAN, "2")
    assert {each.kind for each in plants} <= set(WAYS)
    spans = sorted(span for each in plants for span in each.spans)
    ends, starts = [0, *(end for _, end in spans)], [*(start for start, _ in spans), len(text)]
    assert text != CLEAN
    assert all(text[end:start] in CLEAN for end, start in zip(ends, starts, strict=True))


def test_a_finding_elsewhere_is_not_a_hit(monkeypatch):
    document = changed("(30)", "(60)")
    findings = defects.check_drafting(Contract(document))
    elsewhere = [Plant("number_mismatch", "way", ((0, 5),))]
    monkeypatch.setattr(defects, "plant", lambda text, seed: (text, elsewhere))
    marks = list(defects.mark_planted([document], [1]))
    assert findings[0].kind == "number_mismatch"
    assert [(mark.seed, mark.found) for mark in marks] == [("untouched", True), ("1", False)]
    assert "0/1" in defects.planted_summary(marks, 1)


def test_a_finding_that_the_original_has_too_is_not_new():
    edited, at = changed("(30)", "(60)"), CLEAN.index("(30)")
    originals = Document(CLEAN, "clean"), Document(edited.text, "same")
    cases = [EditedContract("figures", original, edited, ((at, at + 4),)) for original in originals]
    assert [(mark.located, mark.new) for mark in defects.mark_edited(cases)] == [(1, 1), (1, 0)]
