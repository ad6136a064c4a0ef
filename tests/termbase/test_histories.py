"""Random work by two editors, against a model that knows only a set of pairs."""

import os
import random
from contextlib import contextmanager, suppress
from graphlib import TopologicalSorter
from itertools import combinations, product

import pytest

from termspace import InvalidInputError, pb
from termspace.errors import ConflictError
from termspace.termbase.formats import WRITERS, write_concepts
from termspace.termbase.model import KINDS, Concept, Term
from tests.termbase.editors import OPPOSITE, triple

WORDS = ["rain", "snow", "hail", "sleet", "drizzle", "coal", "peat"]
LABELS = ["synonym", "synonym", *KINDS]
HIERARCHY = ("hierarchy", *OPPOSITE)
EXPORTS = [*((format_, "entries") for format_ in WRITERS if format_ != "txt"), ("xlsx", "pairs")]
SEEDS = range(int(os.environ.get("TERMSPACE_HISTORIES", "3")))


class Model:
    def __init__(self, events):
        self.pairs = set()
        self.relabelled = {}
        for name, *arguments in events:
            getattr(self, name)(*arguments)

    def between(self, term, related, labels):
        return {triple(term, label, related) for label in labels} & self.pairs

    def decide(self, term, related, label, verdict, instead):
        pair = frozenset([term, related])
        proposed = same_relation(label)
        placed = self.between(term, related, HIERARCHY)
        if label == "synonym":
            self.pairs -= self.between(term, related, self.relabelled.pop(pair, ()))
        elif self.relabelled.get(pair) == proposed:
            del self.relabelled[pair]
        self.pairs -= self.between(term, related, proposed)
        if instead:
            self.relabelled[pair] = same_relation(instead)
        if accepted := instead or (verdict == "accepted" and label):
            self.pairs -= self.between(term, related, same_relation(accepted))
            self.pairs |= placed if accepted == "hierarchy" and placed else {triple(term, accepted, related)}

    def merge(self, ones, others):
        for one, other in product(ones, others):
            self.pairs -= self.between(one, other, KINDS)
            self.pairs.add(triple(one, "synonym", other))

    def split(self, leaving, staying):
        self.pairs -= {triple(leaving, "synonym", other) for other in staying}

    def add(self, *triples):
        self.pairs.update(triples)


def same_relation(label):
    return HIERARCHY if label in HIERARCHY else (label,)


def decide(generator, editor):
    term, related = generator.sample(WORDS, 2)
    label = generator.choice(LABELS)
    verdict = generator.choice(["accepted", "accepted", "rejected"])
    instead = generator.choice(["", "", "antonym", "broader", "narrower", "frame"]) if label == "synonym" else ""
    decision = editor.decide(term, related, label, verdict, instead=instead)
    if label == "hierarchy" and decision.direction > pb.DIRECTION_UNKNOWN:
        label = pb.Direction.Name(decision.direction).removeprefix("DIRECTION_").lower()
    return decision.id, ("decide", term, related, label, verdict, instead)


def texts(concept):
    return [term.text for term in concept.terms if term.language == "en"]


def merge(generator, editor):
    one, other = generator.sample(editor.concepts(), 2)
    return editor.edit(merge={"concept": one.id, "other": other.id}).id, ("merge", texts(one), texts(other))


def split(generator, editor):
    concept = max(editor.concepts(), key=lambda concept: len(texts(concept)))
    leaving = generator.choice(texts(concept))
    change = editor.edit(split={"concept": concept.id, "terms": [{"text": leaving}]})
    return change.id, ("split", leaving, set(texts(concept)) - {leaving})


def import_pair(generator, editor):
    """Of two terms that nothing relates yet."""
    related = {(term, other) for term, _, other in editor.relations()}
    term, other = generator.choice([pair for pair in combinations(sorted([*WORDS, "fog"]), 2) if pair not in related])
    label = generator.choice(["antonym", "broader", "frame"])
    answer = editor.load("pairs.csv", f"term,related,relation\n{term},{other},{label}\n")
    if answer.warnings:
        assert not answer.HasField("change")
        raise InvalidInputError(answer.warnings[0])
    return answer.change.id, ("add", triple(term, label, other))


def import_entry(generator, editor):
    new = f"word {generator.randrange(10**6)}"
    terms = (Term(text=new, language="en"), Term(text=f"{new}s", language="en"), Term(text="mot", language="fr"))
    answer = editor.load("entry.tbx", write_concepts([Concept(id=new.replace(" ", ""), terms=terms)], "tbx", ["en"]))
    return answer.change.id, ("add", triple(new, "synonym", f"{new}s"))


@contextmanager
def refusable(*reasons):
    try:
        yield
    except InvalidInputError as refusal:
        if not any(reason in str(refusal) for reason in reasons):
            raise


def check(editor, events):
    pairs = Model(events.values()).pairs
    assert editor.relations() == pairs
    parents = TopologicalSorter()
    for term, label, related in pairs:
        if label in OPPOSITE:
            parents.add(*((term, related) if label == "broader" else (related, term)))
    parents.prepare()
    return pairs


def check_everywhere(editor, events):
    pairs = check(editor, events)
    for format_, layout in EXPORTS:
        assert editor.relations(format_, layout) == pairs, format_
    again = editor.load("out.tbx", editor.export("tbx"), dry_run=True)
    assert (again.created, again.updated, again.links_added, again.links_removed) == (0, 0, 0, 0)
    for word, (label, (relation, _)) in product(WORDS[:3], list(KINDS.items())[:5]):
        shown = editor.client.related(word, relation, limit=100).candidates
        accepted = {candidate.term for candidate in shown if candidate.verdict == pb.VERDICT_ACCEPTED}
        expected = {other for other in WORDS if any(triple(word, one, other) in pairs for one in same_relation(label))}
        assert accepted == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_what_stands_is_what_every_export_gives(editors, seed):
    generator = random.Random(seed)
    events = {}
    for _ in range(40):
        editor = generator.choice(editors)
        steps = [decide] * 6 + [merge, split, split, import_pair, import_entry, "undo", "undo and redo"]
        action = generator.choice(steps) if len(editor.concepts()) > 2 else decide
        if action == "undo":
            editor.undo(events.popitem()[0])
        elif action == "undo and redo":
            with suppress(ConflictError, InvalidInputError):
                editor.undo(editor.undo(generator.choice(list(events))).id)
        else:
            with refusable("cycle", "one concept", "leave at least"):
                id_, event = action(generator, editor)
                events[id_] = event
        check(editor, events)
    check_everywhere(editors[0], events)


@pytest.mark.parametrize("seed", SEEDS)
def test_decisions_may_be_undone_in_any_order(editors, seed):
    generator = random.Random(seed)
    events = {}
    for step in range(40):
        editor = generator.choice(editors)
        with refusable("cycle"):
            if step > 10 and generator.random() < 0.4:
                id_ = generator.choice(list(events))
                editor.ask("Undo", id=id_)
                del events[id_]
            else:
                id_, event = decide(generator, editor)
                events[id_] = event
        check(editor, events)
    check_everywhere(editors[0], events)
