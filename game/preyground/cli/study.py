"""`preyground study`"""

import shlex
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from preyground.cli import options, output, reporting, window
from preyground.errors import FULL_INSTALL, IS_DOWNLOAD, UserError, counted
from preyground.files import check_outputs, user_path

if TYPE_CHECKING:
    from preyground.match.study.design import StudyDesign
    from preyground.match.study.folder import StudyFolder

SHIPPED_NAME = "example"


def study(
    file: Annotated[
        str,
        Argument(
            metavar="FILE.toml",
            help=f"The study, or `{SHIPPED_NAME}` for the shipped one.",
            show_default=False,
        ),
    ],
    out: Annotated[
        Path | None, options.path_option("Where the answers, recordings and traces go.", "DIR")
    ] = None,
    participant: Annotated[
        str | None,
        Option(
            metavar="CODE", help="Resume this person, or start one under your own code. Default: a new code."
        ),
    ] = None,
    report: Annotated[bool, Option("--report", help="Analyse the answers so far.")] = False,
    withdraw: Annotated[str | None, Option(metavar="CODE", help="Erase everything of this person.")] = None,
    merge: Annotated[
        Path | None, options.path_option("Take in another folder's participants.", "OTHER_DIR")
    ] = None,
    simulate: Annotated[
        int | None,
        Option(
            min=0, max=999, metavar="N", help="A dry run by N bots, and an estimate of the people needed."
        ),
    ] = None,
    effect: Annotated[
        float | None,
        Option(metavar="D", help="For --simulate: the effect to estimate for, and to plant, as Cohen's d."),
    ] = None,
    make_donor: Annotated[
        Path | None, options.path_option("Have a bot play a yoked condition's first donor.")
    ] = None,
    size: window.Size = None,
    fullscreen: window.Fullscreen = None,
    mute: Annotated[bool, Option("--mute", help="Play without sound.")] = False,
    as_json: options.Json = False,
) -> None:
    """Run a blind study of how people find different opponents, one participant at a time."""
    from preyground.match.study.folder import SIMULATED, StudyFolder
    from preyground.match.study.participant import Participant, new_code
    from preyground.match.study.yoking import check_first_donors

    jobs = {"participant": participant, "withdraw": withdraw, "merge": merge, "simulate": simulate}
    given = [f"--{name}" for name, value in (jobs | {"make-donor": make_donor}).items() if value is not None]
    _check_options(given, report, effect)
    if make_donor:
        _make_donor(file, make_donor)
        return
    if out is None:
        raise UserError("A study needs a folder for its data. Add --out DIR.")
    folder, pixels = StudyFolder(out), window.window_size(size)
    if withdraw is not None:  # before the study is read, so that no fault in that can stand in the way
        _withdraw(folder, withdraw)
        if not report:
            return
    design = _read(file, out)
    if merge:
        _merge(design, folder, StudyFolder(merge))
    if simulate is not None:
        if IS_DOWNLOAD and (report or as_json):  # said now, and not after the bots have played
            raise UserError(f"The download can do a dry run, but cannot analyse it. {FULL_INSTALL}.")
        _simulate(design, folder, simulate, effect)
        if IS_DOWNLOAD and simulate:
            output.say(f"The download cannot estimate the people needed. {FULL_INSTALL}.")
            return
        _print_findings(
            design, folder, report or (as_json and simulate > 0), _estimate(design, effect), as_json
        )
    elif report:
        _print_findings(design, folder, True, None, as_json)
    elif not merge:
        from preyground.ui.screens.study.flow import run_participant
        from preyground.ui.text import warning_of_missing_letters
        from preyground.ui.window import WindowOptions

        if (participant or "").strip().lower().startswith(SIMULATED):
            raise UserError(f"A code that begins with '{SIMULATED}' is for dry runs. Choose another.")
        check_first_donors(design)
        if warning := warning_of_missing_letters("The study", _words_on_screen(design)):
            output.say(warning)
        person = Participant(folder, design, participant or new_code())
        if size and fullscreen is None:
            fullscreen = False
        with person.session():
            output.say(
                f"Participant {person.code}. To resume them after a stop, add --participant {person.code}"
            )
            run_participant(person, WindowOptions(pixels, fullscreen, mute))
        if person.has_withdrawn:
            _say_erased(folder, person.code)


def _check_options(jobs: list[str], report: bool, effect: float | None) -> None:
    if report and jobs[:1] in (["--participant"], ["--make-donor"]):
        jobs = [*jobs, "--report"]
    if len(jobs) > 1:
        raise UserError(f"{jobs[0]} and {jobs[1]} are different jobs. Run them one at a time.")
    if effect is not None and jobs != ["--simulate"]:
        raise UserError("--effect is for --simulate. For the estimate alone, add --simulate 0.")
    if effect is not None and not 0 < effect <= 5:
        raise UserError(f"--effect takes a number above 0 and up to 5, such as 0.5, not {effect:g}.")


def _read(file: str, out: Path | None = None) -> "StudyDesign":
    from preyground.match.study.design import SHIPPED, read_study
    from preyground.match.study.design_check import example_for

    if file.strip().lower() != SHIPPED_NAME:
        return read_study(user_path(file))
    return example_for(out) if out else read_study(SHIPPED)


