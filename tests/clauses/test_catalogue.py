from pathlib import Path

import pytest

from clauselab.clauses.catalogue import cuad_catalogue, full_catalogue
from clauselab.errors import UsageError

ENTRY = '[[clause]]\nname = "Publicity"\ndescription = "Press."\nexamples = ["No press release."]\n'


def write(folder, text, encoding="utf-8", name="types.toml"):
    path = folder / name
    path.write_text(text, encoding=encoding)
    return path


def test_only_trained_types_count_as_measured(tmp_path):
    catalogue = full_catalogue([write(tmp_path, ENTRY)])
    assert [t.name for t in catalogue if not t.measured] == ["Term", "Publicity"]
    assert len(cuad_catalogue()) == 41


def test_the_example_file_loads():
    path = Path(__file__).parents[2] / "examples" / "clause-types.toml"
    assert [t.name for t in full_catalogue([path])][-2:] == ["Risk of Loss", "Forecasts"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = ENTRY.replace("No press", "The café’s press").replace("\n", "\r\n")
    types = full_catalogue([write(tmp_path, text, encoding)])
    assert types["publicity"].examples == ("The café’s press release.",)


def test_a_users_type_replaces_a_shipped_one_in_its_place(tmp_path):
    catalogue = full_catalogue([write(tmp_path, ENTRY.replace("Publicity", "force majeure"))])
    assert len(catalogue) == len(full_catalogue())
    assert catalogue["Force Majeure"].description == "Press."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name = Publicity", r"not valid TOML: .*line 1"),
        (ENTRY.replace('"Press."', "“Press.”"), "use straight quotes"),
        ("", r"\[\[clause\]\]"),
        (ENTRY.replace("[[clause]]", "[clause]"), r"\[\[clause\]\]"),
        ("version = 2\n" + ENTRY, "version is 2"),
        (ENTRY + ENTRY.replace('name = "Publicity"\n', ""), "clause 2: needs a name"),
        (ENTRY.replace("examples", "example"), r"clause 1 \('Publicity'\): unknown key 'example'"),
        (ENTRY.replace('["No press release."]', "[]"), "needs example sentences"),
        (ENTRY.replace('["No press release."]', "[1]"), "needs example sentences"),
        (ENTRY.replace("Publicity", "governing law"), "a built-in clause type has that name"),
        (ENTRY + ENTRY, "'Publicity' is already defined"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, text, message):
    with pytest.raises(UsageError, match=rf"types\.toml: .*{message}"):
        full_catalogue([write(tmp_path, text)])


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UsageError, match=r"gone\.toml"):
        full_catalogue([tmp_path / "gone.toml"])
