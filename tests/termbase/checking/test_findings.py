"""Which terms a text has, and what is wrong with it and its translation."""

import pytest

from termspace.termbase.checking.findings import Fault, check
from termspace.termbase.checking.glossary import Glossary
from termspace.termbase.checking.pairing import SentencePair, pair_sentences, sentences_of
from termspace.termbase.model import RETIRED, Concept, ConceptTerm, Field, Status
from termspace.translations.alignment import align_sentences

MARKS = {"!": Status.PREFERRED, "~": Status.DEPRECATED}


def concept(id_, *terms, **fields):
    """A term is such as `fr:ruche`. A final `!` marks it preferred, and `~` deprecated."""
    made = (ConceptTerm(text=term[3:].rstrip("!~"), language=term[:2], status=MARKS.get(term[-1])) for term in terms)
    return Concept(id=id_, terms=tuple(made), **fields)


def glossary(language, concepts):
    made = Glossary(language)
    made.update(concepts)
    return made


def found(text, concepts, language="en"):
    terms = glossary(language, concepts)
    return [use.text for use in check([SentencePair(sentences(text, terms))], terms).matches]


def sentences(text, terms):
    return sentences_of(text.split("\n"), terms.inflections.language)


def findings(concepts, text, translation=None, to="fr"):
    source, target = glossary("en", concepts), glossary(to, concepts)
    if translation is None:
        return check([SentencePair(sentences(text, source))], source).findings
    pairs = pair_sentences(sentences(text, source), sentences(translation, target), align_sentences)
    return check(pairs, source, target).findings


@pytest.mark.parametrize(
    ("term", "text", "marked"),
    [
        ("en:holding tank", "Two HOLDING TANKS leak.", "HOLDING TANKS"),
        ("en:leaf", "The leaves fall.", "leaves"),
        ("en:nurdle", "Nurdles wash up.", "Nurdles"),
        ("en:larva", "It feeds the larvae.", "larvae"),
        ("en:requeen", "We requeened it.", "requeened"),
        ("en:hive", "The hive’s roof.", "hive"),
        ("en:half-halt", "Ride two half halts.", "half halts"),
        ("en:GHG", "All GHGs count.", "GHGs"),
        ("en:biosolids", "One biosolid.", "biosolid"),
        ("fr:eaux usées", "De l’eau usée.", "eau usée"),
        ("fr:ruchette", "Deux ruchettes.", "ruchettes"),
        ("fr:crédit d'habitat", "Les crédits d’habitat.", "crédits d’habitat"),
        ("fr:éolienne", "Eoliennes en mer.", "Eoliennes"),
        ("fr:éolienne", "Les e\u0301oliennes tournent.", "e\u0301oliennes"),
        ("fr:mise en œuvre", "La mise en\xa0oeuvre.", "mise en\xa0oeuvre"),
        ("de:erneuerbare Energie", "Mit erneuerbaren Energien.", "erneuerbaren Energien"),
        ("en:tank", "An oil-tank.", "tank"),
        ("de:Anlage", "Zwei Anlagen.", "Anlagen"),
        ("zh:蜂箱", "这个蜂箱很大。", "蜂箱"),
    ],
)
def test_a_term_is_found_in_any_inflection(term, text, marked):
    assert found(text, [concept("c", term)], term[:2]) == [marked]


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("en:new", "The news came."),
        ("en:rat", "The rates rose."),
        ("en:coating", "They coat it."),
        ("en:mail", "Send an e-mail."),
        ("en:toxic", "It is non-toxic."),
        ("en:WHO", "Those who came."),
        ("en:holding tank", "A holding, tank and pump."),
        ("en:hive", "The archive."),
        ("fr:côte", "Une cote élevée, à côté."),
        ("fr:traité", "Ils traitent les eaux."),
    ],
)
def test_a_lookalike_is_not_the_term(term, text):
    assert found(text, [concept("c", term)], term[:2]) == []


def test_a_noun_is_not_found_in_a_verbs_form():
    noun = Concept(id="c", terms=(ConceptTerm(text="record", language="en", part_of_speech="noun"),))
    assert found("They recorded the records.", [noun]) == ["records"]


