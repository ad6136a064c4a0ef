"""Arrange concepts as a glossary's paragraphs, so that the web page and the Word file say the same."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any, Literal, NamedTuple

from termspace.base.deadline import check_deadline
from termspace.errors import InvalidInputError
from termspace.language.codes import code_of, in_order
from termspace.termbase.formats.glossary.alphabet import initial, sort_key
from termspace.termbase.model import COLLOCATION, Concept, ConceptTerm, LinkKind, Passage, Status
from termspace.termbase.pairs import terms_in

DEEPEST = 8
"""Levels of the hierarchy below this are indented no further."""

Look = Literal["", "number", "term", "grammar", "label", "language", "avoided", "context", "source"]
Kind = Literal["letter", "facts", "head", "terms", "detail", "item"]


class Span(NamedTuple):
    text: str
    look: Look = ""
    language: str = ""
    target: str = ""
    """The anchor that it links to."""


class PrintedLine(NamedTuple):
    kind: Kind
    spans: Sequence[Span]
    margin: Span | None = None
    """What hangs to the left of it: a number, or a language's code."""
    anchor: str = ""
    depth: int = 0


@dataclass(frozen=True)
class Chapter:
    anchor: str
    title: str
    blocks: Sequence[Sequence[PrintedLine]]
    """The lines of a block stay on one page, if they fit."""
    has_columns: bool = False


@dataclass(frozen=True)
class PrintedGlossary:
    title: str
    subtitle: str
    language: str
    chapters: Sequence[Chapter]


def glossary_of(concepts: Sequence[Concept], languages: Sequence[str], title: str) -> PrintedGlossary:
    """In the first of `languages`. Each link must be stated at both its ends."""
    if not concepts:
        raise InvalidInputError("the termbase is empty, so there is no glossary")
    return _Arranger(concepts, languages).glossary(title)


