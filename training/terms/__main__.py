"""python -m training.terms fit|validate ACTER"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ingest.compute.cache import Cache
from ingest.compute.workers import Workers
from ingest.encoder import Encoder, EncoderSettings
from termspace.base.command import Json, new_app, out, print_data, print_table, run
from termspace.base.home import home
from training.terms.acter import read_acter
from training.terms.fitting import fit_model
from training.terms.validation import means, validate

app = new_app("Fit the model of term extraction on ACTER, or measure it.")

Acter = Annotated[Path, Argument(help="A folder of LANGUAGE/DOMAIN/, each with texts/ and its lists of terms.")]
CacheFolder = Annotated[Path | None, Option("--cache", help="For the tagged texts.")]


@app.command()
def fit(acter: Acter, path: Annotated[Path, Option("--out")] = Path("weights.json"), cache: CacheFolder = None) -> None:
    """Make the shipped model again, from all the domains. It needs the encoder."""
    corpora = list(read_acter(acter, Encoder.of(EncoderSettings()), _cache(cache), Workers(processes=1)))
    path.write_text(fit_model(corpora).model_dump_json() + "\n", encoding="utf-8")
    out.print(f"Wrote {path}")


@app.command("validate")
def measure(acter: Acter, encoder: bool = True, cache: CacheFolder = None, json: Json = False) -> None:
    """Score each domain with a model fitted on the others. The table has the means, and the JSON every set."""
    workers = Workers(processes=1)
    corpora = list(read_acter(acter, Encoder.of(EncoderSettings()) if encoder else None, _cache(cache), workers))
    found = validate(corpora, workers)
    if json:
        return print_data(found)
    rows = {method: means(by_set) for method, by_set in found.items()}
    names = list(dict.fromkeys(name for row in rows.values() for name in row))
    return print_table(["", *names], ([method, *(row.get(n, "") for n in names)] for method, row in rows.items()))


def _cache(folder: Path | None) -> Cache:
    return Cache(folder or home() / "cache" / "acter")


if __name__ == "__main__":
    run(app)
