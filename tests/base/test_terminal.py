import json

import pytest
from rich.text import Text

from service.commands.shared import print_json, print_sentences
from termspace import pb
from termspace.base.command import err, out, print_table

OBEYED = "\x1b\x07\x08\x7f\x9b\u202e"
NAME = f"Zoë\x1b[2J{OBEYED}end"


@pytest.mark.parametrize(
    "show",
    [
        out.print,
        err.print,
        lambda text: out.print(Text(text, "bold")),
        lambda text: print_table([text], [[text]]),
        lambda text: print_sentences([pb.Sentence(text=text, source=text, spans=[{"start": 0, "end": 5}])]),
        lambda text: print_json(pb.Decision(editor=text)),
    ],
)
def test_no_control_character_reaches_the_terminal(capsys, show):
    show(NAME)
    shown = "".join(capsys.readouterr())
    assert "Zoë" in shown
    assert "end" in shown
    assert not set(shown) & set(OBEYED)


def test_json_keeps_the_text_whole(capsys):
    print_json(pb.Decision(editor=NAME))
    assert json.loads(capsys.readouterr().out)["editor"] == NAME


def test_a_table_stays_aligned(capsys):
    print_table(["editor", "id"], [[NAME, 1], ["ana", 2]])
    assert len({len(line) for line in capsys.readouterr().out.splitlines()}) == 1
