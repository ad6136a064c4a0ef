"""python -m ingest.extraction.shipping ACTER"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ingest.compute.cache import Cache
from ingest.compute.workers import Workers
from ingest.extraction.network import WEIGHTS
from ingest.extraction.shipping.acter import read_lessons
from ingest.extraction.shipping.fitting import fit_model
from ingest.extraction.shipping.validation import means, validate
from ingest.models.encoder import Encoder, EncoderSettings
from termspace.command import Json, new_app, out, print_data, print_table, run
from termspace.home import home

app = new_app("Fit the model of term extraction on ACTER, or measure it.")

Acter = Annotated[Path, Argument(help="A folder of LANGUAGE/DOMAIN/, each with texts/ and its lists of terms.")]
CacheFolder = Annotated[Path | None, Option("--cache", help="For the tagged texts.")]


@app.command()
def fit(acter: Acter, path: Annotated[Path, Option("--out")] = Path(str(WEIGHTS)), cache: CacheFolder = None) -> None:
    """Make the shipped model again, from all the domains. It needs the encoder."""
    lessons = list(read_lessons(acter, Encoder.of(EncoderSettings()), _cache(cache), Workers(processes=1)))
    path.write_text(fit_model(lessons).model_dump_json() + "\n", encoding="utf-8")
    out.print(f"Wrote {path}")


@app.command("validate")
def measure(acter: Acter, encoder: bool = True, cache: CacheFolder = None, json: Json = False) -> None:
    """Score each domain with a model fitted on the others. The table has the means, and the JSON every set."""
    workers = Workers(processes=1)
    lessons = list(read_lessons(acter, Encoder.of(EncoderSettings()) if encoder else None, _cache(cache), workers))
    found = validate(lessons, workers)
    if json:
        return print_data(found)
    rows = {method: means(by_set) for method, by_set in found.items()}
    names = list(dict.fromkeys(name for row in rows.values() for name in row))
    return print_table(["", *names], ([method, *(row.get(n, "") for n in names)] for method, row in rows.items()))


def _cache(folder: Path | None) -> Cache:
    return Cache(folder or home() / "cache" / "acter")


if __name__ == "__main__":
    run(app)
