"""Sets the ghosts that have just learned against blind ones, to show what the interest value misses."""

from time import perf_counter
from typing import Final

from preyground.interest import LOW_PURSUIT
from preyground.learning.learner import Slices
from preyground.match.background_training import TEST_ROUNDS, Reading, TeamTraining
from preyground.match.controllers import Prey, find_prey
from preyground.match.options import parse_setup
from preyground.store.teams import find_team
from preyground.ui.audio.tunes import Tune
from preyground.ui.demo.board import Board, columns
from preyground.ui.demo.demo_game import DemoGame
from preyground.ui.demo.scenes import SURE_INTEREST
from preyground.ui.demo.tour import BLIND_TESTER, Entry
from preyground.ui.demo.training_panel import WHOSE_FIGURES
from preyground.ui.demo.training_scene import TrainingScene
from preyground.ui.layout import cut_left, cut_right, cut_top
from preyground.ui.text import write, write_wrapped
from preyground.ui.theme import Colour, Theme
from preyground.worlds.contract.world import World

BLIND_TEAM: Final = "patrol"
MIDDLE_UNITS: Final = 330  # wide, between the two fields
GUESS, INTEREST, PURSUIT = range(3)
NOTES: Final = (
    "One team learned by playing. The other cannot see the player.",
    f"Each team played {TEST_ROUNDS} games just now, against a model of a person.",
    "Pursuit is 1 for ghosts that always close in, and 0 for chance.",
)


def _on_interest(blind_lead: float) -> str:
    if blind_lead > 0:
        return f"The blind ghosts score {'a little ' * (blind_lead < SURE_INTEREST)}higher."
    if blind_lead > -SURE_INTEREST:
        return "The formula can hardly tell the blind from the learned."
    return "This time, the ghosts that learned score higher."


class BlindGhosts(TrainingScene):
    schedule = ((0, 1), (24, 1))
    stops = (8, 16, 24)

    def __init__(self, entry: Entry, world: World, course: TeamTraining, seed: int, theme: Theme) -> None:
        super().__init__(entry, world, course, seed, theme)
        team = find_team(world, BLIND_TEAM)
        self._tester = find_prey(world, parse_setup(world.game.name, player=BLIND_TESTER))
        self.games = [DemoGame(world, each, self._tester, seed, theme, ()) for each in (team, course.team)]
        self.readings: tuple[Reading, Reading] | None = None  # the blind team's, and the learned one's

        def test() -> Slices:
            blind = yield from course.test(team, self._tester)
            self.readings = blind, (yield from course.test(course.team, self._tester))

        self._test = test()

    @property
    def prey(self) -> Prey:
        return self._tester

    @property
    def is_behind(self) -> bool:
        return self.readings is None

    def update(self, seconds: float, work_seconds: float) -> list[Tune]:
        deadline = perf_counter() + work_seconds
        while self.course.is_done and self.is_behind and perf_counter() < deadline:
            next(self._test, None)
        return super().update(seconds, work_seconds)

    def claim(self) -> str:
        if self.beat == GUESS:
            return "Which of these teams is the more interesting?"
        if self.readings is None:
            return "Both teams are being tested."
        blind, learned = self.readings
        if self.beat == INTEREST:
            return _on_interest(round(blind.interest, 2) - round(learned.interest, 2))
        if blind.pursuit < LOW_PURSUIT <= learned.pursuit:
            return "Pursuit tells them apart: only one team is hunting."
        return f"Pursuit is {blind.pursuit:z.2f} when blind, and {learned.pursuit:z.2f} after learning."

    def draw(self, board: Board) -> None:
        room, unit, theme = board.room, board.unit, board.theme
        width = (room.width - MIDDLE_UNITS * unit) / 2
        labels = ("TEAM A", "TEAM B") if self.beat == GUESS else ("BLIND", "LEARNED")
        for game, label, cut in zip(self.games, labels, (cut_left, cut_right), strict=True):
            half = cut(room, width)
            cut_top(half, 40 * unit)
            game.draw(board.surface, half, unit)
            write(board.surface, label, board.bold(28), game.session.renderer.field.midtop, "midbottom")
        room.inflate_ip(-16 * unit, 460 * unit - room.height)
        board.write_line(WHOSE_FIGURES, cut_top(room, 40 * unit), 20, theme.player)
        for beat, figure, colour in ((INTEREST, "interest", theme.accent), (PURSUIT, "pursuit", theme.good)):
            self._draw_pair(board, figure, colour, is_shown=self.beat >= beat)
        write_wrapped(board.surface, NOTES[self.beat], board.small, room, centred=True)

    def _draw_pair(self, board: Board, figure: str, colour: Colour, is_shown: bool) -> None:
        row = cut_top(board.room, 150 * board.unit)
        write(board.surface, figure.upper(), board.small, cut_top(row, 24 * board.unit).midtop, "midtop")
        readings = self.readings if self.readings and is_shown else (None, None)
        for reading, cell in zip(readings, columns(cut_top(row, 80 * board.unit), 2), strict=True):
            words = f"{getattr(reading, figure):z.2f}" if reading else "?"
            board.write_line(words, cell.inflate(-16 * board.unit, 0), 46, colour)
