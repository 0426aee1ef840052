"""`preyground play`"""

from typing import Annotated, Any

from typer import Argument, Option

from preyground.cli import options, output, window
from preyground.errors import UserError, choose
from preyground.files import check_outputs, user_path
from preyground.learning.registry import DEFAULT_FOR_PROFILES, LEARNERS
from preyground.match.live.budget import DEFAULT_BUDGET_MS
from preyground.match.mode_kind import DEFAULT_MODE, OUTWIT, ModeKind, find_mode
from preyground.match.modes.outwit.equipment import check_tools, equipped
from preyground.match.setup import HUMAN, MAX_SEED, Setup, daily_seed, flag_of, parse_rules
from preyground.store.names import clean_name
from preyground.store.settings import SettingsFile
from preyground.worlds.registry import GAMES, find_game

BUDGETS_MS = (0.1, 100)
SPEEDS = (0.125, 8)
OVERLAYS = ("heat", "trails", "network", "family", "forecast")
FILM_SECONDS = 30.0


@options.with_learner_options
def play(
    game: Annotated[
        str | None,
        Argument(
            metavar="GAME", help=f"One of {', '.join(GAMES)}. A challenge needs none.", show_default=False
        ),
    ] = None,
    mode: options.Mode = DEFAULT_MODE,
    stage: options.Stage = None,
    player: options.Player = HUMAN,
    opponents: options.Opponents = None,
    learner: options.Learner = None,
    round_kind: options.Round = None,
    opponent_count: options.OpponentCount = None,
    rule: options.Rule = None,
    seed: Annotated[
        int | None,
        Option(min=0, max=MAX_SEED, metavar="N", help="One seed always gives one game. Default: 0."),
    ] = None,
    daily: Annotated[bool, Option("--daily", help="Take today's date (UTC) as the seed.")] = False,
    challenge: Annotated[
        str | None, Option(metavar="FILE_OR_CODE", help="Play a friend's run, and try to beat their score.")
    ] = None,
    two_players: Annotated[
        bool,
        Option(
            "--two-players",
            help="A second person steers one opponent, with WASD or another pad. "
            "In Outwit it is a match of two halves, and you swap sides between them.",
        ),
    ] = False,
    profile: Annotated[
        str | None, Option(metavar="NAME", help="Play under this name. In Classic, you play the director.")
    ] = None,
    budget_ms: Annotated[
        float, Option(metavar="MS", help="The time in each frame for learning and estimating.")
    ] = DEFAULT_BUDGET_MS,
    record: options.Record = None,
    trace: options.Trace = None,
    speed: Annotated[float, Option(metavar="X", help="From 0.125 to 1, or to 8 with a bot.")] = 1.0,
    overlays: Annotated[
        str | None, Option(metavar="NAMES", help=f"Begin with any of {','.join(OVERLAYS)}.")
    ] = None,
    size: window.Size = None,
    fullscreen: window.Fullscreen = None,
    mute: window.Mute = False,
    export: window.Export = None,
    seconds: window.Seconds = None,
    frames: window.Frames = None,
    screenshot: window.Screenshot = None,
    frame_log: window.FrameLog = None,
    **learner_options: Any,
) -> None:
    """Open a game in a window."""
    from preyground.match.options import parse_setup

    if daily and seed is not None:
        raise UserError("--daily and --seed both set the seed. Leave out one of them.")
    kind = find_mode(mode)
    if profile is not None and challenge is None:
        learner = _learner_for_profile(kind, learner, opponents)
    if two_players and (player or HUMAN).strip().lower() == HUMAN:
        usual = find_mode(mode).two_player_options
        learner_options |= {name: usual[name] for name in usual if learner_options[name] is None}
    seats = {"player": player, "opponents": opponents, "learner": learner}
    given = {"stage": stage, "round": round_kind, "dogs": opponent_count, **seats, **learner_options}
    if challenge is not None:
        switches = {"daily": daily or None, "two_players": two_players or None, "rule": rule or None}
        chosen = given | switches | {"seed": seed, "player": None if player == HUMAN else player}
        setup = _challenge_setup(challenge, game, [name for name in chosen if chosen[name] is not None])
    elif game is None:
        raise UserError(f"Name a GAME, one of {', '.join(GAMES)}, or give --challenge.")
    else:
        setup = parse_setup(
            game, mode=mode, seed=daily_seed() if daily else seed, **given, **parse_rules(rule)
        )
    options.check_range("--budget-ms", budget_ms, BUDGETS_MS)
    _check_speed(speed, setup)
    shown = frozenset(
        choose("overlay", name, OVERLAYS) for name in (overlays or "").split(",") if name.strip()
    )
    pixels, name = window.window_size(size), "" if profile is None else clean_name(profile)
    if setup.mode == OUTWIT and setup.is_human:
        if profile is None and frames is None and not setup.learner_kind.keeps_profile:
            name = SettingsFile(output.say).settings.profile  # so that the career is the one in the menus
        setup = _with_tools(setup, name, are_named=learner_options["tools"] is not None)
    outputs = {"--screenshot": screenshot, "--frame-log": frame_log, "--record": record, "--trace": trace}
    if export:
        window.refuse_beside("--export", {"--frames": frames, "--profile": profile, **outputs})
        if setup.is_human:
            raise UserError(
                "--export films a bot: add --player. To film yourself, use --record and `replay`."
            )
        seconds = FILM_SECONDS if seconds is None else seconds
    film = window.film_of(export, pixels, seconds)
    window.check_screenshot(screenshot)

    inputs = setup.input_files() | ({"--challenge": user_path(challenge)} if challenge else {})
    check_outputs({**outputs, "--export": export}, inputs)
    if learner_options["rehearsal_steps"] is not None:
        output.say("In a window a learner rehearses for --budget-ms a frame, not for --rehearsal-steps.")

    from preyground.ui.launch.game import Checks, StartOptions, open_game
    from preyground.ui.window import WindowOptions

    opening = StartOptions(speed, shown, two_players)
    if film is None:
        shape = WindowOptions(pixels, False if size and fullscreen is None else fullscreen, mute)
        open_game(
            setup, budget_ms, name, shape, Checks(frames, screenshot, frame_log), record, trace, opening
        )
        return

    from preyground.ui.launch.filming import film_game

    with window.writing_film(film) as report:
        film_game(setup, budget_ms, opening, film, report)


