"""The choices before a game, beside a bot's game that shows them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from secrets import randbelow
from typing import TYPE_CHECKING, Any, Final

from pygame import Rect, Surface

from preyground.errors import UserError
from preyground.learning.options import LearnerKind, Preset
from preyground.learning.registry import DEFAULT_FOR_PROFILES, LEARNERS, OFF
from preyground.match.generated.stages import GENERATED, MAZES, with_generated_limits
from preyground.match.live.budget import DEFAULT_BUDGET_MS
from preyground.match.mode_kind import OUTWIT, ModeKind, all_modes
from preyground.match.modes.outwit.career.unlocks import carried_tools, next_unlock
from preyground.match.modes.outwit.equipment import equipped
from preyground.match.options import changed, default_learner, default_team, parse_setup, trainable_teams
from preyground.match.setup import HUMAN, SHORT_SEEDS, Setup
from preyground.store.careers import Career
from preyground.store.mazes import own_mazes
from preyground.store.personal import kept_agents
from preyground.store.profiles import profile_file
from preyground.store.settings import Choices
from preyground.ui.layout import SMALL_TEXT, cut_right, draw_panel
from preyground.ui.screens.outwit.tool_choice import ToolChoice
from preyground.ui.screens.outwit_first_run import load_run
from preyground.ui.screens.profiles import GUEST, Profiles
from preyground.ui.screens.toolkit.menu import Item, Menu, ResearchMenu, after
from preyground.ui.text import Style, write
from preyground.worlds.contract.game import Game, RoundKind
from preyground.worlds.registry import GAMES

if TYPE_CHECKING:
    from preyground.ui.playing.preview import Preview
    from preyground.ui.screens.app import App
    from preyground.ui.screens.toolkit.base import Screen

TWO: Final = "two"
EVOLUTION, ON = "evolution", "on"
LABELS: Final = {"hunt": "Difficulty", "people": "People"}
RESEARCH_FIELDS: Final = ("learner", "opponents")
SHOWN_AS: Final = {HUMAN: "You", **{kind.name: kind.title for kind in LEARNERS.values()}}
LONGEST_INITIALS: Final = 3  # a bot's name this short is written in capitals
PREVIEW_UNITS: Final = 380  # wide


class Chooser:
    """A game's remembered choices. Each field offers only what goes with the fields before it."""

    def __init__(self, game: Game, choices: Choices) -> None:
        self._game, self._choices = game, choices
        self._evolution = ON  # not remembered, so that nobody sets Custom scores for ever by mistake
        self._agents = {str(path): "An agent that you trained" for path in kept_agents(game.name)}
        self._mazes = {str(path): "A maze that you drew" for path in own_mazes() if game.name in MAZES}

    @property
    def mode(self) -> ModeKind:
        return all_modes()[self["mode"]]

    @property
    def learner(self) -> LearnerKind:
        """A mode with difficulties of its own has its own team, and the usual learner for that or none."""
        mode = self.mode
        if not mode.difficulties:
            return mode.learners[self["learner"]]
        return mode.default_learner(next(iter(mode.teams))) if self._evolution == ON else OFF

    @property
    def difficulties(self) -> Mapping[str, Preset]:
        return self.mode.difficulties or self.learner.presets

    @property
    def uses_profile(self) -> bool:
        if self.has_rival and self.mode.two_player_options:
            return False
        return self["player"] == HUMAN and (self.mode.keeps_profile or self.learner.keeps_profile)

    @property
    def has_rival(self) -> bool:
        return self["player"] == HUMAN and self["people"] == TWO

    def fields(self) -> list[str]:
        first = ["mode", "player", *["people"] * (self["player"] == HUMAN)]
        if self.mode.difficulties:
            return [*first, *["stage"] * bool(self._mazes), "hunt", EVOLUTION]
        last = "hunt" if self.learner.presets else "opponents"
        return [*first, "stage", *(["number"] if self._game.opponent_counts else []), "learner", last]

    def options(self, field: str) -> Mapping[str, str]:
        """Names with their descriptions."""
        game = self._game
        if field == "mode":
            return {name: mode.description for name, mode in reversed(all_modes().items())}
        if field == "people":
            two = f"A friend steers the red {game.opponent}, with W A S D or a pad"
            if self.mode.two_player_options:
                two = f"A match: one of you runs and one is the red {game.opponent}, and then you swap"
            return {"one": "You against the team", TWO: two}
        if field == EVOLUTION:
            return {
                ON: f"The {game.opponent}s evolve traits that counter your tactics",
                OFF.name: "They never change, so you can feel the difference. Your score is a Custom one",
            }
        if field == "learner":
            return {name: kind.summary for name, kind in LEARNERS.items() if trainable_teams(game, kind)}
        if field == "opponents":
            return {name: game.teams[name] for name in trainable_teams(game, self.learner)}
        if field == "hunt":
            return {name: preset.summary for name, preset in self.difficulties.items()}
        if field == "number":
            numbers = {
                str(number): f"How many {game.opponent}s there are" for number in game.opponent_counts or ()
            }
            return {"usual": "As many as the stage suggests", **numbers}
        if field == "stage":
            usual = {GENERATED: "A new maze for every run"} if self.mode.generates_stages else game.stages
            return {**usual, **self._mazes}
        you = {HUMAN: "You play, with the arrow keys, WASD or a gamepad"}
        return {**you, **game.bots, **self._agents}

    def __getitem__(self, field: str) -> str:
        if field == EVOLUTION:
            return self._evolution
        options = self.options(field)
        wanted = (str(getattr(self._choices, field)), self._default(field), *options)
        return next(name for name in wanted if name in options)

    def turn(self, field: str, by: int) -> None:
        chosen = after(list(self.options(field)), self[field], by)
        if field == EVOLUTION:
            self._evolution = chosen
        else:
            setattr(self._choices, field, chosen)
        if field == "learner" and self.learner.first_team and "opponents" in self.fields():
            self._choices.opponents = ""  # so that it starts from the team that shows it best

    def setup(self, seed: int = 0) -> Setup:
        """A UserError if a kept agent's file or a drawn maze is unsound."""
        options: dict[str, Any] = {field: self[field] for field in self.fields()}
        if "hunt" in options:
            options |= self.difficulties[options.pop("hunt")].options
        if options.pop(EVOLUTION, None):
            options["learner"] = self.learner.name
        if self.mode.generates_stages and options.get("stage") in self._mazes:
            options["stage"] = with_generated_limits(self._game.name, self._game.load_stage(options["stage"]))
        number = options.pop("number", "")
        options.pop("people", None)
        options |= self.mode.two_player_options if self.has_rival else {}
        dogs = int(number) if number.isdigit() else None
        return parse_setup(self._game.name, dogs=dogs, seed=seed, **options)

    def _default(self, field: str) -> str:
        game = self._game
        if field == "stage":
            return game.default_stage[RoundKind.FULL if self["player"] == HUMAN else RoundKind.PAPER]
        if field == "learner":
            return (DEFAULT_FOR_PROFILES if self["player"] == HUMAN else default_learner(game)).name
        if field == "opponents":
            return default_team(game, self.learner)
        if field == "hunt":
            return self.mode.default_difficulty or self.learner.default_preset
        return next(iter(self.options(field)))