def test_the_longest_match_wins_wherever_it_starts():
    concepts = [concept(text, f"en:{text}") for text in ("raw water", "water", "water treatment plant")]
    assert found("A raw water treatment plant needs water.", concepts) == ["water treatment plant", "water"]


def test_a_deprecated_term_names_the_preferred_one_unless_it_is_part_of_a_longer_term():
    concepts = [concept("queen", "en:mother bee", "en:queen!", "en:king~"), concept("crab", "en:king crab")]
    [finding] = findings(concepts, "Kings do not eat king crabs.")
    assert (finding.fault, finding.message) == (Fault.DEPRECATED_TERM, "“Kings” is deprecated: use “queen”")


def test_a_deprecated_spelling_is_told_from_the_preferred_one():
    concepts = [concept("c", "en:half-halt!", "en:half halt~")]
    assert [finding.use.text for finding in findings(concepts, "Half-halts, not half halts.")] == ["half halts"]


def test_every_term_of_a_retired_concept_is_deprecated():
    [finding] = findings([concept("c", "en:skep", fields=(Field(name=RETIRED, value="true"),))], "A skep.")
    assert finding.message == "“skep” is deprecated"


def test_a_word_with_several_senses_passes_on_any():
    concepts = [concept("a", "en:comb", "fr:rayon"), concept("b", "en:comb~", "en:crest", "fr:crête")]
    assert findings(concepts, "The comb is red.", "La crête est rouge.") == []
    [finding] = findings(concepts, "The comb is a red comb.", "Le peigne est rouge.")
    assert (finding.fault, finding.expected) == (Fault.MISSING_EQUIVALENT, ["rayon", "crête"])


@pytest.mark.parametrize(
    ("equivalent", "translation", "passes"),
    [
        ("fr:ministre territorial", "Les ministres provinciaux et territoriaux.", True),
        ("fr:traitement de l'eau", "Le traitement des eaux.", True),
        ("fr:citerne de retenue", "Une citerne fixe de retenue.", True),
        ("fr:citerne de retenue", "La citerne, la retenue.", False),
        ("fr:citerne de retenue", "La citerne déborde dans un grand bassin de retenue.", False),
        ("fr:MES", "Mes analyses.", False),
        ("de:Abwasser", "Die Abwasserbehandlung.", True),
    ],
)
def test_an_equivalent_is_there_as_a_translator_would_judge(equivalent, translation, passes):
    flagged = findings([concept("c", "en:thing", equivalent)], "The thing.", translation, equivalent[:2])
    assert (not flagged) == passes


def test_a_term_without_equivalents_is_not_flagged():
    assert findings([concept("c", "en:hive")], "A hive.", "Une boîte.") == []


def test_a_deprecated_equivalent_is_one_finding_even_where_another_concept_allows_it():
    concepts = [concept("a", "en:smoker", "fr:enfumoir", "fr:fumeur~"), concept("b", "en:tobacco user", "fr:fumeur")]
    [finding] = findings(concepts, "Light the smoker.", "Allumez le fumeur.")
    assert (finding.fault, finding.expected) == (Fault.DEPRECATED_IN_TRANSLATION, ["enfumoir"])


def test_an_equivalent_in_the_next_sentence_does_not_count():
    text = "The hive stands in the shade of 3 oaks. In 2019 the hive was painted white and blue."
    translation = "La ruche est à l’ombre de 3 chênes. En 2019 la caisse a été peinte en blanc et en bleu."
    [finding] = findings([concept("c", "en:hive", "fr:ruche")], text, translation)
    assert finding.use.sentence.text.startswith("In 2019")


def test_a_glossary_follows_changes_and_removals():
    terms = glossary("en", [concept("a", "en:hive"), concept("b", "en:swarm"), concept("c", "en:swarm")])
    terms.update([concept("a", "en:skep")], removed=["b"])
    matches = check([SentencePair(sentences("A hive, a skep, a swarm.", terms))], terms).matches
    assert [(use.text, [s.concept for s in use.occurrence.senses]) for use in matches] == [
        ("skep", ["a"]),
        ("swarm", ["c"]),
    ]
