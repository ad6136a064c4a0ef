"""The spaCy pipelines that are used by default, and where to find a pipeline."""

from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from tempfile import TemporaryDirectory

from anyio.from_thread import start_blocking_portal
from filelock import FileLock
from platformdirs import user_cache_path

from ingest.compute.fingerprints import digest, file_digest
from termspace.errors import UnavailableError

_VERSION = "3.8.0"
_MEDIUM_ONLY = ("ca", "da", "es", "fi", "fr", "hr", "lt", "mk", "nb", "nl", "pl", "pt", "ro", "sl", "sv")

# The smallest that conda-forge has. Those of Chinese, Japanese and Korean expect another segmenter's words.
# Each allows commercial use, by the licence in its own meta.json, which NOTICE lists: conda-forge calls them all MIT.
DEFAULT_PIPELINES = {code: f"{code}_core_news_md" for code in _MEDIUM_ONLY} | {
    "de": "de_core_news_sm",
    "en": "en_core_web_sm",
}

# Where the tagger's pipeline has vectors, it serves. The medium English one has too few to help.
VECTOR_PIPELINES = DEFAULT_PIPELINES | {"de": "de_core_news_lg", "en": "en_core_web_lg"}
"""Those whose word vectors stand for the general language."""

_NOT_FOR_COMMERCE = ("el_core_news_md", "it_core_news_md")
"""Fetched only for someone who names them."""

_FETCHED = {*DEFAULT_PIPELINES.values(), *VECTOR_PIPELINES.values(), *_NOT_FOR_COMMERCE}


def version_of(pipeline: str) -> str:
    """What tells one state of a pipeline from another, without loading it."""
    if installed := _installed_version(pipeline):
        return installed
    if pipeline in _FETCHED:
        return _VERSION
    files = sorted(path for path in Path(pipeline).rglob("*") if path.is_file())
    return digest("".join(map(file_digest, files)).encode())


def locate(pipeline: str) -> str | Path:
    """What `spacy.load` takes. A default pipeline that is not installed is fetched, once."""
    if pipeline not in _FETCHED or _installed_version(pipeline):
        return pipeline
    folder = user_cache_path("termspace", ensure_exists=True) / f"{pipeline}-{_VERSION}"
    with FileLock(f"{folder}.lock"), TemporaryDirectory(dir=folder.parent) as draft:
        if not folder.exists():
            with start_blocking_portal() as portal:  # the caller's thread may run an event loop already
                portal.call(_download, pipeline, Path(draft))
            Path(draft, "site-packages", pipeline, folder.name).rename(folder)
    return folder


def _installed_version(pipeline: str) -> str | None:
    try:
        return version(pipeline)
    except PackageNotFoundError:
        return None


async def _download(pipeline: str, folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    try:
        wanted = f"spacy-model-{pipeline}=={_VERSION}"
        found = await Gateway().query(["conda-forge"], ["noarch"], [wanted], recursive=False)
        record = found[0][0]
        await download_and_extract(Client(), record.url, folder, record.sha256)
    except Exception as error:  # py-rattler's errors share no base class
        raise UnavailableError(
            f"cannot fetch spaCy's {pipeline} from conda-forge ({error}); "
            'install it yourself, or use annotator = "simplemma"'
        ) from None
