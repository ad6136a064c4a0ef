"""OmegaT glossaries: a source term, a target term and a comment to a line, with tabs between them and no quoting."""

import re
from collections.abc import Sequence
from pathlib import Path

from termspace.base.deadline import check_deadline
from termspace.base.files import extension
from termspace.errors import InvalidInputError
from termspace.language.codes import code_of
from termspace.termbase.formats import names
from termspace.termbase.model import Concept, ConceptTerm, Status
from termspace.termbase.pairs import terms_in

SIGNATURE = "# Glossary in tab-separated format"


def is_named_like_one(path: Path) -> bool:
    return extension(path) in (".txt", ".tab", ".utf8", ".tsv")


def write(flats: Sequence[Concept], languages: Sequence[str]) -> bytes:
    source = languages[0]
    target = languages[1] if len(languages) > 1 else _only_other(flats, source)
    lines = [f"{SIGNATURE} -*- coding: utf-8 -*-"]
    for flat in flats:
        translations = [f"{other.text}\t{comment}" for other, comment in _commented(flat, source, target)]
        for term in _usable(flat, source):
            check_deadline()
            if term.text.startswith("#"):
                raise InvalidInputError(f"OmegaT would take the term {term.text!r} for a comment; export TBX instead")
            lines += (f"{term.text}\t{translation}" for translation in translations)
    if len(lines) == 1:
        raise InvalidInputError(f"no concept has terms in both '{source}' and '{target}', so the glossary is empty")
    return "".join(f"{line}\n" for line in lines).encode()


def _only_other(flats: Sequence[Concept], source: str) -> str:
    others = sorted({code_of(term.language) for flat in flats for term in flat.terms} - {code_of(source)})
    if len(others) != 1:
        has = f"also has {', '.join(others)}" if others else "has no other"
        raise InvalidInputError(f"a glossary goes from '{source}' to one language, and the termbase {has}; name two")
    return others[0]


def _usable(flat: Concept, language: str) -> list[ConceptTerm]:
    terms = [term for term in _terms(flat, language) if term.status != Status.DEPRECATED]
    for term in terms:
        if re.search(r"[\t\r\n]", term.text):
            raise InvalidInputError(
                f"a glossary cannot hold the tab or line break in {term.text!r}; export TBX instead"
            )
    return terms


def _terms(flat: Concept, language: str) -> list[ConceptTerm]:
    """Those of the very region where the concept has any, so that en-GB to en-US is a glossary too."""
    terms = terms_in(flat, language)
    return [term for term in terms if term.language == language] or terms


def _commented(flat: Concept, source: str, target: str) -> list[tuple[ConceptTerm, str]]:
    """Each target term, with what a translator needs beside it."""
    languages = ("", code_of(source), code_of(target))
    terms = _terms(flat, target)
    deprecated = ", ".join(term.text for term in terms if term.status == Status.DEPRECATED)

    def comment(term: ConceptTerm) -> str:
        fields = [field for field in (*flat.fields, *term.fields) if code_of(field.language) in languages]
        parts = [field.value for field in fields if field.name in (names.DEFINITION, names.NOTE)]
        if term.status == Status.ADMITTED and terms[0].status == Status.PREFERRED:
            parts.insert(0, f"Preferred: {terms[0].text}")
        if deprecated:
            parts.append(f"Do not use: {deprecated}")
        return " ".join(" | ".join(parts).split())

    return [(term, comment(term)) for term in _usable(flat, target)]
