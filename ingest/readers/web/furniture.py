"""Take away what a website puts around a page's text: menus, banners and footers.

A name alone never condemns a block, since names are often made from headings: a regulation has `navigation-aids`.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from lxml import etree

from ingest.readers.paragraphs import is_finished
from ingest.readers.web.parsing import HEADINGS, LINE, PAGE_LINKS

_NAVIGATION_ROLES = ("navigation", "menu", "menubar", "search", "toolbar", "doc-toc")
_MENU_NAME = re.compile(
    r"nav(?!al|y)|menu|crumb|sidebar|pagination|pager|toolbar|skip|quick-?(links|view)|(site|page)-?header"
)
_NOTICE_NAME = re.compile(
    r"(?<!\S)((site|page|global|main)[-_]?)?footer(?!\S)|contentinfo"
    r"|(cookies?|consent)[-_]?(banner|bar|notice|popup|dialog|consent)"
)
_CONTENTS_NAME = re.compile(r"(?<![a-z])(toc|toctree|contents)(?![a-z])")
_PARTS_OF_TEXT = ("main", "article", "section", "aside", "blockquote", "figure")
"""A header or a footer within one of these belongs to the text."""
_BESIDE_MAIN = ("article", "aside", "figure", "h1")

_LETTERS_OF_A_NOTICE = 1000
_MOST_NOTICES = 4
_CELLS_OF_A_BAR = 4
_MOSTLY = 0.6
_SOME = 0.15
_LETTERS_IN_A_SENTENCE = 15
_LETTERS_IN_PROSE = 80
"""Where no full stop ends it."""

_linked_letters: Callable[[Any], float] = etree.XPath(f"sum(descendant-or-self::{LINE}/@linked)")
_unlinked_letters: Callable[[Any], float] = etree.XPath(f"sum(descendant-or-self::{LINE}/@unlinked)")


def remove_navigation(body: Any) -> None:
    _remove(block for block in body.iter() if block.tag == "nav" or block.get("role") in _NAVIGATION_ROLES)


def remove_furniture(body: Any) -> None:
    remove_navigation(body)
    _remove(filter(_is_named_menu, body.iterdescendants()))
    _remove(_notices(body))
    mains = body.xpath(".//*[self::main or @role='main'][not(ancestor::main or ancestor::*[@role='main'])]")
    if _holds_the_text(mains, body):
        _remove(_outside(body, mains))
    else:
        _remove(filter(_is_bar_of_links, body.iter("table")))
        _remove(_links_around_the_text(body))


def _holds_the_text(mains: list[Any], body: Any) -> bool:
    """A page may call its banner alone the main content. A page of contents has nothing but links."""
    within = sum(map(_unlinked_letters, mains))
    outside = _unlinked_letters(body) - within
    return within > outside or (outside < _LETTERS_IN_PROSE and any(map(len, mains)))


def _remove(blocks: Iterable[Any]) -> None:
    for block in list(blocks):
        block.getparent().remove(block)


def _names(block: Any) -> str:
    return f"{block.tag} {block.get('class')} {block.get('id')} {block.get('role')}"


def _is_within_the_text(block: Any) -> bool:
    return block.tag == "section" or any(map(_is_part_of_text, block.iterancestors()))


def _is_named_menu(block: Any) -> bool:
    if block.tag == LINE:
        return block.get("role") == PAGE_LINKS and block.getparent().tag not in HEADINGS and not _is_prose(block)
    is_banner = block.tag == "header" or block.get("role") == "banner"
    if not (is_banner or _MENU_NAME.search(_names(block))) or block.tag in HEADINGS or _has_title(block):
        return False
    if _is_within_the_text(block):
        return bool(_MENU_NAME.search(block.get("class"))) and _is_menu(block, _SOME)
    return _is_menu(block, _SOME) or (_unlinked_letters(block) < _LETTERS_OF_A_NOTICE and _is_list_of_links(block))


def _notices(body: Any) -> list[Any]:
    """The site's footer and its cookie notice. Where there are many, they are the footers of the text's own parts."""
    named = [block for block in body.iterdescendants() if _NOTICE_NAME.search(_names(block))]
    notices = [
        block for block in named if not (block.tag in HEADINGS or _has_title(block) or _is_within_the_text(block))
    ]
    if len(notices) > _MOST_NOTICES:
        return []
    return [block for block in notices if _unlinked_letters(block) < _LETTERS_OF_A_NOTICE or _is_menu(block, _SOME)]


def _has_title(block: Any) -> bool:
    return block.find(".//h1") is not None


def _is_part_of_text(block: Any) -> bool:
    return block.tag in _PARTS_OF_TEXT or block.get("role") == "main"


def _outside(block: Any, mains: list[Any]) -> Iterator[Any]:
    """All but the main content, and the titles, notes and figures that stand beside it."""
    for child in block:
        if child in mains:
            continue
        if child.tag in _BESIDE_MAIN:
            yield from (line for line in child.iter(LINE) if child.tag != "h1" and _is_menu(line, _MOSTLY))
            if child.tag == "aside" and not any(map(_is_prose, child.iter(LINE))):
                yield child
        elif child.tag == LINE:
            yield child
        else:
            yield from _outside(child, mains)


def _is_bar_of_links(table: Any) -> bool:
    """One row of them, as stands between the sections of an old manual."""
    rows = table.findall(".//tr")
    return len(rows) == 1 and len(rows[0]) >= _CELLS_OF_A_BAR and not _unlinked_letters(table) and _is_menu(table, 0)


def _links_around_the_text(body: Any) -> list[Any]:
    """Where nothing says what a menu is, it is the links before the first sentence and after the last."""
    lines = list(body.iter(LINE))
    prose = [place for place, line in enumerate(lines) if _is_prose(line)]
    if not prose:  # a page of contents, which begins at its title
        return [line for line in body.xpath(f"(.//h1)[1]/preceding::{LINE}") if _is_menu(line, _MOSTLY)]
    listed = {line for block in _lists_in_the_text(body, lines[prose[0]]) for line in block.iter(LINE)}
    around = lines[: prose[0]] + lines[prose[-1] + 1 :]
    return [line for line in around if line not in listed and _is_menu(line, _MOSTLY) and "://" not in line.text]


def _lists_in_the_text(body: Any, first_prose: Any) -> Iterator[Any]:
    """Blocks whose links are the author's: headings, contents, rows of a table, and a section such as "See also"."""
    text_has_begun = False
    kinds_of_section = {block.get("class") for block in first_prose.iterancestors()} - {"", None}
    for block in body.iter():
        text_has_begun |= block is first_prose
        if block.tag in HEADINGS:
            yield block
            is_section = text_has_begun or block.getparent().get("class") in kinds_of_section
            if is_section and block.tag != "h1" and block.getnext() is not None:
                yield block.getnext()
        elif _CONTENTS_NAME.search(_names(block)) or _is_table_of_data(block):
            yield block


def _is_table_of_data(block: Any) -> bool:
    return block.tag == "table" and block.find(".//th") is not None and block.find(".//table") is None


def _is_menu(block: Any, linked_share: float) -> bool:
    linked = _linked_letters(block)
    return linked > linked_share * (linked + _unlinked_letters(block)) and not any(map(_is_prose, block.iter(LINE)))


def _is_list_of_links(block: Any) -> bool:
    lines = [line for line in block.iter(LINE) if line.getparent().tag not in HEADINGS]
    return sum(_is_menu(line, _MOSTLY) for line in lines) > max(2, len(lines) / 2)


def _is_prose(line: Any) -> bool:
    return _unlinked_letters(line) >= (_LETTERS_IN_A_SENTENCE if is_finished(line.text) else _LETTERS_IN_PROSE)
