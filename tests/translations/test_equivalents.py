"""Equivalents between spaces in different languages."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest

from evaluation.equivalents import read_pairs
from termspace import Client, InvalidInputError, NotFoundError, pb
from termspace.errors import ForbiddenError
from termspace.relations.lists import ENCODER
from termspace.store.builds.contents import Model
from termspace.store.builds.listing import activate
from termspace.store.builds.publishing import publish
from termspace.store.database import Database
from termspace.store.tokens import Scope, create_token
from termspace.vectors.similarity import Vectors, unit_rows
from tests.termbase.editors import concept

NOUNS = {
    "blade": "pale",
    "tower": "mât",
    "gearbox": "multiplicateur",
    "shaft": "arbre",
    "brake": "frein",
    "generator": "génératrice",
    "rotor": "rotor",
    "blade tip": "bout de pale",
    "blade root": "pied de pale",
    "tower root": "pied de mât",
}
VERBS = {"turns": "tourne", "breaks": "casse", "shakes": "tremble", "rusts": "rouille", "stops": "stoppe"}
MEANINGS = {"blade": "pale", "tower": "mât", "shaft": "arbre", "tip": "bout", "root": "pied", "brake": "frein"}


def translated(count=300):
    generator = random.Random(0)
    for number in range(count):
        noun, verb = generator.choice(list(NOUNS)), generator.choice(list(VERBS))
        yield f"The {noun} {verb} in {1000 + number}.", f"Le {NOUNS[noun]} {VERBS[verb]} en {1000 + number}."


def memory(pairs):
    unit = '<tu><tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="fr"><seg>{}</seg></tuv></tu>'
    return f"<tmx><body>{''.join(unit.format(*pair) for pair in pairs)}</body></tmx>"


def with_encoder(build, key):
    """Each word has a direction of its own, which it shares with its translation in MEANINGS."""
    seeds = (int.from_bytes(MEANINGS.get(term.key, term.key).encode()) for term in build.terms)
    rows = unit_rows(np.array([np.random.default_rng(seed).normal(size=64) + 0.7 for seed in seeds]))
    return replace(build, models=[*build.models, Model(name=ENCODER, settings={"key": key}, vectors=Vectors(rows))])


@pytest.fixture(scope="module")
def site_of_spaces(new_site):
    """`en` and `fr` read two states of one memory, and share a termbase. The others read it as plain text."""
    site, pairs = new_site(), list(translated())
    site.write("corpus/memory.tmx", memory(pairs))
    site.write("revised/sorted.tmx", memory(sorted([*pairs, ("A new unit.", "Une nouvelle unité.")])))
    for place, language in enumerate(("en", "fr")):
        site.write(f"{language}/text.txt", "\n\n".join(pair[place] for pair in pairs[::-1]))
        tables = {"language": language, "vocabulary": {"phrases": 0}}
        # The plain text comes first, so the memory's segments are all dropped as repeats.
        paths = [language, "corpus"] if language == "en" else ["revised"]
        site.build(space=language, termbase={"name": "wind"}, corpus={"paths": paths}, **tables)
        plain = site.make(space=f"plain-{language}", corpus={"paths": [language]}, **tables)
        with Database(site.dsn) as database:
            activate(database, plain.space, publish(database, plain))
            for name, key in (("encoded", "one"), ("mixed", language)):
                space = f"{name}-{language}"
                build = with_encoder(replace(plain, space=space, termbase=space), key)
                activate(database, space, publish(database, build))
    return site


@pytest.fixture(scope="module")
def served(site_of_spaces):
    with site_of_spaces.serve() as service:
        yield service


def ask(service, term, space="en", to="fr", **fields):
    request = pb.EquivalentsRequest(space=space, term=term, to=to, **fields)
    return service.client.call(service.client.equivalents.Equivalents, request)


def marked(sentence):
    return [sentence.text[span.start : span.end] for span in sentence.spans]


@pytest.fixture
def editor(served):
    """Her changes are undone afterwards."""
    client, changes = served.client, []

    class Editor:
        def accept(self, term, equivalent, space="en", to="fr", **fields):
            request = pb.AcceptEquivalentRequest(space=space, term=term, to=to, equivalent=equivalent, **fields)
            answer = client.call(client.equivalents.AcceptEquivalent, request)
            if answer.HasField("change") and (space, answer.change.id) not in changes:
                changes.append((space, answer.change.id))
            return answer

        def create(self, *concepts):
            request = pb.EditTermbaseRequest(space="en", steps=[{"create": one} for one in concepts])
            changes.append(("en", client.call(client.termbase.EditTermbase, request).change.id))

        def undo(self):
            space, id_ = changes.pop()
            client.call(client.termbase.UndoChange, pb.UndoChangeRequest(space=space, id=id_))

    yield Editor()
    while changes:
        Editor().undo()


def texts(message):
    return {f"{term.language}:{term.text}" for term in message.terms}


@pytest.mark.parametrize("term", ["gearbox", "shaft", "brake", "blade tip", "tower root"])
def test_a_memory_gives_equivalents_both_ways_with_a_sentence_and_its_translation(served, term):
    first = ask(served, term).candidates[0]
    assert (first.term, first.likely) == (NOUNS[term], True)
    count = sum(term in english for english, _ in translated())
    assert first.reasons[0] == f"in {count} of the {count} translations of sentences with '{term}'"
    assert (first.aligned_sentence.text, first.sentence.text) in set(translated())
    assert (marked(first.aligned_sentence), marked(first.sentence)) == ([term], [NOUNS[term]])
    assert ask(served, NOUNS[term], "fr", "en").candidates[0].term == term


def test_spelling_serves_without_a_memory_or_an_encoder(served):
    answer = ask(served, "Generator", "plain-en", "plain-fr")
    first = answer.candidates[0]
    assert (answer.term, first.term, answer.to_language) == ("generator", "génératrice", "fr")
    assert "spelt alike" in first.reasons
    assert (marked(answer.sentence), marked(first.sentence)) == (["generator"], ["génératrice"])
    assert not first.HasField("aligned_sentence")
    assert answer.notice == "For better equivalents, build 'plain-en' and 'plain-fr' with the encoder."


@pytest.mark.parametrize("term", ["shaft", "blade tip", "tower root"])
def test_the_encoder_translates_words_and_phrases_that_are_no_terms(served, term):
    answer = ask(served, term, "encoded-en", "encoded-fr")
    assert (answer.candidates[0].term, answer.notice) == (NOUNS[term], "")
    assert any("encoder" in reason for reason in answer.candidates[0].reasons)


def test_vectors_of_different_encoders_are_not_compared(served):
    answer = ask(served, "shaft", "mixed-en", "mixed-fr")
    assert "different encoders" in answer.notice
    assert answer.candidates == ask(served, "shaft", "plain-en", "plain-fr").candidates


def test_the_termbase_translates_a_phrase_word_by_word(served, editor):
    for term, equivalent in (("tower", "mât"), ("root", "pied")):
        assert "unchanged" in editor.accept(term, equivalent, "plain-en", "plain-fr").notice
    first = ask(served, "tower root", "plain-en", "plain-fr").candidates[0]
    assert first.term == "pied de mât"
    assert "the termbase gives 'mât' for 'tower'" in first.reasons
    assert ask(served, "pied de mât", "plain-fr", "plain-en").candidates[0].term == "tower root"


def test_what_the_termbase_gives_comes_first_and_what_it_deprecates_is_not_likely(served, editor):
    entry = concept("c", "en:gearbox", "en:speed increaser", "fr:boîte de vitesses", "fr:multiplicateur")
    entry.terms[-1].status = pb.TermStatus.Value("TERM_STATUS_DEPRECATED")
    editor.create(entry)
    for term in ("gearbox", "speed increaser"):
        found = ask(served, term, limit=100).candidates
        assert (found[0].term, found[0].score, found[0].frequency, found[0].concept) == ("boîte de vitesses", 1, 0, "c")
        assert not any(candidate.likely for candidate in found if candidate.term == "multiplicateur")


def test_accepting_makes_extends_and_merges_concepts_and_can_be_undone(served, editor):
    made = editor.accept("blade", "pale", request_id="once")
    assert texts(made.concept) == {"en:blade", "fr:pale"}
    assert editor.accept("blade", "pale", request_id="once") == made
    assert not editor.accept("Blade", "pale").HasField("change")
    assert texts(editor.accept("blade", "aube").concept) == {"en:blade", "fr:pale", "fr:aube"}
    editor.create(concept("a", "en:shaft"), concept("b", "fr:arbre"))
    assert texts(editor.accept("shaft", "arbre").concept) == {"en:shaft", "fr:arbre"}
    assert ask(served, "shaft").candidates[0].concept == "a"
    editor.undo()
    assert ask(served, "shaft").candidates[0].concept == ""


def test_accepting_never_guesses_a_sense_or_makes_synonyms(editor):
    editor.create(concept("tree", "en:tree", "fr:arbre"), concept("axle", "en:shaft"), concept("well", "en:shaft"))
    for term, equivalent, ids in (("shaft", "puits", "axle.*well"), ("spindle", "arbre", "tree")):
        with pytest.raises(InvalidInputError, match=ids):
            editor.accept(term, equivalent)
    assert texts(editor.accept("shaft", "arbre", concept="axle").concept) == {"en:shaft", "fr:arbre"}
    with pytest.raises(InvalidInputError, match="neither"):
        editor.accept("brake", "frein", concept="axle")


@pytest.mark.parametrize(
    ("fields", "error", "message"),
    [
        ({"term": "zeppelin"}, NotFoundError, "not in the corpus"),
        ({"term": "x" * 20_000}, InvalidInputError, "printable"),
        ({"term": "a\0"}, InvalidInputError, "printable"),
        ({"term": ""}, InvalidInputError, "printable"),
        ({"term": "bla*"}, InvalidInputError, "write it out"),
        ({"term": "blade", "to": "plain-en"}, InvalidInputError, "both in 'en'"),
        ({"term": "blade", "to": "de"}, NotFoundError, "no space is named"),
        ({"term": "blade", "space": "plain-en", "to": ""}, InvalidInputError, "one of: encoded-fr, fr"),
        ({"term": "blade", "limit": 101}, InvalidInputError, "100 at most"),
    ],
)
def test_a_bad_request_names_its_fault(served, fields, error, message):
    with pytest.raises(error, match=message):
        ask(served, **fields)


@pytest.mark.parametrize("term", ["the", "1001", ".", "in 1001 .", "the blade turns in"])
def test_whatever_the_corpus_has_gets_an_answer(served, term):
    for spaces in (("en", "fr"), ("encoded-en", "encoded-fr")):
        scores = [candidate.score for candidate in ask(served, term, *spaces, limit=3).candidates]
        assert len(scores) == 3
        assert 1 > scores[0] >= scores[1] >= scores[2] >= 0


def test_the_commands_propose_and_score(site_of_spaces, served):
    def run(*arguments):
        return site_of_spaces.run(*arguments, "--space", "en", "--address", served.address)

    assert "multiplicateur" in run("termspace", "equivalents", "gearbox")
    gold = site_of_spaces.write("gold.tsv", "swt\tshaft \tarbre\nswt\tbrake\trotor\nswt\thub\tmoyeu\nswt\tyaw\t\n")
    scored = json.loads(run("termspace-eval", "equivalents", "--gold", gold, "--to", "fr", "--json"))
    assert (scored["total"], scored["covered"]) == (3, 2)
    assert (scored["results"][0]["measure"], scored["results"][0]["value"]) == ("first", 0.5)


@pytest.mark.parametrize(
    "table",
    [
        "blade,pale\nblade,aube",
        "French;note;English\npale;x;blade\naube;;blade",
        "term,equivalent\nblade,pale\nblade,aube",
    ],
)
def test_gold_pairs_are_read_with_or_without_a_header(tmp_path, table):
    (tmp_path / "gold.csv").write_text(table)
    assert read_pairs(tmp_path / "gold.csv", "en", "fr") == {"blade": ["pale", "aube"]}


def test_the_caller_needs_access_to_both_spaces(site):
    site.write("corpus/memory.tmx", memory(translated(60)))
    for language in ("en", "fr"):
        site.build(space=language, language=language, termbase={"name": "wind"})
    with Database(site.dsn) as database:
        one = create_token(database, "one", Scope("en"), may_edit=True)
        both = create_token(database, "both", Scope(termbase="wind"), may_edit=False)
    accepting = pb.AcceptEquivalentRequest(space="en", term="shaft", to="fr", equivalent="arbre")
    with (
        site.serve() as service,
        Client(service.address, token=one) as narrow,
        Client(service.address, token=both) as wide,
    ):
        assert wide.call(wide.equivalents.Equivalents, pb.EquivalentsRequest(space="en", term="shaft")).to == "fr"
        with pytest.raises(ForbiddenError):
            narrow.call(narrow.equivalents.Equivalents, pb.EquivalentsRequest(space="en", term="shaft", to="fr"))
        with pytest.raises(NotFoundError, match="no space in another language"):
            narrow.call(narrow.equivalents.Equivalents, pb.EquivalentsRequest(space="en", term="shaft"))
        for client in (narrow, wide):
            with pytest.raises(ForbiddenError):
                client.call(client.equivalents.AcceptEquivalent, accepting)
