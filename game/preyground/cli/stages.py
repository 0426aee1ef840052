"""`preyground stages`"""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from preyground.cli import options, output
from preyground.files import name_or_file
from preyground.worlds.contract.game import Game
from preyground.worlds.registry import GAMES, find_game


def stages(
    stage: Annotated[
        str | None, Argument(metavar="[FILE]", help="A stage's file or name.", show_default=False)
    ] = None,
    game: Annotated[
        str | None,
        Option("--game", metavar="GAME", help="Default: all, or the one that the file's ending suggests."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """List the stages, or check and describe one."""
    games = list(GAMES.values()) if game is None else [find_game(game)]
    if stage is None:
        _list(games, as_json)
        return
    owner = _owner(stage, games)
    facts = owner.describe_stage(owner.load_stage(stage))
    if as_json:
        output.print_json(facts)
    else:
        output.print_table(
            f"{stage} can be played in {owner.title}.", zip(_labels(facts), _cells(facts), strict=True)
        )


def _owner(stage: str, games: list[Game]) -> Game:
    found = name_or_file("stage", stage, dict.fromkeys(name for game in games for name in game.stages))
    if isinstance(found, Path):
        return next((game for game in games if game.stage_suffix == found.suffix.lower()), games[0])
    return next(game for game in games if found in game.stages)


def _list(games: list[Game], as_json: bool) -> None:
    listing = {
        game.name: {name: game.describe_stage(game.load_stage(name)) for name in game.stages}
        for game in games
    }
    if as_json:
        output.print_json(listing)
        return
    for game in games:
        described = listing[game.name]
        rows = [(name, *_cells(facts)) for name, facts in described.items()]
        output.print_table(
            f"{game.title} ({game.name})", rows, ["stage", *_labels(next(iter(described.values())))]
        )


def _labels(facts: Mapping[str, float]) -> list[str]:
    return [key.replace("_", " ") for key in facts]


def _cells(facts: Mapping[str, float]) -> list[str]:
    return [f"{value:.3g}" if isinstance(value, float) else str(value) for value in facts.values()]
