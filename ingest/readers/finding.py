"""Find the files of a corpus, and give each a name of its own."""

import glob
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ingest.readers.formats import is_readable
from ingest.readers.settings import CorpusSettings, NamedFiles, ReadOptions
from termspace.base.files import FileError, is_clutter
from termspace.errors import InvalidInputError


class CorpusFile(NamedTuple):
    path: Path
    name: str
    """Unique in the corpus. Its sentences are credited to this."""
    folder: str
    options: ReadOptions
    known: bool
    """Whether its format is one that we read."""
    uploaded: bool = False

    def explain(self, error: FileError) -> str:
        """An upload's owner knows neither its path nor the keys of [corpus]."""
        return str(FileError(Path(self.name), error.cause, error.place) if self.uploaded else error)

    def problem(self, error: FileError) -> str:
        """Less the file's name."""
        return error.problem if self.uploaded else ", or ".join(filter(None, (error.problem, error.setting)))


def find_files(settings: CorpusSettings) -> list[CorpusFile]:
    """In the order of `paths`. A file that several entries cover counts once, with the options of them all."""
    if isinstance(settings, NamedFiles):
        return list(_uploads(settings))
    shared = settings.shared_options
    places: dict[Path, Path] = {}
    depths: dict[Path, int] = {}
    options: dict[Path, ReadOptions] = {}
    for entry in settings.paths:
        root, found = _expand(entry.path)
        own_options = entry.own_options
        for path in found:
            file = path.resolve()
            if file not in places:
                places[file] = path
                depths[path] = len(path.relative_to(root).parts)
            options[file] = options.get(file, shared).model_copy(update=own_options)
    names = _unique_names(depths)
    named = {entry.path.resolve() for entry in settings.paths}
    return [
        CorpusFile(
            path=path,
            name=names[path],
            folder=names[path].rpartition("/")[0] or path.parent.resolve().name,
            options=options[file],
            known=file in named or is_readable(path, options[file].format),
        )
        for file, path in places.items()
    ]


def _uploads(settings: NamedFiles) -> Iterator[CorpusFile]:
    options = settings.shared_options
    uses: Counter[str] = Counter()
    for entry, name in zip(settings.paths, settings.names, strict=True):
        known = is_readable(entry.path, options.format)
        yield CorpusFile(entry.path, numbered(name, uses), name.rpartition("/")[0], options, known, uploaded=True)


def numbered(name: str, uses: Counter[str]) -> str:
    """The name itself the first time, then `name (2)`. `uses` remembers what was given out."""
    unique = name
    while unique in uses:
        uses[name] += 1
        unique = f"{name} ({uses[name]})"
    uses[unique] = 1
    return unique


def _expand(pattern: Path) -> tuple[Path, list[Path]]:
    """The files of one entry, and the folder from which they are named."""
    root = next(folder for folder in (pattern, *pattern.parents) if folder.exists())
    inside = pattern.relative_to(root).as_posix()
    matches = glob.glob(inside, root_dir=root, recursive=True)  # noqa: PTH207
    found = [root] if root == pattern else [root / match for match in matches]
    if not found:
        raise InvalidInputError(f"corpus.paths: nothing matches {pattern}; correct the path")
    return root if root.is_dir() else root.parent, sorted(file for match in found for file in _files_below(match))


def _files_below(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for child in path.iterdir():
        if not is_clutter(child.name):
            yield from _files_below(child)


def _unique_names(depths: Mapping[Path, int]) -> dict[Path, str]:
    """The last parts of each path: as many as its depth, and more where two files would share a name."""
    names: dict[Path, str] = {}
    taken: set[str] = set()
    while depths:
        wanted = {path: PurePosixPath(*path.parts[-depth:]).as_posix() for path, depth in depths.items()}
        claims = Counter(wanted.values())
        settled = {path: name for path, name in wanted.items() if claims[name] == 1 and name not in taken}
        names |= settled
        taken.update(settled.values())
        depths = {path: depth + 1 for path, depth in depths.items() if path not in settled}
    return names
