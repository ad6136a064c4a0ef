"""Text in another language is named, and stays out of the terms."""

import pytest

from ingest.readers.documents import Document
from ingest.readers.foreign import own_text

SENTENCES = {
    "en": "The operator shall measure the flow of the effluent at each outlet every day.",
    "fr": "L’exploitant mesure chaque jour le débit de l’effluent à chaque point de rejet.",
    "de": "Der Betreiber misst täglich den Durchfluss des Abwassers an jeder Einleitungsstelle.",
    "es": "El operador medirá cada día el caudal del efluente en cada punto de vertido.",
    "pt": "O operador deve medir todos os dias o caudal do efluente em cada ponto de descarga.",
    "ru": "Оператор ежедневно измеряет расход сточных вод в каждой точке сброса.",
    "fi": "Toiminnanharjoittaja mittaa jäteveden virtaaman joka päivä jokaisessa purkupaikassa.",
    "zh": "经营者应当每天测量每个排放口的废水流量。",
    "cy": "Rhaid i'r gweithredwr fesur llif yr elifiant ym mhob allfa bob dydd.",
}


def marked(text, language="en"):
    document, _ = own_text(Document(paragraphs=[text]), language)
    assert document.paragraphs == [text]
    return [text[start:end].strip() for _, start, end in document.foreign]


@pytest.mark.parametrize("language", ["en", "fr", "es", "fi", "ru", "zh"])
def test_each_other_language_is_left_out_and_ours_stays(language):
    for other in SENTENCES.keys() - {language}:
        texts = [SENTENCES[language], SENTENCES[other]] * 2
        document, left_out = own_text(Document(paragraphs=texts, units=range(4)), language)
        assert (document.paragraphs, document.units, list(left_out)) == (texts[::2], [0, 2], [other])


def test_a_language_without_a_word_list_is_told_from_others():
    document, left_out = own_text(Document(paragraphs=[SENTENCES["cy"], SENTENCES["en"]] * 2), "cy")
    assert (document.paragraphs, list(left_out)) == ([SENTENCES["cy"]] * 2, ["en"])


@pytest.mark.parametrize(
    ("text", "language", "foreign"),
    [
        ("The sign says “défense de fumer” at the gate.", "en", ["défense de fumer"]),
        ("ship means a vessel; (navire) effluent means waste water; (effluent)", "en", ["navire", "effluent"]),
        ("La règle vise le navire (« vehicle carrier ») en mer.", "fr", ["vehicle carrier"]),
        (
            "Il suit la méthode Standard Methods for the Examination of Water de chaque rejet.",
            "fr",
            ["Standard Methods for the Examination of Water"],
        ),
        (f"{SENTENCES['en']} {SENTENCES['fr']}", "en", [SENTENCES["fr"][:-1]]),
        ("Brown trout (Salmo trutta) need oxygen (DO) and little ammonia (NH3), in situ (vi).", "en", []),
        ("Here “eau de vie” is sold, and “maison” means a firm. Each maison has a cellar.", "en", ["eau de vie"]),
        ("aldrin, chlordane, dieldrin, endrin, heptachlor, hexachlorobenzene, mirex, toxaphene, lindane", "en", []),
    ],
)
def test_a_foreign_phrase_is_marked_in_its_sentence(text, language, foreign):
    assert marked(text, language) == foreign


def test_the_terms_of_a_build_have_no_french(site):
    rule = "In zone {0}, sewage means waste water; (eaux usées) ship means a vessel {0}; (navire)"
    site.write("corpus/loi.txt", "\n\n".join(f"Article {n}\n\n{n}. {SENTENCES['fr']}" for n in range(30)))
    build = site.make("\n\n".join(f"{rule.format(n)} {SENTENCES['en']}" for n in range(30)))
    french = {"eaux", "usées", "navire", "exploitant", "débit", "rejet", "article"}
    assert {"sewage", "effluent", "vessel"} <= {term.key for term in build.terms}
    assert not french & {word for term in build.terms for word in term.key.split()}
    assert [(file.name, file.words > 0, file.problem) for file in build.summary.files] == [
        ("loi.txt", False, "it is in French, not in English; add it to the French documents"),
        ("text.txt", True, ""),
    ]
    assert "In zone 0, sewage means waste water; (eaux usées)" in next(iter(build.corpus.documents)).sentences
