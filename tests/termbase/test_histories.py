"""Random work by two editors, against a plain model. After each step the export, History and the message agree."""

import os
import random
import re
from dataclasses import dataclass

import pytest

from termspace import InvalidInputError, pb
from termspace.errors import ConflictError
from termspace.termbase.formats import WRITERS
from tests.termbase.editors import OPPOSITE, concept, triple

WORDS = ["rain", "snow", "hail", "coal", "peat"]
CLIENT_TERMS = ["oak", "pine", "birch"]
LABELS = ["synonym", "antonym", "frame", "broader", "narrower"]
SEEDS = range(int(os.environ.get("TERMSPACE_HISTORIES", "2")))


def relation_of(label):
    return "hierarchy" if label in OPPOSITE else label


def link_key(one, label, other):
    return "link", *sorted([one, other]), relation_of(label)


@dataclass
class Step:
    before: dict
    after: dict
    original: int
    stands: bool = True

    @property
    def keys(self):
        return {key for key in self.before | self.after if self.before.get(key) != self.after.get(key)}


class Work:
    """The model is a dictionary of facts. An action alters a copy, and returns a change and words of its summary."""

    def __init__(self, editors, seed):
        self.editors, self.chance = editors, random.Random(seed)
        self.facts, self.steps = {}, {}

    def ids(self):
        return sorted(key[1] for key in self.facts if key[0] == "concept")

    def terms(self, id_):
        return sorted(key[2] for key in self.facts if key[:2] == ("term", id_))

    def run(self, action):
        facts = dict(self.facts)
        try:
            id_, words = action(self.chance.choice(self.editors), facts)
        except InvalidInputError as refusal:
            if "cycle" not in str(refusal):
                raise
        else:
            if id_ and id_ not in self.steps:
                [change] = self.editors[0].ask("ListChanges", limit=1).changes
                assert (change.id, [word for word in words if word not in change.summary]) == (id_, [])
                original = self.steps[change.undoes].original if change.undoes else id_
                self.steps[id_] = Step(self.facts, facts, original)
            self.facts = facts
        self.check()

    def add_meaning(self, editor, facts):
        id_, word = f"m{len(self.steps)}", self.chance.choice(WORDS)
        is_known = any(word in self.terms(other) for other in self.ids())
        facts |= {("concept", id_): True, ("term", id_, word): True}
        return editor.edit(create=concept(id_, word)).id, [word, "another meaning" * is_known]

    def define(self, editor, facts):
        id_, text = self.chance.choice(self.ids()), f"Definition {len(self.steps)}."
        facts["definition", id_] = (text,)
        return editor.edit(amend=concept(id_, definitions=[{"text": text, "language": "en"}])).id, [text]

    def decide(self, editor, facts):
        one, other = self.chance.sample(self.ids(), 2)
        label, verdict = self.chance.choice(LABELS), self.chance.choice(["accepted", "accepted", "rejected"])
        term, related = self.chance.choice(self.terms(one)), self.chance.choice(self.terms(other))
        decision = editor.decide(term, related, label, verdict, concept=one, related_concept=other)
        facts.pop(link_key(one, label, other), None)
        if verdict == "accepted":
            facts[link_key(one, label, other)] = triple(one, label, other)
        shown = editor.ask("Related", term=term, concept=one, relation=decision.relation).decisions
        [row] = (row for row in shown if row.related == related)
        assert row.related_concept != other or (row.verdict, row.direction) == (decision.verdict, decision.direction)
        return decision.id, [verdict.capitalize(), term, related, relation_of(label)]

    def merge(self, editor, facts):
        other = self.chance.choice([id_ for id_ in self.ids() if id_ not in CLIENT_TERMS] or [None])
        if other is None:
            return 0, []
        one = self.chance.choice([id_ for id_ in self.ids() if id_ != other])
        change = editor.edit(merge={"concept": one, "other": other})
        for key in [key for key in facts if other in key[1:3] and (key[0] == "link" or key[1] == other)]:
            value = facts.pop(key)
            if key[0] == "link" and one not in key:
                source, label, target = (one if part == other else part for part in value)
                facts.setdefault(link_key(source, label, target), triple(source, label, target))
            elif key[0] == "definition":
                facts["definition", one] = tuple(dict.fromkeys([*facts.get(("definition", one), ()), *value]))
            elif key[0] == "term":
                facts["term", one, key[2]] = True
        return change.id, ["Merged"]

    def import_(self, editor, facts):
        """The client's file has the same rows each time, and may have corrected one definition."""
        said = {term: facts.get(("said", term), f"About {term}.") for term in CLIENT_TERMS}
        said[self.chance.choice(CLIENT_TERMS)] = f"Correction {len(self.steps)}."
        prefer_file, conflicts = self.chance.random() < 0.5, set()
        table = "ID,English,English definition\n" + "".join(f"{term},{term},{said[term]}\n" for term in said)
        answer = editor.load(f"client-{len(self.steps)}.csv", table, prefer_file=prefer_file)
        for term, text in said.items():
            base, ours = facts.get(("said", term)), facts.get(("definition", term), ())
            if text != base:
                facts |= {("concept", term): True, ("term", term, term): True, ("said", term): text}
                if base is None or base in ours:
                    facts["definition", term] = tuple(text if own == base else own for own in ours) or (text,)
                else:
                    conflicts.add(term)
        assert {conflict.id for conflict in answer.conflicts} <= conflicts
        for term in conflicts:
            now = tuple(definition.text for definition in editor.concept(term).definitions)
            lost = set(facts.get(("definition", term), ())) - set(now)
            assert (said[term] in now, len(lost)) in ([(True, 0), (True, 1)] if prefer_file else [(False, 0)])
            facts["definition", term] = now
        if not answer.change.id:  # the source's latest import now stands for this one too
            latest = max(id_ for id_, step in self.steps.items() if step.stands and self.is_import(step))
            self.steps[latest].after = self.steps[latest].after | {("said", t): text for t, text in said.items()}
        return answer.change.id, [f"{answer.created} new, {answer.updated} updated"]

    @staticmethod
    def is_import(step):
        return any(key[0] == "said" and step.after.get(key) for key in step.keys)

    def undo(self, editor, facts):
        """Of any change that History offers, an undoing too."""
        offered = [change.id for change in editor.ask("ListChanges", limit=1000).changes[:-1] if not change.undone_in]
        id_ = self.chance.choice(offered[: self.chance.choice([1, 3, 100])])
        events = [number for number, step in self.steps.items() if step.original == self.steps[id_].original]
        last = self.steps[events[-1]]
        later = [step for number, step in self.steps.items() if number > events[-1]]
        in_effect = [step for step in later if [other.original for other in later].count(step.original) % 2]
        try:
            undoing = editor.undo(id_)
        except ConflictError as refusal:
            assert in_effect
            for named in re.findall(r"before change (\d+)", str(refusal)):
                assert self.steps[int(named)] in in_effect
            return 0, []
        assert not any(step.keys & last.keys for step in in_effect if step.stands)
        for key in last.keys:
            assert facts.pop(key, None) == last.after.get(key) or key[0] == "said"
            facts |= {key: last.before[key]} if key in last.before else {}
        last.stands = False
        self.steps[last.original].stands = len(events) % 2 == 0
        return undoing.id, ["Undid" if len(events) % 2 else "Redid", f"change {last.original}:"]

    def check(self):
        exported = {}
        for found in self.editors[0].read_back() if self.ids() else ():
            exported |= {("concept", found.id): True} | {("term", found.id, term.text): True for term in found.terms}
            if found.definitions:
                exported["definition", found.id] = tuple(definition.text for definition in found.definitions)
            for link in found.links:
                label = link.kind.removeprefix("near-")
                key, value = link_key(found.id, label, link.target), triple(found.id, label, link.target)
                assert exported.setdefault(key, value) == value
            assert len({(link.kind, link.target) for link in found.links}) == len(found.links)
        assert exported == {key: value for key, value in self.facts.items() if key[0] != "said"}
        history = self.editors[1].ask("ListChanges", limit=1000).changes
        assert {c.id: not c.undone_in for c in history} == {id_: step.stands for id_, step in self.steps.items()}
        for change in history:
            if change.action == "decide" and change.stands and change.decision.verdict == pb.VERDICT_ACCEPTED:
                assert any(key[0] == "link" for key in exported)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_termbase_does_what_a_plain_model_does(editors, seed):
    work = Work(editors, seed)
    for action in (work.import_, work.add_meaning, work.add_meaning):
        work.run(action)
    actions = [work.add_meaning, work.define, work.merge, work.import_, *[work.decide] * 3, *[work.undo] * 4]
    for _ in range(50):
        work.run(work.chance.choice(actions))


@pytest.mark.parametrize("seed", SEEDS)
def test_verdicts_on_bare_texts_come_out_in_every_export_and_leave_nothing_when_undone(editors, seed):
    chance, pairs, made = random.Random(seed), {}, []
    ana = editors[0]
    for _ in range(25):
        (term, related), label = chance.sample(WORDS, 2), chance.choice(LABELS)
        verdict = chance.choice(["accepted", "accepted", "rejected"])
        try:
            made.append(chance.choice(editors).decide(term, related, label, verdict).id)
        except InvalidInputError:  # a cycle
            continue
        pairs[link_key(term, label, related)] = verdict == "accepted" and triple(term, label, related)
        standing = set(filter(None, pairs.values()))
        assert ana.relations() == standing
        assert set(ana.names()) == {text for one, _, other in standing for text in (one, other)}
    for name in WRITERS:
        assert ana.relations(name, "entries") == standing, name
    assert not ana.load("out.tbx", ana.export("tbx")).HasField("change")
    for id_ in sorted(set(made), reverse=True):
        ana.undo(id_)
    assert (ana.concepts(), ana.client.related("rain", "synonym").decisions) == ([], [])
