"""The characters, their animations and the figures beside the score."""

from math import ceil, pi, sin
from typing import Any, Final, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray
from pygame import Surface, Vector2

from preyground.ui.audio.tunes import Tune
from preyground.ui.clock import Moment
from preyground.ui.renderers import sprites
from preyground.ui.renderers.base import Point, Renderer
from preyground.ui.renderers.mspacman.fruit import fruit
from preyground.ui.renderers.mspacman.scenery import Scenery
from preyground.ui.renderers.mspacman.sounds import GAME_OVER, frame_sounds
from preyground.ui.text import Face, Style, write
from preyground.ui.theme import Colour, Theme, mix
from preyground.worlds.contract.world import World
from preyground.worlds.engine.moves import OPPOSITE, RIGHT, UP
from preyground.worlds.engine.state import CAUGHT, PLAYING, SURVIVED, WON, State
from preyground.worlds.maze.gliding import TILE
from preyground.worlds.maze.graph import WALL
from preyground.worlds.mspacman.arcade import FRAMES_A_SECOND, FRUIT_POINTS
from preyground.worlds.mspacman.state import ATE_FRUIT, ATE_GHOST, EYES, GAINED_LIFE, HOUSED, MsPacManState
from preyground.worlds.mspacman.world import MsPacManWorld

CHARACTER_TILES: Final = 1.75
HALO_TILES: Final = 3.2
POWER_PILL_TILES: Final = 0.85
FRIGHTENED: Final = (58, 84, 255)
BOW: Final = (255, 64, 128)

FLASH_FRAMES: Final = 28  # one flash of a ghost that is about to recover
WARNING_FRAMES: Final = 4 * FLASH_FRAMES
BITE_FRAMES: Final = 12
TURN_ROUND_FRAMES: Final = 3  # she keeps a reversal this long before her face follows, or a dither flickers
LABEL_FRAMES: Final = 70
HUNGER_WARNING_SECONDS: Final = 15
GHOST_EATEN_SECONDS, ROUND_OVER_SECONDS, GAME_OVER_SECONDS = 0.4, 1.8, 2.8
DEATH_BEGINS_SECONDS, DEATH_SECONDS = 0.6, 0.9
VICTORY_FLASHES: Final = 3


class Label(NamedTuple):
    """Words that float up from where something was eaten."""

    words: str
    colour: Colour
    point: Point
    born: int  # the round's frame