class _Arranger:
    def __init__(self, concepts: Sequence[Concept], languages: Sequence[str]) -> None:
        self._languages = in_order((code_of(term.language) for each in concepts for term in each.terms), languages)
        self._language = self._languages[0]
        self._labels_language = code_of(languages[0]) if code_of(languages[0]) in _labels() else "en"
        self._labels = _labels()[self._labels_language]
        self._heads = {concept.id: self._head(concept) for concept in concepts}
        self._concepts = sorted(concepts, key=self._place)
        self._numbers = {concept.id: number for number, concept in enumerate(self._concepts, 1)}
        self._sources: dict[str, int] = {}

    def glossary(self, title: str) -> PrintedGlossary:
        labels = self._labels
        chapters = [Chapter("entries", labels["entries"], list(self._entries()))]
        for code in self._languages:
            heading = f"{labels['index']}{labels['colon']} {self._name(code)}"
            chapters.append(Chapter(f"index-{code}", heading, self._index(code), has_columns=True))
        chapters.append(Chapter("hierarchy", labels["hierarchies"], [[line] for line in self._hierarchy()]))
        chapters.append(Chapter("sources", labels["sources"], [[line] for line in self._source_list()]))
        subtitle = " · ".join([labels["glossary"], " – ".join(map(self._name, self._languages))])
        return PrintedGlossary(title, subtitle, self._labels_language, [one for one in chapters if one.blocks])

    def _head(self, concept: Concept) -> ConceptTerm:
        return next(terms[0] for language in self._languages if (terms := terms_in(concept, language)))

    def _place(self, concept: Concept) -> tuple[object, ...]:
        head = self._heads[concept.id]
        return code_of(head.language) != self._language, sort_key(head.text, self._language), concept.subject

    def _letter(self, concept: Concept) -> str:
        head = self._heads[concept.id]
        if code_of(head.language) != self._language:
            return str(self._labels["without"])
        return initial(head.text, self._language)

    def _entries(self) -> Iterator[list[PrintedLine]]:
        for letter, concepts in groupby(self._concepts, self._letter):
            heading = [PrintedLine("letter", [Span(letter)])]
            for concept in concepts:
                check_deadline()
                yield [*heading, *self._entry(concept)]
                heading = []

    def _entry(self, concept: Concept) -> Iterator[PrintedLine]:
        number = self._numbers[concept.id]
        tags = [term.language for term in concept.terms]
        tags += [passage.language for passage in (*concept.definitions, *concept.notes) if passage.language]
        first, *others = in_order(map(code_of, tags), [code_of(self._heads[concept.id].language), *self._languages])
        for language in (first, *others):
            terms = terms_in(concept, language)
            head = self._term(terms[0]) if terms else []
            code = Span(language.upper(), "language")
            if language == first:
                if language != self._language:
                    head += [Span(" "), code]
                yield PrintedLine("head", head, Span(str(number), "number"), anchor=f"entry-{number}")
            else:
                yield PrintedLine("terms", head, code)
            yield from self._about(concept, terms, {language, ""} if language == first else {language})
        yield from self._facts(concept)

    def _about(self, concept: Concept, terms: Sequence[ConceptTerm], languages: set[str]) -> Iterator[PrintedLine]:
        """All that the entry says in one language."""
        usable = [term for term in terms[1:] if term.status != Status.DEPRECATED]
        yield from self._listed("also", (self._term(term, "") for term in usable))
        yield from self._listed("deprecated", (self._term(t, "") for t in terms[1:] if t.status == Status.DEPRECATED))
        for definition in concept.definitions:
            if code_of(definition.language) in languages:
                yield PrintedLine("detail", self._passage(definition, definition.text))
        for term in terms:
            for context in term.contexts:
                text = self._labels["quotes"].format(context.text)
                yield PrintedLine("detail", self._passage(context, text, "context", term.language))
        collocations = [(f.value, term.language) for term in terms for f in term.fields if f.name == COLLOCATION]
        yield from self._listed("collocation", ([Span(text, language=language)] for text, language in collocations))
        notes = [(note, "") for note in concept.notes if code_of(note.language) in languages]
        notes += [(note, f"{term.text} – " if len(terms) > 1 else "") for term in terms for note in term.notes]
        for note, about in notes:
            yield from self._listed("note", [self._passage(note, about + note.text)])

    def _facts(self, concept: Concept) -> Iterator[PrintedLine]:
        """Its subject and its links, on one line."""
        linked = defaultdict(set)
        for link in concept.links:
            if link.target in self._numbers:
                linked[link.kind].add(link.target)
        lines = list(self._listed("subject", [[Span(concept.subject)]] if concept.subject else []))
        for kind in LinkKind:
            lines += self._listed(kind, map(self._reference, sorted(linked[kind], key=self._numbers.__getitem__)))
        if lines:
            yield PrintedLine("facts", _joined((line.spans for line in lines), "  ·  "))

    def _term(self, term: ConceptTerm, look: Look = "term") -> list[Span]:
        """A deprecated term is marked wherever it has the look of one to use."""
        words = [self._labels["grammar"].get(word, word) for word in (term.part_of_speech, term.gender, term.type)]
        if "-" in term.language:
            words.append(term.language)
        is_avoided = term.status == Status.DEPRECATED
        if is_avoided and look:
            words.append(self._labels["deprecated"].lower())
        grammar = [Span(f" {', '.join(filter(None, words))}", "grammar")] if any(words) else []
        return [Span(term.text, "avoided" if is_avoided else look, term.language), *grammar]

    def _passage(self, passage: Passage, text: str, look: Look = "", language: str = "") -> list[Span]:
        spans = [Span(text, look, language or passage.language)]
        if passage.source:
            number = self._sources.setdefault(passage.source, len(self._sources) + 1)
            spans.append(Span(f"\u00a0[{number}]", "source", target=f"source-{number}"))
        return spans

    def _reference(self, id_: str) -> list[Span]:
        head, number = self._heads[id_], self._numbers[id_]
        return [Span(head.text, "", head.language, f"entry-{number}"), Span("\u00a0"), _number(number)]

    def _listed(self, label: str, items: Iterable[Sequence[Span]]) -> Iterator[PrintedLine]:
        if spans := _joined(items, "; "):
            yield PrintedLine("detail", [Span(f"{self._labels[label]}{self._labels['colon']} ", "label"), *spans])

    def _index(self, language: str) -> list[list[PrintedLine]]:
        """Every term. One that is not the first of its entry names that one."""
        found = []
        for concept in self._concepts:
            terms = terms_in(concept, language)
            distinct = {term.text: term for term in reversed(terms)}
            found += [(term, terms[0], concept) for term in distinct.values()]
        found.sort(key=lambda item: sort_key(item[0].text, language))
        blocks = []
        for letter, items in groupby(found, lambda item: initial(item[0].text, language)):
            heading = [PrintedLine("letter", [Span(letter)])]
            for term, head, concept in items:
                spans = [Span(term.text, "avoided" if term.status == Status.DEPRECATED else "", term.language)]
                if term is not head:
                    spans += [Span(" → ", "label"), Span(head.text, language=head.language)]
                spans += [Span("\u00a0"), _number(self._numbers[concept.id])]
                blocks.append([*heading, PrintedLine("item", spans)])
                heading = []
        return blocks

    def _hierarchy(self) -> Iterator[PrintedLine]:
        """A concept with several parents stands under each, and what is below it under the first only."""
        below = defaultdict[str, dict[str, bool]](dict)
        for concept in self._concepts:
            for link in concept.links:
                if link.kind in (LinkKind.BROADER, LinkKind.WHOLE) and link.target in self._numbers:
                    below[link.target][concept.id] = link.kind == LinkKind.WHOLE
        children = {child for each in below.values() for child in each}
        tops = [concept.id for concept in self._concepts if concept.id in below and concept.id not in children]
        waiting = [(id_, False, 0) for id_ in reversed(tops)]
        while waiting:
            id_, is_part, depth = waiting.pop()
            part = [Span(f" {self._labels['is_part']}", "grammar")] if is_part else []
            dash = Span("–", "label") if depth else None
            yield PrintedLine("item", [*self._reference(id_), *part], dash, depth=min(depth, DEEPEST))
            waiting += [(child, is_part, depth + 1) for child, is_part in reversed(below.pop(id_, {}).items())]

    def _source_list(self) -> Iterator[PrintedLine]:
        for source, number in self._sources.items():
            yield PrintedLine("detail", [Span(source)], Span(f"[{number}]", "source"), anchor=f"source-{number}")

    def _name(self, language: str) -> str:
        from babel import Locale

        return str(Locale(self._labels_language).languages.get(language, language))


def _number(number: int) -> Span:
    return Span(str(number), "number", target=f"entry-{number}")


def _joined(items: Iterable[Sequence[Span]], separator: str) -> list[Span]:
    return [span for item in items for span in (Span(separator), *item)][1:]


@cache
def _labels() -> dict[str, dict[str, Any]]:
    return tomllib.loads(files(__package__).joinpath("labels.toml").read_text("utf-8"))
