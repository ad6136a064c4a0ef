"""python -m training.terms fit|validate ACTER CORPORA"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ingest.compute.cache import Cache
from ingest.compute.workers import Workers
from ingest.encoder import Encoder, EncoderSettings
from termspace.base.command import Json, new_app, out, print_data, print_table, run
from training.corpora import CORPORA, configure
from training.terms.acter import USUAL, read_acter
from training.terms.correcting import Verdicts, fit_correction, gold_verdicts, read_verdicts
from training.terms.fitting import fit_model
from training.terms.validation import means, validate

app = new_app("Fit the model of term extraction, or measure it.")

Acter = Annotated[Path, Argument(help="A folder of LANGUAGE/DOMAIN/, each with texts/ and its lists of terms.")]
Corpora = Annotated[Path, Argument(help="The folder of the files that training/corpora.py names.")]
Work = Annotated[Path, Option(help="For samples and tagged texts.")]


@app.command()
def fit(
    acter: Acter, corpora: Corpora, folder: Annotated[Path, Option("--out")] = Path(), work: Work = Path(".training")
) -> None:
    """Write weights.json and correction.json, from all the domains. It needs the encoder."""
    labelled = list(read_acter(acter, Encoder.of(EncoderSettings()), Cache(work / "cache"), Workers(processes=1)))
    model = fit_model(labelled)
    gold = [gold_verdicts(one) for one in labelled if one.knowledge == USUAL]
    correction = fit_correction(model, _verdicts(corpora, work), gold)
    (folder / "weights.json").write_text(model.model_dump_json() + "\n", encoding="utf-8")
    (folder / "correction.json").write_text(correction.model_dump_json(indent=1) + "\n", encoding="utf-8")
    out.print(f"Wrote weights.json and correction.json in {folder}")


@app.command("validate")
def measure(
    acter: Acter, corpora: Corpora, encoder: bool = True, work: Work = Path(".training"), json: Json = False
) -> None:
    """Score each domain with a model fitted on the others. The table has the means, and the JSON every set."""
    workers, embedder = Workers(processes=1), Encoder.of(EncoderSettings()) if encoder else None
    labelled = list(read_acter(acter, embedder, Cache(work / "cache"), workers))
    found = validate(labelled, _verdicts(corpora, work), workers)
    if json:
        return print_data(found)
    rows = {method: means(by_set) for method, by_set in found.items()}
    names = list(dict.fromkeys(name for row in rows.values() for name in row))
    return print_table(["", *names], ([method, *(row.get(n, "") for n in names)] for method, row in rows.items()))


def _verdicts(corpora: Path, work: Path) -> list[Verdicts]:
    return [read_verdicts(configure(name, corpora, work)) for name in CORPORA]


if __name__ == "__main__":
    run(app)
