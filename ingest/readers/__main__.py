"""`python -m ingest.readers FILE LANGUAGE [TARGET_LANGUAGE]` prints a file's segments as JSON, for the service."""

import json
import sys
from pathlib import Path

from ingest.readers.segments import read_segments
from termspace.base.files import FileError

if __name__ == "__main__":
    file, *languages = sys.argv[1:]
    try:
        print(json.dumps({"segments": [segment._asdict() for segment in read_segments(Path(file), *languages)]}))
    except FileError as error:
        print(json.dumps({"problem": error.problem}))
