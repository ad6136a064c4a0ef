"""Gather the results of all stages into the build that is stored."""

from collections.abc import Iterator, Mapping
from functools import partial

from ingest.config import Config
from ingest.destination import Decided, Order
from ingest.indexing import annotation, corpus_text
from ingest.prepared import Prepared
from ingest.relations.stage import Rankers
from ingest.vectors.stage import Models
from ingest.vocabulary.selection import other_words
from termspace.base.arrays import Records
from termspace.language.lookup import Lookup
from termspace.language.matching import find_recorded
from termspace.language.rules import load_language
from termspace.relations.lists import ENCODER
from termspace.store.builds.contents import Build, Model
from termspace.store.builds.summary import Summary
from termspace.terms.candidates import TermCandidates


def assemble(
    config: Config,
    order: Order,
    decided: Decided,
    models: Models,
    rankers: Rankers,
    lists: Mapping[str, Mapping[int, Records]],
    prepared: Prepared | None = None,
    candidates: TermCandidates | None = None,
) -> Build:
    """The last two are None in a space of imported vectors alone."""
    facts = rankers.facts
    summary = _summary(models, rankers, decided)
    if prepared:
        _describe_corpus(summary, prepared)
    return Build(
        space=config.space,
        language=config.language,
        termbase=config.termbase_name,
        preliminary=order.preliminary,
        summary=summary,
        terms=facts.terms,
        words=other_words(prepared.lexicon, prepared.vocabulary) if prepared else (),
        models=list(_stored_models(models)),
        rankers=facts.state.model_dump(mode="json"),
        lists=lists,
        learnt=rankers.learnt.pairs,
        patterns=[pattern.text for pattern in load_language(config.language).patterns],
        profiles=facts.profiles,
        corpus=corpus_text(prepared) if prepared else None,
        annotation=annotation(prepared) if prepared else None,
        candidates=candidates,
    )


def _stored_models(models: Models) -> Iterator[Model]:
    for name, settings in models.settings.items():
        trained = models.listed[name]
        yield Model(
            name=name,
            settings=settings.model_dump(mode="json", exclude={"path", "pipeline"}),
            vectors=trained.vectors,
            contexts=trained.contexts,
            approximate=settings.index == "hnsw",
            recipe=trained.recipe,
        )
    for name, model in models.internal.items():
        shown = {"key": models.encoder.key} if models.encoder and name == ENCODER else {}
        yield Model(name=name, settings=shown, vectors=model.vectors, recipe=model.recipe)


def _summary(models: Models, rankers: Rankers, decided: Decided) -> Summary:
    facts = rankers.facts
    find = partial(find_recorded, Lookup(facts.terms).find, facts.terms)
    unresolved = (link for link, _ in decided.verdicts if None in (find(link.term), find(link.related)))
    return Summary(
        terms=facts.words,
        multi_word_terms=len(facts.terms) - facts.words,
        without_vector={name: int((~model.vectors.known).sum()) for name, model in models.listed.items()},
        unresolved_decisions=[f"{link.term} → {link.related}" for link in unresolved],
        rankers=rankers.learnt.report,
        roles={role: model for role, model in facts.state.models.items() if model in models.listed},
        chosen=models.chosen,
        warnings=models.warnings,
    )


def _describe_corpus(summary: Summary, prepared: Prepared) -> None:
    corpus = prepared.corpus
    summary.documents = corpus.totals.documents
    summary.sentences = sum(corpus.totals.sentences)
    summary.tokens = corpus.totals.tokens
    summary.files = corpus.reading.files
    summary.skipped = dict(corpus.skipped)
    summary.problems = corpus.reading.problems
    summary.absent = prepared.vocabulary.absent
