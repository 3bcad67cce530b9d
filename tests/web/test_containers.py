import shutil
from io import BytesIO

import pytest
from PIL import Image

from clauselab.web.jobs import unpacking
from tests.support.containers import claiming, logo, mail, saved, scan, zipped
from tests.web.support import contract


def test_each_contract_in_an_upload_is_a_file_of_the_job(web):
    inner = contract("Ohio", "Packed away.")
    message = mail("Attached.", {"a.txt": inner, "logo.png": logo()})
    archive = claiming(zipped({"../m.eml": bytes(message), "b.txt": "?"}), flags=1)
    uploads = {"d.zip": archive, "logo.png": logo(), "cut.zip": archive[:99], "c.txt": contract()}
    job = web.run(uploads, kind="review")
    files = web.get(f"{job}/files").json()
    assert [(file["name"], file["state"]) for file in files] == [
        ("d.zip/m.eml/a.txt", "done"),
        ("d.zip/b.txt", "failed"),
        ("cut.zip", "failed"),
        ("c.txt", "done"),
    ]
    assert ("locked" in files[1]["error"], "damaged" in files[2]["error"]) == (True, True)
    assert web.get(f"{job}/files/1/original").content == inner
    assert web.get(f"{job}/downloads/redline").content.startswith(b"PK")
    assert "d.zip/m.eml/logo.png" in web.http.get(f"/jobs/{job}").text
    web.http.delete(f"/api/jobs/{job}")
    assert b"Packed away" not in web.stored()


def test_two_e_mails_are_compared_by_their_attachments(web):
    versions = {f"{law}.eml": mail("Ours.", {"a.txt": contract(law)}) for law in ("Utah", "Ohio")}
    job = web.run({name: bytes(message) for name, message in versions.items()}, kind="compare")
    assert "Ohio.eml/a.txt" in web.get(f"{job}/downloads/json").text


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_a_scans_pages_are_shown(web):
    first, second = scan("The Buyer shall pay."), scan("Utah law governs.").crop((0, 0, 1224, 612))
    job = web.run({"a.tif": saved(first, "TIFF", save_all=True, append_images=[second])})
    assert Image.open(BytesIO(web.get(f"{job}/files/1/pages/2").content)).size == (2000, 1000)


def test_unpacked_files_count_towards_a_jobs_limit(idle, monkeypatch):
    monkeypatch.setattr(unpacking, "MOST_FILES", 1)
    assert idle.upload({"d.zip": zipped({"a.txt": "a", "b.txt": "b"})}).status_code == 413
    assert not list(idle.home.glob("jobs/*"))
