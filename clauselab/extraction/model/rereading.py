"""The third stage: choose what the encoder rereads, and add its opinion to the evidence."""

from dataclasses import replace

import numpy as np

from clauselab.extraction.model.candidates import LOWEST_CONFIDENCE, Candidates, Features, Origin
from clauselab.extraction.model.encoder import FIRST_TYPE, Encoder, passage
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.presence import logit, sigmoid
from clauselab.extraction.model.reranking import distinct, reranking_features
from clauselab.extraction.model.scored_text import ScoredText
from clauselab.extraction.model.tokens import Indices

MOST_REREAD = 120
LEAST_DOUBT = 0.01
UNREAD = -20.0
WORTH_ADDING = -4.5
ENCODER_SHARE = 0.45


def doubtful_sentences(shortlist: Candidates) -> Indices:
    """The sentences whose confidences, summed over clause types, have the most variance."""
    open_to_doubt = shortlist[shortlist.types >= FIRST_TYPE]
    confidences = open_to_doubt.confidences
    doubt = np.bincount(open_to_doubt.sentences, confidences * (1 - confidences))
    order = np.argsort(-doubt, kind="stable")[:MOST_REREAD]
    return np.sort(order[doubt[order] >= LEAST_DOUBT])


def reread(scored: ScoredText, sentences: Indices, encoder: Encoder) -> Floats:
    passages = (passage(scored.document, scored.outline, sentence) for sentence in sentences)
    return np.reshape(
        encoder.score(passages), (len(sentences), scored.margins.shape[1] - FIRST_TYPE)
    )


def reread_features(
    scored: ScoredText, shortlist: Candidates, sentences: Indices, logits: Floats
) -> Features:
    """`logits` has the encoder's row for each of the sentences that it reread."""
    opinions = np.full(scored.margins.shape, UNREAD, np.float32)
    opinions[sentences, FIRST_TYPE:] = logits
    evidence = reranking_features(
        scored, distinct(scored, _reconsider(scored, shortlist, opinions))
    )

    types, rows = evidence.candidates.types, evidence.candidates.sentences
    own, chances = opinions[rows, types], sigmoid(opinions)
    padded = np.pad(opinions, ((1, 1), (0, 0)), constant_values=UNREAD)
    return Features.of(
        evidence.candidates,
        [
            evidence.features,
            own,
            opinions.max(axis=0)[types] - own,
            opinions.max(axis=1)[rows] - own,
            chances.sum(axis=0)[types],
            chances.sum(axis=1)[rows],
            np.maximum(padded[rows, types], padded[rows + 2, types]),
            (chances @ scored.statistics.shares_sentence)[rows, types],
        ],
    )


def _reconsider(scored: ScoredText, shortlist: Candidates, opinions: Floats) -> Candidates:
    """Blend the opinions into the confidences, and add the pairings that only the encoder saw."""
    listed = shortlist[shortlist.kinds == Origin.SENTENCE]
    unlisted = opinions > WORTH_ADDING
    unlisted[listed.sentences, listed.types] = False
    rows, types = np.nonzero(unlisted)
    bounds, margins = scored.outline.bounds[rows], scored.margins[rows, types]
    pool = shortlist + Candidates.unscored(Origin.SENTENCE, types, bounds, rows, margins)

    own = opinions[pool.sentences, pool.types]
    blend = sigmoid((1 - ENCODER_SHARE) * logit(pool.confidences) + ENCODER_SHARE * own)
    was_reread = (pool.kinds == Origin.SENTENCE) & (own > UNREAD)
    confidences = np.where(was_reread, blend.clip(LOWEST_CONFIDENCE), pool.confidences)
    return replace(pool, confidences=confidences)
