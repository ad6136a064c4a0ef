"""Vectors for bare texts in many languages, from a pretrained sentence-transformers model."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self

import numpy as np
from platformdirs import user_cache_path
from pydantic import ValidationInfo, field_validator

from ingest.compute.fingerprints import digest
from ingest.compute.progress import stage
from termspace.base.arrays import Scores
from termspace.base.settings import Settings
from termspace.errors import InvalidInputError
from termspace.vectors.similarity import unit_rows

_TEXTS_AT_ONCE = 256
_SECONDS_TO_WAIT = 60


class EncoderSettings(Settings):
    model: str = "sentence-transformers/LaBSE"
    """A name on the hub, or a folder."""

    @field_validator("model")
    @classmethod
    def _folder_beside_the_file(cls, model: str, info: ValidationInfo) -> str:
        folder = (info.context["folder"] if info.context else Path.cwd()) / Path(model).expanduser()
        return str(folder) if folder.is_dir() else model


@dataclass(frozen=True)
class Encoder:
    model: str
    key: str
    """Stands for the model's weights. Vectors with the same key can be compared, whichever builds hold them."""

    @classmethod
    def of(cls, settings: EncoderSettings) -> Self:
        if not find_spec("sentence_transformers"):
            raise InvalidInputError("the encoder is not installed; in Termspace's folder run: pip install '.[encoder]'")
        folder = Path(settings.model)
        if not folder.is_absolute():
            return cls(settings.model, settings.model)
        files = sorted((str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in folder.rglob("*"))
        return cls(settings.model, f"{folder.name}-{digest(repr(files).encode())}")

    def embed(self, texts: Sequence[str]) -> Scores:
        """A unit row for each text. A text is encoded once, whichever space or build asks for it.

        The cache outlives projects, so it has only the digests of their terms.
        """
        path = user_cache_path("termspace", ensure_exists=True) / f"vectors-{digest(self.key.encode())}.sqlite"
        path.touch(0o600)
        with closing(sqlite3.connect(path, timeout=_SECONDS_TO_WAIT)) as known:
            known.execute("CREATE TABLE IF NOT EXISTS vectors (digest TEXT PRIMARY KEY, vector BLOB NOT NULL)")

            def stored(text: str) -> Any:
                return known.execute("SELECT vector FROM vectors WHERE digest = ?", [digest(text.encode())]).fetchone()

            if missing := [text for text in dict.fromkeys(texts) if not stored(text)]:
                self._encode(missing, known)
            return np.array([np.frombuffer(stored(text)[0], "<f4") for text in texts], np.float32)

    def embed_sentences(self, sentences: Sequence[str]) -> Scores:
        """They are not kept, since a client's text must go when its document is removed."""
        return np.asarray(unit_rows(_load(self.model).encode(list(sentences), show_progress_bar=False)), np.float32)

    def _encode(self, texts: Sequence[str], known: sqlite3.Connection) -> None:
        model, by_length = _load(self.model), sorted(texts, key=len)  # so that a batch needs little padding
        with stage("Encoding terms", len(texts)) as advance:
            for start in range(0, len(texts), _TEXTS_AT_ONCE):
                some = by_length[start : start + _TEXTS_AT_ONCE]
                vectors = unit_rows(model.encode(some, batch_size=64, show_progress_bar=False))
                digests = (digest(text.encode()) for text in some)
                rows = zip(digests, (vector.astype("<f4").tobytes() for vector in vectors), strict=True)
                with known:
                    known.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
                advance(len(some))


@cache
def _load(model: str) -> Any:
    import torch
    from sentence_transformers import SentenceTransformer

    try:
        loaded = SentenceTransformer(model)
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InvalidInputError(f"encoder.model: cannot load '{model}' ({cause}); name a model or a folder") from None
    # Over three times as fast on a processor that has the type, and the vectors hardly move.
    return loaded.to(torch.bfloat16) if torch.cpu.get_capabilities().get("avx512_bf16") else loaded
