"""CoNLL-U."""

from collections.abc import Iterator, Mapping
from itertools import groupby, islice
from pathlib import Path

import conllu
from conllu.exceptions import ParseException

from ingest.readers.documents import Document
from ingest.readers.options import ParseOptions, Tagset
from ingest.readers.tagged import Heading, Placed, TaggedWord, Written, documents_of, sentence_of
from ingest.readers.tagsets import guess_tagset, universal
from termspace.base.files import FileError

_SAMPLE_LINES = 2000
_XPOS = 4


def read_conllu(path: Path, options: ParseOptions, language: str) -> Iterator[Document]:
    return documents_of(_sentences(path, options, language))


def _sentences(path: Path, options: ParseOptions, language: str) -> Iterator[Placed]:
    sample = (line.split("\t") for _, line in islice(options.lines(path, language), _SAMPLE_LINES))
    tagset = options.tagset or guess_tagset([cells[_XPOS] for cells in sample if len(cells) > _XPOS])
    heading = None
    paragraph = 0
    has_paragraphs = False
    for filled, run in groupby(options.lines(path, language), lambda line: bool(line[1].strip())):
        if not filled:
            continue
        numbers, lines = zip(*run, strict=True)
        try:
            tokens = conllu.parse("".join(lines))[0]
            sentence = sentence_of(_stretches(tokens, tagset))
        except (ParseException, KeyError):
            raise FileError(path, "not CoNLL-U, which has ten columns", f"line {numbers[0]}") from None
        if heading is None or any(key in ("newdoc", "newdoc id", "newdoc_id") for key in tokens.metadata):
            heading = _heading(tokens.metadata)
        opens = any(key.startswith("newpar") for key in tokens.metadata)
        has_paragraphs |= opens
        paragraph += opens or not has_paragraphs
        yield Placed(sentence, heading, paragraph)


def _heading(comments: Mapping[str, str | None]) -> Heading:
    """A document's own comments are marked, as in `# meta::year = 2021`, or stand before its first sentence's."""
    attributes = {}
    in_sentence = False
    for key, value in comments.items():
        name = key.removeprefix("meta::").removeprefix("newdoc").lstrip(" _").lower()
        in_sentence |= key.startswith(("newpar", "sent_id", "text"))
        if value and not key.startswith("global.") and (name != key.lower() or not in_sentence):
            attributes[name] = value
    return Heading(attributes.get("id", ""), attributes)


def _stretches(tokens: conllu.TokenList, tagset: Tagset) -> Iterator[Written]:
    words = {token["id"]: _word(token, tagset) for token in tokens if isinstance(token["id"], int)}
    glued = False
    for token in tokens:
        first, kind, last = token["id"] if isinstance(token["id"], tuple) else (token["id"], "-", token["id"])
        if kind == "-" and first in words:  # neither an empty node nor a word of an earlier contraction
            yield Written(token["form"], [words.pop(id_) for id_ in range(first, last + 1)], glued)
            glued = (token.get("misc") or {}).get("SpaceAfter") == "No"


def _word(token: conllu.Token, tagset: Tagset) -> TaggedWord:
    pos = universal(token["upos"] or "") or universal(token.get("xpos") or "", tagset)
    return TaggedWord(token["form"], token["lemma"] or "", pos)