def _words_on_screen(design: "StudyDesign") -> str:
    asked = (words for each in design.questions for words in (each.text, *each.choices, *each.ends))
    return "".join((design.title, design.consent, design.instructions, design.debrief, *asked))


def _withdraw(folder: "StudyFolder", code: str) -> None:
    from difflib import get_close_matches

    from preyground.match.study.folder import checked_code
    from preyground.match.study.withdrawal import identities, withdraw

    if not withdraw(folder, code := checked_code(code)):
        close = get_close_matches(code.lower(), identities(folder), n=1, cutoff=0.8)
        advice = f"Did you mean {close[0].upper()}?" if close else "Check the code and --out."
        raise UserError(f"'{folder.path}' holds nothing of {code}, so nothing was erased. {advice}")
    _say_erased(folder, code)


def _say_erased(folder: "StudyFolder", code: str) -> None:
    from preyground.match.study.withdrawal import files_that_name

    output.say(f"Erased {code} from {folder.path}. Do the same in any other folder or backup that has them.")
    for path in files_that_name(folder, code):
        output.say(f"'{path}' still has that code in it. Look at it, and edit or delete it yourself.")


def _merge(design: "StudyDesign", folder: "StudyFolder", other: "StudyFolder") -> None:
    from preyground.match.study.merging import merge

    merged = merge(design, folder, other)
    output.say(
        f"Added {counted(merged.added, 'participant')} from {other.path} to {folder.path}."
        + f" It already had {merged.known} of them." * bool(merged.known)
        + f" Erased {merged.erased} who had withdrawn there." * bool(merged.erased)
    )
    for code in map(str.upper, merged.left_out):
        output.say(
            f"Left out {code}, who has withdrawn. Erase them there too: --out {other.path} --withdraw {code}"
        )


def _make_donor(file: str, path: Path) -> None:
    from preyground.cli.compiling import compile_first
    from preyground.lab.study.dry_run import donors_setup, make_donor

    setup = donors_setup(_read(file))
    check_outputs({"--make-donor": path}, {"the study": user_path(file)})
    compile_first(setup)
    command = shlex.join(["preyground", "study", Path(file).name, "--make-donor", path.name])
    output.say(f"Wrote {counted(make_donor(setup, path, command), 'birth')} to {path}.")


def _simulate(design: "StudyDesign", folder: "StudyFolder", count: int, effect: float | None) -> None:
    from preyground.cli.compiling import compile_first
    from preyground.lab.study.dry_run import played_by_a_bot, simulate
    from preyground.match.study.design_check import check_design
    from preyground.match.study.yoking import check_first_donors

    if not count:
        return
    check_design(folder.path, design)  # before the wait for compiling
    check_first_donors(design)
    folder.check_not_mixed(is_simulated=True)
    for condition in design.conditions.values():
        compile_first(played_by_a_bot(condition.setup))
    stopped = f"Stopped. Finished rounds are kept in {folder.path}: run the command again to resume."
    with (
        output.if_stopped(stopped),
        output.stdout_kept_clean(),
        output.progress("Simulated participants", count) as report,
    ):
        simulate(design, folder, count, report, effect or 0.0)
    answers = f"favour '{next(iter(design.conditions))}' by {effect:g}" if effect else "are random"
    output.say(f"Simulated {counted(count, 'participant')} in {folder.path}. New answers {answers}.")


def _estimate(design: "StudyDesign", effect: float | None) -> list[dict[str, Any]]:
    from preyground.lab.study.power import USUAL_EFFECTS, participants_needed

    return participants_needed(design, (effect,) if effect else USUAL_EFFECTS)


def _print_findings(
    design: "StudyDesign",
    folder: "StudyFolder",
    analyses: bool,
    needed: list[dict[str, Any]] | None,
    as_json: bool,
) -> None:
    from preyground.lab.study.report import introduction, sample_size_table, tables
    from preyground.match.study.folder import REPORT

    found = _write_report(design, folder) if analyses else {}
    if as_json:
        output.print_json(found if needed is None else found | {"participants_needed": needed})
        return
    if found:
        output.print_line(introduction(found))
        reporting.print_tables(tables(found))
        output.print_line(f"Report: {folder.path / REPORT}")
    if needed:
        reporting.print_tables([sample_size_table(needed)])


def _write_report(design: "StudyDesign", folder: "StudyFolder") -> dict[str, Any]:
    from preyground.lab.study.analysis import analyse
    from preyground.lab.study.report import introduction, tables
    from preyground.lab.table_page import write_page
    from preyground.match.study.folder import REPORT
    from preyground.match.study.withdrawal import erase_withdrawn

    with folder.lock():  # or someone who withdraws meanwhile would be in the page
        erase_withdrawn(folder)
        found = analyse(design, folder)
        with suppress(UserError):  # the report has counted any rows that still wait
            folder.save_tables()
        title = design.title + " (simulated)" * found["simulated"]
        write_page(folder.path / REPORT, title, introduction(found), tables(found))
    return found
