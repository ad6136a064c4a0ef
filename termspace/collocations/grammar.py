"""The grammatical relations of a word sketch, as patterns over the letters of `word_classes.py`.

`@` is the term. The collocate is in angle brackets, and words in braces join its wording if they usually stand there.
"""

from enum import Enum, auto
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

import regex

WordOrder: TypeAlias = Literal["head last", "head first", "verb last"]


class Role(Enum):
    """What the term is to its collocate, or has in it. A sketch's groups come in this order."""

    OBJECT_OF = auto()
    SUBJECT_OF = auto()
    OBJECTS = auto()
    SUBJECTS = auto()
    MODIFIERS = auto()
    MODIFIES = auto()
    PREPOSITIONAL = auto()
    AND_OR = auto()


class Rule(NamedTuple):
    role: Role
    min_count: int
    """More for a pattern that often misleads, such as one that cannot tell what a preposition belongs to."""
    pattern: regex.Pattern[str]


_SHARED_PARTS = {
    "VERB": "[VEG]",
    "ARTICLE": "D?D?",
    "PASSIVE": "[XTR]* B+ [TR]*",
    "NO_REFERENCE": r"(?![9(])",  # `section 12`
    "NOT_CITING": r"(?! [PO]+ D? N [9(] )",  # `referred to in section 12`
    "NOT_GOVERNED": "(?<! [POC] ARTICLE BEFORE )",  # by a preposition, which a conjunction may carry on
}
_PARTS: dict[WordOrder, dict[str, str]] = {
    "head last": {"BEFORE": "(?: R?[AE] | N )*", "AFTER": "", "COMPLEMENT": "", "ENDS": "(?!N)"},
    "head first": {"BEFORE": "A?", "AFTER": "(?: R?A )*", "COMPLEMENT": "(?: O D? N A? )?", "ENDS": ""},
    "verb last": {"BEFORE": "(?: R?A )*", "AFTER": "", "COMPLEMENT": "", "ENDS": ""},
}
"""What stands in a noun phrase beside its head."""

_Grammar: TypeAlias = dict[WordOrder | None, list[tuple[Role, int, str]]]
"""By word order, and under None for all: a role, the uses that it takes to be believed, and a pattern."""

