"""Markdown, without its marks, code and addresses."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from ingest.readers.documents import OMITTED, Document
from ingest.readers.options import ParseOptions
from ingest.readers.web import chapter_paragraphs

_ADDRESS = re.compile(r"\b(?:https?|ftp)://\S*[^\s.,;:!?)\]]")
_HEADING_ID = re.compile(r" ?\{[#:][^{}]*\}$")
_TOML_FRONT_MATTER = re.compile(r"\A\+\+\+\n(.*?)\n\+\+\+\n", re.DOTALL)
_MARK_BEFORE_NO_BREAK_SPACE = re.compile(r"(?m)^(#+|[-*+]|\d+\.)\xa0")
_TITLE = re.compile(r"""(?m)^title *[:=] *["']?(.*?)["']?$""")


def read_markdown(path: Path, options: ParseOptions, language: str) -> Iterator[Document]:
    parser = _parser()
    source = _TOML_FRONT_MATTER.sub(r"---\n\1\n---\n", options.text(path, language))
    source = _MARK_BEFORE_NO_BREAK_SPACE.sub(r"\1 ", source)
    notes: dict[str, object] = {}
    tokens = parser.parse(source, notes)
    title = _TITLE.search(tokens[0].content) if tokens and tokens[0].type == "front_matter" else None
    texts = chapter_paragraphs(parser.renderer.render(tokens, parser.options, notes))
    paragraphs = (_HEADING_ID.sub("", _ADDRESS.sub(OMITTED, text)) for text in texts)
    yield Document(title=title[1] if title else "", paragraphs=[text for text in paragraphs if text != OMITTED])


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.admon import admon_plugin
    from mdit_py_plugins.deflist import deflist_plugin
    from mdit_py_plugins.footnote import footnote_plugin
    from mdit_py_plugins.front_matter import front_matter_plugin
    from mdit_py_plugins.tasklists import tasklists_plugin

    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    for plugin in (front_matter_plugin, footnote_plugin, deflist_plugin, tasklists_plugin, admon_plugin):
        parser.use(plugin)
    parser.add_render_rule("code_inline", lambda *_: OMITTED)
    for code in ("fence", "code_block"):
        parser.add_render_rule(code, lambda *_: "<hr>")
    return parser
