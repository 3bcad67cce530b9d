"""Aligning and diffing two texts."""

import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clauselab.documents.document import Document
from clauselab.documents.readers import read_document
from clauselab.reviews.comparison.sequences import common_runs
from clauselab.reviews.comparison.texts import compare_texts

CONTRACT = (Path(__file__).parents[2] / "examples/versions/hosting-v1.txt").read_text("utf-8")
PAY = "The Buyer shall pay each invoice within thirty days after it arrives."
SHIP = "The Seller shall ship the goods by road to the warehouse that the order names."
LAW = "The laws of Utah govern this Agreement and every dispute that arises under it."
RISK = "Risk of loss passes on delivery, and title passes once the price is paid in full."


def changes(old, new, complete=True):
    rows = compare_texts(Document(old), Document(new, complete=complete))
    return [row for row in rows if row.change != "unchanged"]


def edits(old, new):
    return [(e.old_text, e.new_text) for row in changes(old, new) for e in row.edits]


def numbered(*clauses):
    return "\n\n".join(f"{number}. {clause}" for number, clause in enumerate(clauses, 1))


def labels(rows):
    return [(row.change, row.old and row.old.label, row.new and row.new.label) for row in rows]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("shall", "shall not"),
        ("$1,000.00", "$100,000"),
        ("Services", "services"),
        ("non-exclusive", "exclusive"),
        ("1-5", "15"),
        ("1 5", "15"),
        ("-5%", "5%"),
        ("costs, fees", "costs fees"),
        ("☐", "☒"),
    ],
)
def test_the_smallest_change_is_reported(old, new):
    [row] = changes(f"{PAY} It says {old} here.", f"{PAY} It says {new} here.")
    assert row.change == "changed"
    assert len(row.edits) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('the "Buyer\'s" fees - if any', "the “Buyer’s” fees—if any"),
        ("confidential files", "conﬁden-\ntial ﬁles"),
        ("a Third-Party claim", "a Third-\n\nParty claim"),
        ("Name: ______", "Name: ____________"),
        ("Fee | $5", "Fee\t$5"),
        ("it has:\n\n(a) one; and\n\n(b) two.", "it has: (a) one; and (b) two."),
        ("it has:\n\n(a) one;\n\n(b) two.", "it has:\n\n• a. one;\n\n• b. two."),
    ],
)
def test_typography_and_layout_are_not(old, new):
    assert changes(f"{PAY} So {old}", f"{PAY} So {new}") == []


def test_an_added_clause_renumbers_the_rest():
    found = changes(numbered(PAY, SHIP, LAW), numbered(PAY, RISK, SHIP, LAW))
    assert labels(found) == [
        ("added", None, "2."),
        ("renumbered", "2.", "3."),
        ("renumbered", "3.", "4."),
    ]


def test_a_change_hidden_in_a_move_is_shown():
    moved = PAY.replace("thirty", "ten")
    *_, row = changes(numbered(PAY, SHIP, LAW, RISK), numbered(SHIP, LAW, RISK, moved))
    assert labels([row]) == [("moved", "1.", "4.")]
    assert [(edit.old_text, edit.new_text) for edit in row.edits] == [("thirty", "ten")]


def test_a_clause_split_in_two_shows_only_its_new_words():
    new = f"{LAW}\n\n{PAY}\n\nFurther, {SHIP}\n\n{RISK}"
    [row] = changes(f"{LAW}\n\n{PAY} {SHIP}\n\n{RISK}", new)
    assert [piece for piece in row.inline() if piece.mark] == [("ins", "Further,")]


def test_a_rewrite_is_one_edit_and_not_confetti():
    new = PAY.replace("within thirty days after it arrives", "when convenient for it alone")
    assert edits(PAY, new) == [
        ("within thirty days after it arrives", "when convenient for it alone")
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [("30", "60"), ("30 Business Days", "60 Business Days"), ("J. Smith", "K. Smith"), ("iv", "v")],
)
def test_a_value_on_its_own_line_is_neither_a_page_number_nor_a_clause_number(old, new):
    found = edits(*(f"{PAY}\n\n{value}\n\n{LAW}" for value in (old, new)))
    assert found == [(old.split()[0].strip("."), new.split()[0].strip("."))]


def paginate(text, lines_a_page, footer):
    lines = textwrap.wrap(text, 70)
    pages = [lines[at : at + lines_a_page] for at in range(0, len(lines), lines_a_page)]
    return "".join("\n".join(p) + f"\n\n{footer.format(n)}\n\f" for n, p in enumerate(pages, 1))


@pytest.mark.parametrize("footer", ["{}", "Page {} of 9", "Strictly Private Draft\n\n- {} -"])
def test_pages_may_break_elsewhere(footer):
    old, new = paginate(CONTRACT, 9, footer), paginate(CONTRACT, 13, footer)
    assert changes(old, new) == []
    assert edits(old, new.replace("8,500", "9,500")) == [("8,500", "9,500")]


@pytest.mark.parametrize(("old", "new"), [(4, 5), (1, 2)])
def test_a_lone_figure_among_page_numbers_is_not_one_of_them(old, new):
    pages = paginate(CONTRACT, 9, "{}")
    found = edits(*(pages.replace("99.9%", f"\n\n{value}\n\n") for value in (old, new)))
    assert found == [(str(old), str(new))]


def test_a_changed_running_line_is_reported():
    old, new = (paginate(CONTRACT, 12, f"The rate is {rate}\n\n{{}}") for rate in ("$90", "$120"))
    assert set(edits(old, new)) == {("90", "120")}


