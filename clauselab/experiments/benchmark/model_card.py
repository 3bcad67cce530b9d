"""How a transformer is fine-tuned, and the record of it that is kept beside the weights."""

from dataclasses import asdict, dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from clauselab.errors import ClauselabError
from clauselab.files import write_atomically

FORMAT = 1
FILE_NAME = "clauselab.json"


@dataclass(frozen=True)
class Tuning:
    base_model: str
    window_tokens: int
    window_overlap: int
    epochs: float
    batch_size: int
    learning_rate: float
    head_learning_rate: float | None
    weight_decay: float
    warmup: float
    dropout: float | None
    validation_share: float
    bf16: bool
    seed: int


@dataclass(frozen=True)
class ModelCard:
    tuning: Tuning
    clauses: tuple[str, ...]
    data_sha256: str
    trained_on: tuple[str, ...]
    """The SHA-256 of each contract's text, the validation contracts included."""
    windows: int = 0
    seconds: float = 0
    processor_seconds: float = 0
    validation: dict[str, float] = field(default_factory=dict)
    finished: bool = False
    format: int = FORMAT

    def differences(self, other: "ModelCard") -> list[str]:
        """In what the two are not the same job."""
        mine, theirs = (
            {**asdict(c.tuning), "clauses": set(c.clauses), "data": (c.data_sha256, c.trained_on)}
            for c in (self, other)
        )
        return [name for name in mine if mine[name] != theirs[name]]

    def save(self, folder: Path) -> None:
        with write_atomically(folder / FILE_NAME) as file:
            file.write(_CARD.dump_json(self, indent=1))


_CARD = TypeAdapter(ModelCard)


def read_card(folder: Path) -> ModelCard | None:
    """The card in a model's folder, or None where nothing has been trained there."""
    path = folder / FILE_NAME
    if not path.is_file():
        return None
    try:
        card = _CARD.validate_json(path.read_bytes())
    except ValidationError as error:
        raise ClauselabError(f"{path} is damaged: {error.errors()[0]['msg']}") from error
    if card.format != FORMAT:
        raise ClauselabError(f"{path} has format {card.format}; this release reads {FORMAT}")
    return card
