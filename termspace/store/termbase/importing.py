"""Bring a file's concepts into a termbase."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from termspace.base.text import normalise
from termspace.errors import InvalidInputError
from termspace.language.codes import code_of
from termspace.store.termbase.contents import check_id, differences
from termspace.store.termbase.cycles import cycles_closed_by
from termspace.store.termbase.edit import Edit
from termspace.store.termbase.operations import new_id
from termspace.store.termbase.records import Edge, head_of, is_placeholder, name_of
from termspace.store.termbase.statements import standing
from termspace.termbase.model import Concept, LinkKind, Term

_MADE_UP_ID = re.compile(r"c[0-9a-f]{12}")


@dataclass
class Report:
    created: list[Concept] = field(default_factory=list)
    updated: list[tuple[Concept, list[str]]] = field(default_factory=list)
    """Each with its differences."""
    unchanged: int = 0
    links_added: int = 0
    links_removed: int = 0
    warnings: list[str] = field(default_factory=list)


def import_concepts(edit: Edit, concepts: Sequence[Concept]) -> Report:
    """The file prevails in the languages that it has. It removes only links that an import made."""
    report = Report()
    edges = [
        Edge(concept.id, link.kind, link.target, link.term, link.related, imported=True)
        for concept in concepts
        for link in concept.links
    ]
    incoming = _by_id(concepts)
    decisions = edit.decisions("decisions_of_termbase")
    stood = standing(edit, decisions)
    namesakes = _namesakes(edit, incoming)
    incoming, edges, grouped = _ungroup(edit, incoming, edges, namesakes)
    incoming, edges, known = _recognise(edit, incoming, edges, namesakes)
    report.unchanged += grouped + known
    _put(edit, incoming, report)
    taken_over = _take_over_placeholders(edit, incoming, namesakes)
    _link(edit, incoming, taken_over, edges, report)
    for id_ in sorted(stood.keys() - standing(edit, decisions).keys()):
        if id_ > (id_ if edit.author.revision is None else edit.author.revision):
            raise edit.conflict(id_)
        report.warnings.insert(0, f"It overrules decision {id_} by {stood[id_].editor}: {stood[id_]}")
    return report


def link_where_possible(edit: Edit, edges: Sequence[Edge]) -> Iterator[str]:
    """Adds new links, and yields a warning for each that would close a cycle."""
    closing = cycles_closed_by(edit, edges)
    edit.link([edge for edge in edges if edge not in closing])
    for cycle in closing.values():
        yield f"A link is left out, as it would close a cycle: {edit.describe_cycle(cycle)}"


def _by_id(concepts: Sequence[Concept]) -> dict[str, Concept]:
    by_id = {}
    for concept in concepts:
        check_id(concept.id)
        if concept.id in by_id:
            raise InvalidInputError(f"two of the file's concepts have the id '{concept.id}'")
        by_id[concept.id] = replace(concept, links=(), guesses=())
    return by_id


def _namesakes(edit: Edit, incoming: Mapping[str, Concept]) -> dict[tuple[str, str], list[Concept]]:
    """The stored concepts that have each of the file's terms."""
    namesakes = defaultdict(list)
    for concept in edit.with_keys({normalise(t.text) for c in incoming.values() for t in c.terms}).values():
        for term in concept.terms:
            namesakes[_name(term)].append(concept)
    return namesakes


def _ungroup(
    edit: Edit, incoming: dict[str, Concept], edges: list[Edge], namesakes: Mapping[tuple[str, str], list[Concept]]
) -> tuple[dict[str, Concept], list[Edge], int]:
    """An export makes one entry of terms that were all accepted as synonyms. It says nothing new when it comes back.

    Returns what `_recognise` does.
    """
    groups: dict[str, dict[str, str]] = {}
    for id_, concept in incoming.items():
        if len(concept.terms) > 1 and _MADE_UP_ID.fullmatch(id_) and _is_bare(concept):
            homes = {t.text: c.id for t in concept.terms for c in namesakes.get(_name(t), ()) if is_placeholder(c)}
            if len(homes) == len(concept.terms) and id_ not in edit and _are_synonyms(edit, list(homes.values())):
                groups[id_] = homes

    def at_its_terms(edge: Edge) -> Edge:
        for end in (end for end in edge.ends if end in groups):
            head = groups[end][head_of(incoming[end]).text]
            edge = edge.moved(end, groups[end].get(edge.term_at(end), head))
        return edge

    rest = {id_: concept for id_, concept in incoming.items() if id_ not in groups}
    return rest, list(map(at_its_terms, edges)), len(groups)


def _are_synonyms(edit: Edit, ids: Sequence[str]) -> bool:
    linked = {frozenset(edge.ends) for edge in edit.edges_among(ids) if edge.kind == LinkKind.NEAR_SYNONYM}
    return all(frozenset(pair) in linked for pair in combinations(ids, 2))


