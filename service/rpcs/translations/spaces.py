"""The space in the other language, and pages of what is aligned with it."""

from service.builds.bridges import aligned_builds
from service.call import Call, read_page_token, readable_space
from service.rpcs.termbase.access import language_of
from termspace.errors import InvalidInputError, NotFoundError


def other_side(call: Call, name: str) -> Call:
    """The same caller in the space that she names; else in the only other language, of her termbase if it has one."""
    if name:
        other = call._replace(space=readable_space(call.view, call.token, name))
        if language_of(other) == language_of(call):
            raise InvalidInputError(
                f"'{call.space}' and '{name}' are both in '{language_of(call)}'; name another space"
            )
        return other
    visible = [call._replace(space=space) for space in sorted(call.view.visible(call.token))]
    foreign = [other for other in visible if language_of(other) != language_of(call)]
    choices = [other for other in foreign if other.termbase == call.termbase] or foreign
    if not choices:
        raise NotFoundError(f"you can read no space in another language than '{language_of(call)}'")
    if len(choices) > 1:
        raise InvalidInputError(f"name the space to answer from, one of: {', '.join(c.space for c in choices)}")
    return choices[0]


def alignment_version(call: Call, other: Call) -> int:
    """Changes whenever the aligned pairs may have."""
    return aligned_builds(call.catalogue, call.active, other.active).alignment or call.active.id + other.active.id


def page_start(token: str, version: int) -> int:
    issued_for, start = read_page_token(token, version)
    if issued_for != version:
        raise NotFoundError("the text has been aligned again since the previous page; start from the first")
    return start
