"""What a typed text stands for as a query: a term of the build, or any other of the corpus or the termbase."""

from collections.abc import Collection
from typing import NamedTuple

from service.builds.snapshot import Snapshot
from termspace.base.text import normalise
from termspace.corpus.forms import WILDCARD
from termspace.corpus.positions import Matches
from termspace.errors import NotFoundError
from termspace.language.dictionary import is_valid
from termspace.language.lookup import How
from termspace.language.term import Term
from termspace.relations.queries import Seed
from termspace.vectors.on_request import Phrase

_WELL_ATTESTED = 10


class Resolved(NamedTuple):
    seed: Seed
    how: How


def resolve_seed(snapshot: Snapshot, text: str, generation: int) -> Resolved:
    """The error says why the text is neither a term nor a phrase. `generation` is the termbase's."""
    if found := snapshot.dictionary.find(text):
        return Resolved(found.term, found.how)
    if phrase := find_phrase(snapshot, text, generation):
        return Resolved(phrase, How.EXACT)
    if _occurrences(snapshot, text) is None:
        return Resolved(*snapshot.dictionary.resolve(text))
    raise NotFoundError(f"'{normalise(text)}' is not in the corpus", snapshot.dictionary.suggestions(text))


def find_phrase(snapshot: Snapshot, text: str, generation: int) -> Phrase | None:
    """None unless the corpus or the termbase has it."""
    matches = _occurrences(snapshot, text)
    if matches is None or not (len(matches) or snapshot.verdict_index.has_term(text, generation)):
        return None
    return Phrase(snapshot.corpus(), snapshot.loaded_model, text, matches)


def term_of(snapshot: Snapshot, seed: Seed) -> Term:
    return seed.term if isinstance(seed, Phrase) else snapshot.terms[seed]


def basis_of(snapshot: Snapshot, seed: Seed, models: Collection[str]) -> str:
    """What an answer from those models rests on. It is empty for a well attested term of the build."""
    frequency = term_of(snapshot, seed).frequency
    if not isinstance(seed, Phrase) and not 0 < frequency < _WELL_ATTESTED:
        return ""
    grounds = [f"{frequency:,} occurrence{'s' * (frequency > 1)}"] if frequency else []
    if isinstance(seed, Phrase):
        read = {word for model in models for word in seed.words_read(model)}
        words = [word for word in dict.fromkeys(seed.words) if word in read]
        if words and " " in seed.term.key:
            grounds.append(f"the word{'s' * (len(words) > 1)} {_listed([f'“{word}”' for word in words])}")
    if _reads_general(snapshot, seed, models):
        grounds.append("the general language")
    absent = "" if frequency else "It is not in the corpus. "
    return f"{absent}This rests on {_listed(grounds or ['its words'])}."


def _reads_general(snapshot: Snapshot, seed: Seed, models: Collection[str]) -> bool:
    general = snapshot.rankers.models.get("general")
    blends = (name for name, model in snapshot.models.items() if model.settings["kind"] == "blend")
    if general is None or {general, *blends}.isdisjoint(models):
        return False
    if isinstance(seed, Phrase):
        return bool(seed.words_read(general))
    return bool(snapshot.known(snapshot.ranked_by[general])[seed])


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _occurrences(snapshot: Snapshot, text: str) -> Matches | None:
    """None for what could be no term, such as stop words and numbers alone."""
    if not snapshot.has_corpus or not is_valid(text) or WILDCARD in text or not any(map(str.isalpha, text)):
        return None
    corpus = snapshot.corpus()
    places = corpus.lexicon.phrase(" ".join(text.split()))
    lexicon = corpus.lexicon
    if all(len(forms) and (lexicon.forms["stop"][forms] | ~lexicon.is_word[forms]).any() for forms in places):
        return None
    return corpus.positions.find(places)
