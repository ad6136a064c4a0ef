"""Choose the sentences worth quoting for a phrase: those that define it, and good examples."""

from termspace import pb
from termspace.corpus.positions import Matches
from termspace.corpus.search import Corpus
from termspace.definitions.examples import ExampleFinder
from termspace.definitions.finding import DefinitionFinder
from termspace.definitions.patterns import Alphabet
from termspace.definitions.rules import load_rules

_DEFINITIONS_AMONG_EXAMPLES = 3
_SAMPLE_FOR_ONE = 40


class Quoter:
    def __init__(self, corpus: Corpus, language: str) -> None:
        rules = load_rules(language)
        alphabet = Alphabet(corpus.lexicon, rules.named, rules.patterns())
        self._corpus = corpus
        self.definition_finder = DefinitionFinder(alphabet, rules)
        self.example_finder = ExampleFinder(corpus, alphabet, rules)

    def definitions(self, matches: Matches, limit: int) -> list[pb.Sentence]:
        found = self.definition_finder.find(self._corpus.positions, matches)[:limit]
        parts = {definition.sentence: definition.part for definition in found}
        sentences = self._corpus.quote(list(parts), [matches], parts)
        for sentence, definition in zip(sentences, found, strict=True):
            sentence.defining = definition.defining
        return sentences

    def example(self, matches: Matches) -> pb.Sentence | None:
        """One good sentence, chosen quickly."""
        numbers = self.example_finder.find(matches.sample(_SAMPLE_FOR_ONE), 1)
        return self._corpus.quote(numbers, [matches])[0] if numbers else None

    def examples(self, matches: Matches, limit: int) -> list[pb.Sentence]:
        found = self.definition_finder.find(self._corpus.positions, matches)
        parts = {definition.sentence: definition.part for definition in found if definition.defining}
        numbers = dict.fromkeys([*list(parts)[:_DEFINITIONS_AMONG_EXAMPLES], *self.example_finder.find(matches, limit)])
        sentences = self._corpus.quote(list(numbers)[:limit], [matches], parts)
        for number, sentence in zip(numbers, sentences, strict=False):
            sentence.defining = number in parts
        return sentences
