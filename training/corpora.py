"""The texts that we label ourselves. All allow commercial use, and none is a text that we score on."""

import json
import lzma
import random
import re
from pathlib import Path
from typing import NamedTuple

from ingest.config import Config

# Canadian acts and regulations that are kept for scoring, by their numbers.
_SCORED_ACTS = re.compile(
    r"/(A-12|C-11|C-15\.31|F-14|I-2\.75|M-7\.01|N-14\.01|N-28\.3|O-2\.4|O-7|P-9\.01|S-15\.3|T-19\.01|W-9"
    r"|C\.R\.C\..*(354|818|828|829)"
    r"|(SOR|DORS)-(2012-139|2012-69|2013-69|2017-286|2019-252|2021-120|88-258|92-267|92-269|93-303))\.xml"
)
_DOCUMENT_WORDS = 9000


class OpenCorpus(NamedTuple):
    file: str
    language: str
    words: int
    """About so many are taken."""


CORPORA = {
    "textbook": OpenCorpus("env-en/textbook-sustainability.jsonl.xz", "en", 200_000),
    "wikipedia": OpenCorpus("env-en/wikipedia.jsonl.xz", "en", 90_000),
    "law-en": OpenCorpus("env-en/canada-law.jsonl.xz", "en", 90_000),
    "law-fr": OpenCorpus("env-fr/canada-law.jsonl.xz", "fr", 90_000),
    "ademe": OpenCorpus("env-fr/ademe.jsonl.xz", "fr", 40_000),
    "ndc-fr": OpenCorpus("env-fr/ndc.jsonl.xz", "fr", 40_000),
}

CREDIT = (
    "Fitted on model-labelled samples of the textbook 'Sustainability: A Comprehensive Foundation' (CC BY 4.0), "
    "Wikipedia (CC BY-SA 3.0), Canadian federal laws (Open Government Licence - Canada), ADEME's Territoire Engagé "
    "(MIT) and national climate pledges from Climate Watch (CC BY 4.0)."
)


def configure(name: str, corpora: Path, work: Path) -> Config:
    """`corpora` has the files of CORPORA. The sample and its cache go under `work`."""
    corpus, sample = CORPORA[name], work / f"{name}.jsonl"
    work.mkdir(parents=True, exist_ok=True)
    sample.write_text("".join(f"{json.dumps(one)}\n" for one in _sample(corpora / corpus.file, corpus.words)))
    return configure_files(name, corpus.language, sample, work)


def configure_files(name: str, language: str, path: Path, work: Path) -> Config:
    compute = {"processes": 1, "cache": work / "cache"}
    return Config.model_validate({"space": name, "language": language, "corpus": {"paths": [path]}, "compute": compute})


def _sample(path: Path, words: int) -> list[dict[str, str]]:
    """Random documents in their own order. Long ones are cut, so that there are several."""
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        documents = [one for one in map(json.loads, lines) if not _SCORED_ACTS.search(one["id"])]
    chosen = {}
    for place in random.Random(0).sample(range(len(documents)), len(documents)):
        if words > 0:
            chosen[place] = documents[place] | {"text": _opening(documents[place]["text"])}
            words -= len(chosen[place]["text"].split())
    return [chosen[place] for place in sorted(chosen)]


def _opening(text: str) -> str:
    paragraphs, words = [], 0
    for paragraph in text.split("\n"):
        if words < _DOCUMENT_WORDS:
            paragraphs.append(paragraph)
            words += len(paragraph.split())
    return "\n".join(paragraphs)
