"""Between a concept and its flat form, in which everything but the terms' texts is a named field.

Readers give the flat form and writers take it, so a format only has to know where it puts a field.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from termspace.base.tables import number
from termspace.termbase.formats import names
from termspace.termbase.formats.names import meaning
from termspace.termbase.model import (
    KINDS,
    Concept,
    ConceptLink,
    ConceptTerm,
    Field,
    Guess,
    LinkKind,
    Passage,
    Status,
    label_of,
    link_of,
)
from termspace.termbase.pairs import LINK_KINDS, best_first

NO_STATUS = "unspecified"
"""For formats in which a term's place would imply a status."""
OWN_TERM, OTHER_TERM = "for", "term"
"""The details with which a link names the terms that it was decided on."""

_SUPERSEDED = Field(name="superseded", value="yes")
_TERM_ATTRIBUTES = {names.PART_OF_SPEECH: "part_of_speech", names.GENDER: "gender", names.TERM_TYPE: "type"}
_KINDS = {kind.value: kind for kind in LinkKind} | LINK_KINDS


def flatten(concept: Concept, labels: Mapping[str, str]) -> Concept:
    """`labels` gives, by id, the text with which a link shows its concept. Terms keep their status."""
    fields = [
        *([Field(name=names.SUBJECT, value=concept.subject)] if concept.subject else []),
        *_passage_fields(names.DEFINITION, concept.definitions),
        *_passage_fields(names.NOTE, concept.notes),
        *(_link_field(link, labels) for link in concept.links),
        *map(_guess_field, concept.guesses),
        *concept.fields,
    ]
    return Concept(id=concept.id, terms=tuple(map(_flat_term, best_first(concept.terms))), fields=tuple(fields))


def interpret(flat: Concept) -> Concept:
    """The concept that the fields describe. Those that we do not model stay fields."""
    own = list(flat.fields)
    terms = [_interpreted_term(term, own) for term in flat.terms]
    subjects = []
    passages = defaultdict(list)
    links = []
    guesses = []
    rest = []
    for field in own:  # which grows by the details that a passage or a link has no place for
        name = meaning(field.name)
        if name == names.SUBJECT and field.value:
            subjects.append(field.value)
            own += field.details
        elif name in (names.DEFINITION, names.NOTE) and field.value:
            passages[name].append(_passage(field, own))
        elif isinstance(name, LinkKind) and field.target:
            links.append(_link(name, field, own))
        elif name == names.PROVISIONAL and (guess := _guess(field)):
            guesses.append(guess)
        else:
            rest.append(field)
    concept = Concept(
        id=flat.id,
        terms=tuple(terms),
        subject="; ".join(dict.fromkeys(subjects)),
        definitions=tuple(passages[names.DEFINITION]),
        notes=tuple(passages[names.NOTE]),
        links=tuple(links),
        guesses=tuple(guesses),
        fields=tuple(rest),
    )
    return canonical(concept)


def with_sources(fields: Iterable[Field]) -> list[Field]:
    """A `Definition source` that stands beside a definition, and not inside it, becomes its source."""
    placed: list[Field] = []
    latest: dict[str, int] = {}
    for field in fields:
        place = latest.pop(names.source_of(field.name), None)
        if place is None:
            if meaning(field.name) in names.PASSAGES:
                latest[meaning(field.name)] = len(placed)
            placed.append(field)
        else:
            source = Field(name=names.SOURCE, value=field.value or field.target)
            placed[place] = replace(placed[place], details=(*placed[place].details, source, *field.details))
    return placed


def grouped(fields: Sequence[Field]) -> Iterator[Field]:
    """The first field of a group has the others as its details, but a definition or a context stands alone."""
    groups: list[list[Field]] = []
    for field in fields:
        if not groups or meaning(field.name) in (names.DEFINITION, names.CONTEXT, names.SUBJECT):
            groups.append([field])
        else:
            groups[-1] += [replace(field, details=()), *field.details]
    return (replace(head, details=(*head.details, *details)) for head, *details in groups)


def flags_apart(flags: str) -> tuple[bool, str]:
    """Whether a list such as `CasePermissive;NonTerm` forbids its term, and what else it says."""
    each = [flag.strip() for flag in re.split("[;,]", flags) if flag.strip()]
    others = [flag for flag in each if names.status_of(flag) != Status.DEPRECATED]
    return len(others) < len(each), ";".join(others)


def canonical(concept: Concept) -> Concept:
    """In the order that every reader gives, whatever order its format imposes, and with nothing said twice."""
    terms = map(_canonical_term, best_first(concept.terms))
    return replace(
        concept,
        terms=tuple(sorted(dict.fromkeys(terms), key=lambda term: term.language)),
        definitions=_distinct(concept.definitions),
        notes=_distinct(concept.notes),
        links=tuple(sorted(set(concept.links), key=lambda link: (link.kind, link.target, link.term, link.related))),
        guesses=tuple(sorted(dict.fromkeys(concept.guesses), key=lambda guess: guess.language)),
        fields=_by_name(concept.fields),
    )


