"""The panel that shows how interesting the game is, and what learning is doing about it."""

from collections import deque
from typing import Final

from pygame import Rect, Surface

from preyground.interest import LOW_PURSUIT
from preyground.learning.learner import NOTHING_UNUSUAL, LearnerReport
from preyground.ui.hud.parts.interest_chart import InterestChart
from preyground.ui.layout import SMALL_TEXT, cut_bottom, cut_left, cut_right, cut_top, draw_bar, draw_panel
from preyground.ui.playing.session import Session
from preyground.ui.text import Face, Style, wrap, write, write_wrapped
from preyground.ui.theme import Colour

HUD_UNITS: Final = 340  # wide
ROW_UNITS: Final = 23
GAP_UNITS: Final = 12
BUDGET_FRAMES: Final = 60  # that the time shown is the mean of
BUDGET_TOLERANCE: Final = 1.1  # a frame's last slice may run a little over
PLAYER_MODEL_LINES: Final = 4
STRANGER: Final = "They will know you after one round"
TERMS: Final = {
    "Challenge T": "challenge",
    "Variety   S": "behavior_diversity",
    "Evenness  H": "spatial_diversity",
}


class LearningPanel:
    """The learning panel. Draw it once a frame, in an area HUD_UNITS wide and at least 420 units high."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._spent: deque[float] = deque(maxlen=BUDGET_FRAMES)
        self._chart = InterestChart(session)

    def draw(self, surface: Surface, area: Rect, unit: float) -> None:
        self._surface, self._unit, self._theme = surface, unit, self._session.renderer.theme
        self._spent.append(self._session.learn_ms)
        draw_panel(surface, area, self._theme, unit)
        room = area.inflate(-32 * unit, -24 * unit)
        self._draw_interest(room)
        self._draw_budget(room)
        self._draw_learning(room)
        self._draw_terms(room)
        self._draw_chart(room)

    def _draw_interest(self, room: Rect) -> None:
        estimates, theme, unit = self._session.background.estimates, self._theme, self._unit
        latest, real = estimates.latest, estimates.real
        self._heading(cut_top(room, ROW_UNITS * unit), "INTEREST", "estimate")
        strip = cut_top(room, 68 * unit)
        value = f"{latest.interest.value:.2f}" if latest else "-.--"
        write(self._surface, value, Style(66 * unit, theme.text, Face.BOLD), strip.midleft, "midleft")
        source = "Playing background games…"
        if self._session.match.opponents_plugin:
            source = "No estimate, as a plug-in steers the opponents"
        if latest:
            interval = f"{latest.interest.low:.2f}-{latest.interest.high:.2f}"
            write(self._surface, interval, Style(19 * unit, theme.text), strip.midright, "bottomright")
            write(self._surface, "95% interval", self._small(theme.muted), strip.midright, "topright")
            source = f"{latest.interest.games} background games against {self._opposition(latest.bot)}"
        write_wrapped(self._surface, source, self._small(theme.muted), cut_top(room, 42 * unit))
        label = f"Last {real.games} real rounds" if real else "Real rounds"
        self._row(cut_top(room, ROW_UNITS * unit), label, f"{real.value:.2f}" if real else "after 10")

    def _draw_chart(self, room: Rect) -> None:
        self._chart.draw(self._surface, room.inflate(0, -GAP_UNITS * self._unit), self._unit)

    def _draw_terms(self, room: Rect) -> None:
        latest = self._session.background.estimates.latest
        strip, pursuit = cut_bottom(room, ROW_UNITS * self._unit), latest.pursuit if latest else 0.0
        if latest and pursuit < LOW_PURSUIT:
            self._row(strip, "", f"{pursuit:.2f}")
            write(
                self._surface,
                "Pursuit low: no real chase",
                self._small(self._theme.bad),
                strip.midleft,
                "midleft",
            )
        else:
            self._meter(strip, "Pursuit", pursuit, f"{pursuit:.2f}" if latest else "   -", self._theme.good)
        for label, term in reversed(TERMS.items()):
            value = getattr(latest.interest, term) if latest else 0.0
            words = f"{value:.2f}" if latest else "   -"
            self._meter(cut_bottom(room, ROW_UNITS * self._unit), label, value, words, self._theme.accent)

    def _draw_learning(self, room: Rect) -> None:
        mode, report, height = self._session.mode, self._session.mode.report, ROW_UNITS * self._unit
        learner, opponent = mode.learner, mode.match.world.game.opponent
        rows = {"Games": f"{mode.match.games:,}", "Generation": f"{learner.generation:,}"}
        if report:
            self._draw_player_model(room, report)
            status = self._session.status
            rows = {
                "Your rank": f"{status.rank.name if status.rank else report.rank_name} x{status.multiplier}",
                "Generation": rows["Generation"],
            }
        elif not learner.learns:
            del rows["Generation"]
        else:
            rows[f"{opponent.capitalize()}s replaced"] = f"{learner.replacements:,}"
        for label, value in reversed(rows.items()):
            self._row(cut_bottom(room, height), label, value)
        title, note = ("DIRECTOR", _aim(report)) if report else ("LEARNING", learner.name.upper())
        self._heading(cut_bottom(room, height), title, "frozen" if mode.is_frozen else note)
        cut_bottom(room, GAP_UNITS * self._unit)

    def _draw_player_model(self, room: Rect, report: LearnerReport) -> None:
        theme, style = self._theme, self._small(self._theme.player)
        area = cut_bottom(room, PLAYER_MODEL_LINES * style.line_height + 12 * self._unit)
        cut_top(area, 6 * self._unit)
        no_notes = NOTHING_UNUSUAL if self._session.mode.learner.knows_player else STRANGER
        for words in filter(None, [report.caveat, *(report.learned or [no_notes])]):
            if len(wrap(words, style.columns(area.width))) * style.line_height <= area.height:
                own = self._small(theme.bad) if words == report.caveat else style
                cut_top(area, write_wrapped(self._surface, words, own, area) - area.top)
        for label, rate in (("  in fact", report.real), ("  predicted", report.predicted)):
            value = "   -" if rate is None else f"{rate:4.0%}"
            self._meter(cut_bottom(room, ROW_UNITS * self._unit), label, rate or 0, value, theme.bad)
        rounds = {0: "", 1: "last round"}.get(report.rounds, f"last {report.rounds} rounds")
        strip = cut_bottom(room, ROW_UNITS * self._unit)
        self._row(strip, "Catch rate", "")
        write(self._surface, rounds, self._small(theme.muted), strip.midright, "midright")

    def _opposition(self, bot: str | None) -> str:
        session = self._session
        whom = "you" if session.is_human else "the player"
        if bot is None:
            return f"a model of {whom}" if session.mode.learner.knows_player else "a typical player"
        is_typical = bot == "person" and not session.match.prey.is_bot
        return "a typical player" if is_typical else bot.upper()

    def _draw_budget(self, room: Rect) -> None:
        spent, allowed = sum(self._spent) / len(self._spent), self._session.budget.milliseconds
        strip = cut_bottom(room, ROW_UNITS * self._unit)
        is_over = spent > allowed * BUDGET_TOLERANCE
        label, colour = ("Over budget", self._theme.bad) if is_over else ("Budget used", self._theme.good)
        self._meter(strip, label, spent / allowed, f"{spent:4.1f}/{allowed:g} ms", colour)

    def _heading(self, strip: Rect, title: str, note: str) -> None:
        style = Style(16 * self._unit, self._theme.accent, Face.ARCADE)
        write(self._surface, title, style, strip.midleft, "midleft")
        write(self._surface, note, self._small(self._theme.accent), strip.midright, "midright")

    def _row(self, strip: Rect, label: str, value: str) -> None:
        write(self._surface, label, self._small(self._theme.muted), strip.midleft, "midleft")
        write(
            self._surface,
            value,
            Style(16 * self._unit, self._theme.text, Face.BOLD),
            strip.midright,
            "midright",
        )

    def _meter(self, strip: Rect, label: str, share: float, value: str, colour: Colour) -> None:
        self._row(strip, label, value)
        cut_left(strip, 106 * self._unit)
        cut_right(strip, (len(value) + 1) * 10 * self._unit)
        draw_bar(self._surface, strip.inflate(0, 8 * self._unit - strip.height), share, colour, self._theme)

    def _small(self, colour: Colour) -> Style:
        return Style(SMALL_TEXT * self._unit, colour)


def _aim(report: LearnerReport) -> str:
    if report.target is None and report.predicted is None:
        return ""
    return "interest alone" if report.target is None else f"aims for {report.target:.0%}"
