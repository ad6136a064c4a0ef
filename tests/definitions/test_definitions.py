"""Sentences that define a term, in each style and each language that has rules."""

import json

import pytest

from termspace import pb

# A term, a sentence, and its defining part.
DEFINING = {
    "en": [
        ("weir", "A weir is a low structure that raises the level of a river.", "a low structure that raises"),
        ("effluent", "‘Effluent’ means liquid waste discharged from a plant.", "liquid waste discharged from a plant"),
        ("silt", "Silt is defined as sediment with grains finer than sand.", "sediment with grains finer than sand"),
        ("fetch", "The authors define fetch as the distance over which wind blows.", "the distance over which"),
        ("culvert", "Culvert: a type of pipe that carries a stream under a road.", "a type of pipe that carries"),
        ("sluice", "They opened the sluice, a device that controls the flow of water, at dawn.", "a device that"),
        ("scour", "The process by which currents remove sand from a bed is called scour.", "The process by which"),
        ("suspended solids", "suspended solids means any solid matter that is present in effluent;", "any solid"),
        ("outfall", "outfall, in relation to a mill, means the place of discharge.", "the place"),
        ("thalweg", "Pilots follow the thalweg (the deepest line of a channel) at low water.", "the deepest"),
    ],
    "fr": [
        ("ponceau", "ponceau, un ouvrage qui porte une route sur un ruisseau; (culvert)", "un ouvrage qui"),
        (
            "déversoir",
            "Un déversoir est un dispositif qui évacue le trop-plein d'un canal.",
            "un dispositif qui évacue",
        ),
        ("effluent", "« Effluent » s'entend de tout liquide rejeté par une usine.", "tout liquide rejeté"),
        ("étiage", "On entend par étiage le débit minimal d'une rivière en été.", "le débit minimal"),
        ("buse", "Buse : un type de tuyau qui conduit un ruisseau sous une route.", "un type de tuyau qui"),
        ("vanne", "« vanne » Panneau mobile qui règle le débit d'un canal. (gate)", "Panneau mobile"),
        ("bief", "bief Portion de canal comprise entre deux écluses.", "Portion de canal"),
    ],
    "nl": [
        ("stuw", "Een stuw is een soort dam die het peil van een rivier verhoogt.", "een soort dam die"),
        ("slib", "Onder slib wordt verstaan het fijne bezinksel van een rivier.", "het fijne bezinksel"),
    ],
    "de": [
        ("Wehr", "Ein Wehr ist eine Vorrichtung, die den Pegel eines Flusses hebt.", "eine Vorrichtung, die"),
        ("Schlick", "Unter Schlick versteht man das feine Sediment am Grund eines Flusses.", "das feine Sediment"),
    ],
    "es": [
        ("azud", "Un azud es un tipo de presa que eleva el nivel de un río.", "un tipo de presa que"),
        ("limo", "Se entiende por limo el sedimento fino de un río.", "el sedimento fino"),
    ],
}
NOT_DEFINING = {
    "en": [
        ("renewable energy", "Renewable energy is the key plank of the solution."),
        ("dredging", "We think that dredging is a method that ruins our rivers."),
        ("levee", "The levee is a major problem that the council has ignored."),
        ("gauge", "Is the gauge a device that anyone has read lately?"),
        ("basin", "Basin: the amount of water was measured in the spring."),
        ("runoff", "This means that runoff reaches the sea within days."),
    ],
    "fr": [
        ("digue", "La digue est un enjeu majeur qui divise la commune."),
        ("écluse", "Il inspecte une écluse, un dispositif qui fuit ou un barrage."),
        ("dragage", "Nous pensons que le dragage est une méthode qui ruine nos rivières."),
    ],
}
FACT = "Erosion occurs in valleys because running water carries away the loose soil."
OPINION = "However, we believe that erosion should be our most important priority this year."


@pytest.fixture(scope="module")
def service(new_site):
    site = new_site()
    for language, defining in DEFINING.items():
        texts = [row[1] for row in (*defining, *NOT_DEFINING.get(language, ()))]
        texts += [OPINION, FACT] if language == "en" else []
        lines = (json.dumps({"id": f"note-{number}", "text": text}) for number, text in enumerate(texts))
        site.write(f"{language}.jsonl", "\n".join(lines))
        annotation = None if language in NOT_DEFINING else {"annotator": "simplemma"}
        site.build(
            space=language,
            language=language,
            corpus={"paths": [f"{language}.jsonl"]},
            annotation=annotation,
            vocabulary={"size": 100},
        )
    with site.serve() as running:
        yield site, running


def definitions(service, space, term):
    client = service[1].client
    return client.call(client.stub.Definitions, pb.DefinitionsRequest(space=space, term=term)).sentences


def cases(by_language):
    return [(language, *row) for language, rows in by_language.items() for row in rows]


@pytest.mark.parametrize(("language", "term", "text", "opening"), cases(DEFINING))
def test_each_style_is_found_with_its_defining_part(service, language, term, text, opening):
    [sentence] = definitions(service, language, term)
    assert (sentence.text, sentence.defining) == (text, True)
    assert text[sentence.definition.start : sentence.definition.end].startswith(opening)


@pytest.mark.parametrize(("language", "term", "text"), cases(NOT_DEFINING))
def test_what_only_has_the_shape_of_one_is_not_marked(service, language, term, text):
    assert not any(sentence.defining for sentence in definitions(service, language, term))


def test_examples_put_a_fact_before_an_opinion(service):
    client = service[1].client
    answer = client.call(client.stub.Examples, pb.ExamplesRequest(space="en", term="erosion"))
    assert [sentence.text for sentence in answer.sentences] == [FACT, OPINION]


def test_the_command_gives_the_part_and_its_source_or_says_that_there_is_none(service):
    site, running = service
    found = site.run("termspace", "definitions", "weir", "--space", "en", "--address", running.address)
    assert found.split("\n")[1] == "a low structure that raises the level of a river"
    assert "note-0" in found
    none = site.run("termspace", "definitions", "runoff", "--space", "en", "--address", running.address)
    assert "No sentence clearly defines “runoff”" in none
