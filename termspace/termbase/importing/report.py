"""What an import does, and the editor's say in it."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from termspace.termbase.model import Concept
from termspace.termbase.three_way import Clash


@dataclass(frozen=True, kw_only=True)
class ImportChoices:
    as_new: bool = False
    """Every row becomes a new concept."""
    prefer_file: bool = False
    """The file's side is taken in every conflict."""
    take_file: Collection[str] = ()
    """The keys of the conflicts that the file wins."""


class ImportConflict(NamedTuple):
    key: str
    concept: Concept
    clash: Clash
    file_taken: bool


class ConceptReport(NamedTuple):
    concept: Concept
    differences: list[str]
    loses: bool = False


@dataclass
class ImportReport:
    choices: ImportChoices
    created: list[Concept] = field(default_factory=list)
    updated: list[ConceptReport] = field(default_factory=list)
    unchanged: int = 0
    dropped: list[Concept] = field(default_factory=list)
    """Those that the source had and the file lacks. They stay."""
    conflicts: list[ImportConflict] = field(default_factory=list)
    links_added: int = 0
    links_removed: list[ConceptReport] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def in_words(self) -> str:
        words = f"{len(self.created):,} new, {len(self.updated):,} updated"
        for verb, count in (("added", self.links_added), ("removed", len(self.links_removed))):
            if count:
                words += f", {count:,} {'link' if count == 1 else 'links'} {verb}"
        return words

    def takes_file(self, concept: Concept, clash: Clash) -> bool:
        """Notes a conflict. Its key is the same in the preview and in the import, unless a side has changed."""
        key = hashlib.sha256(ascii((concept.id, *clash)).encode()).hexdigest()[:16]
        taken = self.choices.prefer_file or key in self.choices.take_file
        self.conflicts.append(ImportConflict(key, concept, clash, taken))
        return taken
