"""A build's terms, as people look them up."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import islice

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from termspace import pb
from termspace.base.arrays import Mask
from termspace.base.text import fold, normalise
from termspace.errors import InvalidInputError, NotFoundError
from termspace.language.lookup import Found, Lookup
from termspace.language.term import MAX_TERM_LENGTH, TAGS, OtherWord, Term
from termspace.language.words import is_word

_SUGGESTIONS = 5
_NEXT_BUILD = "it becomes one in the first build that finds it in the termbase"


class Dictionary:
    def __init__(self, terms: Sequence[Term], read_words: Callable[[list[str]], Mapping[str, OtherWord]]) -> None:
        """`read_words` gives those of some forms that the corpus has, though they belong to no term."""
        self._read_words = read_words
        self.terms = terms
        self._lookup = Lookup(self.terms)
        self._frequencies = np.array([term.frequency for term in self.terms])
        self._single = np.array([not term.multi_word for term in self.terms])

    def find(self, text: str, *, exact: bool = False) -> Found | None:
        return self._lookup.find(text, exact=exact) if len(text) <= 2 * MAX_TERM_LENGTH else None

    def resolve(self, text: str, *, exact: bool = False) -> Found:
        """Like `find`, but the error says why there is no such term."""
        if found := self.find(text, exact=exact):
            return found
        if not is_valid(text):
            raise InvalidInputError(f"a term must have 1 to {MAX_TERM_LENGTH} printable characters")
        word = self._read_words([normalise(text)]).get(normalise(text))
        if word and word.stop_word:
            twin = self.find(word.form.upper(), exact=True)
            acronyms = [self.terms[twin.term].display] if twin else []
            raise NotFoundError(f"'{word.form}' is a stop word, so it is not a term", acronyms)
        if word:
            why = "is too rare" if is_word(word.form) else "has odd characters"
            cause = f"{why} (frequency {word.frequency}) for a term of this build; {_NEXT_BUILD}"
        elif " " in normalise(text):
            cause = f"is not a known multi-word term; if the corpus has it, {_NEXT_BUILD}"
        else:
            cause = "is not in the corpus"
        raise NotFoundError(f"'{normalise(text)}' {cause}", self.suggestions(text))

    def display(self, text: str) -> str:
        """The term that the text resolves to, as people write it."""
        return self.terms[self.resolve(text).term].display

    def suggestions(self, text: str) -> list[str]:
        return [self.terms[id_].display for id_ in self.similar(text)]

    def why_missing(self, texts: Sequence[str]) -> dict[str, "pb.Status.ValueType"]:
        """For texts that are no term."""
        forms = {text: normalise(text) for text in texts if is_valid(text)}
        words = self._read_words(list(forms.values())) if forms else {}
        found = {
            text: pb.STATUS_STOP_WORD if words[form].stop_word else pb.STATUS_TOO_RARE
            for text, form in forms.items()
            if form in words
        }
        return {text: found.get(text, pb.STATUS_UNKNOWN if text in forms else pb.STATUS_INVALID) for text in texts}

    def similar(self, text: str) -> list[int]:
        """Terms a slip or two away, the nearest and then the most frequent first."""
        typed, (spellings, ids) = fold(text), self._spellings
        close = process.extract(typed, spellings, scorer=OSA.distance, score_cutoff=1 + (len(typed) > 5), limit=None)
        return list(dict.fromkeys(ids[place] for _, _, place in close))[:_SUGGESTIONS]

    def complete(self, prefix: str, limit: int) -> list[int]:
        if len(prefix) > MAX_TERM_LENGTH:
            raise InvalidInputError(f"a prefix may have {MAX_TERM_LENGTH} characters at most")
        typed, (texts, ids, inner) = fold(prefix), self._beginnings
        matching = slice(bisect_left(texts, typed), bisect_left(texts, typed + "\U0010ffff"))
        order = ids[matching][np.lexsort((ids[matching], -self._frequencies[ids[matching]], inner[matching]))]
        whole = [found.term] if (found := self.find(prefix)) else []
        return list(islice(dict.fromkeys(whole + order[: 4 * limit].tolist()), limit)) or self.similar(prefix)[:limit]

    def allowed(self, wanted: pb.Filter) -> Mask:
        allowed: Mask = self._frequencies >= wanted.min_frequency
        if wanted.max_frequency:
            allowed &= self._frequencies <= wanted.max_frequency
        if wanted.single_words:
            allowed &= self._single
        if wanted.pos:
            allowed &= np.logical_or.reduce([self._having(tag) for tag in {tag.strip().upper() for tag in wanted.pos}])
        return allowed

    def _having(self, tag: str) -> Mask:
        if not self._by_tag:
            raise InvalidInputError(
                "this build has no parts of speech; "
                'build it with annotator = "spacy" and a pipeline, or from tagged text'
            )
        if tag not in TAGS:
            raise InvalidInputError(f"unknown part of speech {tag[:20]!r}; use one of {', '.join(TAGS)}")
        return self._by_tag[tag]

    @cached_property
    def _by_tag(self) -> dict[str, Mask]:
        tagged = any(term.pos for term in self.terms)
        return {tag: np.array([tag in term.pos for term in self.terms]) for tag in TAGS if tagged}

    @cached_property
    def _folded(self) -> list[str]:
        return [fold(term.key) for term in self.terms]

    @cached_property
    def _spellings(self) -> tuple[list[str], list[int]]:
        """The keys and the inflected forms, folded, and the term of each."""
        pairs = [(fold(text), id_) for id_, term in enumerate(self.terms) for text in {term.key, *term.forms}]
        return [text for text, _ in pairs], [id_ for _, id_ in pairs]

    @cached_property
    def _beginnings(self) -> tuple[list[str], np.ndarray, np.ndarray]:
        """Each term from each of its words on, sorted; with its id, and whether words were left off."""
        words = (key.split(" ") for key in self._folded)
        entries = sorted(
            (" ".join(some[at:]), id_, at > 0) for id_, some in enumerate(words) for at in range(len(some))
        )
        texts, ids, inner = zip(*entries, strict=True)
        return list(texts), np.array(ids), np.array(inner)


def is_valid(text: str) -> bool:
    return len(text) <= MAX_TERM_LENGTH and "\0" not in text and bool(normalise(text))
