"""Word: the first header, the body with its tables, text boxes and notes, then other margins."""

import posixpath
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from lxml import etree

from clauselab.documents.document import Document
from clauselab.documents.furniture.lines import PAGE_NUMBER
from clauselab.documents.readers.docx.fields import WordFields
from clauselab.documents.readers.docx.numbering import Numbering
from clauselab.documents.readers.docx.styles import Styles
from clauselab.documents.readers.docx.walk import EMBEDDED, PICTURE, Walk
from clauselab.documents.readers.docx.xml import Element, attribute, name_of
from clauselab.documents.readers.limits import UNZIPPED_BYTES
from clauselab.documents.readers.paragraphs import join_paragraphs
from clauselab.errors import UnreadableError

NOT_WORD = "the file is damaged, or is not a Word document"


def read(path: Path) -> Document:
    try:
        with ZipFile(path) as package:
            UNZIPPED_BYTES.enforce(sum(entry.file_size for entry in package.infolist()))
            return _read(package)
    except (BadZipFile, zlib.error, EOFError, LookupError, ValueError, etree.XMLSyntaxError):
        raise UnreadableError(NOT_WORD) from None
    except RuntimeError:
        raise UnreadableError("the file is locked, or packed in a way that Word is not") from None


def start_walk(package: ZipFile) -> tuple[str, Walk]:
    """The name of the part that holds the body, and a walk that knows its numbering and notes."""
    [main] = related_parts(package, "")["officeDocument"].values()
    notes = {
        (name_of(note), attribute(note, "id")): note
        for part in _parts(package, main, "footnotes", "endnotes")
        for note in part
    }
    styles = Styles(next(_parts(package, main, "styles"), None))
    numbering = Numbering(next(_parts(package, main, "numbering"), None), styles)
    return main, Walk(styles, numbering, WordFields(numbering, styles), notes)


def _read(package: ZipFile) -> Document:
    main, walk = start_walk(package)
    body = join_paragraphs(walk.paragraphs(_blocks(package, main))).split("\n")

    def margins(parts: Iterable[Element]) -> list[str]:
        """Each line once, however many sections repeat it."""
        lines = dict.fromkeys(line.strip() for part in parts for line in walk.paragraphs(part))
        return [line for line in lines if not PAGE_NUMBER.fullmatch(line)]

    headers = related_parts(package, main)["header"]
    if walk.first_section is not None:
        used = {key for link in walk.first_section for key in link.values()}
        headers = {key: name for key, name in headers.items() if key in used}
    above = margins(parse_part(package, name) for name in headers.values())
    below = [
        line for line in margins(_parts(package, main, "header", "footer")) if line not in above
    ]
    text = join_paragraphs([*above, *body, *below])
    complete = not walk.warnings.keys() & {EMBEDDED, PICTURE}
    return Document(text, warnings=tuple(walk.warnings), complete=complete)


def related_parts(package: ZipFile, part: str) -> dict[str, dict[str, str]]:
    """The names of the parts that a part refers to, by kind and id."""
    folder, name = posixpath.split(part)
    related: dict[str, dict[str, str]] = defaultdict(dict)
    index = posixpath.join(folder, "_rels", f"{name}.rels")
    for link in parse_part(package, index) if index in package.namelist() else ():
        target = posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))
        related[posixpath.basename(link.get("Type", ""))][link.get("Id", "")] = target[1:]
    return related


def _parts(package: ZipFile, main: str, *kinds: str) -> Iterator[Element]:
    related = related_parts(package, main)
    return (parse_part(package, name) for kind in kinds for name in related[kind].values())


def parse_part(package: ZipFile, name: str) -> Element:
    parser = etree.XMLParser(
        resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True
    )
    with package.open(name) as file:
        return etree.parse(file, parser).getroot()


def _blocks(package: ZipFile, name: str) -> Iterator[Element]:
    """The body's children one at a time: as a tree, XML takes ten times its size in memory."""
    body = None
    with package.open(name) as file:
        for _, element in etree.iterparse(
            file, tag=("{*}p", "{*}tbl", "{*}body"), resolve_entities=False, huge_tree=True
        ):
            parent = element if name_of(element) == "body" else element.getparent()
            if name_of(parent) == "body":
                body = parent
                finished = body[:] if body is element else body[: body.index(element)]
                yield from finished
                for block in finished:
                    block.clear()
                    body.remove(block)
    if body is None:
        raise UnreadableError(NOT_WORD)