def _challenge_setup(given: str, game: str | None, other_options: list[str]) -> Setup:
    from preyground.match.modes.outwit.challenges import challenge_setup
    from preyground.store.challenge_codes import read_file_or_code

    if other_options:
        raise UserError(f"A challenge sets the whole run. Leave out {flag_of(other_options[0])}.")
    challenge = read_file_or_code(given)
    if game and find_game(game).name != challenge.game:
        raise UserError(f"That challenge is for {challenge.game}, not {game}. Leave out the game's name.")
    return challenge_setup(challenge)


def _with_tools(setup: Setup, name: str, are_named: bool) -> Setup:
    """A person carries the tools that they last chose, or any that --tools names and they have unlocked."""
    from preyground.store.profiles import profile_file

    career = profile_file(name, output.say).load().career
    if not are_named:
        return equipped(setup, career)
    check_tools(setup, career, name or "A guest")
    return setup


def _check_speed(speed: float, setup: Setup) -> None:
    options.check_range("--speed", speed, SPEEDS)
    if speed > 1 and setup.is_human:
        raise UserError("A --speed above 1 needs a bot. Add --player, or use the Game speed setting.")


def _learner_for_profile(mode: ModeKind, learner: str | None, opponents: str | None) -> str | None:
    kind = DEFAULT_FOR_PROFILES if learner is None else LEARNERS.get(learner.strip().lower())
    if mode.keeps_profile and not (learner and kind and kind.keeps_profile):
        return learner
    if opponents is not None or kind is None or not kind.keeps_profile:
        raise UserError("A profile holds the director's own team. Leave out --opponents and --learner.")
    return kind.name
