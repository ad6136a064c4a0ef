"""Which of a build's term candidates the termbase has, and which were sifted. It is kept up from the changes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from termspace.language.matching import same_term, term_stem
from termspace.termbase.model import Concept
from termspace.termbase.pairs import terms_in
from termspace.termbase.verdicts import TermVerdict, VerdictRecord
from termspace.terms.spellings import Spellings


class CandidateFinder:
    """The candidate that a termbase's text is: by one of the corpus's spellings, or as its head's plural."""

    def __init__(self, spellings: Spellings, count: int, language: str) -> None:
        self.language = language
        self._spellings = spellings
        self._heads = defaultdict[str, list[int]](list)
        self._stems: set[str] = set()
        for candidate in range(count):
            stems = [term_stem(spelling.text) for spelling in spellings.of(candidate)]
            self._heads[stems[0]].append(candidate)
            self._stems.update(stems)

    def find(self, text: str, stem: str = "") -> int | None:
        stem = stem or term_stem(text)
        if stem not in self._stems:
            return None
        if (found := self._spellings.find(text)) is not None:
            return found
        heads = self._heads.get(stem, ())
        return next((c for c in heads if same_term(self._spellings.head(c), text, self.language)), None)


@dataclass(frozen=True)
class CandidateMarks:
    """At one revision of a termbase."""

    finder: CandidateFinder
    concept_ids: frozenset[str] = frozenset()
    named: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """The candidates of each concept that has any."""
    sifted: Mapping[str, tuple[TermVerdict, tuple[int | None, ...]]] = field(default_factory=dict)
    """By key, each verdict with the candidate of each of its texts."""

    def with_terms(self, terms: Iterable[tuple[str, str, str]]) -> "CandidateMarks":
        """Each is a concept's id, a stem and a text."""
        ids, named = set(self.concept_ids), dict(self.named)
        for id_, stem, text in terms:
            ids.add(id_)
            if (candidate := self.finder.find(text, stem)) is not None and candidate not in named.get(id_, ()):
                named[id_] = (*named.get(id_, ()), candidate)
        return CandidateMarks(self.finder, frozenset(ids), named, self.sifted)

    def changed(
        self, concepts: Mapping[str, Concept | None], verdicts: Mapping[str, VerdictRecord | None]
    ) -> "CandidateMarks":
        language = self.finder.language
        sifted = {key: found for key, found in self.sifted.items() if key not in verdicts}
        for key, verdict in verdicts.items():
            if isinstance(verdict, TermVerdict) and verdict.language == language:
                sifted[key] = verdict, tuple(map(self.finder.find, verdict.texts))
        named = {id_: candidates for id_, candidates in self.named.items() if id_ not in concepts}
        rest = CandidateMarks(self.finder, self.concept_ids.difference(concepts), named, sifted)
        present = (concept for concept in concepts.values() if concept)
        return rest.with_terms((c.id, "", term.text) for c in present for term in terms_in(c, language))

    def concepts(self) -> dict[int, list[str]]:
        """By candidate."""
        found = defaultdict(list)
        for id_, candidates in self.named.items():
            for candidate in candidates:
                found[candidate].append(id_)
        return dict(found)

    def verdicts(self, concepts: Mapping[int, object]) -> dict[int, TermVerdict]:
        """By candidate. A rejection also holds of a variant that this build lists by itself."""
        sifted = sorted(self.sifted.values(), key=lambda found: found[0].decision)
        latest = {c: verdict for verdict, candidates in sifted if not verdict.accepted for c in candidates}
        latest |= {candidates[0]: verdict for verdict, candidates in sifted}

        def stands(candidate: int, verdict: TermVerdict) -> bool:
            if verdict.accepted:
                return candidate in concepts or verdict.concept in self.concept_ids
            return candidate not in concepts

        return {c: verdict for c, verdict in latest.items() if c is not None and stands(c, verdict)}
