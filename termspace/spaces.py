"""Which space a caller means."""

from collections.abc import Collection

from termspace.errors import InvalidInputError, NotFoundError


def choose_space(name: str | None, spaces: Collection[str]) -> str:
    """The name may be left out where there is only one."""
    if name and name in spaces:
        return name
    if not spaces:
        raise NotFoundError("there is no space yet; make one with: ingest build --config FILE")
    if name:
        raise NotFoundError(f"no space is named {name[:63]!r}; use one of: {', '.join(sorted(spaces))}")
    if len(spaces) > 1:
        raise InvalidInputError(f"name a space, one of: {', '.join(sorted(spaces))}")
    return next(iter(spaces))
