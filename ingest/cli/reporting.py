"""Print a build's summary."""

import json
from collections.abc import Sequence

from termspace.base.command import out, print_table
from termspace.store.builds.summary import FileReport, Summary

_NAMED = 10
_FILES_SHOWN = 50


def print_summary(summary: Summary) -> None:
    counts = f"{summary.terms:,} terms, {summary.multi_word_terms:,} multi-word terms"
    if summary.tokens:
        counts = (
            f"{summary.documents:,} documents, {summary.sentences:,} sentences, {summary.tokens:,} tokens, {counts}"
        )
    out.print(counts)
    _print_files(summary.files)
    for cause, count in summary.skipped.items():
        out.print(f"Skipped {count:,} {cause}")
    for problem in summary.problems:
        out.print(f"  {problem}")
    for model, count in summary.without_vector.items():
        if count:
            out.print(f"Terms with no vector in '{model}' (too rare, or absent from an imported file): {count:,}")
    for model, chosen in summary.chosen.items():
        values = ", ".join(f"{key} = {json.dumps(value)}" for key, value in chosen.items())
        out.print(f"Chosen for '{model}' by the size of the corpus: {values}")
    for warning in summary.warnings:
        out.print(warning)
    _print_some("Not in the corpus", summary.absent)
    _print_some("Decisions kept, but whose terms this build lacks", summary.unresolved_decisions)
    out.print(f"The rankers read {', '.join(f'{model} as {role}' for role, model in summary.roles.items())}")
    if summary.rankers:
        print_table(
            ["relation", "queries", "MAP out of the box", "MAP cross-validated", "kept"],
            (
                (
                    name,
                    r.queries,
                    r.out_of_the_box,
                    "too few" if r.cross_validated is None else r.cross_validated,
                    r.kept,
                )
                for name, r in summary.rankers.items()
            ),
        )


def _print_files(files: Sequence[FileReport]) -> None:
    """The emptiest first, so that a scan without text stands out."""
    shown = sorted(files, key=lambda file: file.words)[:_FILES_SHOWN]
    if shown:
        rows = ((file.name, file.documents, file.words, "" if file.words else "no text") for file in shown)
        print_table(["file", "documents", "words", ""], rows)
    if len(files) > len(shown):
        out.print(f"… and {len(files) - len(shown):,} files with {shown[-1].words:,} words or more")


def _print_some(label: str, names: Sequence[str]) -> None:
    if names:
        more = ", …" if len(names) > _NAMED else ""
        out.print(f"{label} ({len(names):,}): {', '.join(names[:_NAMED])}{more}")
