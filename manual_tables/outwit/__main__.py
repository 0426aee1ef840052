from enum import StrEnum, auto
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import typer

from manual_tables.outwit import careers, evolution, skill
from manual_tables.outwit.runs import Bench


class Table(StrEnum):
    CROSS_PLAY = "cross-play"
    CHANGE = auto()
    SWITCH = auto()
    PEOPLE = auto()
    HANDICAPS = auto()
    IDLERS = auto()
    PAIRS = auto()
    PREDICTION = auto()
    CAREERS = auto()


class Panel(NamedTuple):
    leaning: tuple[Any, ...]  # each on one tactic of the standard game
    other_tools: tuple[Any, ...]
    switcher: Any


def _panel(game: str, is_held_out: bool) -> Panel:
    kind = "field" if game == "deadend" else "maze"
    module = import_module(f"preyground.panel.outwit_{kind}{'_strangers' * is_held_out}")
    leaning = [each for each in module.LEANING if game == "mspacman" or each.tactic != "power_pill"]
    return Panel(tuple(leaning), module.WITH_OTHER_TOOLS, module.SWITCHER)


def main(
    table: Table,
    game: str = typer.Argument("mspacman"),
    runs: int = 24,
    workers: int = 2,
    held_out: bool = typer.Option(True, help="Use the bots that the game was not tuned against."),
    all_tools: bool = typer.Option(False, help="In cross-play, use a bot for each tool and no others."),
    people: Path = typer.Option(Path(), help="For `prediction`: a folder of people's traces."),  # noqa: B008
) -> None:
    bench, panel = Bench(game, runs, workers), _panel(game, held_out)
    match table:
        case Table.CROSS_PLAY:
            evolution.cross_play(
                bench, (*panel.leaning[:2], *panel.other_tools) if all_tools else panel.leaning
            )
        case Table.CHANGE:
            evolution.changing_tactic(bench, panel.leaning)
        case Table.SWITCH:
            skill.switching(bench, panel.leaning, panel.switcher)
        case Table.PEOPLE:
            skill.people(bench)
        case Table.HANDICAPS:
            skill.handicaps(bench, (*panel.leaning, panel.switcher), delay=2 if game == "deadend" else 4)
        case Table.IDLERS:
            skill.idlers(bench, panel.switcher)
        case Table.PAIRS:
            skill.tool_pairs(bench, panel.switcher)
        case Table.CAREERS:
            careers.unlocks(bench)
        case Table.PREDICTION:
            from manual_tables.outwit.prediction import turns_at_junctions

            turns_at_junctions(people)


if __name__ == "__main__":
    typer.run(main)
