"""What the first release stored, answered and offered. `make.py` records it, and says what the database holds."""

import json
import lzma
import subprocess
from pathlib import Path

from termspace.store.embedded.server import programs

FOLDER = Path(__file__).parent


def restore_released(dsn):
    """Fill an empty database as the release left it, at schema 0001. Returns the tokens' secrets, by holder.

    secrets = restore_released(site.dsn)
    with site.serve() as service, Client(service.address, token=secrets["ana"]) as client:
        ...
    """
    statements = lzma.decompress((FOLDER / "database.sql.xz").read_bytes())
    psql = [programs() / "psql", "--quiet", "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", dsn]
    subprocess.run(psql, input=statements, stdout=subprocess.DEVNULL, check=True)
    return json.loads((FOLDER / "secrets.json").read_text())
