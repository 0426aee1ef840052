"""Reads a tour: the scenes of a talk in order, with the speaker's own words. It loads no kernels."""

import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Final, NamedTuple

from msgspec import Meta

from preyground.errors import UserError, choose
from preyground.files import ASSETS, user_path
from preyground.learning.options import NAME, SWITCH, ValueType, whole
from preyground.match.options import changed
from preyground.match.setup import MAX_SEED, Setup
from preyground.store.toml_files import check_format, checked, read_toml, spelt
from preyground.ui.demo.courses import Courses
from preyground.ui.demo.pictures import load_picture
from preyground.ui.demo.play_options import PlayOptions, read_play_options
from preyground.ui.text import warning_of_missing_letters

FORMAT: Final = 2
LOOP, TALK = ASSETS / "tours" / "loop.toml", ASSETS / "tours" / "talk.toml"
USUAL_SEED: Final = 7  # picked because its ghosts learn quickly; the captions follow whatever another does
MAX_SCENES, MAX_POINTS = 60, 5
# The longest words that stay large enough for the back row.
TITLE_LETTERS, CAPTION_LETTERS, POINT_LETTERS = 60, 60, 90


class SceneKind(NamedTuple):
    title: str
    location: str  # of its class, as "module:name" within `preyground.ui.demo`
    course: str = ""  # the field of `Courses` that it trains
    continues: bool = False  # it takes up the latest lesson, if there has been one


OUTWIT, VOLUNTEER, TEXT, IMAGE, PLAY = "outwit", "volunteer", "text", "image", "play"
BLIND, BLIND_TESTER = "blind", "person"  # interest is meant to be a person's, so a model of one plays
SCENES: Final = {
    "question": SceneKind("The question", "slides:Question"),
    "papers": SceneKind("Two papers", "slides:Papers"),
    "interest": SceneKind("What is interesting?", "interest_slide:InterestSlide"),
    "untrained": SceneKind("Barely trained", "scenes:Untrained", "lesson"),
    "oll": SceneKind("On-line learning (OLL)", "scenes:FastForward", "lesson"),
    "before-after": SceneKind("Before and after", "scenes:BeforeAndAfter", "lesson", True),
    BLIND: SceneKind("What interest misses", "blind_scene:BlindGhosts", "lesson", True),
    "dead-end": SceneKind("Dead End", "scenes:OtherGame", "field"),
    OUTWIT: SceneKind("Outwit", "outwit_slide:OutwitLoop"),
    "rehearsal": SceneKind("Learning faster", "slides:RehearsalLoop"),
    "director": SceneKind("The director", "scenes:Fitting", "fitting"),
    "dial": SceneKind("The dial", "scenes:Dial", "dial"),
    VOLUNTEER: SceneKind("A volunteer", "slides:Invitation"),
    "evolution": SceneKind("Evolving a player", "scenes:Evolution", "evolution"),
    "summary": SceneKind("What we found", "slides:Summary"),
    TEXT: SceneKind("", "slides:Points"),
    IMAGE: SceneKind("", "slides:Points"),
    PLAY: SceneKind("", "play_scene:PlayScene"),
}
_NEEDED_KEYS: Final = {TEXT: "points", IMAGE: "image", PLAY: "options"}
_SCENES_TAKING: Final = {"points": (TEXT, IMAGE), "image": (IMAGE, TEXT), "options": (PLAY,)}


def _words(most: int) -> ValueType:
    return ValueType(Annotated[str, Meta(max_length=most)], f"text of up to {most:,} letters")


_POINT = Annotated[str, Meta(min_length=1, max_length=POINT_LETTERS)]
_SCENE_KEYS: Final = {
    "show": NAME,
    "title": _words(TITLE_LETTERS),
    "caption": _words(CAPTION_LETTERS),
    "notes": _words(5000),
    "minutes": ValueType(Annotated[float, Meta(gt=0, le=120)], "a number over 0, up to 120"),
    "image": ValueType(Annotated[str, Meta(min_length=1)], "the path of a file"),
    "options": ValueType(dict[str, Any], 'a table, as in { game = "NAME" }'),
    "points": ValueType(
        Annotated[tuple[_POINT, ...], Meta(max_length=MAX_POINTS)],
        f"a list of up to {MAX_POINTS} lines of up to {POINT_LETTERS} letters",
    ),
}


