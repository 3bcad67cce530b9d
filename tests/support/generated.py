"""Word contracts with known answers, laid out at random in the ways that trip readers up."""

import random
from datetime import date
from typing import NamedTuple

from tests.support.docx import docx, level, numbered, paragraph, run

CUSTOMERS = ["Alder Grove Foods LLC", "Harbour Lane Logistics Ltd", "Marlow Textiles Inc."]
SUPPLIERS = ["Pellworth Data Systems, Inc.", "Orrin Software Limited", "Fenwick Cloud Corporation"]
STATES = ["Oregon", "Texas", "Delaware", "New York", "Vermont", "Colorado"]
NUMBERS = {1: "one", 2: "two", 3: "three", 4: "four", 30: "thirty", 60: "sixty", 90: "ninety"}
FEATURES = ("line numbers", "cover table", "footnotes", "tracked changes", "page header")
OTHER_CLAUSES = [
    "Services. Supplier shall provide the hosting services that each order describes, with "
    "reasonable skill and care, and shall keep Customer informed of its progress.",
    "Payment. Customer shall pay each undisputed invoice by bank transfer to the account that "
    "Supplier names on it, and shall tell Supplier promptly of any error in an invoice.",
    "Confidentiality. Each party shall keep secret whatever the other marks as confidential, and "
    "shall use it only to perform its duties or to exercise its rights under this Agreement.",
    "Records. Supplier shall keep accurate records of the work that it does, and shall give "
    "Customer a copy of them whenever Customer reasonably asks for one.",
]
REVISION = 'w:author="Counsel" w:date="2024-01-02T09:00:00Z"'
STYLES = (
    '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial"/>'
    '<w:sz w:val="22"/></w:rPr></w:rPrDefault><w:pPrDefault><w:pPr><w:spacing w:after="160"/>'
    "</w:pPr></w:pPrDefault></w:docDefaults>"
)
RAISED = '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'


class Generated(NamedTuple):
    word: bytes
    answers: dict[str, object]
    features: list[str]


class Writer:
    """Writes values with whichever footnotes and tracked changes are switched on."""

    def __init__(self, features):
        self.features, self.notes, self.revisions = features, [], 0

    def value(self, text, earlier=None, note=None):
        xml = run(text)
        if earlier and "tracked changes" in self.features:
            self.revisions += 2
            deleted = run(earlier).replace("w:t ", "w:delText ").replace("/w:t>", "/w:delText>")
            xml = (
                f'<w:del w:id="{self.revisions}" {REVISION}>{deleted}</w:del>'
                f'<w:ins w:id="{self.revisions + 1}" {REVISION}>{xml}</w:ins>'
            )
        if note and "footnotes" in self.features:
            number = len(self.notes) + 1
            text = paragraph(f"<w:r>{RAISED}<w:footnoteRef/></w:r>{run(f' {note}')}")
            self.notes.append(f'<w:footnote w:id="{number}">{text}</w:footnote>')
            xml += f'<w:r>{RAISED}<w:footnoteReference w:id="{number}"/></w:r>'
        return xml


