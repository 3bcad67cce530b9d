"""Fine-tune one encoder to tag passages, and to tell which statement a question asks about."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from transformers import AutoModel

from clauselab.clauses.statements import statements
from clauselab.experiments.labelled import QuestionWording
from clauselab.experiments.training import tuning
from clauselab.experiments.training.encoder import BASE_MODEL, load_tokenizer, pool_words
from clauselab.experiments.training.statements.passages import TaggedPassage, all_tags, targets
from clauselab.experiments.training.tuning import by_length, on_device, padded
from clauselab.extraction.questions.question import Form, as_read

EPOCHS = 6
PASSAGES_PER_EPOCH = 17_000
BODY_RATE = 2e-4
BATCH, QUESTION_BATCH = 20, 48
POSITIVE_WEIGHT = 2.0
COMMON_TAG = 80
"""A passage is drawn less often once its rarest tag has more passages than this."""
UNTAGGED, SWAPPED = 0.3, 0.3
"""How often those passages are drawn, beside one with a rare tag."""

Loss = Callable[[], Any]


class StatementNetwork(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, base: str = BASE_MODEL) -> None:
        super().__init__()
        self.body = AutoModel.from_pretrained(
            base, add_pooling_layer=False, attention_probs_dropout_prob=0.0
        )
        self.body.get_input_embeddings().requires_grad_(False)
        torch.manual_seed(0)
        layer = partial(torch.nn.Linear, self.body.config.hidden_size)
        sizes = {
            "tags": 2 * len(all_tags()),
            "statement": len(statements()) + 1,
            "reversed": len(statements()) + 1,
            "form": len(Form),
        }
        self.head = torch.nn.ModuleDict({name: layer(size) for name, size in sizes.items()})
        torch.nn.init.constant_(self.head["tags"].bias, -4.5)

    def forward(self, ids: Any) -> Any:
        """For one text: a logit for each tag, followed by the mean of its words' vectors."""
        words = self.body(ids).last_hidden_state
        return torch.cat([pool_words(self.head["tags"](words)), words.mean(1)], dim=1)

    def passage_loss(self, tokens: list[list[int]], has: Any, known: Any) -> Any:
        self.eval()  # Each passage is seen about twice: dropout would only slow the learning.
        ids = padded(tokens)
        words = self.body(ids, ids > 0).last_hidden_state
        weights = on_device(known * np.where(has, POSITIVE_WEIGHT, 1)).float()
        logits, wanted = pool_words(self.head["tags"](words), ids > 0), on_device(has).float()
        return binary_cross_entropy_with_logits(logits, wanted, weights, reduction="sum") / len(ids)

    def question_loss(self, tokens: list[list[int]], wordings: Sequence[QuestionWording]) -> Any:
        self.train()
        ids, names = padded(tokens), [*statements(), None]
        real = (ids > 0)[..., None]
        vectors = (self.body(ids, ids > 0).last_hidden_state * real).sum(1) / real.sum(1)
        asked = on_device([names.index(each.statement) for each in wordings])
        is_reversed = on_device([each.form == Form.REVERSED for each in wordings]).float()
        forms = [Form.PLAIN if each.form == Form.REVERSED else each.form for each in wordings]
        # The last output is shared, and each statement's own output corrects it.
        turns = self.head["reversed"](vectors).float()
        turn = turns[:, -1] + turns.gather(1, asked[:, None])[:, 0]
        known = (asked < len(statements())).float()
        wanted_forms = on_device([list(Form).index(Form(form)) for form in forms])
        return (
            cross_entropy(self.head["statement"](vectors), asked, label_smoothing=0.03)
            + cross_entropy(self.head["form"](vectors), wanted_forms)
            + 2 * binary_cross_entropy_with_logits(turn, is_reversed, known)
        )


def train_encoder(
    passages: Sequence[TaggedPassage],
    wordings: Sequence[QuestionWording],
    checkpoints: Path,
    report: Callable[[str], None],
) -> StatementNetwork:
    network, tokenizer = StatementNetwork(), load_tokenizer()
    texts = [tokenizer.encode(passage.text).ids for passage in passages]
    questions = [tokenizer.encode(as_read(wording.text)).ids for wording in wordings]
    has, known = targets(passages)
    random = np.random.default_rng(0)

    def epoch(drawn: Sequence[int]) -> Iterator[Loss]:
        for batch in by_length([len(texts[row]) for row in drawn], BATCH, random):
            rows = [drawn[at] for at in batch]
            yield partial(network.passage_loss, [texts[r] for r in rows], has[rows], known[rows])
        for batch in by_length(list(map(len, questions)), QUESTION_BATCH, random):
            tokens, labels = [questions[r] for r in batch], [wordings[r] for r in batch]
            yield partial(network.question_loss, tokens, labels)

    plan = [list(epoch(drawn)) for drawn in _draws(passages, has, random)]
    for batches in plan:
        random.shuffle(batches)
    tuning.fine_tune(network, plan, lambda loss: loss(), BODY_RATE, checkpoints / "tags", report)
    return network


def _draws(
    passages: Sequence[TaggedPassage], has: Any, random: np.random.Generator
) -> list[list[int]]:
    """The passages of each epoch. Each comes up at even intervals, rare tags most often."""
    rarest = np.where(has, has.sum(axis=0), np.inf).min(axis=1)
    weights = np.where(has.any(axis=1), np.minimum(1, (COMMON_TAG / rarest) ** 0.45), UNTAGGED)
    weights *= [SWAPPED if passage.is_swapped else 1 for passage in passages]
    rates = np.minimum(1, weights * PASSAGES_PER_EPOCH / weights.sum())
    times = np.floor(random.random(len(passages)) + rates * np.arange(EPOCHS + 1)[:, None])
    return [np.flatnonzero(due).tolist() for due in np.diff(times, axis=0)]
