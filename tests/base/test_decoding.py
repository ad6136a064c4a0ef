import pytest

from termspace.base.decoding import encoding_of
from termspace.base.files import FileError, read_text
from termspace.termbase.formats import read_concepts

RUSSIAN = "blade;лопасть;The part of a rotor that the wind turns, as the maker's handbook has it.\n"


def decoded(tmp_path, data, languages, stated=""):
    path = tmp_path / "glossary.csv"
    path.write_bytes(data)
    return read_text(path, encoding_of(path, languages, stated))


@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [
        (RUSSIAN, "cp1251", "ru"),
        (RUSSIAN, "koi8-r", "ru"),
        (RUSSIAN, "utf-16", "fr"),
        (RUSSIAN, "utf-8-sig", "fr"),
        ("blade;łopata", "cp1250", "pl"),
        ("bee;pčela", "cp1250", "bs"),
        ("year;año", "cp1252", "es"),
        ("honey;蜂蜜", "gbk", "zh"),
        ("It’s £5 – ©", "cp1252", "en"),
        ("It’s so", "cp1252", "ru"),
        ("plain\n" * 100_000 + "émission", "cp1252", "fr"),
    ],
    ids=lambda value: value[:10],
)
def test_a_short_file_is_read_by_its_languages(tmp_path, text, encoding, language):
    assert decoded(tmp_path, text.encode(encoding), ["en", language]) == text


def test_a_termbase_language_counts_with_any_region():
    [concept] = read_concepts("en;ru\nblade;лопасть\n".encode("koi8-r"), "glossary.csv", ["en", "ru-RU"])
    assert [term.text for term in concept.terms] == ["blade", "лопасть"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (RUSSIAN.encode("cp1251"), "may be windows-1251"),
        ("včela medonosná;dělnice".encode("cp1250"), "may be windows-1250"),
        ("The café is open. ".encode() * 9 + b"\x92", "mixes UTF-8 with another encoding"),
    ],
)
def test_what_would_be_garbled_is_refused(tmp_path, data, cause):
    with pytest.raises(FileError, match=cause):
        decoded(tmp_path, data, ["en", "fr"])


@pytest.mark.parametrize("saved_in", ["cp866", "utf-8", "utf-16"])
def test_a_stated_encoding_holds_for_all_but_unicode(tmp_path, saved_in):
    assert decoded(tmp_path, RUSSIAN.encode(saved_in), ["en"], "cp866") == RUSSIAN


@pytest.mark.parametrize(
    ("language", "text", "encodings"),
    [
        ("cs", "Každý den měří průtok při vypouštění. Šířka řeky je značná.", "cp1250 iso8859-2 cp852"),
        ("pl", "Przepływ ścieków w każdym punkcie, są źródła.", "cp1250 iso8859-2"),
        ("fr", "L’exploitant mesure le débit à l’été près de la forêt.", "cp1252 mac-roman"),
        ("de", "Größe für Wärme", "cp1252 mac-roman cp850"),
        ("ru", "Ветер вращает лопасти турбины", "cp1251 cp866 iso8859-5"),
    ],
)
def test_a_language_s_older_encodings_are_told_from_its_usual_one(tmp_path, language, text, encodings):
    for encoding in encodings.split():
        assert decoded(tmp_path, text.encode(encoding), [language]) == text
