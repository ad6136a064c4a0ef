"""What is contradictory or incomplete in a termbase."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from termspace.relations import Relation
from termspace.store.decisions import Decision, by_pair, outcomes, pair_key
from termspace.store.termbase.index import Flaw, flaws_of
from termspace.store.termbase.records import ANONYMOUS, Edge, name_of
from termspace.store.termbase.statements import standing, statements
from termspace.store.termbase.stored import Stored
from termspace.termbase.languages import code_of
from termspace.termbase.model import Concept
from termspace.terms import normalise

_WORDING = {
    Flaw.SEVERAL_PREFERRED: "has several preferred terms in one language",
    Flaw.ONLY_DEPRECATED: "has only deprecated terms in one language",
    Flaw.NO_DEFINITION: "has no definition",
}


class Finding(NamedTuple):
    flaw: Flaw
    text: str
    concepts: Sequence[str] = ()


def findings(stored: Stored, language: str, languages: Collection[str]) -> list[Finding]:
    """Concepts are named in `language`, and should have a term in each of `languages`."""
    concepts = stored.all_concepts()
    found = [
        *_overruled(stored),
        *_contradictory_links(concepts, stored.all_edges(), language),
        *_shared_terms(concepts),
    ]
    for id_, concept in concepts.items():
        name = name_of(concept, language)
        found += [Finding(flaw, f"'{name}' {_WORDING[flaw]}", [id_]) for flaw in flaws_of(concept)]
        if lacking := sorted(set(languages) - {code_of(term.language) for term in concept.terms}):
            found.append(Finding(Flaw.NO_EQUIVALENT, f"'{name}' has no term in {', '.join(lacking)}", [id_]))
    order = list(Flaw)
    return sorted(found, key=lambda finding: order.index(finding.flaw))


def _overruled(stored: Stored) -> Iterator[Finding]:
    decisions = stored.decisions("decisions_of_termbase")
    stand = standing(stored, decisions)
    [(last_join,)] = stored.rows("last_join")
    for key, history in by_pair(decisions).items():
        state = outcomes(history, key.first)
        for decision in (d for d in history if not d.undone_at and d.id not in stand):
            relation = decision.accepted_as or decision.link.relation
            latest, direction = state[relation]
            said = decision.seen_from(key.first).link.direction if decision.accepted_as else None
            if not latest or latest.id == decision.id:
                why = "the concepts say otherwise, after an edit or an import, or to avoid a cycle"
                yield Finding(Flaw.OVERRULED, f"{_cited(decision)} does not stand: {why}")
            elif latest.editor == decision.editor != ANONYMOUS and latest.id > last_join:
                continue  # she changed her mind, with her former verdict in view
            elif (said is None) != (direction is None) or (said and said != direction):
                recorded = next(other for other in history if other.id == latest.id)
                yield Finding(Flaw.OVERRULED, f"{_cited(decision)} is overruled by the later {_cited(recorded)}")


def _cited(decision: Decision) -> str:
    return f"decision {decision.id} by {decision.editor} ({decision})"


def _contradictory_links(concepts: Mapping[str, Concept], edges: Sequence[Edge], language: str) -> Iterator[Finding]:
    pairs = defaultdict(list)
    for said in statements(concepts, edges, language):
        pairs[pair_key(language, said.pair.term, said.pair.related)].append(said)
    for own in pairs.values():
        if any(said.pair.relation == Relation.SYNONYM for said in own):
            for pair, origin in own:
                if isinstance(origin, Edge) and pair.relation in (Relation.ANTONYM, Relation.HIERARCHY):
                    text = f"'{pair.term[:200]}' and '{pair.related[:200]}' are both synonym and {pair.relation}"
                    yield Finding(Flaw.CONTRADICTORY_LINKS, text, origin.ends)


def _shared_terms(concepts: Mapping[str, Concept]) -> Iterator[Finding]:
    owners = defaultdict[tuple[str, str], dict[str, None]](dict)
    for id_, concept in concepts.items():
        for term in concept.terms:
            owners[code_of(term.language), normalise(term.text)][id_] = None
    for (code, text), ids in owners.items():
        if len(ids) > 1:
            yield Finding(Flaw.SHARED_TERM, f"'{text[:200]}' ({code}) names {len(ids)} concepts", list(ids)[:20])
