"""The pairs of sentences that translate each other, ready to be searched."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, islice

import numpy as np
from scipy.sparse import csr_array

from termspace import pb
from termspace.base.arrays import Ids, Scores, places
from termspace.corpus.positions import Matches
from termspace.corpus.search import Corpus
from termspace.translations.alignment.beads import Bead, in_source_order, membership
from termspace.translations.word_links import WordLinks, count_words


class Segments:
    """One corpus's side of each pair. A sentence is in several where a translation memory translates it twice."""

    def __init__(self, corpus: Corpus, sentences: Sequence[range]) -> None:
        self.corpus, self.sentences = corpus, sentences
        self._by_pair = membership(sentences, len(corpus.positions.sentence_lengths))
        self._by_sentence = self._by_pair.T.tocsr()

    def pairs_with(self, matches: Matches) -> Ids:
        starts, ends = (self._by_sentence.indptr[matches.sentences + edge] for edge in (0, 1))
        owners = np.repeat(np.arange(len(starts)), ends - starts)
        return np.unique(self._by_sentence.indices[starts[owners] + places(owners)])

    def words(self, pair: int) -> range:
        """Their positions in the corpus."""
        positions, sentences = self.corpus.positions, self.sentences[pair]
        return range(positions.sentence_starts[sentences[0]], positions.sentence_ends[sentences[-1]])

    def within(self, pair: int, matches: Matches) -> Matches:
        sentences = self.sentences[pair]
        return matches[slice(*np.searchsorted(matches.sentences, [sentences.start, sentences.stop]))]

    def lemmas(self) -> csr_array:
        """A row of counts for each pair."""
        positions, lexicon = self.corpus.positions, self.corpus.lexicon
        lemmas = lexicon.forms["lemma"]
        words = np.where(lexicon.is_word, lemmas, -1)[positions.forms[positions.words_of(self._by_pair.indices)]]
        lengths = np.array([len(self.words(pair)) for pair in range(len(self.sentences))], int)
        return count_words(words, lengths, int(lemmas.max()) + 1)

    def quote(self, pairs: Sequence[int], marked: Sequence[Matches | None]) -> list[pb.Sentence]:
        """One message for each pair, whatever its number of sentences. `marked` has each pair's phrase."""
        places_by_phrase = defaultdict[int, list[int]](list)  # one query serves all the pairs of a phrase
        for place, matches in enumerate(marked):
            places_by_phrase[id(matches)].append(place)
        quoted = {}
        for chosen in places_by_phrase.values():
            matches, stretches = marked[chosen[0]], [self.sentences[pairs[place]] for place in chosen]
            sentences = iter(self.corpus.quote(list(chain(*stretches)), [] if matches is None else [matches]))
            for place, stretch in zip(chosen, stretches, strict=True):
                quoted[place] = _joined(list(islice(sentences, len(stretch))))
        return [quoted[place] for place in range(len(pairs))]


def _joined(sentences: Sequence[pb.Sentence]) -> pb.Sentence:
    whole, *rest = sentences
    for sentence in rest:
        shift = len(whole.text) + 1
        whole.text += f" {sentence.text}"
        for span in sentence.spans:
            whole.spans.add(start=span.start + shift, end=span.end + shift)
    return whole


class ParallelText:
    def __init__(self, source: Corpus, target: Corpus, beads: Sequence[Bead]) -> None:
        beads = in_source_order(beads)
        self.source = Segments(source, [bead.source for bead in beads])
        self.target = Segments(target, [bead.target for bead in beads])
        self.confidences: Scores = np.array([bead.confidence for bead in beads], np.float32)

    def __len__(self) -> int:
        return len(self.confidences)

    @cached_property
    def links(self) -> WordLinks:
        """Between lemmas, however rare."""
        return WordLinks.learn(self.source.lemmas(), self.target.lemmas(), least=1)

    @cached_property
    def mutual_links(self) -> csr_array:
        return self.links.mutual()
