"""Fit the weights that rank equivalents: python -m training.translations --help"""

import json
from collections import defaultdict
from itertools import permutations
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ingest.encoder import Encoder, EncoderSettings
from service.builds.bridges import side_of
from service.builds.snapshot import Snapshot
from termspace.base.command import new_app, out, print_table, run
from termspace.store.alignments import StoredAlignment
from termspace.store.builds.listing import find_build
from termspace.store.database import Database
from termspace.translations.features import FEATURES
from training.translations.alignment_score import score_alignment
from training.translations.fitting import fit, validate
from training.translations.lessons import labelled_pairs, lessons_between, sample_of
from training.translations.regulations import write_regulations

app = new_app("Fit the weights that rank equivalents, and score the aligner.")


@app.command()
def regulations(
    data: Annotated[Path, Argument(help="The folder that has corpus/env-en, corpus/env-fr and gold/statutes.")],
    folder: Annotated[Path, Argument(help="Where to write en/, fr/ and pairs.tsv.")],
) -> None:
    """Write Canadian laws without most of their bracketed equivalents, and those as pairs to learn from."""
    out.print(f"Wrote {write_regulations(data, folder):,} pairs to {folder}")


@app.command()
def alignment(
    golds: Annotated[list[Path], Argument(help="Files such as test0.defr, beside test0.de and test0.fr.")],
    encoder: bool = False,
) -> None:
    """Score the aligner. Its constants were set on dev.defr, so report only the others."""
    score = score_alignment(golds, Encoder.of(EncoderSettings()) if encoder else None)
    print_table(["precision", "recall", "strict F1"], [score])


@app.command("fit")
def fit_all(
    spaces: Annotated[list[str], Argument(metavar="DOMAIN=SPACE,SPACE...", help="Built with the encoder.")],
    pairs: Annotated[list[Path] | None, Option(help="More labels, laid out as equivalent_pairs.tsv.")] = None,
    queries: Annotated[int, Option(help="For each domain, shared among its pairs of languages.")] = 270,
    path: Annotated[Path, Option("--out")] = Path("weights.json"),
) -> None:
    """Fit on all the domains, and score each by weights that were fitted on the others."""
    lessons = defaultdict(list)
    with Database() as database:
        for domain, _, names in (group.partition("=") for group in spaces):
            builds = [find_build(database, name, None) for name in names.split(",")]
            sides = {build: side_of(Snapshot(database, build)) for build in builds}
            directions = list(permutations(builds, 2))
            for build, other in directions:
                stored = StoredAlignment(database, build, other)
                beads = [bead for pair in stored.read(stored.update()) for bead in pair.beads]
                answers = labelled_pairs(pairs or [], domain, build.language, other.language)
                answers = sample_of(answers, queries // len(directions), seed=build.language + other.language)
                for name, lesson in lessons_between(sides[build], sides[other], beads, domain, answers):
                    lessons[name].append(lesson)
    weights = {
        name: dict(zip(FEATURES[name], fit(name, some).round(3).tolist(), strict=True))
        for name, some in lessons.items()
    }
    path.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
    out.print(f"Wrote {path}")
    if rows := [(name, *row) for name, some in lessons.items() for row in validate(name, some)]:
        print_table(["weights", "domain", "aligned", "queries", "first", "in five", "likely and right"], rows)
    else:
        out.print("Nothing was scored: that takes a second domain, which the weights have not seen.")


if __name__ == "__main__":
    run(app)
