"""Which of a build's terms an editor's text is. A query forgives much; a record must not, as `left` is not `leave`."""

from collections.abc import Callable, Sequence

from termspace.base.text import normalise
from termspace.language.lookup import Found, How
from termspace.language.term import Term


def find_recorded(find: Callable[[str], Found | None], terms: Sequence[Term], text: str) -> int | None:
    """The term that the text is, apart from letter case and spacing, or whose regular plural it is."""
    found = find(text)
    if found and (found.how in (How.EXACT, How.NORMALISED) or normalise(text) in spellings_of(terms[found.term])):
        return found.term
    return None


def spellings_of(term: Term) -> set[str]:
    """Normalised: the term itself, and the regular plurals that the corpus has of it."""
    own = {normalise(term.key), normalise(term.display)}
    return own | {form for form in term.forms if any(_is_plural(form, singular) for singular in own)}


def _is_plural(form: str, singular: str) -> bool:
    words, stems = form.split(" "), singular.split(" ")
    return len(words) == len(stems) and all(
        word in (stem, f"{stem}s", f"{stem}es", f"{stem}x", f"{stem.removesuffix('y')}ies")
        for word, stem in zip(words, stems, strict=True)
    )
