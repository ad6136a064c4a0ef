"""Align a build's text with that of each space in another language that shares its termbase."""

from contextlib import suppress

from ingest.compute.fingerprints import code_digest
from ingest.compute.progress import stage
from ingest.encoder import Encoder
from termspace.language.codes import code_of
from termspace.store.alignments import Aligner, StoredAlignment
from termspace.store.builds.listing import list_builds
from termspace.store.builds.reading import PrunedError
from termspace.store.database import Database


def align_translations(database: Database, build_id: int, encoder: Encoder | None) -> None:
    """It is skipped where the database has an alignment of the same corpora, by the same code."""
    method = code_digest("termspace.translations.alignment.corpora")
    aligner = Aligner(method, encoder.key, encoder.embed_sentences) if encoder else Aligner(method)
    builds = [build for build in list_builds(database) if build.corpus]
    for build in (build for build in builds if build.id == build_id):
        for other in builds:
            is_partner = (
                other.termbase == build.termbase and other.space != build.space and (other.active or other.coming)
            )
            if is_partner and code_of(other.language) != code_of(build.language):
                alignment = StoredAlignment(database, build, other)
                if not alignment.current(aligner):
                    # The other space may be rebuilt and pruned meanwhile. Its own build then aligns the two.
                    with stage(f"Aligning with '{other.space}'"), suppress(PrunedError):
                        alignment.update(aligner)
