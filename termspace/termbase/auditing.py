"""Hold a termbase up against the corpus, and against itself."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from termspace import Client, pb
from termspace.base.text import normalise
from termspace.relations.kinds import Link
from termspace.termbase.cycles import cycles_closed_by
from termspace.termbase.formats import read_concepts, read_termbase
from termspace.termbase.guessing import look_up, proposals
from termspace.termbase.links import edges_from
from termspace.termbase.model import Concept, label_of
from termspace.termbase.pairs import Termbase, best_first, pairs_of, undirected
from termspace.wire import MAX_PAGE

Row: TypeAlias = dict[str, object]

_CANDIDATES = 3
_GAPS = (
    pb.FLAW_NO_DEFINITION,
    pb.FLAW_PARTLY_DEFINED,
    pb.FLAW_NEAR_DUPLICATE,
    pb.FLAW_NO_EQUIVALENT,
    pb.FLAW_SHARED_TERM,
)
_CAUSES = {pb.STATUS_STOP_WORD: "a stop word", pb.STATUS_INVALID: "too long"}


def audit(client: Client, path: Path | None, min_score: float) -> dict[str, list[Row]]:
    """Of a file, or else of the stored termbase. The latter's contradictions are listed either way."""
    language = client.pin().language
    stored = pairs_of(_stored_concepts(client, language), language)
    termbase = read_termbase(path, language) if path else stored
    found = look_up(client, termbase.entries)
    lacking = sorted(proposals(client, termbase, found, _CANDIDATES, min_score), key=lambda p: (not p.likely, -p.score))
    findings = list(_findings(client))
    return {
        "unattested": [
            {"term": text, "cause": _cause(text, result.status)}
            for text, result in found.items()
            if result.status != pb.STATUS_OK
        ],
        "missing": [_row(link) | {"score": round(score, 3), "likely": likely} for link, score, likely in lacking],
        "one_way": [_row(link) for link in _one_way(termbase, stored, found)],
        "cycles": list(_cycles(read_concepts(path.read_bytes(), path.name, [language]))) if path else [],
        "contradictions": [_finding_row(finding) for finding in findings if finding.flaw not in _GAPS],
        "gaps": [_finding_row(finding) for finding in findings if finding.flaw in _GAPS and not path],
    }


def _stored_concepts(client: Client, language: str) -> list[Concept]:
    if not client.call(client.termbase.DescribeTermbase, pb.DescribeTermbaseRequest()).concepts:
        return []
    parts = client.stream(client.stub.Export, pb.ExportRequest(format="tbx"))
    return read_concepts(b"".join(part.data for part in parts), "termbase.tbx", [language])


def _findings(client: Client) -> Iterator[pb.AuditTermbaseResponse.Finding]:
    request = pb.AuditTermbaseRequest(limit=MAX_PAGE)
    while True:
        page = client.call(client.termbase.AuditTermbase, request)
        yield from page.findings
        if not page.next_page_token:
            return
        request.page_token = page.next_page_token


def _one_way(termbase: Termbase, stored: Termbase, found: Mapping[str, pb.BatchResponse.Result]) -> list[Link]:
    """What the stored termbase has holds from both ends, though a table of its pairs gives each once."""

    def key(text: str) -> str:
        return normalise((found[text].term if text in found else "") or text)

    both_ways = (*termbase.links, *stored.links)
    returned = {(key(link.related), key(link.term), link.relation) for link in both_ways}
    returned |= {(key(link.term), key(link.related), link.relation) for link in stored.links}
    return undirected(
        link for link in termbase.links if (key(link.term), key(link.related), link.relation) not in returned
    )


def _cycles(concepts: Sequence[Concept]) -> Iterator[Row]:
    names = {concept.id: best_first(concept.terms)[0].text for concept in concepts}
    edges = [edge for concept in concepts for edge in edges_from(concept) if edge.target in names]
    for cycle in dict.fromkeys(cycles_closed_by(edges).values()):
        yield {"cycle": " < ".join(names[id_] for id_ in cycle)}


def _row(link: Link) -> Row:
    return {"term": link.term, "related": link.related, "relation": label_of(link)}


def _finding_row(finding: pb.AuditTermbaseResponse.Finding) -> Row:
    return {"flaw": pb.Flaw.Name(finding.flaw).removeprefix("FLAW_").lower().replace("_", " "), "text": finding.text}


def _cause(text: str, status: "pb.Status.ValueType") -> str:
    if status != pb.STATUS_UNKNOWN:
        return _CAUSES.get(status, "in the corpus, but too rare")
    return "not a term; build with this termbase to search the corpus for it" if " " in text else "not in the corpus"
