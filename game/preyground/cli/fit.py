"""`preyground fit`"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from preyground.cli import options, output
from preyground.errors import UserError, counted
from preyground.files import check_outputs, user_path, write_text
from preyground.worlds.contract.game import RoundKind, WorldOptions
from preyground.worlds.engine.moves import MOVES
from preyground.worlds.registry import find_game


def fit(
    game: options.GameName,
    trace_file: Annotated[str, Argument(metavar="TRACE.csv", help="A row a step, as --trace writes.")],
    learn_steps: Annotated[
        int | None,
        Option("--learn-steps", metavar="N", min=0, help="The rows to fit to. Default: the first half."),
    ] = None,
    predictions: Annotated[
        Path | None, options.path_option("Write each move's probability, for every row.", "FILE.csv")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Fit the player model to the start of a trace, and score how well it predicts the rest."""
    from preyground.store.traces import read_trace

    found, path = find_game(game), user_path(trace_file)
    trace = read_trace(path, found)
    stage_files = {f"the stage '{name}'": stage.path for name, stage in trace.stages.items() if stage.path}
    check_outputs({"--predictions": predictions}, {"TRACE.csv": path, **stage_files})

    from preyground.learning.player_model.scoring import predict_trace

    modelling = found.open(WorldOptions(found.load_stage(found.default_stage[RoundKind.PAPER]))).modelling
    if modelling is None:
        raise UserError(f"{found.title} has no model of the player. Choose another game.")
    rows = len(trace.rows)
    learned_rows = rows // 2 if learn_steps is None else min(learn_steps, rows)
    with output.progress("Rows", rows) as advance:
        predicted = predict_trace(modelling, trace, learned_rows, advance)
    if predictions:
        lines = (",".join(f"{share:.9g}" for share in row) for row in predicted.fitted.tolist())
        write_text(predictions, "\n".join([",".join(MOVES), *lines, ""]))
    result = {
        "game": found.name,
        "rows": rows,
        "learn_steps": learned_rows,
        "rows_inside_walls": int((predicted.options == 0).sum()),
        **predicted.score(predicted.fitted, learned_rows)._asdict(),
        "population_bits_per_step": predicted.score(predicted.population, learned_rows).bits_per_step,
        "delay": predicted.model.fit.delay,
        "learned": predicted.model.notes(),
    }
    if as_json:
        output.print_json(result)
    else:
        title = f"{found.title}: fitted to {learned_rows:,} of {counted(rows, 'row')}"
        output.print_table(title, _table(result))


def _table(result: dict[str, Any]) -> list[tuple[str, str]]:
    table = [("Bits a step", "no moves are left to score; lower --learn-steps")]
    if result["bits_per_step"] is not None:
        table = [
            ("Bits a step", f"{result['bits_per_step']:.3f} on the rest; lower is better"),
            ("  without fitting", f"{result['population_bits_per_step']:.3f}"),
        ]
    if result["junction_accuracy"] is not None:
        table.append(
            ("Choices predicted", f"{result['junction_accuracy']:.0%} of those with three ways or more")
        )
    if result["rows_inside_walls"]:
        table.append(("Inside a wall", f"{counted(result['rows_inside_walls'], 'row')}; check the stage"))
    notes = result["learned"] or ["Nothing sets this player apart"]
    return table + [("" if index else "Notes", note) for index, note in enumerate(notes)]
