"""What `clauselab train --corpus` does. Needs the `encoder` extra."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from clauselab.experiments.corpus import CUAD
from clauselab.experiments.datasets import load_dataset
from clauselab.experiments.labelled import QuestionWording
from clauselab.experiments.questions.contracts import corpus_folder, tagged_contracts
from clauselab.experiments.training.encoder import load_tokenizer
from clauselab.experiments.training.statements import cross_encoder
from clauselab.experiments.training.statements.calibration import Calibrator
from clauselab.experiments.training.statements.encoder import StatementNetwork, train_encoder
from clauselab.experiments.training.statements.linear import (
    fit_tag_scorer,
    fit_wording_scorer,
    with_sides_mended,
)
from clauselab.experiments.training.statements.nda import fit_nda_judges
from clauselab.experiments.training.statements.pairs import (
    CataloguePairs,
    QuestionPair,
    about_subjects,
    free_pairs,
    misplaced,
    subject_pairs,
)
from clauselab.experiments.training.statements.passages import (
    TaggedPassage,
    all_tags,
    read_passages,
    with_sides_swapped,
)
from clauselab.experiments.training.statements.word_vectors import fit_word_vectors, tokens_to_keep
from clauselab.experiments.training.statements.wordings import training_wordings
from clauselab.experiments.training.tuning import export, prune_vocabulary
from clauselab.extraction.model.weights import (
    ARRAYS,
    TOKENIZER,
    save_arrays,
    write_manifest,
)
from clauselab.extraction.questions.question import as_read
from clauselab.extraction.statements.model import (
    CROSS_ENCODER,
    CROSS_TOKENIZER,
    ENCODER,
    StatementModel,
)
from clauselab.extraction.statements.retrieval import WordVectors

VOCABULARY = 13_000
RETRIEVAL_PAIRS, ANSWERED_PAIRS, SILENT_PAIRS = 240, 50, 50
"""For each statement: to learn the word vectors, and to train the cross-encoder."""
SUBJECT_PAIRS, MISPLACED_PAIRS = 1000, 2500

Report = Callable[[str], None]


def fit_statement_model(corpus: Path, folder: Path, checkpoints: Path, report: Report) -> None:
    corpus = corpus_folder(corpus)
    folder.mkdir()
    checkpoints.mkdir(parents=True, exist_ok=True)
    report("reading the labelled passages")
    passages, wordings = with_sides_mended(read_passages(corpus)), training_wordings()
    passages += list(with_sides_swapped(passages))
    free = free_pairs(corpus)
    texts = all_texts(passages, wordings, free)

    report("fitting the linear model")
    arrays = _named("linear", fit_tag_scorer(passages).to_arrays())
    arrays |= _named("wordings", fit_wording_scorer(wordings).to_arrays())
    network = train_encoder(passages, wordings, checkpoints, report)
    tokens = save_encoder(network, texts, folder)
    arrays |= question_layers(network)

    report("learning word vectors")
    catalogue, tokenizer = (
        CataloguePairs(passages, wordings),
        Tokenizer.from_file(str(folder / TOKENIZER)),
    )
    subjects = subject_pairs(passages)
    related = [*free, *subjects, *catalogue.answered(RETRIEVAL_PAIRS)]
    vectors = WordVectors(tokenizer, fit_word_vectors(tokenizer, tokens, related))
    save_arrays(folder / ARRAYS, arrays | packed_vectors(vectors.vectors))
    pairs = [
        *free,
        *catalogue.answered(ANSWERED_PAIRS),
        *catalogue.near_misses(SILENT_PAIRS, vectors),
        *misplaced(free, MISPLACED_PAIRS, vectors),
        *about_subjects(subjects[:SUBJECT_PAIRS], vectors),
    ]
    save_cross_encoder(cross_encoder.train_cross_encoder(pairs, checkpoints, report), texts, folder)

    report("calibrating on the development contracts")
    calibrate(corpus, folder)


def all_texts(
    passages: Sequence[TaggedPassage],
    wordings: Sequence[QuestionWording],
    pairs: Sequence[QuestionPair],
) -> list[str]:
    """What the vocabulary is chosen from. Questions count more, for their everyday words."""
    questions = [*(as_read(each.text) for each in wordings), *(pair.question for pair in pairs)]
    return [passage.text for passage in passages] + 3 * questions


def save_encoder(network: StatementNetwork, texts: Sequence[str], folder: Path) -> list[int]:
    """Gives the base model's id for each token that is kept."""
    tokenizer = load_tokenizer()
    tokens = tokens_to_keep(tokenizer, texts, VOCABULARY)
    (folder / TOKENIZER).write_text(prune_vocabulary(network, tokenizer, tokens), encoding="utf-8")
    export(network, folder / ENCODER)
    return tokens


def save_cross_encoder(network: Any, texts: Sequence[str], folder: Path) -> None:
    tokenizer = load_tokenizer(cross_encoder.BASE_MODEL)
    pruned = prune_vocabulary(network, tokenizer, tokens_to_keep(tokenizer, texts, VOCABULARY))
    (folder / CROSS_TOKENIZER).write_text(pruned, encoding="utf-8")
    export(network, folder / CROSS_ENCODER)


def question_layers(network: StatementNetwork) -> dict[str, Any]:
    """Each as one matrix, whose last column is its bias."""
    layers = {name: network.head[name] for name in ("statement", "reversed", "form")}
    joined = {n: np.column_stack([e.weight.detach(), e.bias.detach()]) for n, e in layers.items()}
    return _named("question", {name: each.astype(np.float16) for name, each in joined.items()})


def packed_vectors(vectors: Any) -> dict[str, Any]:
    scale = np.abs(vectors).max(axis=1, keepdims=True).clip(1e-9) / 63
    return _named("words", {"steps": np.round(vectors / scale).astype(np.int8), "scale": scale})


def calibrate(corpus: Path, folder: Path) -> None:
    write_manifest(folder, all_tags())
    calibrator = Calibrator(folder, tagged_contracts(corpus, "dev"))
    calibrator.fit_statements()
    calibrator.fit_open_questions()
    calibrator.fit_examples(load_dataset(corpus / CUAD).split("train"))
    calibrator.save()
    fit_nda_judges(corpus, StatementModel(folder))
    write_manifest(folder, all_tags())


def _named(prefix: str, arrays: dict[str, Any]) -> dict[str, Any]:
    return {f"{prefix}.{name}": array for name, array in arrays.items()}
