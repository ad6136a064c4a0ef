"""The concept that an entry's is a kind of."""

from collections.abc import Sequence

from termspace import pb
from termspace.entries.parts import Part, Value, part_of

_MOST_REASONS = 3


def broader_part(explained: Sequence[pb.ExplainResponse]) -> Part:
    values = [
        Value(
            text=one.candidate.term,
            reasons=[reason.text for reason in one.reasons[:_MOST_REASONS]],
            sentence=next((pattern.sentence for pattern in one.patterns), None),
        )
        for one in explained
    ]
    return part_of(Part.KIND_BROADER, values, likely=bool(explained) and explained[0].candidate.likely)