def _canonical_term(term: ConceptTerm) -> ConceptTerm:
    if len(term.contexts) + len(term.notes) + len(term.fields) < 2:
        return term
    return replace(term, contexts=_distinct(term.contexts), notes=_distinct(term.notes), fields=_by_name(term.fields))


def _distinct(passages: Iterable[Passage]) -> tuple[Passage, ...]:
    return tuple(sorted(dict.fromkeys(passages), key=lambda passage: passage.language))


def _by_name(fields: Iterable[Field]) -> tuple[Field, ...]:
    return tuple(
        sorted(dict.fromkeys(fields), key=lambda field: (field.language, field.name, field.value, field.target))
    )


def _details(values: Mapping[str, str]) -> tuple[Field, ...]:
    return tuple(Field(name=name, value=value) for name, value in values.items() if value)


def _flat_term(term: ConceptTerm) -> ConceptTerm:
    superseded = term.status == Status.DEPRECATED and _SUPERSEDED in term.fields
    fields = [
        *_details({names.STATUS: _SUPERSEDED.name if superseded else str(term.status or "")}),
        *_details({name: getattr(term, attribute) for name, attribute in _TERM_ATTRIBUTES.items()}),
        *_passage_fields(names.CONTEXT, term.contexts),
        *_passage_fields(names.NOTE, term.notes),
        *(field for field in term.fields if field != _SUPERSEDED),
    ]
    return ConceptTerm(text=term.text, language=term.language, status=term.status, fields=tuple(fields))


def _interpreted_term(flat: ConceptTerm, of_concept: list[Field]) -> ConceptTerm:
    """Definitions, subjects and links that stand on the term are added to `of_concept`."""
    fields = list(flat.fields)
    values: dict[str, str] = {}
    passages = defaultdict(list)
    rest = []
    for field in fields:
        name = meaning(field.name)
        is_status = name == names.STATUS and (names.status_of(field.value) or field.value == NO_STATUS)
        if field.value and name not in values and (is_status or name in _TERM_ATTRIBUTES):
            values[name] = names.usual_spelling(name, field.value)
            fields += field.details
        elif field.value and name in (names.CONTEXT, names.NOTE):
            passages[name].append(_passage(replace(field, language=""), fields))
        elif field.value and name in (names.DEFINITION, names.SUBJECT):
            of_concept.append(replace(field, language=field.language or flat.language))
        elif field.target and isinstance(name, LinkKind):
            of_concept.append(replace(field, details=(Field(name=OWN_TERM, value=flat.text), *field.details)))
        elif not (name in values and field.value == values[name]):
            rest.append(field)
    status = values.get(names.STATUS, "")
    return ConceptTerm(
        text=flat.text,
        language=flat.language,
        status=names.status_of(status) if status else flat.status,
        part_of_speech=values.get(names.PART_OF_SPEECH, ""),
        gender=values.get(names.GENDER, ""),
        type=values.get(names.TERM_TYPE, ""),
        contexts=tuple(passages[names.CONTEXT]),
        notes=tuple(passages[names.NOTE]),
        fields=(*rest, _SUPERSEDED) if status.lower().startswith(_SUPERSEDED.name) else tuple(rest),
    )


def _passage_fields(name: str, passages: Iterable[Passage]) -> Iterator[Field]:
    for passage in passages:
        details = _details({names.SOURCE: passage.source})
        yield Field(name=name, value=passage.text, language=passage.language, details=details)


def _passage(field: Field, others: list[Field]) -> Passage:
    sources = []
    for detail in field.details:
        if meaning(detail.name) == names.SOURCE or names.source_of(detail.name):
            sources.append(detail.value)
        else:
            others.append(replace(detail, language=field.language))
    return Passage(text=field.value, source="; ".join(sources), language=field.language)


def _link_field(link: ConceptLink, labels: Mapping[str, str]) -> Field:
    details = _details({OWN_TERM: link.term, OTHER_TERM: link.related})
    return Field(name=link.kind.value, value=labels.get(link.target, ""), target=link.target, details=details)


def _link(kind: LinkKind, field: Field, others: list[Field]) -> ConceptLink:
    ends = {OWN_TERM: "", OTHER_TERM: ""}
    for detail in field.details:
        if detail.name in ends:
            ends[detail.name] = detail.value
        elif detail.name == names.NOTE and detail.value in _KINDS:  # says what the format's own category cannot
            kind = _KINDS[detail.value]
        else:
            others.append(detail)
    return ConceptLink(kind=kind, target=field.target, term=ends[OWN_TERM], related=ends[OTHER_TERM])


def _guess_field(guess: Guess) -> Field:
    details = _details({"relation": label_of(guess.link), "of": guess.link.term, "score": f"{guess.score:.3f}"})
    return Field(name=names.PROVISIONAL, value=guess.link.related, language=guess.language, details=details)


def _guess(field: Field) -> Guess | None:
    details = {detail.name: detail.value for detail in field.details}
    score = number(details.get("score", ""))
    if score is None or details.get("relation") not in KINDS or "of" not in details:
        return None
    return Guess(link=link_of(details["of"], details["relation"], field.value), language=field.language, score=score)
