import json

import pytest

from tests.support.phases import EXAMPLES, LABELS, LICENCE, ROOT, run_script

OVERVIEW, STRUCTURE = ROOT / "inspect_cuad.py", ROOT / "inspect_contract_structure.py"


def rows(output):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in output.splitlines()]


def test_the_example_labels_hold_the_example_contracts():
    for contract in EXAMPLES.contracts:
        path = ROOT / "examples" / "contracts" / f"{contract.title}.txt"
        assert contract.document.text == path.read_text(encoding="utf-8")


def test_the_overview_counts_and_places_each_category():
    shown = rows(run_script(OVERVIEW, LABELS).out)
    assert ["Contracts", "3"] in shown
    assert ["Document Name", "3 (100%)", "3", "32", "0%", "█"] in shown
    assert ["Non-Disparagement", "0 (0%)", "0", "–", "–", ""] in shown


@pytest.mark.parametrize("wanted", ["1", "SOFTWARE"])
def test_a_contract_is_shown_with_sections_and_gold(wanted):
    shown = run_script(STRUCTURE, LABELS, wanted).out
    assert ["12.1 Governing Law", "Governing Law"] in [row[1:] for row in rows(shown)]
    assert "━━ 12.1 Governing Law ━━" in shown
    assert f"⟦Governing Law: {LICENCE.gold['Governing Law'][0].text} :Governing Law⟧" in shown


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [("4", "from 1 to 3"), ("lease", "no title contains"), ("agreement", "2 titles contain")],
)
def test_a_contract_that_cannot_be_told_gets_one_line(wanted, cause):
    ran = run_script(STRUCTURE, LABELS, wanted)
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert cause in ran.err


def test_a_contract_cannot_command_the_terminal(tmp_path):
    entry = {"title": "a\x1b[2J|`b", "paragraphs": [{"context": "Pay \x1b]0;x\x07 now", "qas": []}]}
    (tmp_path / "labels.json").write_text(json.dumps({"data": [entry]}))
    shown = run_script(STRUCTURE, tmp_path / "labels.json", 1).out
    assert "Pay" in shown
    assert "\x1b" not in shown
