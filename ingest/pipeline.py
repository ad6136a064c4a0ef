"""From a configuration to a build."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from ingest.compute.progress import stage
from ingest.compute.workers import Workers
from ingest.config import Config, ImportedSettings
from ingest.corpus.encoding import Corpus
from ingest.evidence.indexing import annotation, corpus_text
from ingest.evidence.profiles import no_profiles, profiles
from ingest.evidence.variants import with_variants
from ingest.languages import Language, load_language
from ingest.models.encoded import encoded
from ingest.models.encoder import Encoder
from ingest.models.imported import imported_alone
from ingest.models.kinds import train
from ingest.models.syntactic import syntactic
from ingest.models.trained import Trained
from ingest.prepared import Prepared, cache_of, prepare
from ingest.relations.facts import gather_facts
from ingest.relations.learning import Learnt, learn
from ingest.relations.lists import top_lists
from ingest.vocabulary.selection import other_words
from termspace.build import ENCODER, SYNTACTIC, Build, Model
from termspace.errors import InvalidInputError
from termspace.lookup import Lookup
from termspace.ranking.facts import Facts
from termspace.recorded import find_recorded
from termspace.relations import Link
from termspace.summary import Summary


@dataclass(frozen=True, kw_only=True)
class Decided:
    """What editors have settled, in the stored termbase and in the configuration's files."""

    entries: Sequence[str] = ()
    links: Sequence[Link] = ()
    verdicts: Sequence[tuple[Link, bool]] = ()
    """Pairs, accepted or not."""


@dataclass(frozen=True)
class Modelled:
    language: Language
    prepared: Prepared | None
    """None in a space of imported vectors alone."""
    models: Mapping[str, Trained]
    own: Mapping[str, Trained]
    """Those that only the rankers read."""
    facts: Facts


def make_build(
    config: Config, corpus: Corpus | None, decided: Decided, workers: Workers, *, preliminary: bool = False
) -> Build:
    """A preliminary build stores no lists, and the service ranks each query as it comes."""
    accepted = [text for link, accepted in decided.verdicts if accepted for text in (link.term, link.related)]
    modelled = model_corpus(config, corpus, [*decided.entries, *accepted], workers)
    prepared, facts = modelled.prepared, modelled.facts
    with stage("Learning rankers"):
        learnt = learn(facts, [*((link, True) for link in decided.links), *decided.verdicts], workers.processes)
    facts.state.rankers = learnt.rankers
    vectors = {name: model.vectors for name, model in modelled.models.items()}
    lists = {} if preliminary else top_lists(facts, vectors, workers.processes, cache_of(config))
    return Build(
        space=config.space,
        language=config.language,
        termbase=config.termbase_name,
        preliminary=preliminary,
        summary=_summary(modelled, decided.verdicts, learnt),
        terms=facts.terms,
        words=other_words(prepared.lexicon, prepared.vocabulary) if prepared else (),
        models=list(_models(config, modelled)),
        rankers=facts.state.model_dump(mode="json"),
        lists=lists,
        learnt=learnt.pairs,
        patterns=[pattern.text for pattern in modelled.language.patterns],
        profiles=facts.profiles,
        corpus=corpus_text(prepared) if prepared else None,
        annotation=annotation(prepared) if prepared else None,
        candidates=prepared.extraction.candidates(config.encoder, workers) if prepared else None,
    )


def model_corpus(config: Config, corpus: Corpus | None, entries: Sequence[str], workers: Workers) -> Modelled:
    language = corpus.language if corpus else load_language(config.language)
    if corpus:
        prepared = prepare(config, workers, entries, corpus)
        evidence = profiles(prepared, workers)
        terms = with_variants(prepared.vocabulary.terms, evidence, language)
        models = {name: train(prepared, settings, workers) for name, settings in config.models.items()}
        own = {SYNTACTIC: syntactic(prepared, workers)}
    else:
        terms, models = imported_alone({n: s for n, s in config.models.items() if isinstance(s, ImportedSettings)})
        prepared, evidence, own = None, no_profiles(len(terms)), {}
    _check(models)
    if config.encoder:
        own[ENCODER] = encoded(terms, Encoder.of(config.encoder), prepared, workers)
    workers.release()
    with stage("Preparing rankers"):
        vectors = {name: model.vectors for name, model in (models | own).items()}
        facts = gather_facts(terms, config.models, vectors, evidence, language, workers.processes, cache_of(config))
    return Modelled(language, prepared, models, own, facts)


def _models(config: Config, modelled: Modelled) -> Iterator[Model]:
    for name, settings in config.models.items():
        vectors, contexts, recipe = modelled.models[name]
        shown = settings.model_dump(mode="json", exclude={"path"})
        yield Model(
            name=name,
            settings=shown,
            vectors=vectors,
            contexts=contexts,
            approximate=settings.index == "hnsw",
            recipe=recipe,
        )
    for name, model in modelled.own.items():
        shown = {"key": Encoder.of(config.encoder).key} if config.encoder and name == ENCODER else {}
        yield Model(name=name, settings=shown, vectors=model.vectors, recipe=model.recipe)


def _check(models: Mapping[str, Trained]) -> None:
    if not any(model.vectors.known.any() for model in models.values()):
        raise InvalidInputError("the corpus gives no terms with a vector, as no two terms occur together; add text")


def _summary(modelled: Modelled, decisions: Sequence[tuple[Link, bool]], learnt: Learnt) -> Summary:
    facts, lookup = modelled.facts, Lookup(modelled.facts.terms)
    find = partial(find_recorded, lookup.find, facts.terms)
    unresolved = (link for link, _ in decisions if None in (find(link.term), find(link.related)))
    summary = Summary(
        terms=facts.words,
        multi_word_terms=len(facts.terms) - facts.words,
        without_vector={name: int((~model.vectors.known).sum()) for name, model in modelled.models.items()},
        unresolved_decisions=[f"{link.term} → {link.related}" for link in unresolved],
        rankers=learnt.report,
        roles={role: model for role, model in facts.state.models.items() if model in modelled.models},
    )
    if modelled.prepared:
        corpus = modelled.prepared.corpus
        summary.documents = corpus.totals.documents
        summary.sentences = sum(corpus.totals.sentences)
        summary.tokens = corpus.totals.tokens
        summary.files = corpus.reading.files
        summary.skipped = dict(corpus.skipped)
        summary.problems = corpus.reading.problems
        summary.absent = modelled.prepared.vocabulary.absent
    return summary
