"""Every setting of a benchmark, once. The flags and the `.env` entries are made from this model."""

from collections.abc import Mapping
from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_origin

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from clauselab.errors import UsageError
from clauselab.experiments.benchmark.model_card import Tuning
from clauselab.experiments.project import ROOT
from clauselab.llm.budget import Limits
from clauselab.llm.endpoint import HOSTED_URLS

PREFIX = "CLAUSELAB_BENCHMARK_"
SEPARATOR = ";"
DEFAULT_CLAUSES = (
    "Governing Law", "Anti-Assignment", "Cap On Liability", "Uncapped Liability", "Audit Rights",
    "Termination For Convenience", "Change Of Control", "Exclusivity", "Non-Compete", "Insurance",
    "License Grant", "Warranty Duration",
)  # fmt: skip
KINDS = ("builtin", "cascade", "zero-shot", "transformer")
HOURS_IN_A_MONTH = 730


def _pair(text: object) -> object:
    if isinstance(text, str) and "=" not in text:
        raise ValueError("write it as NAME=VALUE")
    return [part.strip() for part in text.rsplit("=", 1)] if isinstance(text, str) else text


def _about(text: str, default: Any = None, **limits: Any) -> Any:
    return Field(default, description=text, **limits)


File = Annotated[Path, AfterValidator(Path.expanduser)]
Price = Annotated[tuple[str, Annotated[float, Field(ge=0)]], BeforeValidator(_pair)]
Host = Annotated[tuple[str, str], BeforeValidator(_pair)]


