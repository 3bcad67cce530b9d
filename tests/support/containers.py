"""Build ZIP files, e-mails and pictures."""

import struct
import warnings
from email.message import EmailMessage
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pypdfium2
from PIL import Image, ImageDraw

from tests.support.pdf import lines, pdf

END, FREE, SECTOR, SMALL_SECTOR = 0xFFFFFFFE, 0xFFFFFFFF, 512, 64


def zipped(members, method=ZIP_DEFLATED):
    """`members` is a dictionary from names to contents, or pairs where a name repeats."""
    with warnings.catch_warnings(action="ignore"), ZipFile(data := BytesIO(), "w", method) as file:
        for name, content in members.items() if isinstance(members, dict) else members:
            file.writestr(name, content)
    return data.getvalue()


def claiming(archive, *, flags=0, size=None):
    """A ZIP file whose directory says something else of its last member."""
    data, entry = bytearray(archive), archive.rindex(b"PK\x01\x02")
    data[entry + 8] |= flags
    if size is not None:
        struct.pack_into("<I", data, entry + 24, size)
    return bytes(data)


def mail(text, attachments=None, subject="Signed copy"):
    message = EmailMessage()
    message["From"], message["Subject"] = "ada@example.com", subject
    message.set_content(text)
    for name, content in (attachments or {}).items():
        if isinstance(content, EmailMessage):
            message.add_attachment(content)
        else:
            message.add_attachment(content, "application", "octet-stream", filename=name)
    return message


def outlook(text, attachments=None):
    """A message's streams and storages. An attachment is bytes, or another such message."""
    message = {"__substg1.0_1000001F": text.encode("utf-16-le")}
    for number, (name, content) in enumerate((attachments or {}).items()):
        kind = "000D" if isinstance(content, dict) else "0102"
        message[f"__attach_version1.0_#{number:08X}"] = {
            "__substg1.0_3707001F": name.encode("utf-16-le"),
            f"__substg1.0_3701{kind}": content,
        }
    return message


def compound_file(tree):
    """The file that holds a tree of small streams, under 4,096 bytes each."""
    entries, small, small_table = [], bytearray(), []

    def add(name, content):
        entry = {"name": name, "kind": 1, "next": FREE, "child": FREE, "start": 0, "size": 0}
        entries.append(entry)
        index = len(entries) - 1
        if isinstance(content, dict):
            for inner in sorted(content, key=lambda name: (len(name), name), reverse=True):
                child = add(inner, content[inner])
                entries[child]["next"], entry["child"] = entry["child"], child
        else:
            start = _append(small, small_table, content, SMALL_SECTOR)
            entry.update(kind=2, start=start, size=len(content))
        return index

    add("Root Entry", tree)
    sectors, table = bytearray(), []
    entries[0].update(kind=5, start=_append(sectors, table, small), size=len(small))
    small_start = _append(sectors, table, packed := _numbers(small_table))
    directory = _append(sectors, table, b"".join(_directory_entry(**entry) for entry in entries))
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10x8I",
        *(0x3E, 3, 0xFFFE, 9, 6),
        *(1, directory, 0, 4096, small_start, len(packed) // SECTOR, END, 0),
    )
    return (header + _numbers([len(table)]))[:SECTOR] + sectors + _numbers([*table, END - 1])


def _append(sectors, table, content, size=SECTOR):
    start, count = len(table), -(-len(content) // size)
    sectors += bytes(content).ljust(count * size, b"\0")
    table += [*range(start + 1, start + count), END]
    return start


def _numbers(numbers):
    padded = [*numbers, *[FREE] * (-len(numbers) % 128)]
    return struct.pack(f"<{len(padded)}I", *padded)


def _directory_entry(name, kind, next, child, start, size):
    name = f"{name}\0".encode("utf-16-le")
    return struct.pack("<64sHBB3I36xIQ", name, len(name), kind, 1, FREE, next, child, start, size)


def scan(text):
    return pypdfium2.PdfDocument(pdf(lines(text)))[0].render(2).to_pil().convert("L")


def logo(size=(1200, 1200)):
    picture = Image.new("RGB", size, "white")
    ImageDraw.Draw(picture).ellipse((0, 0, size[1] // 2, size[1] // 2), "navy")
    ImageDraw.Draw(picture).text((10, size[1] * 0.6), "Orrin Mills", "black", font_size=size[1] / 6)
    return saved(picture, "PNG")


def saved(picture, format, **options):
    picture.save(data := BytesIO(), format, **options)
    return data.getvalue()
