"""Digests of what settles a stage's result: files, and the code that reads them."""

import ast
import hashlib
import re
from collections.abc import Iterator
from functools import cache
from importlib.metadata import requires, version
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

_PACKAGES = ("ingest", "termspace")


def digest(data: bytes | memoryview) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def code_digest(module: str) -> str:
    """Of a module, all of ours that it imports, however indirectly, and the versions of our libraries."""
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in sources:
            sources[name] = _source(name)
            waiting += _imports(name)
    return digest(repr((sorted(sources.items()), _library_versions())).encode())


@cache
def installation_digest() -> str:
    """Of all the code and data that a build may use, and the versions of our libraries."""
    paths = sorted(path for package in _PACKAGES for path in Path(str(files(package))).rglob("*.*"))
    contents = [file_digest(path) for path in paths if path.is_file() and path.suffix != ".pyc"]
    return digest(repr((contents, _library_versions())).encode())


@cache
def _source(module: str) -> bytes:
    """Empty for a name that is no module."""
    try:
        spec = find_spec(module)
    except (ModuleNotFoundError, ValueError):
        return b""
    return Path(spec.origin).read_bytes() if spec and spec.origin else b""


@cache
def _imports(module: str) -> list[str]:
    return [name for name in _imported_names(_source(module)) if name.partition(".")[0] in _PACKAGES]


def _imported_names(source: bytes) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@cache
def _library_versions() -> dict[str, str]:
    always = (requirement for requirement in requires("termspace") or () if ";" not in requirement)
    names = (re.split(r"[^\w.-]", requirement)[0] for requirement in always)
    return {name: version(name) for name in names}