def _recognise(
    edit: Edit, incoming: dict[str, Concept], edges: list[Edge], namesakes: Mapping[tuple[str, str], list[Concept]]
) -> tuple[dict[str, Concept], list[Edge], int]:
    """Bare terms without an id, as in a list or a table of pairs, mean the concept that has them already.

    Returns the other concepts, the links as they then are, and how many were recognised.
    """
    bare = [concept for concept in incoming.values() if _MADE_UP_ID.fullmatch(concept.id) and _is_bare(concept)]
    taken = edit.concepts(concept.id for concept in bare)
    rest = dict(incoming)
    moves = {}
    for concept in bare:
        if concept.id in taken and not is_placeholder(concept):
            continue
        names = {_name(term) for term in concept.terms}
        homes = [c for c in namesakes.get(_name(concept.terms[0]), ()) if names <= set(map(_name, c.terms))]
        if homes := [home for home in homes if home.id == concept.id or home.id not in incoming]:
            moves[concept.id] = homes[0].id, head_of(concept).text
            del rest[concept.id]
        elif concept.id in taken or (is_placeholder(concept) and not edges):
            # Its id has passed to other terms, or it would not outlast the import.
            moves[concept.id] = new_id(), ""
            rest[moves[concept.id][0]] = replace(rest.pop(concept.id), id=moves[concept.id][0])
    return rest, [_moved(edge, moves) for edge in edges], len(incoming) - len(rest)


def _put(edit: Edit, incoming: Mapping[str, Concept], report: Report) -> None:
    stored = edit.concepts(incoming)
    languages = {code_of(term.language) for concept in incoming.values() for term in concept.terms}
    for id_, concept in incoming.items():
        if id_ not in stored:
            report.created.append(concept)
            continue
        whole = _with_other_languages(concept, stored[id_], languages)
        if found := differences(stored[id_], whole):
            report.updated.append((whole, found))
            if set(map(_name, concept.terms)).isdisjoint(map(_name, stored[id_].terms)):
                names = f"'{name_of(concept)}' replaces '{name_of(stored[id_])}'"
                report.warnings.append(f"{names}, which has the same id ({id_}) but none of its terms")
        else:
            report.unchanged += 1
    edit.check_seen([concept.id for concept in (*report.created, *(c for c, _ in report.updated))])
    edit.put([*(concept for concept, _ in report.updated), *report.created])


def _with_other_languages(new: Concept, old: Concept, languages: set[str]) -> Concept:
    def others(part: str) -> tuple:  # type: ignore[type-arg]
        own = getattr(new, part)
        kept = (i for i in getattr(old, part) if i.language and code_of(i.language) not in languages and i not in own)
        return (*own, *kept)

    return replace(new, **{part: others(part) for part in ("terms", "definitions", "notes", "fields")})  # type: ignore[arg-type]


def _take_over_placeholders(
    edit: Edit, incoming: Mapping[str, Concept], namesakes: Mapping[tuple[str, str], list[Concept]]
) -> list[Edge]:
    """A term that had only decisions now has a concept. Returns their links, moved there."""
    moves: dict[str, tuple[str, str]] = {}
    for concept in incoming.values():
        for term in concept.terms:
            for namesake in namesakes.get(_name(term), ()):
                if namesake.id not in incoming and is_placeholder(namesake):
                    moves.setdefault(namesake.id, (concept.id, term.text))
    edges = edit.edges_of(moves)
    edit.remove(moves)
    return [_moved(edge, moves) for edge in edges]


def _link(
    edit: Edit, incoming: Mapping[str, Concept], taken_over: Sequence[Edge], edges: Sequence[Edge], report: Report
) -> None:
    concepts = edit.concepts([*incoming, *(end for edge in (*taken_over, *edges) for end in edge.ends)])

    def meaning(edge: Edge) -> Edge:
        """Naming the head term says no more than naming none."""
        source, target = concepts[edge.source], concepts[edge.target]
        return replace(edge, term=_unless_head(source, edge.term), related=_unless_head(target, edge.related)).canonical

    wanted: dict[Edge, Edge] = {}
    for edge in (*taken_over, *edges):
        if edge.target not in concepts:
            name = name_of(concepts[edge.source])
            report.warnings.append(f"A link from '{name}' is left out, as there is no concept '{edge.target[:200]}'")
        elif edge.source != edge.target:
            wanted.setdefault(meaning(edge), edge)
    stored = edit.edges_among(concepts)
    described = {id_ for id_, concept in incoming.items() if not is_placeholder(concept)}
    dropped = [e for e in stored if e.imported and described.issuperset(e.ends) and meaning(e) not in wanted]
    edit.unlink(dropped)
    present = set(map(meaning, stored))
    new = [edge for key, edge in wanted.items() if key not in present]
    left_out = list(link_where_possible(edit, new))
    report.warnings += left_out
    report.links_removed = len(dropped)
    report.links_added = max(0, len(set(new) - set(taken_over)) - len(left_out))


def _unless_head(concept: Concept, text: str) -> str:
    lesser = any(term.text == text != head_of(concept, term.language).text for term in concept.terms)
    return text if lesser else ""


def _moved(edge: Edge, moves: Mapping[str, tuple[str, str]]) -> Edge:
    """`moves` gives the new concept of some ends, and the term there."""
    source, term = moves.get(edge.source, (edge.source, ""))
    target, related = moves.get(edge.target, (edge.target, ""))
    return replace(edge, source=source, target=target, term=edge.term or term, related=edge.related or related)


def _name(term: Term) -> tuple[str, str]:
    return code_of(term.language), term.text


def _is_bare(concept: Concept) -> bool:
    return concept == Concept(id=concept.id, terms=tuple(Term(text=t.text, language=t.language) for t in concept.terms))
