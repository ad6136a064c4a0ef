"""Make all the models of a build."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ingest.compute.workers import Workers
from ingest.encoder import Encoder
from ingest.prepared import Prepared
from ingest.vectors.blend import blend
from ingest.vectors.encoded import encoded
from ingest.vectors.imported import imported_alone
from ingest.vectors.kinds import train
from ingest.vectors.pretrained import NoPretrainedVectorsError
from ingest.vectors.roles import assign_roles
from ingest.vectors.settings import BlendSettings, ImportedSettings, ModelSettings
from ingest.vectors.syntactic import syntactic
from ingest.vectors.trained import Trained
from termspace.errors import InvalidInputError
from termspace.language.term import Term
from termspace.relations.lists import ENCODER, SYNTACTIC


@dataclass(frozen=True, kw_only=True)
class Models:
    settings: Mapping[str, ModelSettings]
    listed: Mapping[str, Trained]
    """One for each of the settings."""
    internal: Mapping[str, Trained]
    """Those that only the rankers read."""
    roles: Mapping[str, str]
    encoder: Encoder | None
    chosen: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By model, the settings that followed the corpus."""
    warnings: Sequence[str] = ()


def train_models(
    prepared: Prepared, configured: Mapping[str, ModelSettings], encoder: Encoder | None, workers: Workers
) -> Models:
    tokens = prepared.corpus.totals.tokens
    settings = {name: model.for_corpus(tokens) for name, model in configured.items()}
    made, warnings = _train_each(prepared, settings, workers)
    _require_vectors(made, warnings)
    internal = {SYNTACTIC: syntactic(prepared, workers)}
    if encoder:
        internal[ENCODER] = encoded(prepared.vocabulary.terms, encoder, prepared, workers)

    roles = assign_roles({name: settings[name] for name, model in made.items() if not model.collapsed}, internal)
    for name, model in settings.items():
        if isinstance(model, BlendSettings) and "general" in roles:
            made[name] = blend(model, roles, made | internal)
        elif isinstance(model, BlendSettings):
            warnings.append(f"The model '{name}' is left out, as it has no general vectors to blend.")
    names = [name for name in settings if name in made]
    return Models(
        settings={name: settings[name] for name in names},
        listed={name: made[name] for name in names},
        internal=internal,
        roles=roles,
        encoder=encoder,
        chosen={name: chosen for name in names if (chosen := configured[name].suited_to(tokens))},
        warnings=warnings,
    )


def import_models(
    settings: Mapping[str, ModelSettings], encoder: Encoder | None, workers: Workers
) -> tuple[list[Term], Models]:
    """For a space without a corpus, whose terms are the files' own words."""
    terms, listed = imported_alone({n: s for n, s in settings.items() if isinstance(s, ImportedSettings)})
    _require_vectors(listed)
    internal = {ENCODER: encoded(terms, encoder, None, workers)} if encoder else {}
    roles = assign_roles(settings, internal)
    return terms, Models(settings=settings, listed=listed, internal=internal, roles=roles, encoder=encoder)


def _train_each(
    prepared: Prepared, settings: Mapping[str, ModelSettings], workers: Workers
) -> tuple[dict[str, Trained], list[str]]:
    """All but the blends, with warnings about those that are missing or of no use."""
    made, warnings = {}, []
    for name, model in settings.items():
        if isinstance(model, BlendSettings):
            continue
        try:
            made[name] = train(prepared, model, workers)
        except NoPretrainedVectorsError as error:
            warnings.append(f"Related terms are poorer without general vectors: {error}.")
            continue
        if made[name].collapsed:
            warnings.append(
                f"The model '{name}' has collapsed: every term is close to every other, so no ranker reads it. "
                "It needs more text, more epochs or a higher subsample."
            )
    return made, warnings


def _require_vectors(models: Mapping[str, Trained], warnings: Sequence[str] = ()) -> None:
    if not models:
        raise InvalidInputError(" ".join([*warnings, 'No model can be made; add one of kind = "bow".']))
    if not any(model.vectors.known.any() for model in models.values()):
        raise InvalidInputError("the corpus gives no terms with a vector, as no two terms occur together; add text")
