"""The queries, free of any transport. To add one, add its RPC to the proto and its function to QUERIES."""

from collections.abc import Callable
from typing import Any

from service.call import Call
from service.queries import candidates, decisions, evidence, graph, listing, sentences, vectors

QUERIES: dict[str, Callable[[Call, Any], Any]] = {
    "ListSpaces": listing.list_spaces,
    "ListBuilds": listing.list_builds,
    "ListModels": listing.list_models,
    "ListEvaluations": listing.list_evaluations,
    "Resolve": listing.resolve,
    "Complete": listing.complete,
    "Neighbours": candidates.neighbours,
    "Related": candidates.related,
    "Batch": candidates.batch,
    "Rank": candidates.rank,
    "Graph": graph.graph,
    "Similarities": vectors.similarities,
    "Prototype": vectors.prototype,
    "Analogies": vectors.analogies,
    "Vectors": vectors.vectors,
    "Explain": evidence.explain,
    "Compare": evidence.compare,
    "Collocates": evidence.collocates,
    "Examples": sentences.examples,
    "Concordance": sentences.concordance,
    "Decide": decisions.decide,
    "Undo": decisions.undo,
    "ListDecisions": decisions.list_decisions,
    "Export": decisions.export,
}

WRITES = frozenset({"Decide", "Undo"})
UNCACHED = WRITES | {"ListEvaluations", "ListDecisions"}
