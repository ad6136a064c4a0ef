import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.tagging import spacy_tagger
from ingest.tagging.settings import AnnotationSettings
from termspace.language.rules import load_language
from termspace.language.sentences import sentence_spans


def sentences(text, language="en"):
    return [text[start:end] for start, end in sentence_spans(text, load_language(language))]


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "The tower is 80 m.|It stands on a hill.|Blades reach 40 m.|Turbines need 690 V.|The grid has more."),
        ("en", "In 1999 V. Smith and Dr. Jones built it, e.g. for 5 p.m. tours."),
        ("en", "He said: “It is tall.|It is old.”|Then he left."),
        ("en", "\"Stop.|Is it safe?\" she asked.|'Never.|It's the owners' risk,' he said."),
        ("fr", "Il dit : «\xa0Elle est haute.|Elle est vieille.\xa0»|Voir l’art. L. 541-1."),
        ("de", "Der Turm misst 80 m.|Er steht seit dem 3. Mai.|„Er ist hoch.|Er ist alt.“"),
        ("en", "In this Act, agency means a body; (organisme)|analyst means a person; (analyste)|ship means a vessel."),
        ("fr", "Ces mots sont définis.|agence Tout organisme. (agency)|navire Tout bâtiment. (ship)"),
        ("en", "Here “ship” means a vessel;|“waste” includes (a) oil; (b) ash;|oil spill means a leak."),
        ("en", "Rain falls; rivers rise."),
    ],
)
def test_sentences_end_where_a_reader_would_end_them(language, marked):
    assert sentences(marked.replace("|", " "), language) == marked.split("|")


def test_a_long_sentence_is_cut_at_its_strongest_marks():
    clause = "the owner shall, at any time, " * 12 + "keep a log"
    assert sentences("; ".join([clause] * 4)) == [*[f"{clause};"] * 3, clause]
    assert {sentence[-1] for sentence in sentences(clause * 9)[:-1]} == {","}


@given(
    st.lists(st.sampled_from([*"aB.;,“”\"'() ?", "80 m. ", " It ", " means ", "(eau) ", "word " * 150]), max_size=40)
)
def test_no_character_is_lost_and_no_sentence_is_too_long(parts):
    found = sentences("".join(parts))
    assert "".join("".join(found).split()) == "".join("".join(parts).split())
    assert all(0 < len(sentence) <= 1000 for sentence in found)


def test_the_tagger_holds_few_words_at_once():
    tagger = spacy_tagger.spacy_tagger(AnnotationSettings().pipeline_for("en"))
    waiting = iter([["wind"] * 200] * 300)
    next(tagger(waiting))
    assert len(list(waiting)) > 260
