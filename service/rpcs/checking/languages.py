"""The language of a translation. A client's glossary may have one for which there is no space."""

import threading

from cachetools import LRUCache, cached

from service.call import Call, readable_space
from service.rpcs.checking.glossaries import has_glossary
from service.rpcs.termbase.access import language_of, languages_of, read
from termspace.errors import InvalidInputError
from termspace.language.codes import code_of
from termspace.store.termbase.browsing import counts

_TERMBASES = 100


def to_language(call: Call, to: str, *, required: bool) -> str:
    """That of the space or code which she names; else the only other one; else none."""
    if not to:
        others = languages_of(call)[1:] or [code for code in _in_termbase(call) if code != language_of(call)]
        if required and len(others) != 1:
            raise InvalidInputError("name the translation's space, or its language's code, with --to")
        return others[0] if len(others) == 1 else ""
    language = _named(call, to)
    if language == language_of(call):
        raise InvalidInputError(f"the text is in '{language}' already; name the language of its translation")
    return language


def _named(call: Call, to: str) -> str:
    space = call.view.visible(call.token).get(to)
    if space and space.termbase == call.termbase:
        return code_of(space.language)
    if to in languages_of(call) or has_glossary(call, to) or to in _in_termbase(call):
        return to
    other = readable_space(call.view, call.token, to)
    raise InvalidInputError(f"'{call.space}' and '{other}' share no termbase; name a space that does")


@cached(LRUCache(_TERMBASES), key=lambda call: (call.termbase, call.generation), lock=threading.Lock())
def _in_termbase(call: Call) -> list[str]:
    """The query counts every concept, so it must not run for each sentence."""
    with read(call) as stored:
        return list(counts(stored, "language:"))