class Lobby(Menu):
    width_units = 540
    value_units = 270
    accepts_challenges = True

    def __init__(self, app: "App", game: Game) -> None:
        super().__init__(app)
        self.heading, self._game = game.title, game
        self._chooser = Chooser(game, app.settings.choices.setdefault(game.name, Choices()))
        self._preview: Preview | None = None
        self._previewed: object = None
        self._is_drawn = False
        self._career: Career | None = None  # until it is needed

    def interrupt(self) -> None:
        self._career = None  # a run or another profile may change it

    def items(self) -> list[Item]:
        app, is_human = self.app, self._chooser["player"] == HUMAN
        mode = self._chooser.mode
        summary = mode.description if mode.teams else self._game.tagline  # which is of the game's own rules
        items = [Item("Play" if is_human else "Watch", summary, self._start)]
        items += (self._item(field) for field in self._chooser.fields() if field not in RESEARCH_FIELDS)
        if is_human and mode.name == OUTWIT:
            items.append(self._tools_item())
        if self._chooser.uses_profile:
            note, name = "The game remembers you under this name", app.settings.profile or GUEST
            items.append(Item("Profile", note, lambda: app.push(Profiles(app)), name))
        if research := self._research_items():
            note = ". ".join(f"{item.label}: {item.value}" for item in research)
            menu = partial(ResearchMenu, app, "Research options", self._research_items)
            items.append(Item("Research options", note, lambda: app.push(menu())))
        return [*items, Item("Back", "", app.pop)]

    def _tools_item(self) -> Item:
        app, profile = self.app, self.app.settings.profile
        self._career = career = self._career or profile_file(profile, app.warn).load().career
        note, carried = f"You carry two. {next_unlock(career)}", ", ".join(carried_tools(career)).title()
        return Item("Tools", note, lambda: app.push(ToolChoice(app, self._game.name, profile)), carried)

    def _research_items(self) -> list[Item]:
        return [self._item(field) for field in self._chooser.fields() if field in RESEARCH_FIELDS]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        chosen = (*map(self._chooser.__getitem__, self._chooser.fields()), self.theme)
        if self._previewed != chosen:
            self._preview = None
            try:
                setup = self._chooser.setup()
                if (
                    self.app.compiler.prepare(setup)
                    and self._is_drawn
                    and self.app.compiler.prepare(_shown(setup))
                ):
                    self._previewed, self._preview = chosen, self._open_preview(setup)
            except UserError as error:
                self._previewed = chosen
                self.app.warn(str(error))
        if self._preview:
            self._preview.update(seconds)

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        self._is_drawn = True
        self.draw_note(surface, room, unit)
        area = cut_right(room, (PREVIEW_UNITS + 30) * unit)
        cut_right(area, 30 * unit)
        if self._preview:
            self._preview.draw(surface, area)
        else:
            draw_panel(surface, area.inflate(-40 * unit, -40 * unit), self.theme, unit)
            write(
                surface, "Getting ready…", Style(SMALL_TEXT * unit, self.theme.muted), area.center, "center"
            )
        self.draw_items(surface, room, unit)

    def _open_preview(self, setup: Setup) -> "Preview":
        # These load numba, which the title screen does without.
        from preyground.match.build import build_match
        from preyground.ui.playing.preview import Preview

        return Preview(build_match(_shown(setup)), self.theme)

    def _item(self, field: str) -> Item:
        name = self._chooser[field]
        is_initials = field == "player" and len(name) <= LONGEST_INITIALS
        shown = SHOWN_AS.get(name, name.upper() if is_initials else _capitalised(Path(name).stem))
        label = f"{self._game.opponent}s" if field == "number" else LABELS.get(field, field)
        note = self._chooser.options(field)[name]
        return Item(label.capitalize(), note, value=shown, turn=partial(self._chooser.turn, field))

    def _start(self) -> None:
        self.app.settings.last_game = self._game.name
        self.app.save_settings()
        try:
            setup = self._chooser.setup(randbelow(SHORT_SEEDS))
        except UserError as error:
            self.app.warn(str(error))
            return
        start_game(self.app, setup, self._chooser.has_rival)


def start_game(app: "App", setup: Setup, has_rival: bool = False, name: str | None = None) -> None:
    """It is played under the chosen profile, unless `name` gives another."""
    name = app.settings.profile if name is None else name
    profile = name if setup.is_human and setup.keeps_profile else ""
    if setup.mode == OUTWIT and setup.is_human:
        setup = equipped(setup, profile_file(profile, app.warn).load().career)

    def play() -> "Screen":
        from preyground.ui.screens.play import open_play  # it loads numba, which the menus do without

        return open_play(app, setup, DEFAULT_BUDGET_MS, profile, has_rival=has_rival)

    app.push(load_run(app, replace(setup, has_rival=has_rival), profile, play))


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def _shown(setup: Setup) -> Setup:
    """The match of the preview. The player model stands in for a person if its kernel is needed anyway."""
    people = GAMES[setup.game].modelled_bots[: setup.learner_kind.rehearses]
    return changed(
        setup, player=next(iter(people), None) if setup.is_human else setup.player, learner=OFF.name
    )
