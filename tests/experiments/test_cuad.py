"""The download is tested against a loopback server only."""

import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from clauselab.errors import ClauselabError
from clauselab.experiments import cuad
from tests.support.phases import EXAMPLES, LABELS


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    """The file on a hub whose "official CUAD" is the example labels, and an empty `data/`."""
    served = tmp_path / "hub" / cuad.HUB_PATH
    served.parent.mkdir(parents=True)
    served.write_bytes(LABELS.read_bytes())
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "hub")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.delenv("CUAD_PATH", raising=False)
        monkeypatch.setattr(cuad, "DATA", tmp_path / "data")
        monkeypatch.setattr(cuad, "CUAD_SHA256", EXAMPLES.digest)
        yield served
        server.shutdown()


def test_it_downloads_once_and_shows_progress_on_standard_error(hub, capsys):
    assert cuad.open_dataset().digest == EXAMPLES.digest
    shown = capsys.readouterr()
    assert "Downloading CUAD" in shown.err
    assert not shown.out
    hub.unlink()
    assert cuad.open_dataset().digest == EXAMPLES.digest
    assert [path.name for path in cuad.DATA.iterdir()] == ["CUAD_v1.json"]


@pytest.mark.parametrize(("content", "cause"), [(None, "404"), (b'{"data": []}', "wrong SHA-256")])
def test_a_failed_download_says_which_file_to_put_where(hub, content, cause):
    hub.write_bytes(content) if content else hub.unlink()
    with pytest.raises(ClauselabError, match=cause) as failure:
        cuad.open_dataset()
    assert "CUAD_v1/CUAD_v1.json" in str(failure.value)
    assert str(cuad.DATA / "CUAD_v1.json") in str(failure.value)
    assert not list(cuad.DATA.glob("*"))


def test_a_path_beats_the_variable_which_beats_the_data_folder(monkeypatch, tmp_path):
    cuad.DATA.mkdir()
    (cuad.DATA / "CUADv1.json.xz").touch()
    assert cuad.find_cuad() == cuad.DATA / "CUADv1.json.xz"
    monkeypatch.setenv("CUAD_PATH", str(LABELS))
    assert cuad.find_cuad() == LABELS
    monkeypatch.setenv("CUAD_PATH", str(tmp_path / "mistyped.json"))
    assert cuad.open_dataset(LABELS).digest == EXAMPLES.digest
    with pytest.raises(ClauselabError, match=r"CUAD_PATH is .*mistyped"):
        cuad.open_dataset()
