"""A dump of a small database from each release, with what that release said it held. Neither is ever edited.

bac53d3 (schema 0001) has the spaces `energy`, with builds 1 and 2, and `meteo`. Some of its decisions are undone, and
some contradict each other. It has three nightly runs.

dda2b09 (schema 0007) has the project `wind` and a space of `imported` vectors. After build 1 of `wind-en`,
confidential.txt was removed and prices.txt replaced, and build 3 followed. After build 2 of `wind-fr`, which is still
active, confidentiel.txt was removed and annexe.txt added. The termbase has two concepts named `plant`, verdicts of each
kind on pairs and on terms, an import, a merge, and changes that were undone and redone. It has one nightly run.

In both, the token of `gone` is revoked and that of `reader` only reads. All the documents are made up.
"""

import json
import lzma
import subprocess
from pathlib import Path

from termspace.store.embedded.programs import programs

FOLDER = Path(__file__).parent
RELEASES = ("bac53d3", "dda2b09")


def record_of(release):
    return json.loads((FOLDER / f"{release}.json").read_text(encoding="utf-8"))


def restore_released(dsn, release="bac53d3"):
    """Fill an empty database as the release left it. Returns the tokens' secrets, by holder."""
    statements = lzma.decompress((FOLDER / f"{release}.sql.xz").read_bytes())
    psql = [programs() / "psql", "--quiet", "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", dsn]
    subprocess.run(psql, input=statements, stdout=subprocess.DEVNULL, check=True)
    return record_of(release)["secrets"]
