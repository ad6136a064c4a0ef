"""Room on the disk that is held back, because Postgres needs some to start and to delete."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

_MB = 2**20
_HELD = 128 * _MB
_TO_START = 1 * _MB
_TO_RECOVER = 24 * _MB
"""A file of the write-ahead log, and some."""
_FULL = 32 * _MB
_TIGHT = 2048 * _MB


class Reserve:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = folder / "reserve"

    @property
    def disk_is_full(self) -> bool:
        return self._free < _FULL

    @property
    def disk_is_tight(self) -> bool:
        return self._free < _TIGHT

    def fill(self) -> None:
        """Unless that would leave little for anything else."""
        missing = _HELD - self._size
        if missing > 0 and self._free > missing + 2 * _FULL:
            with suppress(OSError), self._file.open("ab") as file:
                noise = os.urandom(_MB)  # which no file system can compress
                for _ in range(missing // _MB):
                    file.write(noise)

    def release_to_start(self, *, recovering: bool = False) -> None:
        """No more than it takes, since whatever filled the disk may take that too."""
        lacking = (_TO_RECOVER if recovering else _TO_START) - self._free
        if lacking > 0:
            self._keep(max(0, self._size - lacking))

    def release_to_prune(self) -> None:
        self._keep(_TO_RECOVER)

    def _keep(self, size: int) -> None:
        if self._size > size:
            os.truncate(self._file, size)

    @property
    def _size(self) -> int:
        return self._file.stat().st_size if self._file.exists() else 0

    @property
    def _free(self) -> int:
        return shutil.disk_usage(self._folder).free
