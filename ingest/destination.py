"""What the pipeline asks of the place that its builds go to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from ingest.corpus.encoding import EncodedCorpus
from ingest.encoder import Encoder
from ingest.vectors.settings import ModelSettings
from termspace.relations.kinds import Link
from termspace.store.builds.contents import Build


@dataclass(frozen=True, kw_only=True)
class Decided:
    """What editors have settled, in the stored termbase and in the configuration's files."""

    entries: Sequence[str] = ()
    links: Sequence[Link] = ()
    verdicts: Sequence[tuple[Link, bool]] = ()
    """Pairs, accepted or not."""

    @property
    def terms(self) -> list[str]:
        """The texts that must be terms wherever the corpus has them."""
        accepted = (link for link, is_accepted in self.verdicts if is_accepted)
        return [*self.entries, *(text for link in accepted for text in (link.term, link.related))]

    @property
    def pairs(self) -> list[tuple[Link, bool]]:
        return [*((link, True) for link in self.links), *self.verdicts]


class Order(NamedTuple):
    """One build to make."""

    models: Mapping[str, ModelSettings]
    encoder: Encoder | None
    preliminary: bool = False
    """Such a build stores no lists, and the service ranks each query as it comes."""


class Destination(Protocol):
    decided: Decided

    def orders(self, corpus: EncodedCorpus | None) -> Sequence[Order]:
        """The builds that it wants of this corpus: none where it has one of the same inputs."""

    def publish(self, build: Build) -> None: ...