class MsPacManRenderer(Renderer):
    whole_pixels = True
    corner = (-0.5, -0.5)
    actor_radius = 0.8
    state: MsPacManState

    def __init__(self, world: World, theme: Theme) -> None:
        super().__init__(world, theme)
        self._board, layout = cast(MsPacManWorld, world).board, cast(MsPacManWorld, world).layouts[0]
        self.size = (layout.width, layout.height)
        self._scenery = Scenery(cast(MsPacManWorld, world), theme)
        self._xs, self._ys = self._centres()

    def reset(self, state: State) -> None:
        super().reset(state)
        self._labels: list[Label] = []
        self._facing, self._frames_reversed = int(self.state.prey[0]["heading"]), 0
        self._frames_moved = int(self.state.clock[0]["tick"]) + BITE_FRAMES // 3

    def observe(self, state: State) -> list[Tune]:
        sounds = super().observe(state)
        heading = int(self.state.prey[0]["heading"])
        self._frames_reversed = self._frames_reversed + 1 if heading == OPPOSITE[self._facing] else 0
        if self._frames_reversed in (0, TURN_ROUND_FRAMES):
            self._facing, self._frames_reversed = heading, 0
        self._frames_moved += self._from[0] != self._to[0]
        now = int(self.state.clock[0]["tick"])
        self._labels = [label for label in self._labels if now - label.born < LABEL_FRAMES]
        self._labels += [Label(*news, now) for news in self._news()]
        return sounds

    def locate(self, state: State) -> list[Point]:
        state = cast(MsPacManState, state)
        prey = state.prey[0]
        player = self._point(prey["cell"], prey["dx"] / TILE, prey["dy"] / TILE)
        return [player, *map(self._ghost_point, state.ghosts)]

    def sounds(self) -> list[Tune]:
        if self.outcome == PLAYING:
            return frame_sounds(self.state)
        return super().sounds() if self.state.play[0]["lives"] else [GAME_OVER]

    def hold_seconds(self) -> float:
        if self.outcome == PLAYING:
            return GHOST_EATEN_SECONDS if self.state.clock[0]["events"] & ATE_GHOST else 0.0
        return GAME_OVER_SECONDS if self.state.clock[0]["game_over"] else ROUND_OVER_SECONDS

    def banner(self) -> str:
        play = self.state.play[0]
        caught = "CAUGHT" if play["lives"] else "GAME OVER"
        return {CAUGHT: caught, WON: f"LEVEL {play['level']} CLEAR", SURVIVED: "OUT OF TIME"}.get(
            self.outcome, ""
        )

    def readouts(self) -> dict[str, str]:
        play = self.state.play[0]
        seconds = ceil((self._board.plans[play["maze"]]["hunger_frames"] - play["hunger"]) / FRAMES_A_SECOND)
        first = (
            {"EAT IN": str(seconds)} if seconds <= HUNGER_WARNING_SECONDS else {"LEVEL": str(play["level"])}
        )
        return {**first, "LIVES": str(play["lives"])}

    def visit_grid(self, visits: NDArray[np.float64]) -> NDArray[np.float64]:
        cell_at = self._board.maze.cell_at[self.state.play[0]["maze"]]
        return np.where(cell_at == WALL, 0.0, visits[cell_at])

    def player_portrait(self, pixels: int) -> Surface:
        return sprites.muncher(pixels, self.theme.player, RIGHT, 36, BOW)

    def paint_scenery(self, surface: Surface, moment: Moment) -> None:
        surface.blit(self._scenery.picture(self.state, int(self.scale)), self.field)
        is_lit = not self.theme.flashes or moment.held * VICTORY_FLASHES % 1 > 0.4
        if self.outcome == WON and moment.held * self.hold_seconds() > DEATH_BEGINS_SECONDS and is_lit:
            surface.blit(self._scenery.lit(), self.field)

    def paint_characters(self, surface: Surface, moment: Moment) -> None:
        held = moment.held * self.hold_seconds()
        is_over = self.outcome != PLAYING and held > DEATH_BEGINS_SECONDS
        self._paint_power_pills(surface, moment)
        player, *ghosts = self.positions(moment)
        if is_over and (catcher := self.catcher) is not None:
            self._paint_ghost(surface, catcher, ghosts[catcher], moment)
            self._paint_death(surface, player, (held - DEATH_BEGINS_SECONDS) / DEATH_SECONDS)
        elif not (held and self.outcome == PLAYING):  # while a ghost is eaten, its points take her place
            self._paint_player(
                surface, player, self._facing, sprites.chewing(self._frames_moved / BITE_FRAMES)
            )
        if not is_over:
            self._paint_fruit(surface)
            for index, ghost in enumerate(ghosts):
                if not (held and self._is_just_eaten(index)):
                    self._paint_ghost(surface, index, ghost, moment)
            self._paint_labels(surface)

    def _centres(self) -> tuple[list[float], list[float]]:
        """Where each cell is drawn. A house of even width has no middle tile, so its ghosts lean inwards."""
        xs, indoors = self._board.maze.xs.astype(float), self._board.indoors
        if indoors.any() and np.ptp(xs[indoors]) % 2:
            xs[indoors] += np.sign((xs[indoors].min() + xs[indoors].max()) / 2 - xs[indoors]) / 2
        return xs.tolist(), self._board.maze.ys.astype(float).tolist()

    def _point(self, cell: int, dx: float = 0, dy: float = 0) -> Point:
        return float(self._xs[cell] + dx), float(self._ys[cell] + dy)

    def _ghost_point(self, ghost: Any) -> Point:
        cell, heading, share = int(ghost["cell"]), int(ghost["heading"]), ghost["offset"] / TILE
        if not share:
            return self._point(cell)
        towards = self._board.passages[cell, heading if share > 0 else OPPOSITE[heading]]
        return self.glide(self._point(cell), self._point(towards), abs(share))

    def _is_just_eaten(self, index: int) -> bool:
        return bool(self.state.ghosts[index]["phase"] >= EYES > self.before.ghosts[index]["phase"])

    def _news(self) -> list[tuple[str, Colour, Point]]:
        events, (x, y) = self.state.clock[0]["events"], self._to[0]
        eaten = (
            [i for i in range(self.world.opponent_count) if self._is_just_eaten(i)]
            if events & ATE_GHOST
            else []
        )
        if self.multiplier is None:
            return []
        news = [(str(self.state.ghosts[i]["points"] * self.multiplier), self.theme.accent) for i in eaten]
        if events & ATE_FRUIT:
            news.append((str(FRUIT_POINTS[self.state.fruit[0]["kind"]] * self.multiplier), self.theme.text))
        if events & GAINED_LIFE:
            news.append(("+1 LIFE", self.theme.good))
        return [(words, colour, (x, y - row)) for row, (words, colour) in enumerate(news)]

    def _stamp(self, surface: Surface, sprite: Surface, point: Point) -> None:
        """Whoever is in a tunnel's mouth shows at both ends."""
        at = self.to_screen(point)
        sprites.stamp(surface, sprite, at)
        for axis, across in enumerate((Vector2(self.field.width, 0), Vector2(0, self.field.height))):
            if not 0.4 < point[axis] < self.size[axis] - 1.4 and self._has_mouth(point, axis):
                sprites.stamp(surface, sprite, at + across * (1 if point[axis] < self.size[axis] / 2 else -1))

    def _has_mouth(self, point: Point, axis: int) -> bool:
        cell_at = self._board.maze.cell_at[self.state.play[0]["maze"]]
        line = (
            cell_at[:, round(point[0]) % cell_at.shape[1]]
            if axis
            else cell_at[round(point[1]) % len(cell_at)]
        )
        return bool(line[0] != WALL and line[-1] != WALL)

    def _paint_power_pills(self, surface: Surface, moment: Moment) -> None:
        plan = self._board.plans[self.state.play[0]["maze"]]
        pixels = round(self.scale * POWER_PILL_TILES * (0.88 + 0.12 * sin(3 * pi * moment.seconds)))
        halo = sprites.halo(round(self.scale * HALO_TILES), self.theme.pellet, self.theme.glow)
        for cell in (
            np.flatnonzero(self.state.no_power_pill[plan["first"] : plan["end"]] == 0) + plan["first"]
        ):
            for sprite in (halo, sprites.dot(pixels, self.theme.pellet)):
                sprites.stamp(surface, sprite, self.to_screen(self._point(cell)))

    def _paint_player(self, surface: Surface, point: Point, heading: int, gape: int) -> None:
        theme = self.theme
        self._stamp(surface, sprites.halo(round(self.scale * HALO_TILES), theme.player, theme.glow), point)
        pixels = round(self.scale * CHARACTER_TILES)
        self._stamp(surface, sprites.muncher(pixels, theme.player, heading, gape, BOW), point)

    def _paint_death(self, surface: Surface, point: Point, share: float) -> None:
        """She opens until nothing is left, and sparks fly from the spot."""
        if share < 0.75:
            self._paint_player(surface, point, UP, 10 * round(share * 24))
        elif share < 1.25:
            spark = sprites.dot(round(self.scale * (1.35 - share) * 0.6), self.theme.player)
            for ray in range(8):
                reach = Vector2(self.scale * (share - 0.65) * 2.5, 0).rotate(45 * ray)
                sprites.stamp(surface, spark, self.to_screen(point) + reach)

    def _paint_ghost(self, surface: Surface, index: int, point: Point, moment: Moment) -> None:
        ghost, frame = self.state.ghosts[index], int(moment.seconds * 10) % sprites.GHOST_FRAMES
        colour = self._fright_colour() if ghost["frightened"] else self.theme.opponent(index)
        if ghost["phase"] == HOUSED:
            point = point[0], point[1] + 0.25 * sin(2 * pi * (moment.seconds * 1.3 + index / 3))
        if ghost["phase"] < EYES:
            self._stamp(surface, sprites.halo(round(self.scale * HALO_TILES), colour, self.theme.glow), point)
        pixels, body = round(self.scale * CHARACTER_TILES), colour if ghost["phase"] < EYES else None
        sprite = sprites.ghost(pixels, body, index, int(ghost["heading"]), frame, bool(ghost["frightened"]))
        self._stamp(surface, sprite, point)

    def _fright_colour(self) -> Colour:
        left = int(self.state.play[0]["fright"])
        if left > WARNING_FRAMES:
            return FRIGHTENED
        if self.theme.flashes:
            return self.theme.text if left % FLASH_FRAMES >= FLASH_FRAMES // 2 else FRIGHTENED
        return mix(self.theme.text, FRIGHTENED, left // FLASH_FRAMES * FLASH_FRAMES / WARNING_FRAMES * 0.7)

    def _paint_fruit(self, surface: Surface) -> None:
        record = self.state.fruit[0]
        if record["cell"] == WALL:
            return
        route = self._board.fruit_routes[self.state.play[0]["maze"], record["route"]]
        share = record["offset"] / TILE
        here, towards = self._point(record["cell"]), route[record["step"] + (1 if share > 0 else -1)]
        x, y = here if towards == WALL else self.glide(here, self._point(towards), abs(share))
        hop = 0.25 * abs(sin(pi * (share + 0.5)))
        sprite = fruit(round(self.scale * CHARACTER_TILES), int(record["kind"]))
        sprites.stamp(surface, sprite, self.to_screen((x, y - hop)))

    def _paint_labels(self, surface: Surface) -> None:
        for words, colour, (x, y), born in self._labels:
            age = (int(self.state.clock[0]["tick"]) - born) / LABEL_FRAMES
            size, half = max(8, self.scale * 0.85), len(words) * 0.45
            at = self.to_screen((min(max(x, half), self.size[0] - 1 - half), max(y - 1.5 * age, 0)))
            write(
                surface,
                words,
                Style(size, self.theme.background, Face.ARCADE),
                (at.x + 2, at.y + 2),
                "center",
            )
            write(surface, words, Style(size, colour, Face.ARCADE), (at.x, at.y), "center")
