"""The queries, free of any transport. To add one, add its RPC to a proto and declare it in its service's RPCS."""

from service.queries import (
    candidates,
    decisions,
    equivalents,
    evaluations,
    evidence,
    extraction,
    graph,
    listing,
    projects,
    sentences,
    termbase,
    usage,
    vectors,
)
from service.rpc import Access, Caching, Rpc
from termspace.wire import METHODS

RPCS: dict[str, Rpc] = {
    "ListSpaces": Rpc(listing.list_spaces, Access.ANYONE, Caching.BUILD),
    "ListBuilds": Rpc(listing.list_builds, Access.READ, Caching.BUILD),
    "ListModels": Rpc(listing.list_models, Access.READ, Caching.BUILD),
    "ListEvaluations": Rpc(evaluations.list_evaluations, Access.READ, Caching.NEVER),
    "Resolve": Rpc(listing.resolve, Access.READ, Caching.BUILD),
    "Complete": Rpc(listing.complete, Access.READ, Caching.BUILD),
    "Neighbours": Rpc(candidates.neighbours, Access.READ, Caching.BUILD),
    "Related": Rpc(candidates.related, Access.READ, Caching.TERMBASE),
    "Batch": Rpc(candidates.batch, Access.READ, Caching.NEVER),
    "Rank": Rpc(candidates.rank, Access.READ, Caching.BUILD),
    "Graph": Rpc(graph.graph, Access.READ, Caching.BUILD),
    "Similarities": Rpc(vectors.similarities, Access.READ, Caching.BUILD),
    "Prototype": Rpc(vectors.prototype, Access.READ, Caching.BUILD),
    "Analogies": Rpc(vectors.analogies, Access.READ, Caching.BUILD),
    "Vectors": Rpc(vectors.vectors, Access.READ, Caching.NEVER),
    "Explain": Rpc(evidence.explain, Access.READ, Caching.TERMBASE),
    "Compare": Rpc(evidence.compare, Access.READ, Caching.BUILD),
    "Collocates": Rpc(usage.collocates, Access.READ, Caching.BUILD),
    "Spread": Rpc(usage.spread, Access.READ, Caching.BUILD),
    "Definitions": Rpc(sentences.definitions, Access.READ, Caching.BUILD),
    "Examples": Rpc(sentences.examples, Access.READ, Caching.BUILD),
    "Concordance": Rpc(sentences.concordance, Access.READ, Caching.BUILD),
    **decisions.RPCS,
    **equivalents.RPCS,
    **extraction.RPCS,
    **projects.RPCS,
    **termbase.RPCS,
}

if _undeclared := METHODS.keys() ^ RPCS.keys():
    raise NotImplementedError(f"the protos and RPCS differ in: {', '.join(sorted(_undeclared))}")
