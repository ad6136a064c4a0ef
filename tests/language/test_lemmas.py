"""Lemmas, parts of speech and headwords, as a build's vocabulary has them."""

import random

import pytest

from ingest.compute.workers import Workers
from ingest.config import Config
from ingest.pipeline import prepare
from ingest.tagging import settings, spacy_tagger
from termspace import pb
from termspace.errors import NotFoundError
from termspace.language.lookup import How, Lookup
from termspace.language.term import TAGS
from tests.support import ROOT, terms

TECHNICAL = ["PM2.5", "R&D", "1,3-butadiene", "km/h", "AIDS", "aid", "WHO"]
ENGLISH = {
    "The Parties agreed that each party reports on global warming.": 30,
    "The sun is warming the sea, and warming harms the permafrost.": 3,
    "Thawing permafrost soils release methane from the permafrost region.": 3,
    "The United States and the Member States met in Wales.": 9,
    "Several states asked which state would pay.": 1,
    "A POP is toxic, and POPs pile up in pop bottles.": 3,
    "The US told us that IT matters, and it does.": 3,
    "Each GHG traps heat, and GHGs last.": 60,
    "Someone typed ghg in haste.": 1,
    "ALL ABOUT THE WATER": 3,
    "The water in the U.S. holds Cr(VI), Na+ and 2,4-D at 1.5 °C.": 3,
    "They study extreme events.": 20,
    "It was an extreme event.": 1,
    "They defend human rights.": 10,
    "The nation's children love liberty in many countries.": 3,
    "We compare oil/gas, fuels (e.g. coal) and methane (marsh).": 3,
}
FRENCH = {
    "Les serres chauffées abritent les plantes dans des serres.": 3,
    "Une éolienne tourne sur la colline.": 4,
    "Eolienne de grande taille.": 2,
    "Eoliennes en mer.": 2,
    "Les eaux usées polluent la rivière.": 6,
    "Nous cherchons des sources d’énergie alternatives.": 6,
    "Les énergies alternatives sont rares.": 3,
    "Les pompes à chaleur sont efficaces.": 9,
    "Le dossier comporte une étude au sens défini à l’article.": 3,
    "Il installe une pompe à chaleur.": 1,
    "Il cite la loi sur les espèces menacées.": 3,
    "Le navire rejette ses eaux-vannes au large.": 3,
    "La main-d’œuvre assure la qualité de l’air et la gestion des déchets.": 5,
}


def text_of(sentences):
    """Each copy of a sentence has a number after it, or it would be dropped as a repeat."""
    lines = [f"{sentence} {n}" for sentence, count in sentences.items() for n in range(count)]
    random.Random(0).shuffle(lines)
    return "\n\n".join(lines)


def prepared_from(folder, sentences, language="en", entries=(), **annotation):
    (folder / "text.txt").write_text(text_of(sentences), encoding="utf-8")
    tables = {"corpus": {"paths": [folder / "text.txt"]}, "compute": {"cache": folder / "cache"}}
    config = Config(space="words", language=language, annotation=annotation, **tables)
    return prepare(config, Workers(processes=1), entries)


class Terms:
    def __init__(self, prepared):
        self.all = prepared.vocabulary.terms
        self.lookup = Lookup(self.all)

    def __getitem__(self, text):
        found = self.lookup.find(text)
        return found and self.all[found.term]

    def shown(self, *texts):
        return [self[text] and self[text].display for text in texts]


@pytest.fixture(scope="module", params=["full", "vote"])
def english(request, tmp_path_factory):
    entries = ["extreme events", "human rights", "United States", "1.5 °C"]
    return Terms(prepared_from(tmp_path_factory.mktemp("en"), ENGLISH, "en", entries, tagging=request.param))


@pytest.fixture(scope="module")
def french(tmp_path_factory):
    entries = ["eaux usées", "énergies alternatives", "pompes à chaleur", "qualité de l'air", "gestion des déchets"]
    entries.append("loi sur les espèces menacées")
    return Terms(prepared_from(tmp_path_factory.mktemp("fr"), FRENCH, "fr", entries))


