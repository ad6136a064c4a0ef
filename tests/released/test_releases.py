"""The two promises: what the release stored still opens, and what was written against it still works."""

import json

import pytest

from termspace import pb
from tests.released import FOLDER, restore_released
from tests.released.interface import describe_interface
from tests.released.questions import ask_everything

RECORDED = dict(map(json.loads, (FOLDER / "answers.jsonl").read_text(encoding="utf-8").splitlines()))
RELEASED_METHODS = 24


def differences(recorded, given, path="answer"):
    """Where `given` departs from what was recorded. It may have more fields."""
    if isinstance(recorded, dict) and isinstance(given, dict):
        for key, value in recorded.items():
            yield from differences(value, given[key], f"{path}.{key}") if key in given else [f"{path}.{key} is gone"]
    elif isinstance(recorded, list) and isinstance(given, list):
        if len(given) != len(recorded):
            yield f"{path} has {len(given)} entries, not {len(recorded)}"
        for place, pair in enumerate(zip(recorded, given, strict=False)):
            yield from differences(*pair, f"{path}[{place}]")
    elif given != (pytest.approx(recorded, rel=1e-3, abs=1e-6) if isinstance(recorded, float) else recorded):
        yield f"{path} is {given!r}, not {recorded!r}"


@pytest.fixture(scope="module")
def answers(new_site):
    site = new_site()
    secrets = restore_released(site.dsn)
    with site.serve() as service, pytest.MonkeyPatch.context() as patch:
        patch.setenv("TERMSPACE_DSN", site.dsn)
        return ask_everything(service.address, service.url, secrets, site.folder)


@pytest.mark.parametrize("question", RECORDED)
def test_the_released_database_gives_its_recorded_answer(answers, question):
    assert list(differences(RECORDED[question], answers[question])) == []


def test_every_released_method_has_a_recorded_answer():
    methods = pb.DESCRIPTOR.services_by_name["TermspaceService"].methods_by_name
    answered = {question.split()[0] for question, answer in RECORDED.items() if not isinstance(answer, str)}
    assert len(answered & set(methods)) == RELEASED_METHODS


def test_the_released_interface_is_all_there_and_asks_for_nothing_more():
    released = [tuple(line.split(": ", 1)) for line in (FOLDER / "interface.txt").read_text().splitlines()]
    things = {thing for thing, _ in released}
    current = describe_interface()
    lost = [pair for pair in released if pair not in current and not pair[1].startswith("requires")]
    demanded = [pair for pair in current if pair not in released and pair[1].startswith("requires")]
    assert lost == []
    assert [pair for pair in demanded if pair[0] in things] == []