def test_what_went_unread_is_not_called_removed():
    found = changes(f"{PAY}\n\n{SHIP}", PAY, complete=False)
    assert [row.change for row in found] == ["unknown"]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.randoms(use_true_random=True))
def test_no_spacing_is_a_change(random):
    gaps = random.choices([" ", "  ", "\n", "\n\n"], [20, 1, 3, 2], k=len(CONTRACT.split()))
    assert changes(CONTRACT, "".join(map(str.__add__, CONTRACT.split(), gaps))) == []


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.randoms(use_true_random=True))
def test_rows_hold_both_texts_and_every_new_word_is_marked(random):
    clauses = random.sample(CONTRACT.split("\n\n"), 20)
    for index in random.sample(range(20), 4):
        words = clauses[index].split()
        at = random.randrange(len(words))
        words[at : at + random.randrange(4)] = ["Zebra"]
        clauses[index] = " ".join(words)
    texts = {"old": CONTRACT, "new": random.choice([" ", "\n\n"]).join(clauses)}
    rows = compare_texts(*map(Document, texts.values()))
    for side, text in texts.items():
        held = sorted(
            (row for row in rows if getattr(row, side)), key=lambda r: getattr(r, side).start
        )
        shown = "".join(piece.text for row in held for piece in row.pieces(side))
        assert "".join(shown.split()) == "".join(text.split())
    assert not any("Zebra" in p.text for row in rows for p in row.pieces("new") if not p.mark)


def test_real_versions(shared):
    def differences(*names):
        rows = compare_texts(*(read_document(shared / "contracts" / name) for name in names))
        return [row for row in rows if row.change != "unchanged"]

    assert differences("commonpaper-dpa-v1.0.md", "commonpaper-dpa-v1.1.md") == []
    mended, _ = differences("commonpaper-csa-v2.0.md", "commonpaper-csa-v2.1.md")
    assert (mended.new.section, mended.edits[0].new_text) == ("8.4", "10")
    across = differences("bonterms-cloud-terms.md", "bonterms-cloud-terms.pdf")
    assert len(across) <= 4  # The licence notice, which the PDF has in its footer.
    assert not any(row.edits for row in across)


@pytest.mark.parametrize("added", ["The price rises by a tenth each year.", "Renewal Applies"])
def test_a_line_added_to_every_order_form_is_no_footer(added):
    old, new = (
        "".join(f"Order {site}\n\n{SHIP}\n\n{line}\n\n\n\n\n" for site in "ABC")
        for line in ("", added)
    )
    marked = (piece for row in changes(old, new) for piece in row.pieces("new") if piece.mark)
    assert [piece.text for piece in marked] == [added] * 3


def test_numbers_down_the_margin_are_no_change():
    lines = textwrap.wrap(CONTRACT, 70)
    pleading = "\n".join(f"{index % 28 + 1:>2}  {line}" for index, line in enumerate(lines))
    assert changes(CONTRACT, pleading) == []
    assert edits(CONTRACT, pleading.replace("8,500", "9,500")) == [("8,500", "9,500")]


def table(*rows, between="\n\n"):
    return between.join([PAY, "Duty | Buyer | Seller", *rows, "Training | | X", LAW])


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize(
    ("old", "new", "edit"),
    [
        ("Backups | X |", "Backups | | X", ("| X |", "| | X")),
        ("Backups | $500", "Backups | | $500", ("| $500", "| | $500")),
        ("Backups: X", "Backups: | | X", (" X", "| | X")),
        ("| X", "| | X", ("| X", "| | X")),
        ("Backups | daily full | copy", "Backups | daily | full copy", None),
    ],
)
def test_a_value_that_moves_to_another_column_is_a_change(old, new, edit, between):
    [row] = changes(table(old, between=between), table(new, between=between))
    [found] = row.edits
    assert edit in (None, (found.old_text, found.new_text))
    assert "".join(piece.text for piece in row.pieces("old")) == row.old.text


@pytest.mark.parametrize(
    "relaid",
    [
        lambda text: text.replace(" | ", " | | "),
        lambda text: text.replace("|", "\t"),
        lambda text: text.replace("Backups | X", "Backups | X |"),
    ],
    ids=["spacers", "tabs", "closing bar"],
)
def test_a_table_that_another_format_lays_out_otherwise_is_no_change(relaid):
    text = table("Backups | X")
    rows = compare_texts(Document(text, "a.docx"), Document(relaid(text), "b.html"))
    assert {row.change for row in rows} == {"unchanged"}


@pytest.mark.parametrize("phrase", ["word ", "the Buyer shall pay all fees and "])
def test_a_huge_sentence_that_repeats_itself_is_not_cut_at_every_word(phrase):
    third = phrase * (100_000 // len(phrase))
    old, new = third * 3, f"{third}zebra {third}crossing {third}"
    [row] = compare_texts(Document(old), Document(new))
    assert [(e.old_text, e.new_text) for e in row.edits] == [("", "zebra"), ("", "crossing")]


def test_long_sequences_are_aligned_across_a_long_insertion():
    old = list(range(20_000))
    new = [*old[:5000], *range(-9000, 0), *old[5000:15_000], *old[15_001:]]
    runs = common_runs(old, new)
    assert all(old[i : i + size] == new[j : j + size] for i, j, size in runs)
    assert sum(size for *_, size in runs) == len(old) - 1


def test_a_change_is_cited_with_the_letter_over_its_list():
    old = f"K. Supply\n\n{numbered(PAY, SHIP)}\n\nL. General\n\n{numbered(RISK, LAW)}"
    [row] = changes(old, old.replace("Utah", "Ohio"))
    assert row.title == "§ L.2"
