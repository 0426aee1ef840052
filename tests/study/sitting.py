"""Takes part in a study without playing it."""

from preyground.match.study.participant import Participant, new_code
from preyground.match.study.questions import Kind
from preyground.match.study.steps import Block, next_step

QUESTIONNAIRE = """game = "pacman"
rounds = 1
[conditions.a]
opponents = "followers"
[conditions.b]
opponents = "random"
[[questions]]
when = "before"
type = "number"
text = "Age?"
min = 18
max = 99
[[questions]]
when = "condition"
type = "scale"
text = "Fun?"
points = 5
ends = ["None", "Lots"]
[[questions]]
text = "Which was better?"
[[questions]]
when = "pair"
type = "choice"
text = "Tired?"
choices = ["Yes", "No"]
[[questions]]
when = "end"
type = "text"
text = "Anything else?"
"""


def first_answer(person, prompt):
    question = prompt.question
    if question.kind is Kind.TEXT:
        return f"Words of order {person.order}"
    return f"{question.least:g}" if question.is_numeric else question.choices[0]


def take_part(folder, design, code=None, steps=99, answer=first_answer, play=None):
    """Saves made-up rounds, unless `play` is given to play each block."""
    person = Participant(folder, design, code or new_code())
    with person.session():
        if person.order is None:
            person.consent()
        while (steps := steps - 1) >= 0 and (step := next_step(person)):
            if not isinstance(step, Block):
                person.add_answer(step, answer(person, step))
            elif play:
                play(step, person)
            else:
                facts = {"round": step.played + 1, "lifetime": 9, "entropy": 0.5}
                person.add_round(comparison=step.comparison, condition=step.name, **facts)
    return person


def everything_in(folder):
    """Every name and every byte."""
    paths = sorted(path for path in folder.path.rglob("*") if path.name != ".lock")
    return b"\n".join(
        str(path.relative_to(folder.path)).encode() + (path.read_bytes() if path.is_file() else b"")
        for path in paths
    )
