import pytest
from hypothesis import given
from hypothesis import strategies as st

from termspace.base.text import normalise
from termspace.language.rules import load_language
from termspace.language.words import Splitting, is_word, split_words

ENGLISH, FRENCH = (load_language(code).splitting for code in ("en", "fr"))
WORDS = """
PM2.5 R&D AT&T C++ C# 2,4-D 1,3-butadiene Cr(VI) Na+ Ca2+ REDD+ °C U.S. U.S.-based km/h mg/L W/m² gCO2/kWh SSP1-2.6
benzo[a]pyrene Ca(OH)2 main-d’œuvre aujourd'hui col·lecció می‌خواهم İstanbul low-carbon
"""


@pytest.mark.parametrize("word", WORDS.split())
def test_a_technical_word_is_one_word_in_any_letter_case(word):
    for splitting in (ENGLISH, FRENCH):
        for written in (word, word.lower(), word.upper()):
            assert split_words(f"a {written}, ({written}) b", splitting) == ["a", written, ",", "(", written, ")", "b"]
    assert is_word(normalise(word))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("oil/gas and/or CO2/CH4", "oil / gas and / or CO2 / CH4"),
        ("fuels, e.g. coal (i.e., peat)", "fuels , e . g . coal ( i . e . , peat )"),
        ("gas(GHG) party(s)", "gas ( GHG ) party ( s )"),
        ("1.5 °C or 1.5°C.", "1.5 °C or 1.5 °C ."),
        ("the Earth's end.Next a+b", "the Earth 's end . Next a + b"),
        ("PM2.5.", "PM2.5 ."),
    ],
)
def test_marks_between_words_stay_marks(text, words):
    assert split_words(text, ENGLISH) == words.split()


def test_the_rules_of_a_language_survive_json():
    stored = Splitting.model_validate_json(FRENCH.model_dump_json())
    assert split_words("L’eau d'œuvre", stored) == ["L’", "eau", "d'", "œuvre"]


def test_numbers_marks_and_clitics_are_no_words():
    assert not any(map(is_word, ["1.5", "1,000", "'s", "l'", "&", "and/or", "a b", ""]))


def test_a_dotted_capital_i_is_a_plain_i():
    assert normalise("İstanbul") == normalise("I\u0307stanbul") == "istanbul"


@given(st.text("aIsVkmh2 .,/&+()'’-·°\u200c"))
def test_no_character_is_lost(text):
    assert "".join(split_words(text, FRENCH)) == "".join(text.split())
