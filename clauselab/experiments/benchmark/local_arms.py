"""The arms that run here. Each builder raises a `ClauselabError` that says why its arm cannot."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace

from clauselab.documents.document import Document
from clauselab.errors import ClauselabError
from clauselab.experiments.benchmark.arm import HERE, Arm, Profile
from clauselab.experiments.benchmark.settings import BenchmarkSettings
from clauselab.experiments.benchmark.testset import TestSet
from clauselab.experiments.benchmark.zero_shot import ZeroShot, question
from clauselab.experiments.markdown import dollars
from clauselab.experiments.out_of_fold import held_out_model
from clauselab.extraction.extended import ExtendedModel
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.readers import BuiltinReader
from clauselab.extraction.recipe import Models, Reader, Reading, Recipe
from clauselab.extraction.selectors import WholeContract
from clauselab.llm.client import Client
from clauselab.llm.endpoint import find_endpoint
from clauselab.llm.interface import Reply, Request, Usage


@dataclass
class _Watched:
    """One contract's view of the model. It notices a reply that came from the cache."""

    llm: Client
    worked: bool = True

    @property
    def name(self) -> str:
        return self.llm.name

    def complete(self, request: Request) -> Reply:
        reply = self.llm.complete(request)
        self.worked &= not reply.cached
        return reply


def builtin(test_set: TestSet, settings: BenchmarkSettings) -> Arm:
    profile = Profile("built-in model", HERE, cpu_time=settings.cpu_time)
    return _with_builtin("builtin", profile, BuiltinReader(), test_set, settings, None)


def cascade(test_set: TestSet, settings: BenchmarkSettings, llm: Client) -> Arm:
    from clauselab.extraction.cascade import CascadeReader

    profile = replace(_hosted("cascade", "in excerpts", llm, settings), machine=True)
    return _with_builtin("cascade", profile, CascadeReader(), test_set, settings, llm)


def zero_shot(
    test_set: TestSet, settings: BenchmarkSettings, llm: Client, say: Callable[[str], None]
) -> Arm:
    reader = ZeroShot(settings.chunk_characters, settings.chunk_overlap)
    profile = _hosted("zero-shot", "whole", llm, settings, *asdict(reader))
    chunks = [
        chunk for contract in test_set.contracts for chunk in reader.chunks(contract.document)
    ]
    one_type = sum((llm.plan(question(c, test_set.clauses[0])).estimate for c in chunks), Usage())
    if one_type.cost:
        say(
            f"With no early YES, zero-shot makes {len(chunks) * len(test_set.clauses):,} calls for "
            f"about {dollars(one_type.cost * len(test_set.clauses))}. "
            f"The run stops at --max-cost, {dollars(settings.max_cost)}."
        )

    def read(contract: LabelledContract) -> tuple[Reading, bool]:
        watched = _Watched(llm)
        labelled = [clause for clause in test_set.clauses if clause.name in contract.gold]
        return reader.read(contract.document, labelled, watched), watched.worked

    return Arm("zero-shot", profile, llm.name, read, llm=llm)


def _hosted(kind: str, how: str, llm: Client, settings: BenchmarkSettings, *shown: str) -> Profile:
    """A server on this machine is paid for by the hour, unless its tokens have a price."""
    priced = llm.plan(Request("", "")).estimate.cost is not None
    provider, _, model = llm.name.partition(":")
    local = find_endpoint(provider).is_local
    own = local and not priced
    destination = f"goes {how} to {llm.host}" + (" (the machine itself)" if local else "")
    prices = ("input_price_per_1m", "output_price_per_1m")
    stated = settings.only(*shown, *prices, "max_cost", "max_requests", "concurrency")
    if provider == "openai":
        stated |= settings.only("temperature")
    return Profile(f"{kind} {model}", destination, own, billed=not own, settings=stated)


def _with_builtin(
    kind: str,
    profile: Profile,
    reader: Reader,
    test_set: TestSet,
    settings: BenchmarkSettings,
    llm: Client | None,
) -> Arm:
    held_out = held_out_model(settings.weights)
    model = ExtendedModel(held_out, tuple(test_set.clauses))
    if not llm and set(model.names).isdisjoint(test_set.names):
        raise ClauselabError("it knows none of these clause types; describe them with --types")
    recipe = Recipe(test_set.clauses, WholeContract(), reader)
    model.find(Document("The weights load now, so that no contract's latency pays for it."))

    def read(contract: LabelledContract) -> tuple[Reading, bool]:
        watched = _Watched(llm) if llm else None
        _, reading = recipe.run(contract.document, Models(model, watched))
        looked_up = held_out.trained_on(contract.document) or (watched and not watched.worked)
        return reading, not looked_up

    seen = sum(held_out.trained_on(contract.document) for contract in test_set.contracts)
    notes = (f"It trained on {seen} of these contracts, so it answers those out of fold.",)
    name = llm.name if llm else "builtin"
    return Arm(kind, profile, name, read, model.digest, notes if seen else (), llm)
