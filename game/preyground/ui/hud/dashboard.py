"""A session laid out in full: the field under its scoreboard, the HUD, and any overlays."""

from typing import Final

from pygame import Rect, Surface

from preyground.match.modes.status import HudPart
from preyground.ui.hud.forecast import ForecastLayer
from preyground.ui.hud.learning_panel import HUD_UNITS, LearningPanel
from preyground.ui.hud.outwit.frame import Frame
from preyground.ui.hud.outwit.hud import OutwitHud
from preyground.ui.hud.outwit.race import Race
from preyground.ui.hud.overlays.family import FamilyPanel
from preyground.ui.hud.overlays.heat import HeatMap
from preyground.ui.hud.overlays.network import NetworkPanel
from preyground.ui.hud.overlays.trails import Trails
from preyground.ui.hud.parts import scoreboard
from preyground.ui.hud.parts.interest_chart import InterestChart
from preyground.ui.hud.player_panels import PANEL_UNITS, PlayerPanels
from preyground.ui.input.actions import Action
from preyground.ui.layout import cut_bottom, cut_left, cut_right, cut_top
from preyground.ui.playing.session import Session
from preyground.ui.renderers.outwit.renderer import OutwitRenderer
from preyground.ui.text import Face, Style, write

FOOTNOTE_UNITS: Final = 34  # high: the line under the field
SIDE_UNITS: Final = 300  # wide
NETWORK_SHARE: Final = 0.55  # of the side's height, above the family tree
GAP_UNITS: Final = 14
LEAST_MIDDLE_UNITS: Final = 520  # wide, if there is room: the scoreboard needs it


class Dashboard:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.overlays: set[Action] = set()
        self.has_full_panel = not (session.is_human or session.status.outwit)
        self.tool_keys: tuple[str, ...] = ()  # the names of the buttons for a person's tools
        self.race: Race | None = None  # against a friend's challenge
        self._make_parts()

    def _follow_match(self) -> None:
        if self._match is not self.session.match:
            self._make_parts()

    def _make_parts(self) -> None:
        session, self._match = self.session, self.session.match
        self._forecast, self._panels = ForecastLayer(), PlayerPanels(session)
        self.network, self._family = NetworkPanel(session), FamilyPanel(session)
        self._hud, self._heat, self._trails = LearningPanel(session), HeatMap(session), Trails(session)
        self._outwit, self._interest = OutwitHud(), InterestChart(session, has_time_axis=False)

    def draw(self, surface: Surface, area: Rect, unit: float) -> None:
        """Call once a frame."""
        self._follow_match()
        session, renderer, gap = self.session, self.session.renderer, GAP_UNITS * unit
        has_side = bool(self.overlays & {Action.NETWORK, Action.FAMILY})
        is_full = has_side or (self.has_full_panel and HudPart.LEARNING_PANEL in session.status.hud)
        if session.status.outwit and not is_full:
            self.draw_field(surface, self._outwit.draw(self._outwit_frame(surface, unit), area), unit)
            return
        beside = (
            HUD_UNITS + GAP_UNITS + has_side * (SIDE_UNITS + GAP_UNITS)
            if is_full
            else 2 * (PANEL_UNITS + GAP_UNITS)
        )
        field_height = area.height - (is_full * scoreboard.SCOREBOARD_UNITS + FOOTNOTE_UNITS) * unit
        field_width = max(field_height * renderer.size[0] / renderer.size[1], LEAST_MIDDLE_UNITS * unit)
        room = area.inflate(min(0, field_width + beside * unit - area.width), 0)
        if is_full:
            self._hud.draw(surface, cut_right(room, HUD_UNITS * unit), unit)
            cut_right(room, gap)
            if has_side:
                self._draw_side(surface, cut_left(room, SIDE_UNITS * unit), unit)
                cut_left(room, gap)
            scoreboard.draw_scoreboard(
                surface, cut_top(room, scoreboard.SCOREBOARD_UNITS * unit), session, unit
            )
        if session.status.outwit:
            self._outwit.draw_headline(
                self._outwit_frame(surface, unit), cut_bottom(room, FOOTNOTE_UNITS * unit)
            )
        else:
            self._draw_handicap(surface, cut_bottom(room, FOOTNOTE_UNITS * unit), unit)
        if not is_full:
            self._panels.draw(
                surface, cut_left(room, PANEL_UNITS * unit), cut_right(room, PANEL_UNITS * unit), unit
            )
            room.inflate_ip(-2 * gap, 0)
        self.draw_field(surface, room, unit)

    def _draw_handicap(self, surface: Surface, strip: Rect, unit: float) -> None:
        status, theme = self.session.status, self.session.renderer.theme
        words = status.handicap if HudPart.LEARNING_PANEL in status.hud else ""
        style = Style(20 * unit, theme.accent, Face.BOLD).shrunk_to_fit(len(words) + 1, strip.width)
        write(surface, words, style, strip.midbottom, "midbottom")

    def draw_field(self, surface: Surface, area: Rect, unit: float) -> None:
        """The field alone, with the overlays that lie on it."""
        self._follow_match()
        session = self.session
        session.renderer.draw(surface, area, session.moment, lambda: self._draw_underlay(surface, unit))
        self._heat.update()
        if self.overlays & {Action.HEAT, Action.TRAILS}:
            with scoreboard.behind_the_characters(surface, session):
                if Action.HEAT in self.overlays:
                    self._heat.draw(surface)
                if Action.TRAILS in self.overlays and not session.is_fast_forwarding:
                    self._trails.draw(surface, unit)
        if Action.NETWORK in self.overlays:
            scoreboard.draw_brackets(surface, session, self.network.member, unit)
        scoreboard.draw_marks(surface, session, unit)
        scoreboard.draw_rivals_tag(surface, session, unit)
        if not session.status.outwit:
            scoreboard.draw_banner(surface, session, unit)

    def _outwit_frame(self, surface: Surface, unit: float) -> Frame:
        session, status, latest = self.session, self.session.status, self.session.background.estimates.latest
        assert status.outwit
        assert isinstance(session.renderer, OutwitRenderer)
        return Frame(
            surface,
            unit,
            session.renderer,
            session.moment,
            status.outwit,
            status.rank,
            best=session.saver.best if session.is_human else None,
            race=self.race,
            tool_keys=self.tool_keys,
            interest=latest.interest.value if latest else None,
            pursuit=latest.pursuit if latest else None,
            chart=self._interest if HudPart.LEARNING_PANEL in status.hud else None,
        )

    def _draw_underlay(self, surface: Surface, unit: float) -> None:
        session, renderer = self.session, self.session.renderer
        if (
            Action.FORECAST in self.overlays
            and not session.is_fast_forwarding
            and not session.match.round_over
        ):
            self._forecast.draw(surface, renderer, session.moment, session.match.forecast())
        if self.race and isinstance(renderer, OutwitRenderer):
            self.race.draw_shadow(surface, renderer, session.moment, session.status.seconds_left or 0)
        if session.status.outwit:  # where nothing may hide a character
            scoreboard.draw_banner(surface, session, unit)

    def _draw_side(self, surface: Surface, room: Rect, unit: float) -> None:
        if Action.NETWORK in self.overlays:
            share = NETWORK_SHARE if Action.FAMILY in self.overlays else 1
            self.network.draw(surface, cut_top(room, room.height * share), unit)
            cut_top(room, GAP_UNITS * unit)
        if Action.FAMILY in self.overlays:
            self._family.draw(surface, room, unit)