@dataclass(frozen=True)
class Entry:
    """One scene of a tour."""

    show: str
    title: str
    caption: str = ""  # in place of the scene's own
    notes: str = ""
    minutes: float = 1.0  # that the speaker plans to spend on it
    points: tuple[str, ...] = ()
    image: Path | None = None
    play: PlayOptions | None = None

    def setup(self, courses: Courses, seed: int) -> Setup | None:
        """What it plays, if anything."""
        if course := SCENES[self.show].course:
            setup: Setup = getattr(courses, course).setup(seed)
            return changed(setup, player=BLIND_TESTER) if self.show == BLIND else setup
        return self.play.setup_in(seed) if self.play else None


@dataclass(frozen=True)
class Tour:
    entries: tuple[Entry, ...]
    seed: int = USUAL_SEED
    is_manual: bool = False  # every beat waits for a key
    loops: bool = False

    def start_of(self, number: int) -> str:
        """When a scene is planned to begin, in minutes and seconds."""
        seconds = round(60 * sum(entry.minutes for entry in self.entries[:number]))
        return "{}:{:02}".format(*divmod(seconds, 60))

    def warnings(self) -> list[str]:
        """One for each scene with letters that cannot be drawn. Notes go to a terminal, so any will do."""
        found = (
            warning_of_missing_letters(
                f"Scene {number}", "".join((entry.title, entry.caption, *entry.points))
            )
            for number, entry in enumerate(self.entries, start=1)
        )
        return list(filter(None, found))

    def notes_on(self, number: int) -> list[str]:
        entry = self.entries[number]
        heading = f"{self.start_of(number):>5} to {self.start_of(number + 1):<5}  {number + 1}. {entry.title}"
        return [heading, *(f"{'':16}{line}" for line in entry.notes.splitlines())]


class Staging(NamedTuple):
    """How the speaker asked for a tour to be shown."""

    tour: Tour
    first_scene: int = 0
    has_arrow_clicker: bool = False


def read_tour(path: Path) -> Tour:
    table, _ = read_toml(path, "tour")
    try:
        return _tour(spelt(table, ("format", "seed", "manual", "loop", "scene"), "A tour"), path.parent)
    except UserError as error:
        raise UserError(f"In the tour '{path}': {error}") from None


def _tour(top: dict[str, Any], folder: Path) -> Tour:
    check_format(top, FORMAT)
    scenes = given if isinstance(given := top.get("scene", []), list) else [given]
    if not 0 < len(scenes) <= MAX_SCENES:
        raise UserError(
            f"It needs 1 to {MAX_SCENES} scenes, each under a line [[scene]], and has {len(scenes)}."
        )
    return Tour(
        tuple(_entry(number, scene, folder) for number, scene in enumerate(scenes, start=1)),
        checked("seed", top.get("seed", USUAL_SEED), whole(0, MAX_SEED)),
        checked("manual", top.get("manual", False), SWITCH),
        checked("loop", top.get("loop", False), SWITCH),
    )


def _tidied(words: str) -> str:
    """Pasted text may have non-breaking spaces and separate accents, which would be drawn wrongly."""
    return " ".join(unicodedata.normalize("NFC", words).split())


def _entry(number: int, scene: Any, folder: Path) -> Entry:
    try:
        table = spelt({"show": scene} if isinstance(scene, str) else scene, _SCENE_KEYS, "It")
        given = {key: checked(key, value, _SCENE_KEYS[key]) for key, value in table.items()}
        if "show" not in given:
            raise UserError(f"It needs the key 'show', with one of {', '.join(SCENES)}.")
        show = choose("scene", given["show"].replace("_", "-"), SCENES)
        if show in _NEEDED_KEYS and not given.get(key := _NEEDED_KEYS[show]):
            raise UserError(f"The key '{key}' and show = \"{show}\" go together. Add '{key}'.")
        for key, shows in _SCENES_TAKING.items():
            if given.get(key) and show not in shows:
                raise UserError(f'The key \'{key}\' goes with show = "{shows[0]}", not "{show}".')
        if "image" in given:
            given["image"] = folder / user_path(given["image"].replace("\\", "/"))
            load_picture(given["image"])  # so that a fault is heard of now, and not on stage
        if options := given.pop("options", None):
            given["play"] = read_play_options(options, folder)
        given |= {key: _tidied(given[key]) for key in ("title", "caption") if key in given}
        given["points"] = tuple(map(_tidied, given.get("points", ())))
        given.setdefault("title", SCENES[show].title)
        given["show"] = show
        return Entry(**given)
    except UserError as error:
        raise UserError(f"Scene {number}: {error}") from None
