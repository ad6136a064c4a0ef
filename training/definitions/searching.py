"""A corpus in memory, searched as the service searches a stored one."""

import numpy as np

from ingest.compute.workers import Workers
from ingest.config import Config
from ingest.corpus.blocks import source_documents
from ingest.indexing import annotation
from ingest.pipeline import prepare
from termspace.corpus.forms import FormIndex
from termspace.corpus.positions import Matches, Positions
from termspace.corpus.text import WordBlock
from termspace.definitions.finding import DefinitionFinder
from termspace.definitions.patterns import Alphabet
from termspace.definitions.rules import load_rules


class SearchedCorpus:
    def __init__(self, config: Config) -> None:
        self.prepared = prepare(config, Workers(processes=1))
        blocks = [slot.load() for slot in self.prepared.corpus.blocks]
        forms = np.concatenate([block.forms for block in blocks])
        self.positions = Positions(WordBlock(forms, np.concatenate([block.sentence_lengths for block in blocks])))
        self.sentences = [text for one in source_documents(self.prepared.corpus.pieces) for text in one.sentences]
        self.forms = FormIndex(self.prepared.lexicon.texts, annotation(self.prepared))
        rules = load_rules(config.language)
        self.finder = DefinitionFinder(Alphabet(self.forms, rules.named, rules.patterns()), rules)

    def matches(self, term: str) -> Matches:
        return self.positions.find(self.forms.phrase(term))
