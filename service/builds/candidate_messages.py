"""Candidates as messages, which is most of the work of a stored query.

Parsing a list of candidates is three times as quick as making it. So each term is serialised once, and a list is
those bytes with each score put in.
"""

import struct
from collections.abc import Sequence
from typing import TypeAlias

from service.messages import LARGEST_COUNT, warning
from termspace import pb
from termspace.base.arrays import Records
from termspace.language.term import Term
from termspace.relations.lists import PROPOSAL
from termspace.wire import DIRECTION_CODES

Listing: TypeAlias = pb.NeighboursResponse | pb.RelatedResponse | pb.BatchResponse.Result | pb.AnalogiesResponse.Result

_SCORE = struct.Struct("<f")
_LENGTH_DELIMITED = 2  # protobuf's wire type for a message inside another


class CandidateMessages:
    def __init__(self, terms: Sequence[Term]) -> None:
        self._up_to_score = list(map(_up_to_score, terms))

    def fill(self, listing: Listing, records: Records, *, directed: bool = False) -> None:
        """`listing` has no candidates yet."""
        rows, up_to_score, pack = records.tolist(), self._up_to_score, _SCORE.pack
        tag = bytes([listing.DESCRIPTOR.fields_by_name["candidates"].number << 3 | _LENGTH_DELIMITED])
        listing.MergeFromString(b"".join([tag + up_to_score[row[0]] + pack(row[1]) for row in rows]))
        if records.dtype != PROPOSAL:
            return
        for place, (_, _, direction, likely, partitive) in enumerate(rows):
            if likely:
                listing.candidates[place].likely = True
            if directed:
                candidate = listing.candidates[place]
                candidate.direction, candidate.partitive = DIRECTION_CODES[direction], partitive


def _up_to_score(term: Term) -> bytes:
    """A candidate as it stands in a list: its length, then its fields, of which only the score's value is missing."""
    frequency, pos = min(term.frequency, LARGEST_COUNT), next(iter(term.pos), "")
    fixed = pb.Candidate(term=term.display, pos=pos, frequency=frequency, thin_evidence=bool(warning(term)))
    fields = fixed.SerializeToString() + pb.Candidate(score=1).SerializeToString()
    return _varint(len(fields)) + fields[: -_SCORE.size]


def _varint(number: int) -> bytes:
    """Seven bits a byte, the lowest first. The eighth says that more follow."""
    higher, lowest = divmod(number, 128)
    return bytes([lowest | 128]) + _varint(higher) if higher else bytes([lowest])
