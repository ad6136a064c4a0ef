"""From scored proposals to the candidates that editors see: variants under one head, and the facts behind each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termspace.base.arrays import Ids, Mask, Records, Scores, changes
from termspace.base.text import normalise
from termspace.corpus.blocks import OverBlocks
from termspace.corpus.headwords import headword, tidy
from termspace.corpus.lexicon import Lexicon
from termspace.corpus.sequences import NONE
from termspace.corpus.wordings import Wording
from termspace.language.capitals import usages
from termspace.language.term import MAX_TERM_LENGTH, TAGS, as_acronym
from termspace.language.words import token_pattern
from termspace.terms.candidates import FACTS, LIKELY, SPELLING, Kind, Spelling, TermCandidates
from termspace.terms.extraction.model import Chances
from termspace.terms.extraction.pool import Pool
from termspace.terms.extraction.sighting import sight

MOST_CANDIDATES = 50_000

_LEAST_SCORE = 0.005
_UNLISTED = 2e-8


class _Groups(NamedTuple):
    """Best first."""

    members: Sequence[Mapping[int, Kind]]
    scores: Scores
    names: Mask
    defined: Mask


def describe(over_blocks: OverBlocks, pool: Pool, chances: Chances, traits: NDArray[np.int8]) -> TermCandidates:
    """`traits` has a row for each proposal."""
    groups = _best_groups(pool, chances)
    rows, owners = _flattened(groups.members)
    heads = rows[changes(owners)]
    sightings = sight(over_blocks, pool.lexicon, pool.roles, pool.rows[rows], owners)
    wordings = dict(zip(rows.tolist(), sightings.wordings, strict=True))
    spellings = [_spellings(members, wordings, pool.lexicon) for members in groups.members]

    facts = _facts(pool, heads, chances, [some[0].text for some in spellings])
    facts["score"] = groups.scores
    facts["name"] = groups.names
    facts["documents"] = sightings.documents
    facts["frequency"] = np.bincount(owners, pool.usage.frequencies[rows])
    facts[["sentence", "start", "end"]] = sightings.examples[["sentence", "start", "end"]]
    if pool.lexicon.tagged:
        facts["tag"][groups.names] = TAGS.index("PROPN")

    kept = np.fromiter(_distinct_heads(spellings), bool, len(spellings))
    kept_rows, kept_owners = _flattened(list(compress(groups.members, kept)))
    records, texts = _packed(compress(spellings, kept))
    return TermCandidates(
        facts=facts[kept],
        spellings=records,
        texts=texts,
        sequences=pool.rows[kept_rows],
        owners=kept_owners,
        traits=traits[heads[kept]],
        defined=np.flatnonzero(groups.defined[kept]),
    )


def _flattened(groups: Sequence[Mapping[int, Kind]]) -> tuple[Ids, Ids]:
    """The proposals of all the groups, and the group of each."""
    rows = np.array([row for members in groups for row in members], int)
    owners = np.array([owner for owner, members in enumerate(groups) for _ in members], np.int32)
    return rows, owners


def _packed(by_candidate: Iterable[Sequence[Spelling]]) -> tuple[Records, NDArray[np.uint8]]:
    """A SPELLING and a line of text for each spelling."""
    records, lines = [], []
    for candidate, spellings in enumerate(by_candidate):
        for text, kind, frequency in spellings:
            records.append((candidate, kind, frequency))
            lines.append(f"{text}\n")
    return np.array(records, SPELLING), np.frombuffer("".join(lines).encode(), np.uint8)


def _best_groups(pool: Pool, chances: Chances) -> _Groups:
    members = pool.variant_groups()
    grouped, owners = _flattened(members)
    starts = np.flatnonzero(changes(owners))
    together = Chances(*(np.maximum.reduceat(some[grouped], starts) for some in chances))
    names = together.names
    scores = np.where(names, together.name, together.term)
    defined = np.logical_or.reduceat(pool.defined[grouped], starts)
    best = np.argsort(-scores, kind="stable")[:MOST_CANDIDATES]
    best = best[scores[best] >= _LEAST_SCORE]
    return _Groups([members[group] for group in best.tolist()], scores[best], names[best], defined[best])


def _spellings(
    members: Mapping[int, Kind], wordings: Mapping[int, Counter[Wording]], lexicon: Lexicon
) -> list[Spelling]:
    """The head, and then the others by falling frequency."""
    first = next(iter(members))
    head = headword(wordings[first], lexicon).display
    found = {normalise(head): Spelling(head, Kind.HEAD, 0)}
    for row, kind in members.items():
        texts = ((wording.join([lexicon.texts[f] for f in wording.forms]), n) for wording, n in wordings[row].items())
        for key, usage in usages(texts).items():
            new = Spelling(tidy(usage.spelling), Kind.INFLECTION if row == first else kind, 0)
            text, known_as, frequency = found.get(key, new)
            found[key] = Spelling(text, known_as, frequency + usage.count)
    heading, *others = found.values()
    return [heading, *sorted(others, key=lambda spelling: -spelling.frequency)]


def _distinct_heads(spellings: Sequence[list[Spelling]]) -> Iterator[bool]:
    """A head names its candidate. Where a better one has it, this one goes by a spelling of its own, or is dropped."""
    taken = set()
    for some in spellings:
        keys = [(normalise(text), bool(as_acronym(text))) for text, _, _ in some]
        if keys[0] in taken and not some[0].frequency:
            some[:2], keys = [some[1]._replace(kind=Kind.HEAD)], keys[1:]
        yield keys[0] not in taken and len(some[0].text) <= MAX_TERM_LENGTH
        taken.add(keys[0])


def _facts(pool: Pool, rows: Ids, chances: Chances, heads: Sequence[str]) -> Records:
    shares, facts = pool.usage.shares, np.zeros(len(rows), FACTS)
    inner, outer, _, _ = pool.nesting
    facts["words"] = (pool.words[rows] != NONE).sum(axis=1)
    facts["tag"] = _tags(pool, rows) if pool.lexicon.tagged else -1
    facts["head"] = pool.lemmas[pool.ends[0][rows]]
    facts["free"] = shares["free"][rows]
    facts["capitals"] = shares["first: telling capital"][rows] / np.maximum(shares["telling"][rows], 1e-9)
    facts["headings"] = np.rint(shares["heading"][rows] * pool.usage.frequencies[rows])
    facts["longer"] = np.bincount(inner[chances.term[outer] >= LIKELY], minlength=len(pool))[rows]
    facts["keyness"] = np.nan
    if pool.general is not None and pool.keyness is not None and len(rows):
        places = np.nanargmax(pool.over_words(pool.keyness)[:, rows], axis=0)
        words = pool.words[rows, places]
        facts["keyness"], facts["unlisted"] = pool.keyness[words], pool.general[pool.lemmas[words]] < _UNLISTED
        spans = [_span_of_word(head, place, pool.lexicon) for head, place in zip(heads, places.tolist(), strict=True)]
        facts["key_start"], facts["key_end"] = np.array(spans).T
    return facts


def _span_of_word(text: str, place: int, lexicon: Lexicon) -> tuple[int, int]:
    words = list(token_pattern(lexicon.language.splitting).finditer(text)) if " " in text else []
    if place >= len(words):
        return 0, len(text)
    return words[place].end() - len(words[place][0].lstrip()), words[place].end()


def _tags(pool: Pool, rows: Ids) -> Ids:
    """A phrase with a noun at either end is a noun phrase. What is no name is no proper noun, whatever its capitals."""
    shares, tags = pool.usage.shares, ("NOUN", "ADJ", "VERB", "ADV")
    end = "first" if pool.lexicon.language.head == "first" else "last"
    votes = np.column_stack([shares[f"{end}: {tag.lower()}"][rows] for tag in tags])
    votes[:, 0] += shares[f"{end}: propn"][rows]
    other_end = "last" if end == "first" else "first"
    has_noun = (shares[f"{other_end}: noun"] + shares[f"{other_end}: propn"])[rows] > 0.5
    votes[(pool.lengths[rows] > 1) & has_noun, 0] = np.inf
    chosen: Ids = np.array([TAGS.index(tag) for tag in tags])[votes.argmax(axis=1)]
    return chosen
