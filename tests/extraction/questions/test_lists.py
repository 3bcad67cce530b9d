import pytest
from openpyxl import Workbook

from clauselab.errors import UsageError
from clauselab.extraction.questions.lists import read_questions

QUESTIONS = ["Can we terminate, without cause?", "Is the cap over £5,000?"]
FIRST, SECOND = QUESTIONS


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("q.txt", f"{FIRST}\n{SECOND}", "utf-8"),
        ("q.txt", f"Questions:\r\n\r\n1. {FIRST} \r\n2) {SECOND}\r\n", "utf-16"),
        ("q.md", f"# Ours\n- {FIRST}\n* {SECOND}\n", "utf-8-sig"),
        ("q.csv", f'No.,Question,Owner\n1,"{FIRST}",Ann\n2,"{SECOND}",Bo\n', "utf-8-sig"),
        ("q.csv", f"Topic;QUESTION\nExit;{FIRST}\n;\nCap;{SECOND}\n", "utf-8"),
        ("q.csv", f"question\n{FIRST}\n{SECOND}\n", "utf-8"),
        ("q.csv", f"{FIRST}\n{SECOND}\n", "utf-8"),
        ("q.csv", f'"{FIRST}"\n"{SECOND}"\n', "utf-8"),
        ("q.tsv", f"a\t{FIRST}\nb\t{SECOND}\n", "utf-8"),
    ],
)
def test_a_list_as_people_save_it(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_questions(tmp_path / name) == QUESTIONS


@pytest.mark.parametrize(
    "rows",
    [
        [["Due diligence"], [], ["No.", "Question", "Why"], [1, FIRST, "Why not?"], [2, SECOND]],
        [[1, FIRST], [2, SECOND]],
        [["File", FIRST, SECOND]],
    ],
)
def test_a_workbook(tmp_path, rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "q.xlsx")
    assert read_questions(tmp_path / "q.xlsx") == QUESTIONS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("q.txt", b"# none\n", "lists no question"),
        ("q.csv", b"", "lists no question"),
        ("q.xlsx", b"text", "not a whole"),
        ("q.xls", b"\xd0\xcf\x11\xe0", "save it as"),
    ],
)
def test_a_bad_list_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UsageError, match=message):
        read_questions(tmp_path / name)
