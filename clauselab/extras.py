"""The packages that a plain install leaves out, and the extra that brings each."""

from importlib.util import find_spec

from clauselab.errors import UsageError

EXTRAS = {
    "train": ("sklearn", "lightgbm", "onnx"),
    "benchmark": ("matplotlib", "pyarrow"),
    "cluster": ("distributed",),
    "encoder": ("torch", "transformers", "accelerate"),
}


def require(extra: str) -> None:
    """Say so before any work is done, if an extra is not installed."""
    for package in EXTRAS[extra]:
        if not find_spec(package):
            raise UsageError(
                f'this needs {package}, from the {extra} extra: pip install "clauselab[{extra}]"'
            )