class BenchmarkSettings(BaseModel):
    """`--model` is not here: only the command line may send a contract away, or spend money."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, validate_default=True
    )

    data: File | None = _about("test labels: SQuAD JSON, CSV or Parquet (default: CUAD's 102)")
    max_samples: int | None = _about("score only the first N test contracts", ge=1)
    clause: tuple[str, ...] = _about("a clause type (default: twelve of CUAD's, or all yours)", ())
    types: tuple[File, ...] = _about("a TOML file that describes clause types of your own", ())
    arm: tuple[Literal["builtin", "cascade", "zero-shot", "transformer", "none"], ...] = _about(
        f"run only this arm: {', '.join(KINDS)} or none (default: all)", ()
    )
    output: File | None = _about("the folder for the results (default: output/benchmark_DATE)")
    threshold: float | None = _about(
        "one threshold for every arm with confidences (default: cross-fitted)", gt=0, le=1
    )
    weights: File | None = _about("a folder of other weights for the built-in model")
    cpu_time: bool = _about("time local arms by processor time, on a busy machine", False)

    recorded: tuple[File, ...] = _about("a saved run (.jsonl) or n-best predictions (.json)", ())
    recorded_cost: tuple[Price, ...] = _about("NAME=USD: what those cost per contract", ())
    recorded_host: tuple[Host, ...] = _about("NAME=WHO: who was sent the text for those", ())

    chunk_characters: int = _about("zero-shot: characters in a chunk", 24_000, ge=100)
    chunk_overlap: int = _about("zero-shot: characters that two chunks share", 1_000, ge=0)
    max_cost: float = _about("stop calling the LLM at this many dollars", Limits.max_cost, ge=0)
    max_requests: int | None = _about("stop calling the LLM at this many requests", ge=0)
    concurrency: int = _about("contracts that the LLM reads at once", 8, ge=1)
    temperature: float = _about("for OpenAI-compatible servers", 0, ge=0)
    input_price_per_1m: float | None = _about("dollars for a million tokens in", ge=0)
    output_price_per_1m: float | None = _about("dollars for a million tokens out", ge=0)

    base_model: str = _about("the transformer to fine-tune", "FacebookAI/roberta-base")
    model_dir: File = _about("where it is kept", ROOT / "data" / "models" / "transformer")
    train_data: File | None = _about("its training labels, SQuAD JSON (default: CUAD's other 408)")
    test_share: float = _about("share to test on, where one file is both", 0.2, gt=0, lt=1)
    validation_share: float = _about("share of training contracts to validate on", 0.1, ge=0, lt=1)
    window_tokens: int = _about("tokens in a window", 512, ge=16)
    window_overlap: int = _about("tokens that two windows share", 128, ge=0)
    epochs: float = _about("passes over the training windows", 3, gt=0)
    batch_size: int = _about("windows in a batch", 8, ge=1)
    learning_rate: float = _about("the peak learning rate", 2e-5, gt=0)
    head_learning_rate: float | None = _about("another for the new output layers", gt=0)
    weight_decay: float = _about("AdamW's weight decay", 0.01, ge=0)
    warmup: float = _about("share of the steps spent warming up", 0.1, ge=0, lt=1)
    dropout: float | None = _about("dropout in training (default: the model's own)", ge=0, lt=1)
    bf16: bool = _about("mixed precision, for a recent GPU or a CPU with AVX512-BF16", False)
    seed: int = _about("for the splits, the negatives and the training", 0, ge=0, lt=2**32)

    hourly_rate: float | None = _about("dollars an hour for this machine", ge=0)
    hours_per_month: float = _about(
        "hours that it is paid for even when idle", HOURS_IN_A_MONTH, ge=0
    )
    amortise_months: int = _about("months to spread the cost of training over", 12, ge=1)

    @classmethod
    def gather(cls, flags: Mapping[str, Any], environment: Mapping[str, str]) -> Self:
        """A flag wins over an entry of the environment. An empty entry means the default."""
        entries = {entry_name(name): name for name in cls.model_fields}
        stated: dict[str, Any] = {}
        for key, value in environment.items():
            if key.startswith(PREFIX) and key not in entries:
                [nearest] = get_close_matches(key, entries, n=1, cutoff=0)
                hint = "give it as --model" if key == f"{PREFIX}MODEL" else f"is it {nearest}?"
                raise UsageError(f"{key} is not a setting; {hint}")
            if key in entries and value.strip():
                parts = [part.strip() for part in value.split(SEPARATOR) if part.strip()]
                stated[entries[key]] = parts if is_list(entries[key]) else value.strip()
        try:
            settings = cls.model_validate({**stated, **flags})
        except ValidationError as error:
            fault = error.errors()[0]
            name = str(fault["loc"][0])
            source = flag_name(name) if name in flags else entry_name(name)
            reason = fault["msg"].removeprefix("Value error, ")
            raise UsageError(f"{source} {fault['input']!r}: {reason}") from error
        if 2 * settings.chunk_overlap > settings.chunk_characters:
            raise UsageError("--chunk-overlap may be at most half of --chunk-characters")
        if 2 * settings.window_overlap > settings.window_tokens:
            raise UsageError("--window-overlap may be at most half of --window-tokens")
        return settings

    @property
    def tuning(self) -> Tuning:
        return Tuning(**self.only(*(part.name for part in fields(Tuning))))

    def only(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}

    def entries(self) -> dict[str, str]:
        """Every setting as `.env` spells it."""
        return {entry_name(name): _spell(value) for name, value in self}


def flag_name(name: str) -> str:
    return "--" + name.replace("_", "-")


def entry_name(name: str) -> str:
    return PREFIX + name.upper()


def is_list(name: str) -> bool:
    return get_origin(BenchmarkSettings.model_fields[name].annotation) is tuple


def show(settings: BenchmarkSettings, environment: Mapping[str, str]) -> str:
    """The settings, and whether each key is set. No part of a key is shown."""
    keys = [f"{provider.upper()}_API_KEY" for provider in HOSTED_URLS]
    masked = {key: "********" if environment.get(key) else "" for key in keys}
    return "\n".join(f"{key}={value}" for key, value in (settings.entries() | masked).items())


def save(settings: BenchmarkSettings, path: Path) -> None:
    """Write the settings into a `.env` file, and leave its other lines as they are."""
    from dotenv import set_key

    for key, value in settings.entries().items():
        set_key(path, key, value, quote_mode="auto")


def _spell(value: object) -> str:
    if isinstance(value, tuple):
        parts = ("=".join(map(str, p)) if isinstance(p, tuple) else str(p) for p in value)
        return SEPARATOR.join(parts)
    return "" if value is None else str(value)
