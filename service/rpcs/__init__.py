"""The queries, free of any transport. To add one, add its RPC to a proto and declare it in its service's RPCS."""

from service.rpc import Access, Caching, Rpc
from service.rpcs import (
    builds,
    checking,
    collocations,
    corpus,
    definitions,
    entries,
    evaluations,
    projects,
    termbase,
    terms,
    translations,
)
from service.rpcs.relations import explanations, rankings
from service.rpcs.termbase import decisions
from service.rpcs.vectors import comparing, graph
from termspace.wire import METHODS

RPCS: dict[str, Rpc] = {
    "ListSpaces": Rpc(builds.list_spaces, Access.ANYONE, Caching.BUILD),
    "ListBuilds": Rpc(builds.list_builds, Access.READ, Caching.BUILD),
    "ListModels": Rpc(builds.list_models, Access.READ, Caching.BUILD),
    "ListEvaluations": Rpc(evaluations.list_evaluations, Access.READ, Caching.NEVER),
    "Resolve": Rpc(builds.resolve, Access.READ, Caching.BUILD),
    "Complete": Rpc(builds.complete, Access.READ, Caching.BUILD),
    "Neighbours": Rpc(rankings.neighbours, Access.READ, Caching.BUILD),
    "Related": Rpc(rankings.related, Access.READ, Caching.TERMBASE),
    "AllRelated": Rpc(rankings.all_related, Access.READ, Caching.TERMBASE),
    "Batch": Rpc(rankings.batch, Access.READ, Caching.NEVER),
    "Rank": Rpc(rankings.rank, Access.READ, Caching.BUILD),
    "Graph": Rpc(graph.graph, Access.READ, Caching.BUILD),
    "Similarities": Rpc(comparing.similarities, Access.READ, Caching.BUILD),
    "Prototype": Rpc(comparing.prototype, Access.READ, Caching.BUILD),
    "Analogies": Rpc(comparing.analogies, Access.READ, Caching.BUILD),
    "Vectors": Rpc(comparing.vectors, Access.READ, Caching.NEVER),
    "Explain": Rpc(explanations.explain, Access.READ, Caching.TERMBASE),
    "Compare": Rpc(explanations.compare, Access.READ, Caching.BUILD),
    "Collocates": Rpc(collocations.collocates, Access.READ, Caching.BUILD),
    "Spread": Rpc(corpus.spread, Access.READ, Caching.BUILD),
    "Definitions": Rpc(definitions.definitions, Access.READ, Caching.BUILD),
    "Examples": Rpc(definitions.examples, Access.READ, Caching.BUILD),
    "Concordance": Rpc(corpus.concordance, Access.READ, Caching.BUILD),
    **decisions.RPCS,
    **translations.RPCS,
    **terms.RPCS,
    **checking.RPCS,
    **entries.RPCS,
    **projects.RPCS,
    **termbase.RPCS,
}

if _undeclared := METHODS.keys() ^ RPCS.keys():
    raise NotImplementedError(f"the protos and RPCS differ in: {', '.join(sorted(_undeclared))}")
