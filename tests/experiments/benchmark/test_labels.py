from pathlib import Path

import pandas as pd
import pytest

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.errors import ClauselabError
from clauselab.experiments.benchmark.labels import load_table

EXPECTED = {"Café law.": {"Governing Law": True, "Pets": False}, "Two.": {"Governing Law": False}}
WIDE = "text,Governing Law,Pets,notes\nCafé law.,yes,no,see me\nTwo.,no,,\n"
LONG = (
    "contract_id,contract_text,clause_type,label\n"
    "a,Café law.,governing_law,1\na,Café law.,Pets,0\nb,Two.,GOVERNING LAW,0\n"
)


def labels(path):
    contracts = load_table(Path(path), cuad_catalogue()).contracts
    return {c.document.text: {name: bool(s) for name, s in c.gold.items()} for c in contracts}


@pytest.mark.parametrize(
    "content",
    [
        WIDE.encode(),
        LONG.encode(),
        LONG.replace("Café law.,Pets", "Café\xa0law. ,Pets").encode(),
        WIDE.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        WIDE.replace(",", "\t").encode("utf-16"),
        f"Our labels,,,\n\n{WIDE},,,\n".encode("utf-8-sig"),
        WIDE.replace("yes", " TRUE ").replace(",,", ",n/a,").encode(),
    ],
)
def test_every_way_of_saving_gives_the_same_labels(content):
    Path("labels.csv").write_bytes(content)
    assert labels("labels.csv") == EXPECTED


def test_parquet():
    columns = {"text": list(EXPECTED), "Governing Law": [True, False], "Pets": [0, None]}
    pd.DataFrame(columns).to_parquet("labels.parquet")
    assert labels("labels.parquet") == EXPECTED


def test_files_are_found_beside_the_table():
    Path("deals").mkdir()
    Path("deals/one.txt").write_text("Some terms.")
    Path("deals/labels.csv").write_text("file,Insurance\none.txt,y\n")
    assert labels("deals/labels.csv") == {"Some terms.": {"Insurance": True}}


def test_a_text_may_be_long_and_hold_lines():
    text = "A line, and a comma.\n" * 10_000
    pd.DataFrame({"text": [text], "Insurance": [1]}).to_csv("labels.csv")
    assert labels("labels.csv") == {text: {"Insurance": True}}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", '"text" or a "file" column'),
        ("text,notes\nOne.,fine\n", "no labels"),
        ("text,Insurance\nOne.,maybe\n", "row 2: Insurance is 'maybe'"),
        ("text,Insurance\nOne.,yes\nOne.,no\n", "row 3: this contract is labelled both"),
        ("text,Insurance\nOne, two.,yes\n", "row 2 has 3 cells"),
        ("text,Insurance\n,yes\n", "row 2: it has no contract"),
        ("file,Insurance\ngone.pdf,yes\n", "row 2: gone.pdf: no such file"),
        pytest.param(f"text,Insurance\n{'x' * 32_767},yes\n", "Excel cell", id="cut short"),
    ],
)
def test_a_fault_is_named(content, message):
    Path("labels.csv").write_text(content)
    with pytest.raises(ClauselabError, match=message):
        labels("labels.csv")


def test_a_damaged_parquet_file():
    Path("labels.parquet").write_text(WIDE)
    with pytest.raises(ClauselabError, match=r"labels\.parquet"):
        labels("labels.parquet")
