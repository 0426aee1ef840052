"""Trains the population network on people's traces, and scores it on people that it has not seen.

    python -m asset_builders.population FOLDER            writes assets/players/population.json
    python -m asset_builders.population FOLDER --forms    compares sizes of network, leaving one person out
    python -m asset_builders.population FOLDER --check    scores `fit` on each person, leaving that person out

FOLDER holds a Ms. Pac-Man trace for each person, and their mazes.
"""

import argparse
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Final

import numpy as np

from asset_builders.network_training import LINEAR, Examples, bits_per_choice, train
from preyground.errors import UserError
from preyground.files import write_text
from preyground.interest import run_to_end
from preyground.learning.player_model.choices import ChoiceLog, new_route_table
from preyground.learning.player_model.fit import Tally
from preyground.learning.player_model.notes import LEAST_CHANCES, log_odds_ratio, tally_traits
from preyground.learning.player_model.scoring import positions, predict_trace
from preyground.store.traces import read_trace
from preyground.worlds.engine.stage import Stage
from preyground.worlds.maze.player_model.population import (
    HIDDEN_UNITS,
    MOVE_INPUTS,
    OUTPUT,
    POPULATION_FILE,
    SHARED_INPUTS,
    WIDTH,
    Matrix,
    inputs_by_move,
)
from preyground.worlds.mspacman import GAME
from preyground.worlds.mspacman.player_model import MODELLING, MsPacManReenactment
from preyground.worlds.player_model.definition import OPTIONS, USUAL_DELAY, Modelling, Norm, Trace

COMMAND: Final = "python -m asset_builders.population FOLDER"
CREDIT: Final = {
    "about": "Fitted to logs of keyboard play in the Ms. Pac-Man vs Ghosts framework, which students "
    "published with their coursework in these GitHub repositories. No log is part of this project.",
    "repositories": [
        "13120dde/AIAssignment3MsPacman",
        "aeau/AI-Projects",
        "appelqvist/Ms_Pacman_AI_assignment2",
        "Baxtex/AIAssignment3Pacman",
        "bthj/MAIG-Autumn-2014_MsPacMan",
        "CodingLikeAngel/WekaBayesMsPacman (MIT)",
        "kalleparadis/ai_lab3",
        "lordjesus/pacmanAI",
        "ludd3p/da272a_MS_Pacman",
        "nsantonjamolina/Neural_Network_MsPacman",
        "rolivav/mspacman-gen-alg",
        "skypekitten9/Ms-Pacman-AI",
    ],
}
FORMS: Final = (LINEAR, 4, 8, 16, 32, 64)  # hidden units
LEARN_STEPS: Final = (100, 300, 1500)
LEAST_STEPS_TO_SCORE: Final = 4000


def examples_in(trace: Trace) -> Examples:
    """The inputs come from the very code that plays the model, which leaves those of its last view behind."""
    tables = np.zeros((USUAL_DELAY + 1, OPTIONS, len(MODELLING.features)), np.float32)
    routes, found = new_route_table().ravel(), []
    for index, (row, position) in enumerate(zip(trace.rows, positions(MODELLING, trace), strict=True)):
        state: Any = position.state
        moves = 0 if state is None else MODELLING.record_moves(position.board, state, routes, tables)
        if moves >> row.move & 1:
            inputs = inputs_by_move(state.inputs)
            found.append((inputs, [moves >> move & 1 == 1 for move in range(OPTIONS)], row.move, index))
    return Examples(*map(np.array, zip(*found, strict=True)))


def leaving_out(person: int, people: list[Examples], hidden_units: int = HIDDEN_UNITS) -> Matrix:
    return train(people[:person] + people[person + 1 :], hidden_units)


def modelling_with(network: Matrix) -> Modelling:
    def reenact(stage: Stage) -> MsPacManReenactment:
        reenactment = MsPacManReenactment(stage)
        reenactment.board = reenactment.board._replace(network=network)
        return reenactment

    return replace(MODELLING, reenact=reenact)


def tallies_of(trace: Trace, modelling: Modelling) -> dict[str, Tally]:
    log, tallies, tallied = ChoiceLog(modelling), dict[str, Tally](), 0

    def end_round() -> None:
        nonlocal tallies, tallied
        log.end_round()
        new, tallied = range(max(tallied, log.oldest), log.settled), log.settled
        tallies = run_to_end(tally_traits(modelling, log.slices(new), tallies, fading=1))

    for row, position in zip(trace.rows, positions(modelling, trace), strict=True):
        if position.begins_round:
            end_round()
        if position.state is not None:
            log.see_options(position.board, position.state)
            log.see_move(row.move)
    end_round()
    return tallies


