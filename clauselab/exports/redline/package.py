"""A Word file as its parts, of which a redline rewrites the body and the comments alone."""

import io
import posixpath
from collections.abc import Mapping, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from lxml import etree

from clauselab.documents.readers.docx import parse_part, related_parts
from clauselab.documents.readers.docx.xml import Element
from clauselab.exports.redline.markup import Pen, serialise

OPEN_XML = "http://schemas.openxmlformats.org"
LINKS = f"{OPEN_XML}/package/2006/relationships"
TYPES = "[Content_Types].xml"
WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
SUFFIXES = {
    b"wordprocessingml.document.main": ".docx",
    b"wordprocessingml.template.main": ".dotx",
    b"ms-word.document.macroEnabled.main": ".docm",
}


def word_suffix(path: Path) -> str | None:
    """The one extension under which Word opens this file; None for any other format."""
    if not is_zipfile(path):
        return None
    with ZipFile(path) as package:
        types = package.read(TYPES) if TYPES in package.namelist() else b""
    return next((suffix for kind, suffix in SUFFIXES.items() if kind in types), None)


def with_comments(
    package: ZipFile, main: str, comments: Sequence[Element], pen: Pen
) -> dict[str, bytes]:
    """The parts that change when comments are added to those already there."""
    existing = set(related_parts(package, main)["comments"].values()) & set(package.namelist())
    if not comments:
        return {}
    for name in existing:
        root = parse_part(package, name)
        root.extend(comments)
        return {name: serialise(root)}
    folder, base = posixpath.split(main)
    name, index = (posixpath.join(folder, part) for part in ("comments.xml", f"_rels/{base}.rels"))
    links = parse_part(package, index) if index in package.namelist() else _links()
    types = parse_part(package, TYPES)
    if all(entry.get("PartName") != f"/{name}" for entry in types):
        _add(types, "Override", PartName=f"/{name}", ContentType=f"{WORD_TYPE}.comments+xml")
    if name not in related_parts(package, main)["comments"].values():
        # Strict and transitional files name their links differently, so follow the file's own.
        kinds = (link.get("Type", "") for link in parse_part(package, "_rels/.rels"))
        family = next(posixpath.dirname(kind) for kind in kinds if kind.endswith("/officeDocument"))
        _add(
            links, "Relationship", Id="clauselab", Type=f"{family}/comments", Target="comments.xml"
        )
    roots = {name: pen.make("comments", *comments), index: links, TYPES: types}
    return {part: serialise(root) for part, root in roots.items()}


def new_document(root: Element) -> bytes:
    types = etree.fromstring(f'<Types xmlns="{OPEN_XML}/package/2006/content-types"/>')
    links, main = _links(), "word/document.xml"
    links_type = "application/vnd.openxmlformats-package.relationships+xml"
    _add(types, "Default", Extension="rels", ContentType=links_type)
    _add(types, "Override", PartName=f"/{main}", ContentType=f"{WORD_TYPE}.document.main+xml")
    kind = f"{OPEN_XML}/officeDocument/2006/relationships/officeDocument"
    _add(links, "Relationship", Id="body", Type=kind, Target=main)
    return pack({TYPES: serialise(types), "_rels/.rels": serialise(links), main: serialise(root)})


def pack(parts: Mapping[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as package:
        for name, data in parts.items():
            package.writestr(name, data)
    return archive.getvalue()


def _links() -> Element:
    return etree.fromstring(f'<Relationships xmlns="{LINKS}"/>')


def _add(parent: Element, name: str, **attributes: str) -> None:
    etree.SubElement(parent, f"{{{etree.QName(parent).namespace}}}{name}", attributes)
