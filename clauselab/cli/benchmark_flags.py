"""The flags of `clauselab benchmark`, one for each setting, and what each mode does."""

import sys
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from clauselab.cli import benchmark_menu as menu
from clauselab.errors import ClauselabError, UsageError
from clauselab.experiments.benchmark.settings import (
    PREFIX,
    BenchmarkSettings,
    flag_name,
    is_list,
    save,
    show,
)
from clauselab.experiments.project import ROOT
from clauselab.extras import require
from clauselab.llm.endpoint import environment

QUICK_CONTRACTS = 5
MODES = {
    "quick-test": f"score {QUICK_CONTRACTS} contracts, with no training",
    "train-only": "fine-tune the transformer, and stop",
    "evaluate-only": "score every arm that is ready, with no training",
    "show-settings": "print every setting, with keys masked",
    "save-settings": "write every setting to ./.env",
}
SECTIONS = {
    "data": "what to compare",
    "recorded": "recorded predictions",
    "chunk_characters": "the LLM arms",
    "base_model": "the transformer",
    "hourly_rate": "pricing local arms",
}
"""By the setting that opens each."""


def main(arguments: Sequence[str]) -> None:
    at_a_terminal = sys.stdin.isatty() and sys.stderr.isatty()
    if from_menu := at_a_terminal and not arguments:
        arguments = menu.ask(MODES, BenchmarkSettings.gather({}, environment()))
    flags = vars(_parser().parse_args(arguments))
    mode, model = flags.pop("mode", None), flags.pop("model", "builtin")
    settings = BenchmarkSettings.gather(flags, environment())
    trains_unbidden = mode is None or (mode == "train-only" and from_menu)
    if at_a_terminal and trains_unbidden and not menu.may_train(settings):
        if mode:
            return
        mode = "evaluate-only"
    if mode == "show-settings":
        print(show(settings, environment()))
    elif mode == "save-settings":
        save(settings, Path(".env"))
        print("Saved to .env. --model is never saved: name it for each run.", file=sys.stderr)
    else:
        if mode == "quick-test" and "max_samples" not in flags:
            settings = settings.model_copy(update={"max_samples": QUICK_CONTRACTS})
        _run(mode, None if model == "builtin" else model, settings)


def _run(mode: str | None, model: str | None, settings: BenchmarkSettings) -> None:
    require("benchmark")
    from clauselab.experiments.benchmark import transformer
    from clauselab.experiments.benchmark.report import summary
    from clauselab.experiments.benchmark.run import Benchmark, say, write_results
    from clauselab.experiments.benchmark.testset import choose_test_set, open_labels

    test_set = choose_test_set(open_labels(settings), settings)
    if mode == "train-only":
        transformer.train(test_set, settings, say)
        return
    folder = settings.output or ROOT / "output" / f"benchmark_{datetime.now():%Y-%m-%d_%H%M%S}"
    if folder.is_file():
        raise UsageError(f"--output {folder} is a file; name a folder")
    comparison, failed = Benchmark(test_set, settings, folder, model, train=mode is None).run()
    print(summary(comparison))
    write_results(comparison, folder)
    say(f"The report, plot, tables and logs are in {folder}")
    if failed:
        raise ClauselabError(f"{', '.join(failed)} did not run in full; the report says why")


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="clauselab benchmark",
        usage="%(prog)s [MODE] [--model MODEL] [SETTING ...]",
        description="Ask every arm whether each test contract has each clause type, and compare "
        "accuracy, latency and cost. With no mode, the transformer is fine-tuned too, which takes "
        "about a day without a GPU. In a terminal it asks first, and with no arguments it "
        "offers a menu.",
        epilog=f"Each setting is also a .env entry: --max-samples is {PREFIX}MAX_SAMPLES.",
        argument_default=SUPPRESS,
        allow_abbrev=False,
    )
    parser.add_argument(
        "--model", help="anthropic:NAME or openai:NAME; only with it do the LLM arms run"
    )
    group = parser.add_argument_group("modes")
    modes = group.add_mutually_exclusive_group()
    for mode, about in MODES.items():
        modes.add_argument(f"--{mode}", action="store_const", dest="mode", const=mode, help=about)
    for name, field in BenchmarkSettings.model_fields.items():
        if name in SECTIONS:
            group = parser.add_argument_group(SECTIONS[name])
        about, default = field.description or "", field.default
        how: dict[str, Any] = {"metavar": "X"}
        if field.annotation is bool:
            how = {"action": BooleanOptionalAction}
        elif is_list(name):
            how |= {"action": "extend", "nargs": "+"}
        elif default is not None:
            shown = default.relative_to(ROOT) if isinstance(default, Path) else default
            about += f" (default: {shown})"
        group.add_argument(flag_name(name), help=about, **how)
    return parser
