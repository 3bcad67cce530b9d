"""What a labelled file holds, and one of its contracts with sections and gold clauses marked."""

from collections import Counter
from statistics import median

from clauselab.documents.sections import Section
from clauselab.errors import UsageError
from clauselab.experiments.datasets import Dataset, Split
from clauselab.experiments.markdown import join, literal, printable, table
from clauselab.experiments.scoring.evaluation import fold_title
from clauselab.extraction.labels import LabelledContract

STRUCTURE = """\
    data[]                 one for each contract
      title
      paragraphs[]
        context            the contract's text
        qas[]              one for each category
          id, question     "title__category"
          answers[]        text, answer_start; none where the clause is absent"""
SPLITS: tuple[Split, ...] = ("train", "test")
BARS = " ▁▂▃▄▅▆▇█"
MOST_MATCHES_LISTED = 5


def overview(dataset: Dataset) -> str:
    """Structure, counts and lengths, then each category's frequency and usual position."""
    contracts = dataset.contracts
    questions = [spans for contract in contracts for spans in contract.gold.values()]
    counts = [
        ("Contracts", len(contracts)),
        *((f"… in the {s} split", len(dataset.split(s))) for s in SPLITS if dataset.is_cuad),
        ("Categories", len(dataset.names)),
        ("Questions", len(questions)),
        ("… with an answer", sum(map(bool, questions))),
        ("Gold spans", sum(map(len, questions))),
    ]
    lengths = {
        "Contract, in characters": [len(c.document.text) for c in contracts],
        "Contract, in words": [len(c.document.text.split()) for c in contracts],
        "Gold span, in characters": [len(span) for spans in questions for span in spans],
    }
    spreads = [
        (name, *(f"{value:,.0f}" for value in (min(sizes), median(sizes), max(sizes), sum(sizes))))
        for name, sizes in lengths.items()
        if sizes
    ]
    header = ("Category", "Contracts", "Spans", "Median length", "Median position", "Start to end")
    return join(
        f"# {'CUAD v1' if dataset.is_cuad else 'Labelled file'}, SHA-256 {dataset.digest}",
        "## Structure (SQuAD format)",
        STRUCTURE,
        table(("What", "Count"), [(name, f"{count:,}") for name, count in counts]),
        table(("Length", "Least", "Median", "Most", "Total"), spreads),
        table(header, [_category(dataset, name) for name in dataset.names]),
    )


def _category(dataset: Dataset, name: str) -> tuple[object, ...]:
    labels = [contract.gold[name] for contract in dataset.contracts if name in contract.gold]
    spans = [span for gold in labels for span in gold]
    present = sum(map(bool, labels))
    frequency = f"{present} ({present / len(labels):.0%})"
    if not spans:
        return printable(name), frequency, 0, "–", "–", ""
    positions = [span.start / len(span.document.text) for span in spans]
    tenths = Counter(int(position * 10) for position in positions)
    bars = "".join(BARS[round(8 * tenths[tenth] / max(tenths.values()))] for tenth in range(10))
    length, position = median(map(len, spans)), median(positions)
    return printable(name), frequency, len(spans), f"{length:,.0f}", f"{position:.0%}", bars


def find_contract(dataset: Dataset, wanted: str) -> LabelledContract:
    """A contract by its number, or by a part of its title that no other has."""
    if wanted.removeprefix("-").isdecimal():
        return dataset.numbered(int(wanted))
    found = [c for c in dataset.contracts if fold_title(wanted) in fold_title(c.title)]
    found = [c for c in found if fold_title(wanted) == fold_title(c.title)] or found
    if not found:
        raise UsageError(f"no title contains {wanted!r}")
    if len(found) > 1:
        listed = ", ".join(f"{c.number} {c.title!r}" for c in found[:MOST_MATCHES_LISTED])
        more = ", …" if len(found) > MOST_MATCHES_LISTED else ""
        raise UsageError(f"{len(found)} titles contain {wanted!r}; give a number: {listed}{more}")
    return found[0]


def outline(contract: LabelledContract) -> str:
    """The sections, each with the gold clauses that begin in it."""
    document = contract.document
    labels: dict[Section, Counter[str]] = {section: Counter() for section in document.sections}
    for name, spans in contract.gold.items():
        for span in spans:
            labels[document.section_at(span.start)][name] += 1
    rows = [
        (
            f"{section.start}:{section.end}",
            _label(section),
            ", ".join(f"{name} ×{n}" if n > 1 else name for name, n in names.items()),
        )
        for section, names in labels.items()
    ]
    return printable(
        join(
            f"# Contract {contract.number}, {literal(contract.title)}",
            f"{len(document.text):,} characters, {len(document.sections):,} sections, "
            f"{sum(map(len, contract.gold.values())):,} gold spans.",
            table(("Offsets", "Section", "Gold clauses"), rows),
        )
    )


def marked_text(contract: LabelledContract, colour: bool = False) -> str:
    """The whole text, with a rule above each section and ⟦Name: …⟧ around each gold span."""
    rule, gold, plain = ("\x1b[0;36m", "\x1b[1;33m", "\x1b[0m") if colour else ("", "", "")
    marks = [
        (section.start, 1, f"\n{rule}━━ {printable(_label(section))} ━━{plain}\n")
        for section in contract.document.sections
    ]
    for name, spans in contract.gold.items():
        marks += [(span.start, 2, f"{gold}⟦{printable(name)}: ") for span in spans]
        marks += [(span.end, 0, f"{gold} :{printable(name)}⟧{plain}") for span in spans]
    text, pieces, done = printable(contract.document.text), [], 0
    for offset, _, mark in sorted(marks):
        pieces += [text[done:offset], mark]
        done = offset
    return "".join([*pieces, text[done:]])


def _label(section: Section) -> str:
    label = " ".join(filter(None, (section.number, section.heading))) or "(preamble)"
    return f"{label} (table of contents)" if section.in_contents else label
