"""What a pretrained encoder makes of each term's bare text, as one more model for the rankers."""

from collections.abc import Sequence

from ingest.compute.workers import Workers
from ingest.encoder import Encoder
from ingest.prepared import Prepared
from ingest.vectors.induction import dense_model
from ingest.vectors.trained import Trained
from termspace.language.term import Term
from termspace.vectors.similarity import Vectors


def encoded(terms: Sequence[Term], encoder: Encoder, prepared: Prepared | None, workers: Workers) -> Trained:
    rows = encoder.embed([term.display for term in terms])
    return dense_model(rows, prepared, workers) if prepared else Trained(Vectors(rows))
