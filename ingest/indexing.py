"""The corpus and its annotation, in the form in which the service searches them."""

import numpy as np

from ingest.corpus.blocks import source_documents
from ingest.corpus.translation_units import aligned_sentences
from ingest.prepared import Prepared
from termspace.corpus.quality import SentenceQuality
from termspace.corpus.text import FORM, Annotation, CorpusText, WordBlock


def corpus_text(prepared: Prepared) -> CorpusText:
    corpus = prepared.corpus
    blocks = (slot.load() for slot in corpus.blocks)
    return CorpusText(
        key=repr(corpus.forms),
        forms=prepared.lexicon.texts,
        blocks=(WordBlock(block.forms, block.sentence_lengths) for block in blocks),
        documents=source_documents(corpus.pieces),
        aligned=aligned_sentences(corpus.pieces),
    )


def annotation(prepared: Prepared) -> Annotation:
    slot = prepared.cache.slot(__name__, "annotation", prepared.vocabulary.key)
    found: Annotation = slot.get(lambda: _annotation(prepared))
    return found


def _annotation(prepared: Prepared) -> Annotation:
    lexicon, vocabulary = prepared.lexicon, prepared.vocabulary
    forms = np.empty(len(lexicon.texts), FORM)
    forms["lemma"] = lexicon.lemma_of
    forms["term"] = vocabulary.term_of
    forms["tag"] = lexicon.tags
    forms["stop"] = vocabulary.classes.stop
    quality, written = SentenceQuality.of(lexicon), set(lexicon.words)
    return Annotation(
        forms=forms,
        sentence_quality=np.concatenate([quality(slot.load()) for slot in prepared.corpus.blocks], dtype=np.float16),
        unwritten_lemmas={lemma: id_ for id_, lemma in enumerate(lexicon.lemmas) if lemma not in written},
        term_lemmas=[*vocabulary.lemmas[:, None].tolist(), *vocabulary.phrases],
        splitting=prepared.corpus.language.splitting,
    )
