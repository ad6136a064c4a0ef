"""Score each domain with a model that was fitted on the others, on the very list that an editor would get."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import mean

import numpy as np

from evaluation.datasets.terms import FIRST, TermList
from evaluation.scoring import ListedTerm
from ingest.compute.workers import Workers
from termspace.base.arrays import Scores
from termspace.base.text import normalise
from termspace.terms.candidates import LIKELY, TermCandidates
from termspace.terms.extraction.assessing import assess
from termspace.terms.extraction.describing import describe
from termspace.terms.extraction.meaning import Meanings
from termspace.terms.extraction.model import Correction, TermModel
from termspace.terms.reranking import Reranker
from training.terms.acter import USUAL, LabelledCorpus
from training.terms.correcting import Verdicts, fit_correction, general_meanings, gold_verdicts
from training.terms.fitting import fit_model

_VERDICTS = 100
_NEXT = 200

Figures = dict[str, float]


def validate(
    corpora: Sequence[LabelledCorpus], kept: Sequence[Verdicts], workers: Workers
) -> dict[str, dict[str, Figures]]:
    """By method, and then by language and domain."""
    found: defaultdict[str, dict[str, Figures]] = defaultdict(dict)
    for domain in sorted({labelled.domain for labelled in corpora}):
        others = [labelled for labelled in corpora if labelled.domain != domain]
        model = fit_model(others)
        correction = fit_correction(model, kept, [gold_verdicts(one) for one in others if one.knowledge == USUAL])
        for labelled in (labelled for labelled in corpora if labelled.domain == domain):
            for method, figures in _methods(labelled, model, correction, workers):
                found[method][f"{labelled.language}/{domain}"] = figures
    return found


def means(by_set: dict[str, Figures]) -> Figures:
    return {name: mean(figures[name] for figures in by_set.values()) for name in next(iter(by_set.values()))}


def _methods(
    labelled: LabelledCorpus, model: TermModel, correction: Correction, workers: Workers
) -> Iterator[tuple[str, Figures]]:
    pool = labelled.pool
    ways: dict[str, dict[str, Meanings]] = {labelled.knowledge.name: {}}
    if labelled.knowledge == USUAL:
        yield "frequency alone", _at_best_cut(labelled, pool.usage.frequencies.astype(np.float32))
        if pool.keyness is not None:
            keyness = np.nanmean(pool.over_words(np.log1p(pool.keyness)), axis=0)
            yield "keyness alone", _at_best_cut(labelled, keyness)
            yield "keyness and frequency", _at_best_cut(labelled, keyness * np.log1p(pool.usage.frequencies))
        ways["with general vectors"] = {"general": general_meanings(pool)}
        if meanings := labelled.meanings():
            ways["with the encoder"] = {"encoded": meanings}
    for method, known in ways.items():
        candidates = describe(
            labelled.corpus.on(workers), pool, *assess(pool, labelled.features, model, correction, **known)
        )
        yield method, figures_of(candidates, labelled.terms)


def figures_of(candidates: TermCandidates, gold: set[str]) -> Figures:
    forms, facts = _forms(candidates), candidates.facts
    terms = np.flatnonzero(~facts["name"])
    listed = [ListedTerm(forms[id_], facts["score"][id_] >= LIKELY, settled=False) for id_ in terms.tolist()]
    figures = {score.measure: score.value for score in TermList("", frozenset(gold)).score_candidates(listed)}

    # An editor decides on the first ones as the gold does.
    right = np.array([not gold.isdisjoint(some) for some in forms])
    decided, rest = terms[:_VERDICTS], terms[_VERDICTS:]
    scores = Reranker(candidates).scores(decided[right[decided]], decided[~right[decided]])
    reranked = rest[np.argsort(-scores[rest], kind="stable")]
    return figures | {f"next {_NEXT}": right[rest[:_NEXT]].mean(), "after verdicts": right[reranked[:_NEXT]].mean()}


def _forms(candidates: TermCandidates) -> list[list[str]]:
    lines = zip(candidates.spellings.tolist(), candidates.texts.tobytes().decode().split("\n"), strict=False)
    by_candidate = groupby(lines, lambda line: line[0][0])
    return [[normalise(text) for (_, _, frequency), text in some if frequency] for _, some in by_candidate]


def _at_best_cut(labelled: LabelledCorpus, scores: Scores) -> Figures:
    """For a baseline: the same proposals, cut where the gold makes it look best."""
    order = np.argsort(-np.where(labelled.pool.eligible, scores, 0), kind="stable").tolist()
    right = np.array([len(labelled.forms[row] & labelled.terms) for row in order])
    offered = np.cumsum([len(labelled.forms[row]) for row in order])
    f1 = 2 * np.cumsum(right) / (offered + len(labelled.terms))
    return {"F1": f1.max(), f"P@{FIRST}": (right[:FIRST] > 0).mean()}
