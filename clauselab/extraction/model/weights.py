"""A model's folder: a manifest, arrays in NumPy's format and graphs in ONNX's. No pickles."""

import hashlib
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clauselab.errors import ClauselabError
from clauselab.extraction.model.linear import Floats, Linear, Vocabulary
from clauselab.extraction.model.scored_text import TypeStatistics

FORMAT = 1
SHIPPED = Path(__file__).with_name("shipped")
MANIFEST = "manifest.json"
ARRAYS = "arrays.npz"
ENCODER = "encoder.onnx"
TOKENIZER = "tokenizer.json"
SHIFTS = "shifts.npz"
FIRST_SHIPPED = (
    *("Confidentiality", "Indemnification", "Force Majeure", "Payment Terms", "Dispute Resolution"),
    *("Breach Notification", "Sub-processors", "Security Measures", "Data Return or Deletion"),
)
"""The types beyond CUAD's that could be refined when manifests did not yet say which were."""


@dataclass(frozen=True)
class Manifest:
    digest: str
    """The SHA-256 of the model's other files."""
    names: tuple[str, ...]
    learned: tuple[str, ...]
    """The types that a user's labels have shifted or added."""
    refined: tuple[str, ...]
    """Of those outside CUAD, the ones that started from a shipped type, and not from nothing."""


@dataclass(frozen=True, eq=False)
class Weights:
    names: tuple[str, ...]
    sentences: Linear
    phrases: Linear
    statistics: TypeStatistics
    trees: Mapping[str, bytes]
    """ONNX graphs, by the step that each scores."""
    presence: Mapping[str, Floats]
    """The coefficients of a logistic regression, by stage."""


def save_weights(weights: Weights, folder: Path) -> None:
    arrays = {
        **pack_linear("sentences", weights.sentences),
        **pack_linear("phrases", weights.phrases),
        # Format 1 stores the statistics under this name.
        **{f"habits.{name}": array for name, array in vars(weights.statistics).items()},
        **{
            f"trees.{step}": np.frombuffer(graph, np.uint8) for step, graph in weights.trees.items()
        },
        **{f"presence.{stage}": array for stage, array in weights.presence.items()},
    }
    save_arrays(folder / ARRAYS, arrays)


def load_weights(folder: Path, names: tuple[str, ...]) -> Weights:
    arrays = load_arrays(folder / ARRAYS)
    return Weights(
        names,
        unpack_linear("sentences", arrays),
        unpack_linear("phrases", arrays),
        TypeStatistics(**group("habits", arrays)),
        {step: graph.tobytes() for step, graph in group("trees", arrays).items()},
        group("presence", arrays),
    )


def write_manifest(
    folder: Path,
    names: tuple[str, ...],
    learned: tuple[str, ...] = (),
    refined: tuple[str, ...] = (),
) -> None:
    """Written last, so that a folder with a manifest is a whole model."""
    digest = hashlib.sha256()
    for path in sorted(set(folder.iterdir()) - {folder / MANIFEST}):
        digest.update((path / MANIFEST if path.is_dir() else path).read_bytes())
    manifest = {"format": FORMAT, "digest": digest.hexdigest(), "names": names, "learned": learned}
    manifest["refined"] = refined
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def read_manifest(folder: Path) -> Manifest:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] != FORMAT:
            raise ClauselabError(
                f"{folder} holds a model from a newer clauselab: upgrade to use it"
            )
        names, learned = tuple(manifest["names"]), tuple(manifest["learned"])
        refined = tuple(name for name in learned if name in manifest.get("refined", FIRST_SHIPPED))
        return Manifest(manifest["digest"], names, learned, refined)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ClauselabError(f"{folder} is not a model: it has no readable {MANIFEST}") from error


def save_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    np.savez_compressed(path, allow_pickle=False, **arrays)


def load_arrays(path: Path) -> dict[str, NDArray[Any]]:
    try:
        with np.load(path, allow_pickle=False) as archive:
            return dict(archive)
    except (OSError, ValueError, EOFError, zipfile.BadZipFile) as error:
        raise ClauselabError(f"{path} is missing or damaged: train the model again") from error


def group(prefix: str, arrays: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """The arrays named "prefix.name", by name."""
    named = ((*key.partition("."), array) for key, array in arrays.items())
    return {name: array for head, _, name, array in named if head == prefix}


def pack_linear(prefix: str, linear: Linear) -> dict[str, NDArray[Any]]:
    """One byte for each weight, with a scale for each clause type."""
    scale = np.abs(linear.weights).max(axis=0, initial=1e-6) / 127
    return {
        f"{prefix}.keys": linear.vocabulary.keys,
        f"{prefix}.rarity": linear.vocabulary.rarity.astype(np.float16),
        f"{prefix}.weights": np.round(linear.weights / scale).astype(np.int8),
        f"{prefix}.scale": scale,
        f"{prefix}.bias": linear.bias,
    }


def unpack_linear(prefix: str, arrays: Mapping[str, NDArray[Any]]) -> Linear:
    own = group(prefix, arrays)
    vocabulary = Vocabulary(own["keys"], own["rarity"].astype(np.float32))
    return Linear(vocabulary, own["weights"] * own["scale"], own["bias"])
