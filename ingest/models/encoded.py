"""What a pretrained encoder makes of each term's bare text, as one more model for the rankers."""

from collections.abc import Sequence

from ingest.compute.workers import Workers
from ingest.models.encoder import Encoder
from ingest.models.induction import dense_model
from ingest.models.trained import Trained
from ingest.prepared import Prepared
from termspace.similarity import Vectors
from termspace.terms import Term


def encoded(terms: Sequence[Term], encoder: Encoder, prepared: Prepared | None, workers: Workers) -> Trained:
    rows = encoder.embed([term.display for term in terms])
    return dense_model(rows, prepared, workers) if prepared else Trained(Vectors(rows))
