"""Write small Word files from their XML."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

OPEN_XML = "http://schemas.openxmlformats.org"
KINDS = f"{OPEN_XML}/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="{OPEN_XML}/wordprocessingml/2006/main" xmlns:r="{KINDS}" '
    f'xmlns:mc="{OPEN_XML}/markup-compatibility/2006"'
)
ROOTS = {"header": "hdr", "footer": "ftr"}
RAISED = '<w:vertAlign w:val="superscript"/>'


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(code, form="", result=""):
    def mark(kind, content=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{content}</w:fldChar></w:r>'

    begin = mark("begin", form and f"<w:ffData>{form}</w:ffData>")
    stored = result and mark("separate") + run(result)
    return f"{begin}<w:r><w:instrText> {code} </w:instrText></w:r>{stored}{mark('end')}"


def paragraph(content, properties=""):
    """The content is XML, or plain text."""
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if '<' in content else run(content)}</w:p>"


def numbered(content, depth=0, number=1, properties=""):
    list_ = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>'
    return paragraph(content, list_ + properties)


def level(depth, pattern, format="decimal", more=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{format}"/>{more}'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
    )


def docx(body, **parts):
    """`parts` holds the inner XML of numbering, styles, footnotes, header or footer."""
    archive = io.BytesIO()
    word = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    kinds = {"document": "document.main"} | {name: name for name in parts}
    with ZipFile(archive, "w", ZIP_DEFLATED) as package:
        package.writestr(
            "[Content_Types].xml",
            f'<Types xmlns="{OPEN_XML}/package/2006/content-types"><Default Extension="rels" '
            'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            + "".join(
                f'<Override PartName="/word/{name}.xml" ContentType="{word}.{kind}+xml"/>'
                for name, kind in kinds.items()
            )
            + "</Types>",
        )
        package.writestr("_rels/.rels", _links({"officeDocument": "word/document.xml"}))
        package.writestr("word/_rels/document.xml.rels", _links({n: f"{n}.xml" for n in parts}))
        for name, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            root = ROOTS.get(name, name)
            package.writestr(f"word/{name}.xml", f"<w:{root} {NAMESPACES}>{xml}</w:{root}>")
    return archive.getvalue()


def _links(targets):
    links = "".join(
        f'<Relationship Id="{kind}" Type="{KINDS}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{OPEN_XML}/package/2006/relationships">{links}</Relationships>'
