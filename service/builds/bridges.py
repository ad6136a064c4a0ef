"""Two loaded builds in different languages, with their aligned text."""

import threading
from collections.abc import Sequence
from contextvars import Context
from functools import cached_property

from service.builds.catalogue import Catalogue
from service.builds.snapshot import Snapshot
from termspace.errors import NotFoundError
from termspace.language.codes import code_of
from termspace.language.rules import load_language
from termspace.relations.lists import ENCODER
from termspace.store.alignments import CorpusToAlign, StoredAlignment
from termspace.store.builds.listing import BuildInfo
from termspace.translations.alignment.corpora import PairedDocuments, pairs_of_bilingual_files
from termspace.translations.bridge import Bridge
from termspace.translations.sides import EncodedTerms, Side

_loading = threading.Lock()


class AlignedBuilds:
    def __init__(
        self, source: Snapshot, target: Snapshot, alignment: int | None, pairs: Sequence[PairedDocuments]
    ) -> None:
        self.source, self.target, self.alignment, self.pairs = source, target, alignment, pairs

    @cached_property
    def documents(self) -> tuple[dict[str, range], dict[str, range]]:
        """Of each side, the sentences by the document's source."""
        return _corpus(self.source).documents(), _corpus(self.target).documents()

    @cached_property
    def bridge(self) -> Bridge:
        return Bridge(side_of(self.source), side_of(self.target), [bead for pair in self.pairs for bead in pair.beads])


def aligned_builds(catalogue: Catalogue, build: BuildInfo, other: BuildInfo) -> AlignedBuilds:
    """Spaces that share no termbase have only the pairs of their bilingual files.

    A build aligns its own text. The service does it where none has: after an upgrade, a rollback or a correction.
    """
    for one in (build, other):
        if one.corpus is None:
            raise NotFoundError(f"this needs the text of both spaces, and '{one.space}' has no corpus")
    source, target = catalogue.snapshot(build), catalogue.snapshot(other)
    stored = StoredAlignment(catalogue.database, build, other) if build.termbase == other.termbase else None
    by_space = source.part("aligned builds", dict[str, AlignedBuilds])

    def held() -> AlignedBuilds | None:
        known = by_space.get(other.space)
        is_current = known and known.target is target and (not stored or known.alignment == stored.current())
        return known if is_current else None

    def load() -> AlignedBuilds:
        if not stored:
            return AlignedBuilds(source, target, None, pairs_of_bilingual_files(_corpus(source), _corpus(target)))
        alignment = stored.update()
        return AlignedBuilds(source, target, alignment, stored.read(alignment))

    if aligned := held():
        return aligned
    with _loading:
        # Free of the caller's deadline, or hasty callers would begin it again and again.
        by_space[other.space] = held() or Context().run(load)
        return by_space[other.space]


def _corpus(snapshot: Snapshot) -> CorpusToAlign:
    return CorpusToAlign(snapshot.stored_corpus.database, snapshot.stored_corpus.id)


def side_of(snapshot: Snapshot) -> Side:
    def load() -> Side:
        encoder = snapshot.stored.models(internal=True).get(ENCODER)
        return Side(
            language=load_language(code_of(snapshot.language)),
            corpus=snapshot.corpus(),
            dictionary=snapshot.dictionary,
            annotation=snapshot.stored.annotation(),
            roles=snapshot.rankers.models,
            load=snapshot.loaded_model,
            encoder=EncodedTerms(encoder.settings, snapshot.vectors(encoder).rows) if encoder else None,
        )

    return snapshot.part("side", load)
