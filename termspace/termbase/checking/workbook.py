"""A check's findings as a workbook, to send to the translator."""

from collections.abc import Iterable

from termspace import pb
from termspace.base.saving import Cells, as_workbook
from termspace.termbase.model import printable

_HEADINGS = ["segment", "finding", "found", "expected", "text", "translation", "concept"]


def findings_workbook(findings: Iterable[pb.TermFinding]) -> bytes:
    return as_workbook([_HEADINGS, *map(_row, findings)], title="Findings")


def _row(finding: pb.TermFinding) -> Cells:
    kind = pb.TermFinding.Kind.Name(finding.kind).removeprefix("KIND_").replace("_", " ").lower()
    sentences = finding.source.text, finding.translation.text
    return [
        finding.segment,
        *map(printable, (kind, finding.text, "; ".join(finding.expected), *sentences, finding.concept)),
    ]
