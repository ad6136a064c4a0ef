"""One language's documents, as what an entry is drafted from."""

from collections.abc import Iterator
from dataclasses import dataclass

from termspace.collocations.sketches import Sketcher
from termspace.corpus.forms import WILDCARD
from termspace.corpus.search import Corpus
from termspace.definitions.quoting import Quoter
from termspace.entries.grammar import Grammar
from termspace.entries.parts import CorpusTerm, Part
from termspace.entries.passages import Passages
from termspace.entries.wordings import collocation_parts, variant_parts
from termspace.errors import InvalidInputError, NotFoundError
from termspace.language.term import TAGS
from termspace.terms.candidates import TermCandidates
from termspace.terms.spellings import Spellings


@dataclass(frozen=True, kw_only=True)
class EntrySources:
    language: str
    corpus: Corpus
    candidates: TermCandidates
    spellings: Spellings
    quoter: Quoter
    sketcher: Sketcher
    grammar: Grammar

    def headword(self, text: str) -> CorpusTerm:
        """A candidate is named by any of its spellings. Any other phrase must be in the corpus."""
        if WILDCARD in text:
            raise InvalidInputError(f"an entry is for one term; write it out without {WILDCARD}")
        candidate = self.spellings.find(text)
        if candidate is None:
            found = self.corpus.find(text)
            if not len(found.matches):
                raise NotFoundError(f"'{found.text}' is not in the corpus")
            return CorpusTerm(text=found.text, matches=found.matches, tag=self.grammar.tag_of(found.matches))
        head, *variants = self.spellings.of(candidate)
        matches = self.corpus.positions.find(self.corpus.lexicon.of_lemmas(self.candidates.lemmas_of_head(candidate)))
        if not len(matches):  # its documents have been removed since the build
            raise NotFoundError(f"'{head.text}' is not in the corpus")
        tag = self.candidates.facts["tag"][candidate]
        return CorpusTerm(text=head.text, matches=matches, tag=TAGS[tag] if tag >= 0 else "", variants=variants)

    def passages(self, headword: CorpusTerm) -> Passages:
        return Passages(self.corpus, self.quoter, headword.matches)

    def forms(self, headword: CorpusTerm) -> Iterator[Part]:
        """Its grammar, variants and acronyms."""
        yield from self.grammar.parts(headword)
        yield from variant_parts(headword, self.language)

    def collocations(self, headword: CorpusTerm) -> Iterator[Part]:
        return collocation_parts(headword, self.language, self.corpus, self.sketcher)
