"""The third stage: choose what the encoder rereads, and add its opinion to the evidence."""

import numpy as np

from clauselab.extraction.model.candidates import Candidates, Evidence, group_max, group_rank
from clauselab.extraction.model.encoder import FIRST_TYPE, Encoder, passage
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.presence import logit, sigmoid
from clauselab.extraction.model.sheet import Sheet
from clauselab.extraction.model.tokens import Indices

MOST_REREAD = 120
LEAST_DOUBT = 0.02
UNREAD = -20.0


def doubtful_sentences(shortlist: Candidates) -> Indices:
    """The sentences whose confidences, summed over clause types, have the most variance."""
    open_to_doubt = shortlist[shortlist.types >= FIRST_TYPE]
    confidences = open_to_doubt.confidences
    doubt = np.bincount(open_to_doubt.sentences, confidences * (1 - confidences))
    order = np.argsort(-doubt, kind="stable")[:MOST_REREAD]
    return np.sort(order[doubt[order] >= LEAST_DOUBT])


def reread(sheet: Sheet, sentences: Indices, encoder: Encoder) -> Floats:
    passages = (passage(sheet.document, sheet.outline, sentence) for sentence in sentences)
    return np.reshape(
        encoder.score(passages), (len(sentences), sheet.margins.shape[1] - FIRST_TYPE)
    )


def with_opinions(sheet: Sheet, evidence: Evidence, sentences: Indices, logits: Floats) -> Evidence:
    """`logits` has the encoder's row for each of the sentences that it reread."""
    pool = evidence.candidates
    types, rows = pool.types, pool.sentences + 1
    opinions = np.full((len(sheet.outline) + 2, sheet.margins.shape[1]), UNREAD, np.float32)
    opinions[sentences + 1, FIRST_TYPE:] = logits
    chances = sigmoid(opinions)
    own = opinions[rows, types]

    cells = pool.sentences * opinions.shape[1] + types
    _, cell = np.unique(cells, return_inverse=True)
    earlier = logit(group_max(cell, pool.confidences, len(pool), 0)[cell])
    blend = np.where(own > UNREAD, 0.6 * earlier + 0.4 * own, earlier)
    return Evidence.of(
        pool,
        [
            evidence.features,
            own,
            blend,
            group_rank(types * 4 + pool.kinds, blend),
            blend - group_max(types, blend, opinions.shape[1], UNREAD)[types],
            opinions.max(axis=0)[types],
            chances.sum(axis=0)[types],
            opinions.max(axis=1)[rows] - own,
            np.maximum(opinions[rows - 1, types], opinions[rows + 1, types]),
            (chances @ sheet.habits.shares_sentence)[rows, types],
        ],
    )