def measure_norms(traces: Sequence[Trace], networks: Sequence[Matrix]) -> dict[str, Norm]:
    """Each person's traits are measured against a network that has not seen them."""
    people = [tallies_of(trace, modelling_with(net)) for trace, net in zip(traces, networks, strict=True)]
    norms = {}
    for trait in MODELLING.traits:
        tallies = [each[trait.feature] for each in people if each[trait.feature].chances >= LEAST_CHANCES]
        effects = [log_odds_ratio(tally)[0] for tally in tallies]
        if len(effects) > 1:
            norms[trait.feature] = Norm(
                round(float(np.mean(effects)), 3), round(float(np.std(effects, ddof=1)), 3)
            )
    return norms


def write(network: Matrix, norms: dict[str, Norm], people: Sequence[Examples]) -> None:
    rows = network.astype(float).round(4).tolist()
    stored: dict[str, Any] = {
        "format": 1,
        "command": COMMAND,
        "credit": CREDIT,
        "people": len(people),
        "steps": sum(len(person.moves) for person in people),
        "traits": {name: norm._asdict() for name, norm in norms.items()},
        "from_move": dict(zip(MOVE_INPUTS, rows[:WIDTH], strict=True)),
        "from_shared": dict(zip(SHARED_INPUTS, rows[WIDTH:OUTPUT], strict=True)),
        "output": rows[OUTPUT],
    }
    write_json(POPULATION_FILE, stored)


def write_json(path: Path, stored: dict[str, Any]) -> None:
    """A list of numbers stays on one line."""
    write_text(path, re.sub(r"\n +(?=-?\d)|(?<=\d)\n +(?=\])", " ", json.dumps(stored, indent=1)) + "\n")


def compare_forms(people: list[Examples], scored: list[int]) -> None:
    print("| Hidden units | Bits a choice |\n|---|---|")
    for units in FORMS:
        bits = [
            bits_per_choice(
                leaving_out(person, people, units),
                people[person].take(people[person].rows >= LEARN_STEPS[-1]),
            )
            for person in scored
        ]
        print(f"| {units or 'linear'} | {np.mean(bits):.3f} |", flush=True)


def check(traces: Sequence[Trace], people: list[Examples], scored: list[int]) -> None:
    """Each pair of columns is the population model and the fitted one, on the rows after those learned."""
    print(
        "| Person |", *(f"Population | Fitted to {steps} |" for steps in LEARN_STEPS), "Junctions | Notes |"
    )
    table = []
    for person in scored:
        modelling, figures = modelling_with(leaving_out(person, people)), []
        for steps in LEARN_STEPS:
            predicted = predict_trace(modelling, traces[person], steps)
            before, after = (
                predicted.score(each, steps) for each in (predicted.population, predicted.fitted)
            )
            figures += [before.bits_per_step, after.bits_per_step]
        table.append([*figures, after.junction_accuracy])
        notes = "; ".join(predicted.model.notes())
        print(f"| {person + 1} |", *(f"{each:.4f} |" for each in table[-1]), f"{notes} |", flush=True)
    print("| Mean |", *(f"{each:.4f} |" for each in np.array(table, float).mean(axis=0)), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--forms", action="store_true")
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()
    try:
        traces = [read_trace(path, GAME) for path in sorted(arguments.folder.glob("*.csv"))]
        people = [examples_in(trace) for trace in traces]
    except UserError as error:
        parser.error(str(error))
    scored = [person for person, trace in enumerate(traces) if len(trace.rows) >= LEAST_STEPS_TO_SCORE]
    if len(traces) < 2 or not scored:
        parser.error(
            f"'{arguments.folder}' needs two .csv traces or more, one of {LEAST_STEPS_TO_SCORE:,} rows"
        )
    if arguments.forms:
        compare_forms(people, scored)
    if arguments.check:
        check(traces, people, scored)
    if not (arguments.forms or arguments.check):
        norms = measure_norms(traces, [leaving_out(person, people) for person in range(len(people))])
        write(train(people, HIDDEN_UNITS), norms, people)


if __name__ == "__main__":
    main()