def generate(seed, without=None):
    """`without` names a feature to switch off, in what is otherwise the same contract."""
    chance = random.Random(seed)
    features = [feature for feature in FEATURES if chance.random() < 0.5 and feature != without]
    customer, supplier = chance.choice(CUSTOMERS), chance.choice(SUPPLIERS)
    made = date(chance.randint(2021, 2026), chance.randint(1, 6), chance.randint(1, 28))
    start = made.replace(month=made.month + chance.randint(1, 6))
    years, renewal = chance.randint(2, 4), chance.choice([1, 2])
    notice, earlier_notice = chance.sample([30, 60, 90], 2)
    law, earlier_law = chance.sample(STATES, 2)
    cap, earlier_cap = (f"${n * 5000:,}" for n in chance.sample(range(2, 300), 2))
    answers = {
        "Parties": {customer, supplier},
        "Agreement Date": made.isoformat(),
        "Effective Date": start.isoformat(),
        "Expiration Date": start.replace(year=start.year + years).isoformat(),
        "Term": _years(years),
        "Renewal Term": _years(renewal),
        "Notice Period To Terminate Renewal": f"{notice} days",
        "Governing Law": law,
        "Cap On Liability": cap,
    }

    writer = Writer(features)
    terms = {
        "Effective Date": writer.value(_day(start), note="The day that the services go live."),
        "Initial Term": writer.value(f"{_figure(years)} years"),
        "Governing Law": run("the laws of the State of ") + writer.value(law, earlier_law),
    }
    days = writer.value(_figure(notice), _figure(earlier_notice))
    limit = writer.value(cap, earlier_cap, note="This sum does not include sales tax.")
    has_cover = "cover table" in features
    clauses = [
        *map(run, chance.sample(OTHER_CLAUSES, chance.randint(2, 4))),
        run("Term. This Agreement starts on ")
        + (run("the Effective Date") if has_cover else terms["Effective Date"])
        + run(" and continues for ")
        + (run("the Initial Term") if has_cover else terms["Initial Term"])
        + run(f". It then renews automatically for successive {NUMBERS[renewal]}-year terms")
        + run(" unless either party gives ")
        + days
        + run(" days' written notice of non-renewal before the end of the current term."),
        run("Liability. Supplier's total liability under this Agreement shall not exceed ")
        + limit
        + run(" for all claims together."),
    ]
    if not has_cover:
        governed = run("Governing Law. This Agreement is governed by ")
        clauses.append(governed + terms["Governing Law"] + run("."))
    chance.shuffle(clauses)
    body = [
        paragraph("HOSTING SERVICES AGREEMENT"),
        paragraph(
            f"This Hosting Services Agreement is made on {_day(made)} between {customer} "
            f'("Customer") and {supplier} ("Supplier").'
        ),
        _cover(terms) if has_cover else "",
        *map(numbered, clauses[:-1]),
        numbered(clauses[-1], properties="<w:pageBreakBefore/>" * ("page header" in features)),
        _page(features),
    ]
    return Generated(docx("".join(body), **_parts(writer)), answers, features)


def _parts(writer):
    parts = {
        "styles": STYLES,
        "numbering": f'<w:abstractNum w:abstractNumId="1">{level(0, "%1.")}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>',
    }
    if writer.notes:
        separators = (
            f'<w:footnote w:type="{kind}" w:id="{number}"><w:p><w:r><w:{kind}/></w:r></w:p>'
            "</w:footnote>"
            for number, kind in enumerate(["separator", "continuationSeparator"], -1)
        )
        parts["footnotes"] = "".join([*separators, *writer.notes])
    if "page header" in writer.features:
        page = f'<w:fldSimple w:instr="PAGE">{run("1")}</w:fldSimple>'
        parts["header"] = paragraph(run("Form revised March 3, 2019 - Page ") + page)
    return parts


def _cover(terms):
    """The labels' column is so narrow that each of them wraps."""
    widths = (1450, 6500)
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    sides = ("top", "left", "bottom", "right", "insideH", "insideV")
    borders = "".join(f'<w:{side} w:val="single" w:sz="4"/>' for side in sides)
    rows = (
        "".join(
            f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/></w:tcPr>{paragraph(cell)}</w:tc>'
            for width, cell in zip(widths, row, strict=True)
        )
        for row in terms.items()
    )
    return (
        f'<w:tbl><w:tblPr><w:tblBorders>{borders}</w:tblBorders><w:tblLayout w:type="fixed"/>'
        f"</w:tblPr><w:tblGrid>{grid}</w:tblGrid>"
        f"{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>"
    )


def _page(features):
    header = '<w:headerReference w:type="default" r:id="header"/>'
    numbering = '<w:lnNumType w:countBy="1" w:restart="newPage"/>'
    return (
        f"<w:sectPr>{header if 'page header' in features else ''}"
        '<w:pgSz w:w="12240" w:h="15840"/>'
        '<w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="720"/>'
        f"{numbering if 'line numbers' in features else ''}</w:sectPr>"
    )


def _day(day):
    return f"{day:%B} {day.day}, {day.year}"


def _figure(number):
    return f"{NUMBERS[number]} ({number})"


def _years(number):
    return "1 year" if number == 1 else f"{number} years"
