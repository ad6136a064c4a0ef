"""A token on each line: the vertical files of Sketch Engine and CWB, and the output of TreeTagger and FreeLing."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ingest.readers.documents import Document
from ingest.readers.options import ParseOptions, Tagset
from ingest.readers.tagged import Heading, Placed, TaggedWord, Written, documents_of, sentence_of
from ingest.readers.tagsets import guess_tagset, universal
from termspace.base.files import FileError

_STRUCTURE = re.compile(r"<(/?)([?!\w]+)[^\t]*>")
_ATTRIBUTE = re.compile(r"""([\w.:-]+)\s*=\s*(["'])(.*?)\2""")
_LEMPOS = re.compile(r"(?<=.)-[a-z]$")
_CLINGS_LEFT = re.compile(r"[,.;:!?%)\]]+|['’](s|re|ve|ll|d|m)|n['’]t")
_DOCUMENTS = ("doc", "text")
_PARAGRAPHS = ("p", "head")
_LONGEST_SENTENCE = 500
_SAMPLE_LINES = 2000


class _Layout(NamedTuple):
    separator: str
    columns: Sequence[str]
    tagset: Tagset
    lempos: bool
    """Each lemma ends in a letter for its part of speech, as in `turbine-n`."""

    def word(self, line: str) -> TaggedWord:
        cells = dict(zip(self.columns, map(html.unescape, re.split(self.separator, line)), strict=False))
        lemma = cells.get("lemma") or cells.get("lempos", "")
        lemma = _LEMPOS.sub("", lemma) if self.lempos else lemma
        return TaggedWord(cells.get("word", ""), lemma, universal(cells.get("tag", ""), self.tagset))


@dataclass
class _Position:
    """Where in its structures the file now is."""

    heading: Heading = field(default_factory=Heading)
    paragraph: int = 0
    seen: set[str] = field(default_factory=set)
    """Where the file marks sentences, paragraphs or glue, we do not guess them."""
    _open: dict[str, dict[str, str]] = field(default_factory=dict)
    """The attributes of the outermost element, and of the open documents."""

    def enter(self, name: str, line: str) -> None:
        outermost = not self.seen and name not in ("s", "g", *_PARAGRAPHS)
        self.seen.add(name)
        if name not in _DOCUMENTS and not outermost:
            return
        own = {key.lower(): html.unescape(value) for key, _, value in _ATTRIBUTE.findall(line)}
        self._open[name] = own if name in _DOCUMENTS else {k: v for k, v in own.items() if k != "id"}
        attributes = {key: value for level in self._open.values() for key, value in level.items()}
        self.heading = Heading(attributes.get("id") or attributes.get("file", ""), attributes)

    def leave(self, name: str) -> None:
        self._open.pop(name, None)


def read_vertical(path: Path, options: ParseOptions, language: str) -> Iterator[Document]:
    sample = [line.strip() for _, line in islice(options.lines(path, language), _SAMPLE_LINES)]
    layout = _layout([line for line in sample if line and not _STRUCTURE.fullmatch(line)], options)
    return documents_of(_sentences(options.lines(path, language), layout, path))


def _sentences(lines: Iterable[tuple[int, str]], layout: _Layout, path: Path) -> Iterator[Placed]:
    at = _Position()
    glued = False
    stretches: list[Written] = []
    for number, line in lines:
        line = line.strip()
        structure = _STRUCTURE.fullmatch(line)
        name = structure[2].lower() if structure else ""
        marked = "s" in at.seen
        if stretches and (
            name in ("s", *_PARAGRAPHS, *_DOCUMENTS)
            or len(stretches) >= _LONGEST_SENTENCE
            or (not marked and (not line or stretches[-1].text in ".!?"))
        ):
            yield Placed(sentence_of(stretches), at.heading, at.paragraph)
            stretches = []
            at.paragraph += "p" not in at.seen
        if structure:
            at.paragraph += name in _PARAGRAPHS
            glued |= name == "g"
            if structure[1]:
                at.leave(name)
            elif name[0] not in "?!":
                at.enter(name, line)
        elif line:
            word = layout.word(line)
            if not word.form:
                raise FileError(
                    path,
                    "too few columns; give each line a word, a tag and a lemma",
                    f"line {number}",
                    "set 'columns' under [corpus]",
                )
            if "g" not in at.seen and stretches:
                glued = bool(_CLINGS_LEFT.fullmatch(word.form)) or stretches[-1].text[-1] in "(["
            stretches.append(Written(word.form, [word], glued))
            glued = False
    if stretches:
        yield Placed(sentence_of(stretches), at.heading, at.paragraph)


def _layout(lines: Sequence[str], options: ParseOptions) -> _Layout:
    separator = "\t+" if any("\t" in line for line in lines) else " +"  # FreeLing writes spaces
    rows = [re.split(separator, line) for line in lines]
    columns = options.columns or _guess_columns(rows)
    cells = [dict(zip(columns, row, strict=False)) for row in rows]
    suffixed = sum(bool(_LEMPOS.search(row.get("lemma") or row.get("lempos", ""))) for row in cells)
    tagset = options.tagset or guess_tagset([row.get("tag", "") for row in cells])
    return _Layout(separator, columns, tagset, lempos=suffixed > len(rows) / 2)


def _guess_columns(rows: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """The lemma is the column that most often begins like the word, and is no tag."""

    def likeness(column: int) -> int:
        pairs = [(row[0], row[column]) for row in rows if len(row) > column]
        return sum(word[:2].lower() == cell[:2].lower() and universal(cell) == "X" for word, cell in pairs)

    mostly_alike = likeness(1) > max(likeness(2), len(rows) / 5)
    return ("word", "lemma", "tag") if mostly_alike else ("word", "tag", "lemma")