@pytest.fixture(scope="module")
def served(new_site):
    site = new_site()
    site.write("corpus/technical.txt", (ROOT / "tests/cases/corpus/technical.txt").read_text("utf-8"))
    site.build(text_of(ENGLISH) + "\n\nThose who come stay.", annotation=None)
    with site.serve() as service:
        yield service.client


def concordance(client, term):
    return client.call(client.stub.Concordance, pb.ConcordanceRequest(term=term))


def test_technical_words_are_terms_as_written(served):
    for term in TECHNICAL:
        answer = concordance(served, term)
        assert (answer.term, answer.total) == (term, 4)


def test_a_stop_word_points_to_its_acronym(served):
    with pytest.raises(NotFoundError, match=r"stop word.*Did you mean: WHO\?"):
        served.neighbours("who")


@pytest.mark.parametrize(("typed", "meant"), [("countires", "country"), ("childern", "child")])
def test_suggestions_cover_inflected_forms(served, typed, meant):
    with pytest.raises(NotFoundError, match=f"Did you mean: {meant}"):
        served.neighbours(typed)


def test_a_lower_case_form_is_in_the_concordance_of_its_noun(served):
    assert concordance(served, "state").total == concordance(served, "states").total == 9 + 1
    assert "States" not in terms(served.neighbours("state", limit=100))


def test_patterns_match_across_slashes_brackets_and_abbreviations(site):
    build = site.make(text_of(ENGLISH))
    keys = [term.key for term in build.terms]
    found = {
        (keys[id_], keys[other], build.patterns[pattern])
        for id_, profile in enumerate(build.profiles)
        for other, pattern, *_ in profile.matches.tolist()
    }
    assert {("oil", "gas", "X / Y"), ("methane", "marsh", "X ( Y )"), ("coal", "fuels", "Y ,|( e . g . X")} <= found


def test_terms_are_shown_as_written(english):
    assert english.shown("u.s.", "cr(vi)", "NA+", "2,4-d", "1.5 °c") == ["U.S.", "Cr(VI)", "Na+", "2,4-D", "1.5 °C"]


def test_the_typed_case_picks_an_acronym_or_its_twin(english):
    assert english.shown("POP", "POPs", "pop", "Pop") == ["POP", "POP", "pop", "pop"]
    assert english.shown("US", "us", "IT", "it") == ["US", None, "IT", None]
    assert (english["POP"].frequency, english["pop"].frequency) == (6, 3)
    assert len({term.key for term in english.all}) == len(english.all)


def test_a_heading_or_a_slip_makes_no_twin(english):
    assert english.shown("WATER", "THE", "ALL", "ghg", "ghgs") == ["water", None, None, "GHG", "GHG"]
    assert english["GHG"].frequency == 121


def test_a_capital_alone_makes_no_term(english, french):
    assert english["Parties"] is english["party"]
    assert english["States"] is english["states"] is english["state"]
    assert english.shown("Wales", "united states") == ["Wales", "United States"]
    assert french.shown("éolienne", "Eolienne", "Eoliennes") == ["éolienne"] * 3
    assert french["éolienne"].frequency == 8


def test_a_capital_that_only_opens_sentences_is_not_the_headword_s(tmp_path):
    sentences = {
        "Fermentation spoils honey, and the queen cannot help.": 3,
        "Queen pheromone calms the bees.": 3,
        "European foulbrood kills larvae in a National hive.": 3,
        "National hive parts are square, by a national standard.": 3,
    }
    entries = ["fermentation", "queen pheromone", "European foulbrood", "National hive"]
    assert Terms(prepared_from(tmp_path, sentences, "en", entries)).shown(*entries) == entries


def test_a_plural_has_the_lemma_of_its_singular_where_the_corpus_lacks_the_masculine(tmp_path):
    sentences = {"Les abeilles bâtissent des cellules royales.": 6, "La reine naît dans une cellule royale.": 6}
    found = Terms(prepared_from(tmp_path, sentences, "fr", ["cellules royales"]))
    assert (found["cellules royales"].display, found["cellules royales"].frequency) == ("cellule royale", 12)


