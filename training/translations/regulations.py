"""Canada's laws end each definition with the other language's term in brackets, which makes them labelled pairs."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from termspace.base.files import read_lines

_WORDS = 150_000
_OVERHEAD_WORDS = 2500
"""So that the laws which are richest in definitions are not all tiny."""
_WITH_BRACKETS = 6
"""One law in so many keeps them, to teach their weight."""
_DEFINITION = re.compile(r"^(.*[.;:]) ?\(([^()]{2,90})\)$", re.MULTILINE)
_ENGLISH_NAMES = {"DORS-": "SOR-", "TR-": "SI-", "ch._": "c._"}


def write_regulations(data: Path, folder: Path) -> int:
    """The acts of gold/statutes are left out, as they are the test. Returns the number of pairs."""
    laws = {language: dict(_read_laws(data, language)) for language in ("en", "fr")}
    held_out = {path.stem for path in (data / "gold" / "statutes" / "en").iterdir()}
    pairs = {
        name: _pairs(laws["en"][name], laws["fr"][name]) for name in laws["en"].keys() & laws["fr"].keys() - held_out
    }
    sizes = {name: len(laws["en"][name].split()) for name in pairs}
    richest = sorted(pairs, key=lambda name: (len(pairs[name]) / (sizes[name] + _OVERHEAD_WORDS), name), reverse=True)
    words, labels = 0, set()
    for number, name in enumerate(richest, 1):
        for language, texts in laws.items():
            text = _DEFINITION.sub(r"\1", texts[name]) if number % _WITH_BRACKETS else texts[name]
            (folder / language).mkdir(parents=True, exist_ok=True)
            (folder / language / f"{name}.txt").write_text(text.replace("\n", "\n\n"), encoding="utf-8")
        labels |= pairs[name]
        if (words := words + sizes[name]) > _WORDS:
            break
    rows = "".join(f"regulations\t{english}\t{french}\n" for english, french in sorted(labels))
    (folder / "pairs.tsv").write_text(f"domain\ten\tfr\n{rows}", encoding="utf-8")
    return len(labels)


def _read_laws(data: Path, language: str) -> Iterator[tuple[str, str]]:
    for _, line in read_lines(data / "corpus" / f"env-{language}" / "canada-law.jsonl.xz"):
        law = json.loads(line)
        name = Path(law["id"]).stem
        for french, english in _ENGLISH_NAMES.items():
            name = name.replace(french, english)
        yield name, law["text"]


def _pairs(english: str, french: str) -> set[tuple[str, str]]:
    """Each language's definition must open with what the other has in brackets."""
    return {
        (english_term, french_term)
        for english_text, french_term in _DEFINITION.findall(english)
        for french_text, english_term in _DEFINITION.findall(french)
        if french_text.startswith(french_term)
        and re.match(rf"{re.escape(english_term)}(,| means| includes| has )", english_text)
    }
