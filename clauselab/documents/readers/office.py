"""Legacy Word, RTF and OpenDocument files, which LibreOffice turns into DOCX."""

import shutil
import tempfile
from pathlib import Path

from clauselab.documents.document import Document
from clauselab.documents.readers import docx
from clauselab.documents.readers.tools import run_tool
from clauselab.errors import UnreadableError

PLACES = (
    "soffice",
    "libreoffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    "C:/Program Files/LibreOffice/program/soffice.exe",
)
# Naming the filter stops LibreOffice from reading a damaged file as plain text.
FILTERS = {b"{\\": "Rich Text Format", b"PK": "writer8", b"\xd0\xcf": "MS Word 97"}
ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
NO_MACROS_OR_LINKS = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
  <prop oor:name="DisableMacrosExecution" oor:op="fuse"><value>true</value></prop>
  <prop oor:name="BlockUntrustedRefererLinks" oor:op="fuse"><value>true</value></prop>
</item>
</oor:items>"""


def read(path: Path) -> Document:
    data = path.read_bytes()
    if data[:2] not in FILTERS:
        raise UnreadableError(
            f"the file is damaged, or is not really {path.suffix}; save it as .docx"
        )
    if ENCRYPTED in data:
        raise UnreadableError("the document is locked; save a copy without its password")
    if not (office := next(filter(None, map(shutil.which, PLACES)), None)):
        raise UnreadableError(
            "this format needs LibreOffice: install it, or save the file as .docx"
        )
    with tempfile.TemporaryDirectory() as scratch:
        # A profile of its own lets it run beside other workers, and beside the user's own window.
        source, profile = Path(scratch, "contract"), Path(scratch, "profile")
        source.write_bytes(data)
        (profile / "user").mkdir(parents=True)
        (profile / "user" / "registrymodifications.xcu").write_text(NO_MACROS_OR_LINKS)
        options = [f"-env:UserInstallation={profile.as_uri()}", f"--infilter={FILTERS[data[:2]]}"]
        conversion = ["--headless", "--convert-to", "docx", "--outdir", scratch]
        run_tool("LibreOffice", [office, *options, *conversion, source])
        if not (converted := source.with_suffix(".docx")).exists():
            raise UnreadableError("LibreOffice could not open the file: it is damaged or locked")
        return docx.read(converted)
