"""Write aligned sentences as a translation memory, in TMX 1.4."""

from collections.abc import Iterator
from importlib.metadata import version
from xml.sax.saxutils import escape, quoteattr

from termspace import pb
from termspace.termbase.model import printable
from termspace.translations.parallel import ParallelText

_PAIRS_AT_ONCE = 500


def write_tmx(parallel: ParallelText, language: str, to_language: str) -> Iterator[str]:
    """A piece at a time, so that a large memory streams."""
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
        f'<header creationtool="Termspace" creationtoolversion="{version("termspace")}" segtype="sentence" '
        f'o-tmf="Termspace" adminlang="en" srclang={quoteattr(language)} datatype="plaintext"/>\n<body>\n'
    )
    for start in range(0, len(parallel), _PAIRS_AT_ONCE):
        pairs = range(start, min(start + _PAIRS_AT_ONCE, len(parallel)))
        sources, targets = (side.quote(pairs, [None] * len(pairs)) for side in (parallel.source, parallel.target))
        yield "".join(
            f"<tu>\n{_variant(source, language)}{_variant(target, to_language)}</tu>\n"
            for source, target in zip(sources, targets, strict=True)
        )
    yield "</body>\n</tmx>\n"


def _variant(sentence: pb.Sentence, language: str) -> str:
    document, text = (escape(printable(text)) for text in (sentence.source, sentence.text))
    return f'<tuv xml:lang={quoteattr(language)}><prop type="x-document">{document}</prop><seg>{text}</seg></tuv>\n'
