"""A term's part of speech and gender."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from termspace.base.arrays import Ids
from termspace.corpus.positions import Matches
from termspace.corpus.search import Corpus
from termspace.entries.parts import CorpusTerm, Part, Value, part_of, times
from termspace.language.rules import language_file, load_language
from termspace.language.term import PARTS_OF_SPEECH, TAGS

_LEAST_AGREEMENT = 0.8


class Grammar:
    def __init__(self, corpus: Corpus, language: str) -> None:
        self._corpus = corpus
        self._head_is_first = load_language(language).head == "first"
        self._determiners: dict[str, list[str]] = {
            gender: words.split() for gender, words in language_file(language).get("genders", {}).items()
        }

    def tag_of(self, matches: Matches) -> str:
        """The usual tag of a phrase's head."""
        [(tag, _)] = Counter(self._corpus.lexicon.forms["tag"][self._heads(matches)].tolist()).most_common(1)
        return TAGS[tag] if tag >= 0 else ""

    def parts(self, headword: CorpusTerm) -> Iterator[Part]:
        tagged = PARTS_OF_SPEECH.get(headword.tag)
        values = [Value(text=tagged, reasons=["mostly tagged so in the documents"])] if tagged else []
        values += [Value(text=name) for name in PARTS_OF_SPEECH.values() if name != tagged]
        yield part_of(Part.KIND_PART_OF_SPEECH, values, likely=bool(tagged))
        if self._determiners and headword.tag == "NOUN":
            yield self._gender(headword.matches)

    def _gender(self, matches: Matches) -> Part:
        """By the determiners before its head anywhere in the corpus, since a rare phrase may never follow one."""
        corpus = self._corpus
        lemma = int(corpus.lexicon.forms["lemma"][self._heads(matches)[0]])
        before = corpus.positions.around(corpus.positions.find(corpus.lexicon.of_lemmas([lemma])), -1)
        seen = {
            gender: +Counter({word: int(np.isin(before, corpus.lexicon.written(word)).sum()) for word in words})
            for gender, words in self._determiners.items()
        }
        ranked = sorted(seen, key=lambda gender: -seen[gender].total())
        values = [
            Value(
                text=gender, reasons=[f"after “{word}” {times(count)}" for word, count in seen[gender].most_common(2)]
            )
            for gender in ranked
        ]
        total = sum(counts.total() for counts in seen.values())
        return part_of(Part.KIND_GENDER, values, likely=seen[ranked[0]].total() >= _LEAST_AGREEMENT * total > 0)

    def _heads(self, matches: Matches) -> Ids:
        return self._corpus.positions.forms_of(matches)[:, 0 if self._head_is_first else -1]
