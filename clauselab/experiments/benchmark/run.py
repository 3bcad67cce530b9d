"""Run every arm that can run, and write what a team needs to choose among them."""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from clauselab.errors import ClauselabError, UsageError
from clauselab.experiments.benchmark import local_arms, recorded, transformer
from clauselab.experiments.benchmark.arm import Arm, Profile, run_arm
from clauselab.experiments.benchmark.comparison import ArmTables
from clauselab.experiments.benchmark.plot import BY_ARM, BY_CLAUSE, draw
from clauselab.experiments.benchmark.report import full_report, summary
from clauselab.experiments.benchmark.scoring import mark
from clauselab.experiments.benchmark.settings import KINDS, BenchmarkSettings
from clauselab.experiments.benchmark.testset import TestSet
from clauselab.experiments.runs.log import RunLog, write_log
from clauselab.exports.csv import inert
from clauselab.files import write_atomically
from clauselab.llm.client import Client
from clauselab.llm.connect import LLMOptions, connect

PLOT, SUMMARY, REPORT = "comparison_plot.png", "summary.md", "comparison_report.md"


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Benchmark:
    test_set: TestSet
    settings: BenchmarkSettings
    folder: Path
    model: str | None = None
    train: bool = False

    def run(self) -> tuple[ArmTables, list[str]]:
        """The comparison, and the arms that were asked for by name and failed, wholly or in part.

        Each log is saved as its arm ends, so stopping a later arm loses nothing that was paid for.
        """
        recorded.check_names(self.settings)
        self.folder.mkdir(parents=True, exist_ok=True)
        logs, not_run, failed = list[RunLog](), {}, []
        for name, required, answer in self._arms():
            try:
                logs.append(_named_apart(answer(), logs))
            except (ClauselabError, OSError) as error:
                not_run[name] = str(error)
                has_failed = required
            else:
                has_failed = any(sample.errors for sample in logs[-1].samples)
            if has_failed:
                failed.append(name)
        if not logs:
            reasons = "; ".join(f"{name}: {reason}" for name, reason in not_run.items())
            raise ClauselabError(f"no arm ran ({reasons or 'none was named'})")
        arm_scores = tuple(mark(log, self.test_set, self.settings.threshold) for log in logs)
        return ArmTables(self.test_set, self.settings, arm_scores, not_run), failed

    def _arms(self) -> Iterator[tuple[str, bool, Callable[[], RunLog]]]:
        """The cheap come before the dear, and training, which may take a day, comes last."""
        test_set, settings = self.test_set, self.settings
        builders: dict[str, Callable[[], Arm]] = {
            "builtin": lambda: local_arms.builtin(test_set, settings),
            "cascade": lambda: local_arms.cascade(test_set, settings, self._llm),
            "zero-shot": lambda: local_arms.zero_shot(test_set, settings, self._llm, say),
            "transformer": self._transformer,
        }
        for path in dict.fromkeys(settings.recorded):
            if recorded.is_log(path):
                yield path.name, True, partial(recorded.saved_run, path, test_set)
            else:
                build = partial(recorded.predictions, path, test_set, settings)
                yield path.name, True, partial(self._run, build)
        for kind in (kind for kind in KINDS if kind in (settings.arm or KINDS)):
            named = kind in settings.arm or bool(self.model and kind in ("cascade", "zero-shot"))
            yield kind, named, partial(self._run, builders[kind])

    @cached_property
    def _llm(self) -> Client:
        """One client, so that the caps hold for the run and not for each arm."""
        if not self.model:
            raise UsageError("it sends text to an LLM, so it runs only when --model names one")
        names = LLMOptions.__dataclass_fields__.keys() & BenchmarkSettings.model_fields.keys()
        llm = connect(self.model, LLMOptions(**self.settings.only(*names)))
        say(f"Sending contract text to {llm.host}")
        return llm

    def _transformer(self) -> Arm:
        if self.train:
            transformer.train(self.test_set, self.settings, say)
        return transformer.trained(self.test_set, self.settings)

    def _run(self, build: Callable[[], Arm]) -> RunLog:
        arm = build()
        say(f"Running {arm.profile.name}")
        log = run_arm(arm, self.test_set)
        write_log(log, self.folder)
        return log


def write_results(comparison: ArmTables, folder: Path) -> None:
    texts = {SUMMARY: summary(comparison) + "\n", REPORT: full_report(comparison, PLOT) + "\n"}
    for name, frame in ((BY_CLAUSE, comparison.by_clause), (BY_ARM, comparison.by_arm)):
        safe = frame.map(lambda cell: inert(cell) if isinstance(cell, str) else cell)
        texts[name] = safe.to_csv(index=False, float_format="%.6g", lineterminator="\n")
    for name, text in texts.items():
        with write_atomically(folder / name) as file:
            file.write(text.encode())
    title = f"Is the clause there? On {comparison.test_set.selection}"
    with write_atomically(folder / PLOT) as file:
        draw(comparison.by_clause, comparison.by_arm, title).savefig(file, format="png", dpi=110)


def _named_apart(log: RunLog, earlier: Iterable[RunLog]) -> RunLog:
    """A saved run may be of an arm that also runs now."""
    taken, profile = {Profile.of(other).name for other in earlier}, Profile.of(log)
    names = [profile.name, *(f"{profile.name} ({n + 2})" for n in range(len(taken)))]
    profile = replace(profile, name=next(name for name in names if name not in taken))
    return replace(log, header=replace(log.header, recipe=asdict(profile)))
