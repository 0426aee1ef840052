"""`preyground study`"""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from preyground.cli import options, output, reporting, window
from preyground.errors import UserError
from preyground.files import user_path

if TYPE_CHECKING:
    from preyground.match.study.design import StudyDesign
    from preyground.match.study.folder import StudyFolder

SHIPPED_NAME, PAGE = "example", "report.html"


def study(
    file: Annotated[
        str,
        Argument(
            metavar="FILE.toml",
            help=f"The study, or `{SHIPPED_NAME}` for the shipped one.",
            show_default=False,
        ),
    ],
    out: Annotated[Path, options.path_option("Where the answers, recordings and traces go.", "DIR")],
    participant: Annotated[
        str | None,
        Option(
            metavar="CODE", help="Resume this person, or start one under your own code. Default: a new code."
        ),
    ] = None,
    report: Annotated[bool, Option("--report", help="Analyse the answers so far.")] = False,
    simulate: Annotated[
        int | None, Option(min=1, max=999, metavar="N", help="A dry run with no window, by N bots.")
    ] = None,
    size: window.Size = None,
    fullscreen: window.Fullscreen = None,
    mute: Annotated[bool, Option("--mute", help="Play without sound.")] = False,
    as_json: options.Json = False,
) -> None:
    """Run a blind study of which opponents people find more interesting, one participant at a time."""
    from preyground.match.study.design import SHIPPED, read_study
    from preyground.match.study.folder import SIMULATED, StudyFolder
    from preyground.match.study.participant import Participant, new_code

    if participant and (report or simulate):
        raise UserError("--participant runs one person. Leave it out with --report or --simulate.")
    if (participant or "").lower().startswith(SIMULATED):
        raise UserError(f"A code that begins with '{SIMULATED}' is for dry runs. Choose another.")
    design = read_study(SHIPPED if file.strip().lower() == SHIPPED_NAME else user_path(file))
    folder, pixels = StudyFolder(out), window.window_size(size)
    if simulate:
        _simulate(design, folder, simulate)
    if report or (simulate and as_json):
        _report(design, folder, as_json)
    if not (simulate or report):
        from preyground.ui.screens.study import run_participant
        from preyground.ui.window import WindowOptions

        person = Participant(folder, design, participant or new_code())
        if size and fullscreen is None:
            fullscreen = False
        with person.session():
            output.say(
                f"Participant {person.code}. To resume them after a stop, add --participant {person.code}"
            )
            run_participant(person, WindowOptions(pixels, fullscreen, mute))


def _simulate(design: "StudyDesign", folder: "StudyFolder", count: int) -> None:
    from preyground.cli.compiling import compile_first
    from preyground.lab.study_simulation import played_by_a_bot, simulate
    from preyground.match.study.design_check import check_design

    check_design(folder.path, design)  # before the wait for compiling
    folder.check_not_mixed(is_simulated=True)
    for condition in design.conditions.values():
        compile_first(played_by_a_bot(condition.setup))
    stopped = f"Stopped. Finished rounds are kept in {folder.path}: run the command again to resume."
    with (
        output.if_stopped(stopped),
        output.stdout_kept_clean(),
        output.progress("Simulated participants", count) as report,
    ):
        simulate(design, folder, count, report)
    output.say(
        f"Simulated {output.counted(count, 'participant')} in {folder.path}. Their answers are random."
    )


def _report(design: "StudyDesign", folder: "StudyFolder", as_json: bool) -> None:
    from preyground.lab.study_report import SIMULATED_WARNING, analyse, tables
    from preyground.lab.table_page import write_page

    found = analyse(design, folder)
    with suppress(UserError):  # the report has counted any rows that still wait
        folder.save_tables()
    about = (
        f"{output.counted(found['participants'], 'participant')}. " + SIMULATED_WARNING * found["simulated"]
    )
    write_page(folder.path / PAGE, design.title + " (simulated)" * found["simulated"], about, tables(found))
    if as_json:
        output.print_json(found)
    else:
        output.print_line(about)
        reporting.print_tables(tables(found))
        output.print_line(f"Report: {folder.path / PAGE}")
