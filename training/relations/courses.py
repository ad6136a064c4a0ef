"""Gather all that there is to learn from, for one kind of build."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ingest.relations.learning import assign_folds
from ingest.relations.lessons import Lesson, lessons_for
from termspace.language.lookup import Lookup
from termspace.relations.facts import Facts
from termspace.relations.features import Columns
from termspace.relations.kinds import Link, Relation
from training.relations.corpora import SOURCES
from training.relations.labels import Labelled, labelled_in
from training.relations.priors import wordnet_lessons

_WITH_WORDNET = ("200k", "30M")


class GoldLesson(NamedTuple):
    corpus: str
    fold: int
    lesson: Lesson


@dataclass(frozen=True)
class Course:
    """For one relation."""

    relation: Relation
    columns: Columns
    gold: list[GoldLesson] = field(default_factory=list)
    wordnet: list[Lesson] = field(default_factory=list)
    labels: list[Labelled] = field(default_factory=list)


def gather_courses(corpora: Mapping[str, Facts], gold: Sequence[Link]) -> dict[Relation, Course]:
    columns = Columns(next(iter(corpora.values())).state.models)
    courses = {relation: Course(relation, columns) for relation in Relation}
    for name, facts in corpora.items():
        for relation, labelled in labelled_in(facts, SOURCES[name].language).items():
            courses[relation].labels.extend(labelled)
    english = {name: facts for name, facts in corpora.items() if SOURCES[name].language == "en"}
    ids = {name: _ids(facts, gold) for name, facts in english.items()}
    folds = {relation: _folds([link for link in gold if link.relation == relation], ids) for relation in Relation}
    for name, facts in english.items():
        for relation, lessons in lessons_for(facts, _pairs(gold, ids[name]), {}).items():
            fold_of = {ids[name][text]: fold for text, fold in folds[relation].items() if text in ids[name]}
            courses[relation].gold.extend(GoldLesson(name, fold_of[lesson.term], lesson) for lesson in lessons)
        if name in _WITH_WORDNET:
            for relation, lessons in wordnet_lessons(facts, set(ids[name].values())).items():
                courses[relation].wordnet.extend(lessons)
    return courses


def _ids(facts: Facts, gold: Sequence[Link]) -> dict[str, int]:
    """The term of each of the gold's words that has a vector."""
    lookup, texts = Lookup(facts.terms), {text for link in gold for text in (link.term, link.related)}
    return {text: found.term for text in texts if (found := lookup.find(text)) and facts.known[found.term]}


def _pairs(gold: Sequence[Link], ids: Mapping[str, int]) -> dict[Relation, set[tuple[int, int]]]:
    pairs: dict[Relation, set[tuple[int, int]]] = {relation: set() for relation in Relation}
    for link in gold:
        if link.term in ids and link.related in ids and ids[link.term] != ids[link.related]:
            pairs[link.relation].add((ids[link.term], ids[link.related]))
    return pairs


def _folds(links: Sequence[Link], ids_by_corpus: Mapping[str, Mapping[str, int]]) -> dict[str, int]:
    """By word, and the same in every corpus. Words that are one term in any of them share a fold too."""
    texts = sorted({text for link in links for text in (link.term, link.related)})
    number = {text: place for place, text in enumerate(texts)}
    pairs = {(number[link.term], number[link.related]) for link in links}
    for ids in ids_by_corpus.values():
        first: dict[int, int] = {}
        pairs |= {(first.setdefault(ids[text], number[text]), number[text]) for text in texts if text in ids}
    return dict(zip(texts, assign_folds(pairs, len(texts)).tolist(), strict=True))
