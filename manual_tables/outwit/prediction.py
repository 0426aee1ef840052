"""How often the pounce's predictor names the turn that real people made at a junction."""

from pathlib import Path
from typing import Any

from manual_tables.outwit.runs import print_row
from preyground.learning.player_model.scoring import positions
from preyground.store.traces import read_trace
from preyground.worlds.engine.moves import STAY
from preyground.worlds.mspacman import GAME
from preyground.worlds.mspacman.player_model import MODELLING, predict_turn


def turns_at_junctions(folder: Path) -> None:
    """`folder` holds a Ms. Pac-Man trace for each person. Turning back counts as a turn that was missed."""
    named = turns = 0
    for path in sorted(folder.glob("*.csv")):
        trace, hits = read_trace(path, GAME), []
        for row, position in zip(trace.rows, positions(MODELLING, trace), strict=True):
            state: Any = position.state
            if state is not None:
                expected = predict_turn(position.board, state)
                exits = int(position.board.maze.exits[state.prey["cell"].item()])
                if exits.bit_count() > 2 and row.move < STAY and exits >> row.move & 1:
                    hits.append(expected == row.move)
        named, turns = named + sum(hits), turns + len(hits)
        print_row(path.stem, len(hits), f"{sum(hits) / len(hits):.1%}")
    print_row("All", turns, f"{named / turns:.1%}")
