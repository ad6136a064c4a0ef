"""Candidates as messages, which is most of the work of a stored query."""

import struct
from collections.abc import Sequence
from typing import TypeAlias

from google.protobuf.wrappers_pb2 import BytesValue

from service.messages import LARGEST_COUNT, warning
from termspace import pb
from termspace.base.arrays import Records
from termspace.language.term import Term
from termspace.relations.lists import PROPOSAL
from termspace.wire import DIRECTION_CODES

Listing: TypeAlias = pb.NeighboursResponse | pb.RelatedResponse | pb.BatchResponse.Result | pb.AnalogiesResponse.Result

_SCORE = struct.Struct("<f")
_LENGTH_DELIMITED = 2


class CandidateMessages:
    """Each term is serialised once, since parsing a list of candidates is three times as quick as making it."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self._cards = list(map(_card, terms))

    def fill(self, listing: Listing, records: Records, *, directed: bool = False) -> None:
        """`listing` has no candidates yet."""
        rows, cards, pack = records.tolist(), self._cards, _SCORE.pack
        key = bytes([listing.DESCRIPTOR.fields_by_name["candidates"].number << 3 | _LENGTH_DELIMITED])
        listing.MergeFromString(b"".join([key + cards[row[0]] + pack(row[1]) for row in rows]))
        if records.dtype != PROPOSAL:
            return
        for place, (_, _, direction, likely, partitive) in enumerate(rows):
            if likely:
                listing.candidates[place].likely = True
            if directed:
                candidate = listing.candidates[place]
                candidate.direction, candidate.partitive = DIRECTION_CODES[direction], partitive


def _card(term: Term) -> bytes:
    """A candidate as it stands in a list, less the list's key before it and the score's value at its end."""
    frequency, pos = min(term.frequency, LARGEST_COUNT), next(iter(term.pos), "")
    fixed = pb.Candidate(term=term.display, pos=pos, frequency=frequency, thin_evidence=bool(warning(term)))
    whole = fixed.SerializeToString() + pb.Candidate(score=1).SerializeToString()
    return BytesValue(value=whole).SerializeToString()[1 : -_SCORE.size]
