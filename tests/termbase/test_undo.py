"""The one undo is refused where a later change that still stands touched the same thing."""

import pytest

from termspace.errors import ConflictError
from tests.termbase.editors import concept, link

DEFINITION = {"text": "The centre of a rotor.", "language": "en"}


def with_context(text):
    return {"id": "hub", "terms": [{"text": "hub", "contexts": [{"text": text}]}]}


def test_a_definition_cannot_be_redone_before_its_concept(editors):
    ana, _ = editors
    made = ana.edit(create=concept("hub", "hub"))
    defined = ana.edit(amend=concept("hub", definitions=[DEFINITION]))
    undefined, unmade = ana.undo(defined.id), ana.undo(made.id)
    with pytest.raises(ConflictError, match=f"before change {unmade.id} "):
        ana.undo(undefined.id)
    ana.undo(unmade.id)
    ana.undo(undefined.id)
    assert [definition.text for definition in ana.concept("hub").definitions] == [DEFINITION["text"]]


def test_a_value_that_came_back_is_still_a_colleague_s(editors):
    ana, ben = editors
    ana.edit(create=concept("hub", "hub", subject="A"))
    first = ana.edit(amend=concept("hub", subject="B"))
    ben.edit(amend=concept("hub", subject="C"))
    third = ben.edit(amend=concept("hub", subject="B"))
    with pytest.raises(ConflictError, match=f"before change {third.id} by ben"):
        ana.undo(first.id)


def test_a_link_comes_back_to_its_own_concept_and_not_to_a_newer_homonym(editors):
    ana, _ = editors
    ana.edit(create=concept("river", "bank", "fr:rive"))
    undoing = ana.undo(ana.decide("bank", "shore").id)
    ana.edit(create=concept("money", "bank", "fr:banque"))
    ana.undo(undoing.id)
    assert [[own.target_name for own in ana.concept(id_).links] for id_ in ("river", "money")] == [["shore"], []]


def test_a_context_that_was_undone_does_not_come_back_with_its_term(editors):
    ana, _ = editors
    ana.edit(create=concept("hub", "hub", "nave"))
    kept = ana.edit(amend=with_context("The hub turns."))
    removal = ana.edit(replace=concept("hub", "nave"))
    with pytest.raises(ConflictError, match=f"before change {removal.id} "):
        ana.undo(kept.id)
    undoing = ana.undo(removal.id)
    ana.undo(kept.id)
    with pytest.raises(ConflictError):
        ana.undo(undoing.id)
    assert [(term.text, term.contexts) for term in ana.concept("hub").terms] == [("hub", []), ("nave", [])]


def test_verdicts_on_different_pairs_are_undone_in_any_order(editors):
    ana, ben = editors
    first, second = ana.decide("rain", "snow"), ben.decide("rain", "hail", "frame")
    ana.ask("Undo", id=first.id)
    assert ana.names() == ["hail", "rain"]
    ana.ask("Undo", id=second.id)
    assert ana.names() == []


def test_an_overruled_verdict_is_undone_only_after_the_later_one(editors):
    ana, ben = editors
    accepted, rejected = ana.decide("rain", "snow"), ben.decide("snow", "rain", verdict="rejected")
    with pytest.raises(ConflictError, match=f"before change {rejected.id} by ben"):
        ana.ask("Undo", id=accepted.id)
    ben.undo(rejected.id)
    assert ana.relations() == {("rain", "synonym", "snow")}


def test_an_unlinking_is_not_undone_over_a_later_rejection(editors):
    ana, ben = editors
    ana.edit({"create": concept("a", "rain")}, {"create": concept("b", "snow")}, {"link": link("a", "frame", "b")})
    unlinking = ana.edit(unlink=link("a", "frame", "b"))
    rejection = ben.decide("rain", "snow", "frame", "rejected")
    with pytest.raises(ConflictError, match=f"before change {rejection.id} by ben"):
        ana.undo(unlinking.id)
