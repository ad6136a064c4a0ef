"""OmegaT glossaries: a source term, a target term and a comment to a line, with tabs between them and no quoting."""

import re
from collections.abc import Iterator, Sequence

from termspace.errors import InvalidInputError
from termspace.language.codes import code_of
from termspace.termbase.formats import names
from termspace.termbase.model import Concept, Field, Status, Term, printable
from termspace.termbase.pairs import terms_in

EXTENSIONS = (".txt", ".tab", ".utf8", ".tsv")
SIGNATURE = "# Glossary in tab-separated format"


def has_columns(text: str) -> bool:
    return any("\t" in line.strip() for line in text.splitlines() if not line.startswith("#"))


def read(text: str, languages: Sequence[str]) -> Iterator[Concept]:
    """Each line is a concept: that two lines share a term does not make their other terms synonyms."""
    for line in re.split(r"\r\n?|\n", text):
        cells = [cell.strip() for cell in printable(line).split("\t", 2)]
        if not line.startswith("#"):
            terms = (Term(text=text, language=tag) for text, tag in zip(cells[:2], languages, strict=False) if text)
            notes = (Field(name=names.NOTE, value=note) for note in cells[2:] if note)
            yield Concept(id="", terms=tuple(terms), fields=tuple(notes))


def write(flats: Sequence[Concept], languages: Sequence[str]) -> bytes:
    source = languages[0]
    target = languages[1] if len(languages) > 1 else _only_other(flats, source)
    lines = [f"{SIGNATURE} -*- coding: utf-8 -*-"]
    for flat in flats:
        sources = _usable(flat, source)
        for term in sources:
            if term.text.startswith("#"):
                raise InvalidInputError(f"OmegaT would take the term {term.text!r} for a comment; export TBX instead")
            for other in _usable(flat, target):
                lines.append("\t".join([term.text, other.text, _comment(flat, other, source)]))
    if len(lines) == 1:
        raise InvalidInputError(f"no concept has terms in both '{source}' and '{target}', so the glossary is empty")
    return "".join(f"{line}\n" for line in lines).encode()


def _only_other(flats: Sequence[Concept], source: str) -> str:
    others = sorted({code_of(term.language) for flat in flats for term in flat.terms} - {code_of(source)})
    if len(others) != 1:
        has = f"also has {', '.join(others)}" if others else "has no other"
        raise InvalidInputError(f"a glossary goes from '{source}' to one language, and the termbase {has}; name two")
    return others[0]


def _usable(flat: Concept, language: str) -> list[Term]:
    terms = [term for term in _terms(flat, language) if term.status != Status.DEPRECATED]
    for term in terms:
        if re.search(r"[\t\r\n]", term.text):
            raise InvalidInputError(
                f"a glossary cannot hold the tab or line break in {term.text!r}; export TBX instead"
            )
    return terms


def _terms(flat: Concept, language: str) -> list[Term]:
    """Those of the very region where the concept has any, so that en-GB to en-US is a glossary too."""
    terms = terms_in(flat, language)
    return [term for term in terms if term.language == language] or terms


def _comment(flat: Concept, term: Term, source: str) -> str:
    """What a translator needs beside a target term."""
    languages = ("", code_of(source), code_of(term.language))
    fields = [field for field in (*flat.fields, *term.fields) if code_of(field.language) in languages]
    parts = [field.value for field in fields if field.name in (names.DEFINITION, names.NOTE)]
    terms = _terms(flat, term.language)
    if term.status == Status.ADMITTED and terms[0].status == Status.PREFERRED:
        parts.insert(0, f"Preferred: {terms[0].text}")
    if deprecated := [other.text for other in terms if other.status == Status.DEPRECATED]:
        parts.append(f"Do not use: {', '.join(deprecated)}")
    return " ".join(" | ".join(parts).split())
