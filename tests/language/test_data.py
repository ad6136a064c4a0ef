"""The language files."""

import re

import pytest

from ingest.tagging.settings import AnnotationSettings
from termspace.base.text import normalise
from termspace.language.rules import load_language
from termspace.language.words import split_words
from tests.language.test_lemmas import Terms, prepared_from, text_of

CODES = ["en", "fr", "nl", "de", "es"]
EXAMPLES = {
    "nl": ("Er zijn brandstoffen, o.a. steenkool en turf.", "brandstoffen", "turf"),
    "de": ("Brennstoffe wie z.B. Kohle und Torf sind da.", "brennstoffe", "torf"),
    "es": ("Hay combustibles como carbón y turba.", "combustibles", "turba"),
}


@pytest.mark.parametrize("code", CODES)
def test_a_language_file_is_as_complete_as_the_english_one(code):
    language, english = load_language(code), load_language("en")
    own = {"participles", "abbreviations", "elision"}  # not every language has these
    assert [key for key, value in english if value and not getattr(language, key) and key not in own] == []
    assert {pattern.kind for pattern in language.patterns} == {pattern.kind for pattern in english.patterns}
    for pattern, replacement in language.spellings:
        re.sub(pattern, replacement, "word")


@pytest.mark.parametrize("code", CODES)
def test_every_cue_and_function_word_is_a_token(code):
    language = load_language(code)
    cues = {cue for pattern in language.patterns for cue in re.split("[ |]", pattern.text)}
    for word in (*cues, *language.function_words, *language.linkers, *language.after_linkers):
        assert split_words(word, language.splitting) == [word]
    assert all(word == normalise(word) for word in language.function_words)


@pytest.mark.parametrize("code", EXAMPLES)
def test_patterns_find_a_broader_term(site, code):
    sentence, broader, narrower = EXAMPLES[code]
    build = site.make(text_of({sentence: 5}), language=code)
    keys = [term.key for term in build.terms]
    kinds = {
        load_language(code).patterns[pattern].kind
        for other, pattern, *_ in build.profiles[keys.index(narrower)].matches.tolist()
        if keys[other] == broader
    }
    assert kinds & {"example", "inclusion"}


def test_spacy_is_the_default_where_it_has_a_pipeline():
    annotators = [AnnotationSettings().annotator_for(code) for code in ("nl", "sl", "nb", "tr", "ja")]
    assert annotators == ["spacy", "spacy", "spacy", "simplemma", "simplemma"]
    assert AnnotationSettings(annotator="simplemma").annotator_for("nl") == "simplemma"


def test_german_headwords_are_capitalised_and_in_the_nominative(tmp_path):
    sentences = {
        "Die Windkraftanlagen liefern elektrischen Strom.": 4,
        "Der elektrische Strom kommt aus der erneuerbaren Energie.": 4,
        "Das Haus wird mit dem heißen Wasser geheizt.": 4,
    }
    entries = ["elektrische Strom", "erneuerbaren Energie", "heißen Wasser"]
    german = Terms(prepared_from(tmp_path, sentences, "de", entries))
    assert german.shown(*entries) == ["elektrischer Strom", "erneuerbare Energie", "heißes Wasser"]
    assert (german["windkraftanlagen"].display, *german["windkraftanlagen"].pos) == ("Windkraftanlage", "NOUN")


def test_a_number_after_an_initial_goes_on_with_its_sentence(site):
    sentences = ["Les déchets sont définis à l'article L. 541-1 du code.", "Les déchets brûlent."]
    [document] = site.make(" ".join(sentences), language="fr").corpus.documents
    assert list(document.sentences) == sentences
