"""Learn a vector for each token, so that a question's sum is near its passage's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import torch
from torch.nn.functional import cross_entropy, embedding_bag, normalize
from transformers import AutoModel

from clauselab.experiments.training.encoder import BASE_MODEL
from clauselab.experiments.training.statements.pairs import QuestionPair
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.statements.retrieval import token_counts

SIZE = 128
EPOCHS, BATCH, RATE = 3, 512, 0.02
SPECIAL_TOKENS = 104
"""In both base models, those that matter have lower ids than this."""
SHARPNESS = 12
COMMON = 1e-3
"""A token that is this share of all starts with half the weight of a rare one."""


def tokens_to_keep(tokenizer: Any, texts: Iterable[str], most: int) -> list[int]:
    """The commonest in some texts, and the letters with which any other word can be spelled."""
    uses = Counter(token for text in texts for token in tokenizer.encode(text).ids)
    pieces = ((piece.lstrip("#▁"), id) for piece, id in tokenizer.get_vocab().items())
    letters = [id for piece, id in pieces if len(piece) < 2 and piece.isascii()]
    return sorted(
        {*range(SPECIAL_TOKENS), *letters, *(token for token, _ in uses.most_common(most))}
    )


def fit_word_vectors(
    tokenizer: Any, base_ids: Sequence[int], pairs: Sequence[QuestionPair]
) -> Floats:
    """`tokenizer` is the pruned one, and `base_ids` are its tokens' ids in the base model."""
    passages, questions = (
        token_counts(tokenizer, texts, len(base_ids))
        for texts in ([pair.passage for pair in pairs], [pair.question for pair in pairs])
    )
    shares = (passages.sum(axis=0) + questions.sum(axis=0)) / (passages.sum() + questions.sum())
    weights = torch.tensor(COMMON / (COMMON + shares), dtype=torch.float32)[:, None]
    vectors = (_alone(base_ids) * SIZE**0.5).requires_grad_()
    optimizer, random = torch.optim.Adam([vectors], RATE), np.random.default_rng(0)

    def embed(counts: Any) -> Any:
        tokens, starts = (
            torch.tensor(each).long() for each in (counts.indices, counts.indptr[:-1])
        )
        uses = torch.tensor(counts.data) * weights[tokens, 0]
        return normalize(
            embedding_bag(tokens, vectors, starts, mode="sum", per_sample_weights=uses)
        )

    for _ in range(EPOCHS):
        for rows in np.array_split(random.permutation(len(pairs)), len(pairs) // BATCH + 1):
            cosines = embed(questions[rows]) @ embed(passages[rows]).T
            cross_entropy(SHARPNESS * cosines, torch.arange(len(rows))).backward()
            optimizer.step()
            optimizer.zero_grad()
    learned: Floats = (vectors * weights).detach().numpy()
    return learned


@torch.no_grad()  # type: ignore[untyped-decorator]
def _alone(ids: Sequence[int]) -> Any:
    """What the base model makes of each token as a text of its own, in fewer dimensions."""
    model = AutoModel.from_pretrained(BASE_MODEL).eval()
    texts = torch.tensor([[101, id, 102] for id in ids])  # [CLS] and [SEP]
    vectors = torch.cat([model(batch).last_hidden_state.mean(1) for batch in texts.split(512)])
    centred = vectors - vectors.mean(0)
    return normalize(centred @ torch.linalg.svd(centred, full_matrices=False).Vh[:SIZE].T)