def test_a_word_has_one_lemma_however_it_is_tagged(english):
    assert (english["warming"].key, english["warming"].frequency) == ("warming", 36)


def test_nouns_are_nouns(english, french):
    assert english["permafrost"].pos == {"NOUN": 1.0}
    assert (french["serres"].display, *french["serres"].pos) == ("serre", "NOUN")


def test_a_verb_that_is_spelt_like_a_noun_stays_a_verb(french):
    assert french["comporte"].pos == {"VERB": 1.0}


def test_a_compound_that_no_dictionary_has_keeps_its_form(french):
    assert french.shown("eaux-vannes") == ["eaux-vannes"]


def test_an_elided_word_has_the_lemma_of_its_full_form(tmp_path):
    lexicon = prepared_from(tmp_path, {"Le verre d’eau de la table.": 2}, "fr").lexicon
    assert lexicon.find("d'") == lexicon.find("de")


def test_a_head_is_singular_unless_it_is_hardly_ever_written_so(english, french):
    assert english.shown("extreme events", "human right") == ["extreme event", "human rights"]
    assert french.shown("pompes à chaleur", "eau usée") == ["pompe à chaleur", "eaux usées"]


def test_adjectives_agree_and_complements_stay(french):
    written = ["énergie alternative", "qualité de l’air", "gestion des déchets", "main-d’œuvre"]
    assert french.shown("énergies alternatives", "qualité de l'air", "gestion des déchets", "main-d'oeuvre") == written
    assert french.shown("loi sur les espèces menacées") == ["loi sur les espèces menacées"]


@pytest.mark.parametrize(
    ("pasted", "term", "how"),
    [
        ("liberty,", "liberty", How.NORMALISED),
        ("“liberty.”", "liberty", How.NORMALISED),
        ("(U.S.),", "U.S.", How.NORMALISED),
        ("Cr(VI).", "Cr(VI)", How.NORMALISED),
        ("nation's", "nation", How.INFLECTED),
        ("countries’", "country", How.INFLECTED),
        ("US’s,", "US", How.INFLECTED),
    ],
)
def test_pasted_marks_and_possessives_are_passed_over(english, pasted, term, how):
    assert (english[pasted].display, english.lookup.find(pasted).how) == (term, how)
    assert english.lookup.find(pasted, exact=True) is None


def test_every_token_is_tagged_only_in_a_small_corpus_or_when_asked(tmp_path, monkeypatch):
    def tags_of_cut(**annotation):
        lexicon = prepared_from(tmp_path, {"They will cut the deep cut.": 5}, **annotation).lexicon
        return sorted(TAGS[tag] for tag, text in zip(lexicon.tags, lexicon.texts, strict=True) if text == "cut")

    assert tags_of_cut() == ["NOUN", "VERB"]
    assert len(tags_of_cut(tagging="vote")) == 1
    monkeypatch.setattr(settings, "_QUICKLY_TAGGED", 100)
    assert len(tags_of_cut()) == 1
    assert tags_of_cut(tagging="full") == ["NOUN", "VERB"]


def test_votes_do_not_carry_over_from_another_corpus(tmp_path):
    prepared_from(tmp_path, {"They will fish today.": 90}, tagging="vote")
    after = Terms(prepared_from(tmp_path, {"The big fish swims.": 5}, tagging="vote"))
    assert after["fish"].pos == {"NOUN": 1.0}


@pytest.mark.parametrize("tagging", ["vote", "full"])
def test_another_version_of_the_tagger_is_not_answered_from_the_cache(tmp_path, monkeypatch, tagging):
    before = prepared_from(tmp_path, {"The fish swims.": 2}, tagging=tagging).lexicon.key
    assert prepared_from(tmp_path, {"The fish swims.": 2}, tagging=tagging).lexicon.key == before
    monkeypatch.setattr(spacy_tagger, "version_of", lambda _: "3.8.1")
    assert prepared_from(tmp_path, {"The fish swims.": 2}, tagging=tagging).lexicon.key != before
