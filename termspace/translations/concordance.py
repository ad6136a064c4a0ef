"""A parallel concordance: the sentences with a phrase, beside their translations."""

from collections.abc import Iterator, Sequence

from termspace import pb
from termspace.corpus.positions import Matches
from termspace.translations.bridge import Bridge
from termspace.translations.evidence import Evidence
from termspace.translations.ranking import RankedEquivalent, ranked_equivalents
from termspace.translations.sides import Expression

_RENDERINGS_TRACED = 2
_LEAST_PAIRS_OF_SYNONYM = 2


class ParallelConcordance:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self.pairs = evidence.translated.pairs
        renderings = (ranked for ranked in ranked_equivalents(evidence) if len(ranked.pairs))
        self.renderings = sorted(renderings, key=lambda ranked: -len(ranked.pairs))
        self._rendered_by = {pair: ranked.expression for ranked in self.renderings for pair in ranked.pairs.tolist()}

    def pairs_with(self, equivalent: Expression) -> list[int]:
        """Those in which it is the rendering. For any other phrase, those whose translation has it."""
        rendering = next((one for one in self.renderings if one.expression.key == equivalent.key), None)
        pairs = rendering.pairs if rendering else self._evidence.translated.holding(equivalent)[0]
        return list(pairs.tolist())

    def quote(self, pairs: Sequence[int], equivalent: Expression | None = None) -> list[pb.SentencePair]:
        marked = [equivalent.matches if equivalent else self._rendering_in(pair) for pair in pairs]
        return pair_messages(self._evidence.bridge, pairs, self._evidence.query.matches, marked)

    def synonyms(self, back: Bridge) -> Iterator[tuple[RankedEquivalent, Expression]]:
        """The other phrases that its main renderings translate, each with the rendering that they share."""
        query = self._evidence.query
        seen = {query.key}
        for rendering in self.renderings[:_RENDERINGS_TRACED]:
            for original in ParallelConcordance(Evidence(back, rendering.expression)).renderings:
                is_settled = len(original.pairs) >= _LEAST_PAIRS_OF_SYNONYM
                if is_settled and original.expression.key not in seen and not _overlap(original.expression, query):
                    seen.add(original.expression.key)
                    yield original, rendering.expression

    def _rendering_in(self, pair: int) -> Matches | None:
        """Of a frequent phrase only a sample was read, so a pair may have a rendering that is no candidate."""
        if pair in self._rendered_by:
            return self._rendered_by[pair].matches
        linked = self._evidence.translated.link(pair)
        return next((run for run in linked.best_runs(1) if linked.fit(run).is_close), None) if linked else None


def pair_messages(
    bridge: Bridge, pairs: Sequence[int], ours: Matches, theirs: Sequence[Matches | None]
) -> list[pb.SentencePair]:
    """`theirs` has what to mark in each translation."""
    sources = bridge.parallel.source.quote(pairs, [ours] * len(pairs))
    targets = bridge.parallel.target.quote(pairs, theirs)
    return [pb.SentencePair(source=source, target=target) for source, target in zip(sources, targets, strict=True)]


def _overlap(one: Expression, other: Expression) -> bool:
    """Whether one has all the content words of the other."""
    return set(one.words) <= set(other.words) or set(other.words) <= set(one.words)
