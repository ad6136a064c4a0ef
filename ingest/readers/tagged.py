"""Text that is already tagged: CoNLL-U, vertical files and TreeTagger's output."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

import conllu
from conllu.exceptions import ParseException

from ingest.documents import Document, TaggedSentence, TaggedToken, in_parts
from ingest.readers.options import ReadOptions
from ingest.readers.tagsets import universal
from termspace.errors import InvalidInputError
from termspace.files import read_lines

_STRUCTURE = re.compile(r"<(/?)([?!\w]+)[^\t]*>")
_ATTRIBUTE = re.compile(r'(\w+)="([^"]*)"')
_NO_LEMMA = ("", "_", "-", "<unknown>", "@card@", "@ord@")
_CLINGS_LEFT = re.compile(r"[,.;:!?%)\]]+|['’](s|re|ve|ll|d|m)|n['’]t")
_LONGEST_SENTENCE = 500


class _Written(NamedTuple):
    """A stretch of text with its words: one, or several for a contraction."""

    text: str
    words: Sequence[tuple[str, str, str]]
    glued: bool


class _Placed(NamedTuple):
    sentence: TaggedSentence
    document: tuple[int, str, str]
    """Its number in the file, its id and its title."""
    paragraph: int


def read_conllu(path: Path, options: ReadOptions, _: str) -> Iterator[Document]:
    return _documents(_conllu_sentences(path, options))


def read_vertical(path: Path, options: ReadOptions, _: str) -> Iterator[Document]:
    return _documents(_vertical_sentences(path, options))


def _documents(sentences: Iterable[_Placed]) -> Iterator[Document]:
    for (_, id_, title), placed in groupby(sentences, lambda s: s.document):
        paragraphs = ([s.sentence for s in run] for _, run in groupby(placed, lambda s: s.paragraph))
        for part, continues in in_parts(paragraphs, lambda paragraph: sum(len(s.text) for s in paragraph)):
            yield Document(id=id_, title=title, tagged=part, continues=continues)


def _sentence(stretches: Iterable[_Written]) -> TaggedSentence:
    text, tokens = "", []
    for stretch in stretches:
        text += "" if stretch.glued or not text else " "
        for form, lemma, tag in stretch.words:
            lemma = form if lemma in _NO_LEMMA else lemma.partition("|")[0] or form
            tokens.append(TaggedToken(form, lemma, universal(tag), len(text), len(text) + len(stretch.text)))
        text += stretch.text
    return TaggedSentence(text, tokens)


def _conllu_sentences(path: Path, options: ReadOptions) -> Iterator[_Placed]:
    document, paragraph, has_paragraphs = (0, "", ""), 0, False
    for filled, run in groupby(read_lines(path, options.codec), lambda line: bool(line[1].strip())):
        if not filled:
            continue
        numbers, lines = zip(*run, strict=True)
        try:
            tokens = conllu.parse("".join(lines))[0]
            sentence = _sentence(_conllu_stretches(tokens))
        except (ParseException, KeyError):
            raise InvalidInputError(f"{path}, line {numbers[0]}: not CoNLL-U, which has ten columns") from None
        if any(key.startswith("newdoc") for key in tokens.metadata):
            document = (document[0] + 1, tokens.metadata.get("newdoc id", ""), tokens.metadata.get("meta::title", ""))
        opens = any(key.startswith("newpar") for key in tokens.metadata)
        has_paragraphs |= opens
        paragraph += opens or not has_paragraphs
        yield _Placed(sentence, document, paragraph)


def _conllu_stretches(tokens: conllu.TokenList) -> Iterator[_Written]:
    words = {t["id"]: (t["form"], t["lemma"] or "", t["upos"] or "") for t in tokens if isinstance(t["id"], int)}
    glued = False
    for token in tokens:
        first, kind, last = token["id"] if isinstance(token["id"], tuple) else (token["id"], "-", token["id"])
        if kind == "-" and first in words:  # neither an empty node nor a word of an earlier contraction
            yield _Written(token["form"], [words.pop(id_) for id_ in range(first, last + 1)], glued)
            glued = (token.get("misc") or {}).get("SpaceAfter") == "No"


def _vertical_sentences(path: Path, options: ReadOptions) -> Iterator[_Placed]:
    columns = options.columns or _guess_columns(path, options)
    document, paragraph, glued = (0, "", ""), 0, False
    seen: set[str] = set()  # where the file marks sentences, paragraphs or glue, we do not guess them
    stretches: list[_Written] = []
    for number, line in read_lines(path, options.codec):
        line = line.strip()
        structure = _STRUCTURE.fullmatch(line)
        name = structure[2].lower() if structure else ""
        ended = "s" not in seen and stretches and stretches[-1].text in ".!?"
        if stretches and (
            not line or ended or name in ("s", "p", "head", "doc", "text") or len(stretches) >= _LONGEST_SENTENCE
        ):
            yield _Placed(_sentence(stretches), document, paragraph)
            stretches, paragraph = [], paragraph + ("p" not in seen)
        if structure:
            seen.add(name)
            paragraph, glued = paragraph + (name in ("p", "head")), glued or name == "g"
            if name in ("doc", "text") and not structure[1]:
                attributes = {key: html.unescape(value) for key, value in _ATTRIBUTE.findall(line)}
                document = (
                    document[0] + 1,
                    attributes.get("id") or attributes.get("file", ""),
                    attributes.get("title", ""),
                )
        elif line:
            cells = dict(zip(columns, map(html.unescape, re.split("\t+", line)), strict=False))
            if not (word := cells.get("word")):
                raise InvalidInputError(f"{path}, line {number}: too few columns; check 'columns' under [corpus]")
            if "g" not in seen and stretches:
                glued = bool(_CLINGS_LEFT.fullmatch(word)) or stretches[-1].text[-1] in "(["
            stretches.append(_Written(word, [(word, cells.get("lemma", ""), cells.get("tag", ""))], glued))
            glued = False
    if stretches:
        yield _Placed(_sentence(stretches), document, paragraph)


def _guess_columns(path: Path, options: ReadOptions) -> tuple[str, ...]:
    """The lemma is the column that most often equals the word."""
    rows = [line.lower().strip().split("\t") for _, line in islice(read_lines(path, options.codec), 500)]
    second, third = (sum(row[0] == row[column] for row in rows if len(row) > column) for column in (1, 2))
    return ("word", "lemma", "tag") if second > third else ("word", "tag", "lemma")