_NOUN: _Grammar = {
    None: [
        (Role.OBJECT_OF, 1, "NOT_GOVERNED @ AFTER PASSIVE <[VE]> NOT_CITING"),
        (Role.OBJECT_OF, 1, "(?<! N A? O ARTICLE) @ AFTER W PASSIVE <[VE]> NOT_CITING"),
        (Role.OBJECT_OF, 1, "<[VG]> C [VG] ARTICLE @ ENDS"),
        (Role.SUBJECT_OF, 1, "(?<=[.,S] D BEFORE) @ AFTER X R? <V> NOT_CITING"),
        (Role.SUBJECT_OF, 2, "NOT_GOVERNED @ O ARTICLE BEFORE N AFTER X R? <V> NOT_CITING"),
        (Role.SUBJECT_OF, 2, "NOT_GOVERNED @ AFTER [XTR]* (?<!T) <V> NOT_CITING"),
        (Role.PREPOSITIONAL, 1, "{BEFORE} <N> AFTER O ARTICLE @ ENDS"),
        (Role.PREPOSITIONAL, 2, "{BEFORE} <N> AFTER O ARTICLE BEFORE @ ENDS"),
        (Role.PREPOSITIONAL, 2, "@ O ARTICLE BEFORE <N> ENDS NO_REFERENCE {AFTER COMPLEMENT}"),
        (Role.PREPOSITIONAL, 3, "@ P ARTICLE BEFORE <N> ENDS NO_REFERENCE (?!O) {AFTER}"),
        (Role.PREPOSITIONAL, 2, "<VERB> P ARTICLE BEFORE @ ENDS NO_REFERENCE"),
        (Role.AND_OR, 1, "@ C <N> ENDS NO_REFERENCE {AFTER COMPLEMENT}"),
        (Role.AND_OR, 1, "(?<![O] ARTICLE BEFORE) {BEFORE} <N> C @ ENDS"),
        (Role.AND_OR, 1, "@ , <N> (?=[,C])"),
        (Role.AND_OR, 1, "(?<![O] ARTICLE BEFORE) {BEFORE} <N> , @ (?=[,C])"),
        (Role.AND_OR, 2, "@ C BEFORE <N> ENDS NO_REFERENCE"),
    ],
    "head last": [
        (Role.OBJECT_OF, 1, "(?<![DPOA]R?) <[VG]> ARTICLE @ ENDS"),
        (Role.OBJECT_OF, 1, "[PO] <G> D+ @ ENDS"),
        (Role.PREPOSITIONAL, 1, "@ O <N> ENDS NO_REFERENCE"),
        (Role.OBJECT_OF, 1, "(?<![DPOA]R?) <[VG]> ARTICLE BEFORE R? @ ENDS"),
        (Role.OBJECT_OF, 2, "<VERB> D+ BEFORE @ ENDS"),
        (Role.OBJECT_OF, 3, "@ <E> NOT_CITING (?=[PO])"),
        (Role.SUBJECT_OF, 3, "@ W [XR]* <V> NOT_CITING"),
        (Role.MODIFIERS, 1, "{BEFORE R?} <[AN]> @ ENDS"),
        (Role.MODIFIERS, 1, "(?<=[DPOA]R?) {R?} <E> @ ENDS"),
        (Role.MODIFIERS, 1, "{R?} <A> C? A @ ENDS"),
        (Role.MODIFIERS, 2, "(?<=[DA]) <G> @ ENDS"),
        (Role.MODIFIES, 1, "{BEFORE} @ <N> ENDS NO_REFERENCE"),
        (Role.MODIFIES, 2, "{BEFORE} @ N+ <N> ENDS NO_REFERENCE"),
    ],
    "head first": [
        (Role.OBJECT_OF, 1, "<VERB> D+ BEFORE @"),
        (Role.OBJECT_OF, 2, "<VERB> R D+ BEFORE @"),
        (Role.SUBJECT_OF, 3, "NOT_GOVERNED @ AFTER W [XR]* <V> NOT_CITING"),
        (Role.MODIFIERS, 1, "(?<!N A? O D?) @ R? <A> (?![PO]) {A?}"),
        (Role.MODIFIERS, 2, "@ R? <A> NOT_CITING {A?}"),
        (Role.MODIFIERS, 2, "(?<!N A? O D?) @ <E> NOT_CITING"),
        (Role.MODIFIERS, 2, "D <A> @"),
        (Role.PREPOSITIONAL, 1, "@ O <N> NO_REFERENCE {AFTER COMPLEMENT}"),
        (Role.PREPOSITIONAL, 1, "NOT_GOVERNED @ O D <N> NO_REFERENCE {AFTER COMPLEMENT}"),
        (Role.PREPOSITIONAL, 1, "(?<!N) <[EA]> O D? @ NO_REFERENCE"),
        (Role.PREPOSITIONAL, 2, "<N> AFTER P D? @ NO_REFERENCE"),
        (Role.MODIFIERS, 1, "NOT_GOVERNED @ <E> NOT_CITING"),
        (Role.MODIFIERS, 2, "@ A <A> (?![PO])"),
        (Role.PREPOSITIONAL, 2, "<V> O ARTICLE BEFORE @ NO_REFERENCE"),
        (Role.AND_OR, 2, "O D? @ C O D? <N> {AFTER COMPLEMENT}"),
        (Role.AND_OR, 2, "(?<![PO]) D @ C D <N> {AFTER COMPLEMENT}"),
    ],
    "verb last": [
        (Role.OBJECT_OF, 2, "NOT_GOVERNED (?<=[NW] ARTICLE BEFORE) @ R? T? <VERB> (?=[XB.,C])"),
        (Role.OBJECT_OF, 2, "[NW] <V> R? ARTICLE BEFORE @"),
        (Role.MODIFIERS, 1, "{R?} <A> @"),
        (Role.PREPOSITIONAL, 2, "{BEFORE} <N> D BEFORE @"),  # the genitive
    ],
}
_VERB: _Grammar = {
    None: [
        (Role.OBJECTS, 1, "(?<![DA]) @ D+ BEFORE <N> ENDS NO_REFERENCE {AFTER COMPLEMENT}"),
        (Role.OBJECTS, 2, "(?<![DA]) @ BEFORE <N> ENDS NO_REFERENCE {AFTER COMPLEMENT}"),
        (Role.OBJECTS, 1, "NOT_GOVERNED {BEFORE} <N> AFTER PASSIVE @"),
        (Role.SUBJECTS, 2, "NOT_GOVERNED {BEFORE} <N> AFTER W? X R? @"),
        (Role.MODIFIERS, 2, "<R> @"),
        (Role.MODIFIERS, 2, "@ <R> (?![AE])"),
        (Role.PREPOSITIONAL, 2, "@ [PO] ARTICLE BEFORE <N> ENDS NO_REFERENCE {AFTER COMPLEMENT}"),
        (Role.AND_OR, 1, "@ ,? C <VERB>"),
        (Role.AND_OR, 1, "<VERB> ,? C @"),
    ],
    "verb last": [(Role.OBJECTS, 2, "NOT_GOVERNED {BEFORE} <N> R? T? @ (?=[XB.,C])")],
}
_ADJECTIVE: _Grammar = {
    None: [
        (Role.MODIFIERS, 1, "<R> @"),
        (Role.MODIFIES, 1, "@ <N> (?!N)"),
        (Role.MODIFIES, 2, "@ A? N* <N> (?!N)"),
        (Role.AND_OR, 1, "@ ,? C <A>"),
        (Role.AND_OR, 1, "<A> ,? C @"),
    ],
    "head first": [(Role.MODIFIES, 1, "<N> A? R? @")],
}
_RULES = {"N": _NOUN, "V": _VERB, "A": _ADJECTIVE}


@cache
def rules_for(word_class: str, order: WordOrder) -> list[Rule]:
    """For a term that is a noun, a verb or an adjective. Where two find one collocate, the first wins."""
    rules = _RULES.get(word_class, {})
    ours = [*rules.get(order, []), *rules.get(None, [])]
    return [Rule(role, min_count, _compiled(text, order)) for role, min_count, text in ours]


def _compiled(text: str, order: WordOrder) -> regex.Pattern[str]:
    """It matches the `@` alone and looks to both sides, so that a search leaps from one to the next."""
    text = regex.sub(r"(?<!\?)<([^<>]+)>", r"(?P<collocate>\1)", text)
    text = regex.sub(r"\{([^{}]+)\}", r"(?P<optional>\1)", text)
    parts = _SHARED_PARTS | _PARTS[order]
    while (expanded := regex.sub(r"[A-Z_]{4,}", lambda name: parts.get(name[0], name[0]), text)) != text:
        text = expanded
    before, after = text.split("@")
    return regex.compile(f"@(?<={before}@)(?={after})", regex.VERBOSE)
