"""Tag ready-made tokens with a spaCy pipeline."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from filelock import FileLock
from platformdirs import user_cache_path

from termspace.errors import InvalidInputError, UnavailableError

if TYPE_CHECKING:
    from spacy.language import Language

_ENGLISH, _VERSION = "en_core_web_sm", "3.8.0"
_RULES = ("attribute_ruler", "lemmatizer")


@dataclass(frozen=True)
class SpacyTagger:
    pipeline: str

    def __call__(self, sentences: Iterable[Sequence[str]]) -> Iterator[list[tuple[str, str]]]:
        from spacy.tokens import Doc

        nlp = _load(self.pipeline)
        for doc in nlp.pipe((Doc(nlp.vocab, words=list(words)) for words in sentences), batch_size=256):
            yield [(token.lemma_ or token.text, token.pos_) for token in doc]

    def tag_one_word(self, snippets: Sequence[tuple[Sequence[str], int]]) -> list[tuple[str, str]]:
        """For the word at the given place in each snippet.

        The rules that follow the tagger cost more than it does, so they see each word and tag once.
        """
        from spacy.tokens import Doc

        nlp = _load(self.pipeline)
        rules = [name for name in nlp.pipe_names if name in _RULES]
        docs = nlp.pipe((Doc(nlp.vocab, words=list(words)) for words, _ in snippets), batch_size=256, disable=rules)
        tagged = []
        for doc, (_, place) in zip(docs, snippets, strict=True):
            token = doc[place]
            tagged.append((token.text, token.tag_, token.pos_, str(token.morph), token.lemma_))
        analyses = {}
        for word, tag, pos, morph, lemma in set(tagged):
            alone = Doc(nlp.vocab, words=[word], tags=[tag], pos=[pos], morphs=[morph], lemmas=[lemma])
            for name in rules:
                alone = nlp.get_pipe(name)(alone)
            analyses[word, tag, pos, morph, lemma] = alone[0].lemma_ or word, alone[0].pos_
        return [analyses[token] for token in tagged]


def spacy_tagger(pipeline: str | None, language: str) -> SpacyTagger:
    if pipeline is None and language != "en":
        raise InvalidInputError(
            f"annotation.pipeline: name an installed spaCy pipeline for '{language}', or use annotator = \"simplemma\""
        )
    return SpacyTagger(pipeline or _ENGLISH)


@cache
def _load(pipeline: str) -> "Language":
    import spacy
    from thinc.api import NumpyOps, set_current_ops

    set_current_ops(NumpyOps(use_blis=False))  # numpy's own BLAS is half as fast again
    fetch = pipeline == _ENGLISH and not spacy.util.is_package(pipeline)
    try:
        return spacy.load(_english_folder() if fetch else pipeline, exclude=["parser", "ner", "senter"])
    except OSError:
        raise InvalidInputError(
            f"annotation.pipeline: spaCy cannot load '{pipeline}'; run: python -m spacy download {pipeline}"
        ) from None


def _english_folder() -> Path:
    folder = user_cache_path("termspace", ensure_exists=True) / f"{_ENGLISH}-{_VERSION}"
    with FileLock(f"{folder}.lock"), TemporaryDirectory(dir=folder.parent) as draft:
        if not folder.exists():
            asyncio.run(_download(Path(draft)))
            Path(draft, "site-packages", _ENGLISH, folder.name).rename(folder)
    return folder


async def _download(folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    try:
        wanted = f"spacy-model-{_ENGLISH}=={_VERSION}"
        found = await Gateway().query(["conda-forge"], ["noarch"], [wanted], recursive=False)
        record = found[0][0]
        await download_and_extract(Client(), record.url, folder, record.sha256)
    except Exception as error:  # py-rattler's errors share no base class
        raise UnavailableError(
            f"cannot fetch spaCy's {_ENGLISH} from conda-forge ({error}); "
            'install it yourself, or use annotator = "simplemma"'
        ) from None
