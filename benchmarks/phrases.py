"""Any phrase, against an earlier release's concordance of a term: python -m benchmarks.phrases --help"""

import random
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import numpy as np
from typer import Option

from benchmarks.processes import Release, seconds
from ingest.config import load_config
from termspace import Client, NotFoundError, pb
from termspace.command import new_app, out, print_table, run
from termspace.store.builds import find_build
from termspace.store.database import Database
from termspace.store.reading import StoredBuild

_TIMED = 300
_HARD = ("loss and damage", "rate of erosion", "of the", "*ation", "the * of")

app = new_app("Time first pages of the concordance. Both releases need an active build of the configuration's space.")


@app.command()
def main(
    config: Annotated[Path, Option()],
    programs: Annotated[Path, Option(help="The folder of the earlier release's commands.")],
    home: Annotated[Path, Option(help="Its TERMSPACE_HOME.")],
) -> None:
    space, generator = load_config(config).space, random.Random(0)
    with Database() as database:
        words = [term.key for term in StoredBuild(database, find_build(database, space, None).id).terms()]
    with (
        Release(programs, home).service() as earlier,
        Release().service() as current,
        Client(earlier, space=space) as theirs,
        Client(current, space=space) as ours,
    ):
        known = theirs.batch(generator.sample(words, 2 * _TIMED), limit=1)
        terms = [result.term for result in known if result.status == pb.STATUS_OK][:_TIMED]
        phrases = [_phrase_around(term, theirs, generator) for term in terms]
        times = [
            (_first_page(theirs, term), _first_page(ours, phrase)) for term, phrase in zip(terms, phrases, strict=True)
        ]
        peer = float(np.median([before for before, _ in times]))
        sampled = [after for _, after in times]
        rows = {
            "a term, in the earlier release: median": peer,
            f"{len(phrases)} phrases: median": float(np.median(sampled)),
            f"{len(phrases)} phrases: slowest": max(sampled),
            **{phrase: _first_page(ours, phrase) for phrase in _HARD},
        }
    print_table(["first page", "ms", "× the earlier release"], ((name, 1000 * s, s / peer) for name, s in rows.items()))
    out.print("The phrases are two to four words from the corpus's sentences. No answer was cached.")


def _phrase_around(term: str, client: Client, generator: random.Random) -> str:
    [sentence] = client.call(client.stub.Concordance, pb.ConcordanceRequest(term=term, limit=1)).sentences
    words, length = sentence.text.replace("*", " ").split(), generator.randint(2, 4)
    start = generator.randrange(max(1, len(words) - length))
    return " ".join(words[start : start + length])


def _first_page(client: Client, phrase: str) -> float:
    def ask() -> None:
        with suppress(NotFoundError):  # the two releases split a few sentences otherwise
            client.call(client.stub.Concordance, pb.ConcordanceRequest(term=phrase))

    return seconds(ask)


if __name__ == "__main__":
    run(app)
