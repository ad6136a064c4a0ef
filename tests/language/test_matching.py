import pytest

from termspace.language.matching import closest, same_term, term_stem

SAME = {
    "en": "gait=Gait, step=steps, holding tank=Holding  Tanks, battery=batteries, shelf=shelves, GHG=GHGs, box=boxes",
    "fr": "eau usée=eaux usées, canal=canaux, eau-vanne=eaux-vannes, station d'épuration=stations d’épuration",
    "nl": "klep=kleppen, windmolen=windmolens, boom=bomen, huis=huizen, pomp=pompen, eenheid=eenheden, accu=accu's",
    "de": "Pumpe=Pumpen, Rotorblatt=Rotorblätter, Ventil=Ventile",
    "es": "luz=luces, emisión=emisiones, aguas residuales=agua residual",
    "it": "turbina=turbine",
    "ru": "лопасть=лопасти",
}
DIFFERENT = {
    "en": "left=leave, POP=pop, news=new, plan=planes, warming=warm, ground=grind, step 1=step 11",
    "fr": "pêche=péché, pêche=pêcher",
}


def pairs(table):
    return [(*pair.split("="), language) for language, text in table.items() for pair in text.split(", ")]


@pytest.mark.parametrize(("one", "other", "language"), pairs(SAME))
def test_case_spacing_and_number_make_no_other_term(one, other, language):
    assert same_term(one, other, language)
    assert same_term(other, one, language)
    assert term_stem(one) == term_stem(other)


@pytest.mark.parametrize(("one", "other", "language"), pairs(DIFFERENT))
def test_a_term_never_becomes_another_word(one, other, language):
    assert not same_term(one, other, language)


def test_its_own_spelling_goes_before_a_plural():
    assert closest("glass", ["glasses", "Glass"], "en") == ["Glass"]
    assert closest("glass", ["glasses", "grass"], "en") == ["glasses"]
