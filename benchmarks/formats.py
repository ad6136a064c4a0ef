"""What a concept costs to write and to read in each format, in a large termbase against a small one."""

import random
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import typer

from termspace.base.command import print_table
from termspace.termbase.formats import WRITERS, read_concepts, write_concepts
from termspace.termbase.model import Concept, ConceptLink, ConceptTerm, LinkKind, Passage, Status

T = TypeVar("T")
LANGUAGES = ("en", "fr")


def bilingual_concepts(count: int) -> list[Concept]:
    """Each has three terms, a definition, a context and two links. The hierarchy is one chain, the worst case."""
    chance = random.Random(0)

    def concept(number: int) -> Concept:
        context = Passage(text=f"Inspect rotor blade {number} twice a year.", source="Manual")
        terms = (
            ConceptTerm(text=f"rotor blade {number}", language="en", status=Status.PREFERRED, contexts=(context,)),
            ConceptTerm(text=f"vane {number}", language="en", status=Status.DEPRECATED),
            ConceptTerm(text=f"pale {number}", language="fr", part_of_speech="noun", gender="feminine"),
        )
        links = (
            ConceptLink(kind=LinkKind.BROADER, target=f"c{number - 1}"),
            ConceptLink(kind=LinkKind.FRAME, target=f"c{chance.randrange(count)}"),
        )
        definition = Passage(text=f"Aerofoil {number} of a wind turbine's rotor.", source="IEC", language="en")
        return Concept(id=f"c{number}", terms=terms, definitions=(definition,), links=links if number else ())

    return [concept(number) for number in range(count)]


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    result = work()
    return result, time.process_time() - start


def costs(concepts: list[Concept], format_: str) -> tuple[float, float]:
    """CPU seconds to write them, and to read them again."""
    data, writing = timed(partial(write_concepts, concepts, format_, LANGUAGES))
    name = "out.tbx" if format_.startswith("tbx") else f"out.{format_}"
    read, reading = timed(partial(read_concepts, data, name, LANGUAGES))
    if len(read) != len(concepts):
        raise RuntimeError(f"{format_}: wrote {len(concepts)} concepts, and read {len(read)}")
    return writing, reading


def main(small: int = 5_000, large: int = 50_000, formats: str = ",".join(WRITERS)) -> None:
    few = bilingual_concepts(small)
    many = bilingual_concepts(large)
    rows = []
    for format_ in formats.split(","):
        costs(few[:10], format_)  # loads the format's libraries
        row = [format_]
        for at_small, at_large in zip(costs(few, format_), costs(many, format_), strict=True):
            row += [f"{at_large:.1f}", f"{at_large / large / (at_small / small):.2f}"]
        rows.append(row)
    print_table(["format", "write, CPU s", "ratio a concept", "read, CPU s", "ratio a concept"], rows)


if __name__ == "__main__":
    typer.run(main)
