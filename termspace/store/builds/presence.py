"""How a service's process tells a publisher which builds it has loaded."""

from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager

from termspace.store.database import Database
from termspace.store.queries import QUERIES

_PRESENT = 0


@contextmanager
def presence(database: Database) -> Iterator[Callable[[Set[int]], None]]:
    """Yields a function to call with the loaded builds. Meanwhile an activation waits for this process."""
    held: set[int] = set()

    def hold(builds: Set[int]) -> None:
        nonlocal held
        wanted = {_PRESENT, *builds}
        connection.execute(QUERIES["hold_builds"], {"builds": list(wanted - held)})
        connection.execute(QUERIES["release_builds"], {"builds": list(held - wanted)})
        held = wanted

    with database.session() as connection:
        hold(held)
        yield hold
