"""What checking a sentence costs through the service, beside a stored query, in a large termbase and a small one."""

import random
import statistics
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
import wordfreq

from benchmarks.processes import Installation, configure, seconds
from benchmarks.termbase import TOY
from termspace import Client, pb
from termspace.base.command import print_table

_LANGUAGES = ("en", "fr")
_WORDS = 60_000
_COMMON_WORDS = 20_000
_FUNCTION_WORDS = 100
_CONCEPTS_PER_EDIT = 1000
_TERMS_IN_SENTENCE = 3
_OTHER_WORDS_IN_SENTENCE = 18


class Bench:
    """Terms of one to three real words, and sentences of some 25 words, never the same twice."""

    def __init__(self, client: Client, size: int, queried: Sequence[str]) -> None:
        self._client, self._queried = client, iter(queried)
        self._chance = random.Random(0)
        self._words = [list(filter(str.isalpha, wordfreq.top_n_list(code, _WORDS))) for code in _LANGUAGES]
        self._concepts = [[self._new_term(words) for words in self._words] for _ in range(size)]
        for start in range(0, size, _CONCEPTS_PER_EDIT):
            self._create(self._concepts[start : start + _CONCEPTS_PER_EDIT])

    def stored_query(self) -> float:
        request = pb.NeighboursRequest(term=next(self._queried))
        return seconds(partial(self._client.call, self._client.stub.Neighbours, request))

    def sentence(self) -> float:
        return self._check(pb.CheckTextRequest(text=self._sentences()[0]))

    def translated_sentence(self) -> float:
        text, translation = self._sentences()
        return self._check(pb.CheckTextRequest(text=text, translation=translation, to="fr"))

    def after_an_edit(self) -> float:
        self._create([[self._new_term(words) for words in self._words]])
        return self.translated_sentence()

    def _check(self, request: pb.CheckTextRequest) -> float:
        def check() -> None:
            if not self._client.call(self._client.checking.CheckText, request).matches:
                raise RuntimeError(f"no term was found in {request.text!r}")

        return seconds(check)

    def _new_term(self, words: Sequence[str]) -> str:
        """A word alone is a rare one, so that a sentence has about as many terms whatever the termbase's size."""
        length = self._chance.choice((1, 2, 2, 2, 3))
        ranks = range(_COMMON_WORDS, len(words)) if length == 1 else range(_FUNCTION_WORDS, _COMMON_WORDS)
        return " ".join(words[rank] for rank in self._chance.sample(ranks, length))

    def _sentences(self) -> list[str]:
        """The other words follow Zipf's law."""
        used = self._chance.sample(self._concepts, _TERMS_IN_SENTENCE)
        sentences = []
        for side, words in enumerate(self._words):
            parts = [words[int(_COMMON_WORDS ** self._chance.random()) - 1] for _ in range(_OTHER_WORDS_IN_SENTENCE)]
            parts += [terms[side] for terms in used]
            sentences.append(" ".join(self._chance.sample(parts, len(parts))).capitalize() + ".")
        return sentences

    def _create(self, concepts: Sequence[Sequence[str]]) -> None:
        request = pb.EditTermbaseRequest()
        for texts in concepts:
            terms = (pb.Concept.Term(text=text, language=code) for text, code in zip(texts, _LANGUAGES, strict=True))
            request.steps.add(create=pb.Concept(terms=terms))
        self._client.call(self._client.termbase.EditTermbase, request)


@contextmanager
def served(size: int, queries: int) -> Iterator[Bench]:
    """Each stored query is for another word, so that none is answered from the cache."""
    words = [f"word{number}" for number in range(queries)]
    chance = random.Random(0)
    with TemporaryDirectory() as name:
        folder = Path(name)
        installation = Installation(home=folder)
        (folder / "text.txt").write_text("\n\n".join(" ".join(chance.sample(words, 8)) for _ in range(4 * queries)))
        installation.build(configure(folder, TOY))
        with installation.service("--no-builds") as service, Client(service.address) as client:
            yield Bench(client, size, words)


def main(small: int = 500, large: int = 50_000, calls: int = 300) -> None:
    with served(small, calls) as few, served(large, calls) as many:
        first = [bench.translated_sentence() * 1000 for bench in (few, many)]
        medians = {}
        for works in ((Bench.stored_query, Bench.sentence, Bench.translated_sentence), (Bench.after_an_edit,)):
            # By turns, so that any other load on the machine falls on all alike.
            turns = [{work: [work(few), work(many)] for work in works} for _ in range(calls)]
            for work in works:
                medians[work.__name__] = [statistics.median(t[work][side] for t in turns) * 1000 for side in (0, 1)]
    stored = medians["stored_query"][1]
    rows = [[name.replace("_", " "), *times, times[1] / times[0], times[1] / stored] for name, times in medians.items()]
    headings = ["median ms", f"{small:,} concepts", f"{large:,}", "large / small", "large / stored query"]
    print_table(headings, [*rows, ["the first check", *first, first[1] / first[0], first[1] / stored]])


if __name__ == "__main__":
    typer.run(main)
