"""Pairs of related terms, scored by where they stand in the full ranking."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from evaluation.measures import average_precision
from evaluation.scoring import Graphs, Question, Ranked, Score, Subject
from termspace.base.text import normalise
from termspace.relations.kinds import Link, Relation
from termspace.termbase.formats import Termbase

K = 10
GRAPHS = ("directed", "symmetric", "mutual")

_NAMES = {Relation.SYNONYM: "QSYN", Relation.ANTONYM: "ANTI", Relation.HIERARCHY: "HYP", Relation.DERIVATIVE: "DRV"}
_TAGS = ("NN", "VV", "JJ")

# Each takes the ranks that were found, and the number of right answers.
_MEASURES: dict[str, Callable[[Sequence[int], int], float]] = {
    "map": average_precision,
    "mrr": lambda ranks, _: 1 / min(ranks),
    f"precision@{K}": lambda ranks, _: sum(rank <= K for rank in ranks) / K,
    f"recall@{K}": lambda ranks, relevant: sum(rank <= K for rank in ranks) / relevant,
}


@dataclass(frozen=True)
class Relations:
    name: str
    relation: Relation
    """The ranker that answers for it."""
    queries: Mapping[str, Sequence[str]]

    @classmethod
    def of(cls, name: str, relation: Relation, links: Iterable[Link]) -> Self:
        queries = defaultdict(list)
        for term, related in dict.fromkeys((normalise(link.term), normalise(link.related)) for link in links):
            queries[term].append(related)
        return cls(name, relation, dict(queries))

    @property
    def single_words(self) -> bool:
        return not any(" " in term for query, targets in self.queries.items() for term in (query, *targets))

    def score(self, subject: Subject) -> Iterator[Score]:
        answers = dict(zip(self.queries, subject.ranks(self.queries, self.relation, self.single_words), strict=True))
        fair = {query: answer for query, answer in answers.items() if not answer.learnt}
        found = {query: ranks for query, answer in fair.items() if (ranks := sorted(set(answer.ranks) - {0}))}
        counts = {
            "covered": sum(rank > 0 for answer in fair.values() for rank in answer.ranks),
            "total": sum(len(answer.ranks) for answer in fair.values()),
            "learnt": len(answers) - len(fair),
            "seen": sum(answer.seen for answer in fair.values()),
        }
        among = "words" if self.single_words else "terms"  # which changes the ranks as other answers would
        questions = {
            query: Question(
                f"{'|'.join(sorted(self.queries[query]))} among {among}",
                covered=sum(rank > 0 for rank in answer.ranks),
                total=len(answer.ranks),
            )
            for query, answer in fair.items()
        }

        def scored(measure: str, statistic: str, items: Mapping[str, Sequence[float]], strict: float) -> Score:
            return Score(
                measure=measure,
                statistic=statistic,
                items=items,
                questions=questions,
                strict=strict,
                main=measure == "map",
                **counts,
            )

        for name, measure in _MEASURES.items():
            strict = sum(
                measure(ranks, len(ranks) + list(fair[query].ranks).count(0)) for query, ranks in found.items()
            )
            yield scored(
                name,
                "mean",
                {query: [measure(ranks, len(ranks))] for query, ranks in found.items()},
                strict / max(len(fair), 1),
            )
        if not isinstance(subject, Graphs):
            return
        for graph in GRAPHS:
            sizes = {query: self._overlap(subject, query, fair[query], graph) for query in found}
            hits, proposed, _ = np.array(list(sizes.values()), float).reshape(-1, 3).sum(axis=0).tolist()
            # Strictly, an uncovered query has K wrong links.
            precision = hits / max(proposed + K * (len(fair) - len(found)), 1)
            yield scored(
                f"{graph}-precision@{K}", "ratio", {query: size[:2] for query, size in sizes.items()}, precision
            )
            yield scored(
                f"{graph}-recall@{K}",
                "ratio",
                {query: size[::2] for query, size in sizes.items()},
                hits / max(counts["total"], 1),
            )

    def _overlap(self, subject: Graphs, query: str, answer: Ranked, graph: str) -> tuple[int, int, int]:
        """The links that are right, that the graph has, and that the gold has."""
        linked = subject.linked(query, self.relation, self.single_words, graph)
        gold = set(answer.targets) - {""}
        return len(linked & gold), len(linked), len(gold)


def relation_datasets(termbase: Termbase) -> list[Relations]:
    """The eight of the 2016 paper, or those that the file has pairs for."""
    by_relation = {relation: [link for link in termbase.links if link.relation == relation] for relation in Relation}
    datasets = [
        *(Relations.of(name, relation, by_relation[relation]) for relation, name in _NAMES.items()),
        *(Relations.of(tag, Relation.SYNONYM, termbase.tagged.get(tag, ())) for tag in _TAGS),
        Relations.of("SETS", Relation.FRAME, by_relation[Relation.FRAME]),
    ]
    return [dataset for dataset in datasets if dataset.queries]
