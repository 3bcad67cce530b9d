"""Check that every word an independent reader finds in a file is in our text.

    python benchmarks/reading_completeness.py FOLDER

The other readers are pdftotext, LibreOffice and mistune. Words are counted, so one of two copies
that goes missing shows. What we lack is excused only on the other reader's evidence: it is struck
through or raised there, or is a page's furniture by its place and repetition. The rest is listed.
"""

import re
import subprocess
import sys
import tempfile
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import mistune
from lxml import etree, html
from timing import publish

from clauselab import read_document

WORD = re.compile(r"[^\W_]+")
PAGE_NUMBER = re.compile(
    r"\W*(?:page\W*)?(?:[a-z]-)?(?:\d{1,4}|[ivx]{1,5})(?:\W*(?:of|/)\W*\d+)?\W*"
)
MARGIN = 0.12
"""The share of a page's height, at its top and at its bottom, where furniture may stand."""
INLINE = ("a", "b", "i", "u", "s", "em", "strong", "span", "font", "code", "del", "ins", "strike")


@dataclass
class Reading:
    """Every word is in `words`, and may be in one of the others too."""

    words: list[str] = field(default_factory=list)
    furniture: Counter[str] = field(default_factory=Counter)
    struck: Counter[str] = field(default_factory=Counter)


def words_of(text: str) -> list[str]:
    visible = re.sub("[\xad\u200b-\u200d\u2060\ufeff]", "", text)
    return WORD.findall(unicodedata.normalize("NFKC", visible).casefold())


def read_pdf(path: Path) -> Reading:
    """Furniture is a line in the margin: a page number, or at one height on several pages."""
    command = ["pdftotext", "-bbox-layout", str(path), "-"]
    output = subprocess.run(command, check=True, capture_output=True).stdout
    pages = etree.fromstring(output, etree.XMLParser(recover=True)).findall(".//{*}page")
    reading = Reading()
    in_margins: dict[tuple[str, int], list[tuple[int, str]]] = defaultdict(list)
    for number, page in enumerate(pages):
        for line in page.iter("{*}line"):
            text = " ".join(word.text or "" for word in line).casefold()
            reading.words += words_of(text)
            height = float(line.get("yMin")) / float(page.get("height"))
            if not MARGIN < height < 1 - MARGIN:
                in_margins[re.sub(r"\d+", "0", text), round(height * 50)].append((number, text))
    for lines in in_margins.values():
        if len(dict(lines)) > 1 or PAGE_NUMBER.fullmatch(lines[0][1]):
            reading.furniture.update(word for _, text in lines for word in words_of(text))
    return reading


def read_word(path: Path) -> Reading:
    with tempfile.TemporaryDirectory() as scratch:
        profile = f"-env:UserInstallation={Path(scratch, 'profile').as_uri()}"
        export = ["--headless", "--convert-to", "html", "--outdir", scratch]
        subprocess.run(["soffice", profile, *export, path], check=True, capture_output=True)
        return read_html(Path(scratch, f"{path.stem}.html").read_text(encoding="utf-8"))


def read_markdown(path: Path) -> Reading:
    source = path.read_text(encoding="utf-8")
    front_matter = re.match(r"---\n.*?\n---\n", source, re.DOTALL)
    render = mistune.create_markdown(escape=False, plugins=["strikethrough", "footnotes", "table"])
    for rules in (render.block.rules, render.block.list_rules):
        rules.remove("indent_code")  # It would count the tags in a subclause as words.
    reading = read_html(str(render(source)))
    reading.furniture.update(words_of(front_matter[0] if front_matter else ""))
    return reading


def read_html(markup: str) -> Reading:
    """Furniture is a raised mark, and what LibreOffice calls a header or a footer."""
    root = html.document_fromstring(markup).body
    etree.strip_elements(root, "script", "style", etree.Comment, with_tail=False)
    for element in root.iter():
        if element.tag not in INLINE:
            element.text, element.tail = f" {element.text or ''}", f" {element.tail or ''}"

    def words_in(path: str) -> Counter[str]:
        return Counter(words_of(" ".join(element.text_content() for element in root.xpath(path))))

    furniture = words_in("//sup | //div[@title='header' or @title='footer']")
    return Reading(words_of(root.text_content()), furniture, words_in("//del | //s | //strike"))


def respaced(theirs: list[str], ours: list[str]) -> Counter[str]:
    """Their words that we have too, but joined to a neighbour or in two parts, as in "1 st"."""
    spare = Counter(ours) - Counter(theirs)
    found: Counter[str] = Counter()
    for pair in pairwise(theirs):
        if spare["".join(pair)] > 0:
            spare["".join(pair)] -= 1
            found.update(pair)
    for first, second in pairwise(ours):
        if spare[first] > 0 or spare[second] > 0:
            found[first + second] += 1
    return found


FORMATS = {
    ".pdf": ("PDF", read_pdf),
    ".docx": ("Word", read_word),
    ".md": ("Markdown", read_markdown),
}


def rows(folder: Path) -> Iterator[list[object]]:
    for suffix, (name, read) in FORMATS.items():
        paths = sorted(path for path in folder.iterdir() if path.suffix.lower() == suffix)
        totals = [0] * 5
        for path in paths:
            theirs, ours = read(path), words_of(read_document(path).text)
            missing = Counter(theirs.words) - Counter(ours)
            counts = [len(theirs.words)]
            for excuse in (theirs.furniture, theirs.struck, respaced(theirs.words, ours)):
                counts.append((missing & excuse).total())
                missing -= excuse
            totals = [a + b for a, b in zip(totals, [*counts, missing.total()], strict=True)]
            if missing:
                print(f"{path.name} lacks {missing.total()}: {dict(missing.most_common(30))}")
        if paths:
            yield [name, len(paths), *totals]


if __name__ == "__main__":
    header = ["Format", "Files", "Words", "Furniture", "Struck", "Spaced otherwise", "Missing"]
    publish("reading_completeness", header, rows(Path(sys.argv[1])))
