"""Scores play within a round: food, fake-outs, surprises, close calls, ghost chains and prizes.

Three rules keep tricks from being farmed. In a maze they pay only while the player keeps eating, so they end
with the pellets. A fake-out pays by how sure the hunters were, and raises the multiplier only in a new place.
A surprise, or another close call with one opponent, pays only after the player has eaten some more.
"""

from collections import deque
from collections.abc import Iterable
from math import dist
from typing import Final

from preyground.match.modes.outwit.scoresheet import CHARGE_A_STEP, Scoresheet
from preyground.match.modes.outwit.variants import Variant
from preyground.match.modes.result import opponent_name
from preyground.match.modes.status import Callout, CalloutKind, Point, Prize
from preyground.store.recordings import Read
from preyground.worlds.contract.events import Event
from preyground.worlds.contract.world import World
from preyground.worlds.engine.state import CAUGHT, WON, State

FOOD, FAKEOUTS, CLOSE_CALLS, GHOSTS, PRIZES = "Food", "Fake-outs", "Close calls", "Ghosts eaten", "Fish"
SURPRISES: Final = "Surprises"

# Points, before the multiplier.
FAKEOUT_POINTS: Final = 500  # against hunters that were certain
SURPRISE_POINTS: Final = 150
CLOSE_CALL_POINTS: Final = 50
PRIZE_POINTS: Final = 250

# What each does to the multiplier.
FAKEOUT_CHARGE: Final = CHARGE_A_STEP
CHAIN_CHARGE: Final = CHARGE_A_STEP // 2  # for each ghost after the first on one power pill
SURPRISE_CHARGE: Final = CHARGE_A_STEP // 2
PRIZE_CHARGE = CLOSE_CALL_CHARGE = CHARGE_A_STEP // 4
READ_CHARGE: Final = -CHARGE_A_STEP // 2

FIRST_GHOST_POINTS: Final = 200  # the arcade's, which double along a chain
HUNGRY_SECONDS: Final = 8.0  # without food; then tricks pay nothing, and the multiplier drains
DRAIN_SECONDS: Final = 0.5  # for each unit of charge
MEALS_BETWEEN_CLOSE_CALLS: Final = 20  # with one opponent
MEALS_BETWEEN_SURPRISES: Final = 3
DODGING_CELLS: Final = 6
PRIZE_REACH: Final = 22.0  # pixels between centres


class Tricks:
    """Times are the run's, in seconds."""

    def __init__(self, variant: Variant, sheet: Scoresheet, callouts: deque[Callout]) -> None:
        self._variant, self._sheet, self._callouts = variant, sheet, callouts
        self.fakeouts = self.times_read = self.close_calls = 0  # paid or not
        self._meals, self._next_surprise = 0, 1  # the meal from which a surprise pays
        self._fakeout_places: list[Point] = []  # on this stage
        self.begin_round(0.0, [])

    def begin_stage(self) -> None:
        self._fakeout_places = []

    def begin_round(self, now: float, prize_places: list[Point]) -> None:
        self.prizes = tuple(Prize(x, y, round(PRIZE_POINTS * self._sheet.scale)) for x, y in prize_places)
        self.near: set[int] = set()  # the seats with a close call under way
        self._hungry_at = self._drains_at = now + HUNGRY_SECONDS
        self.is_hungry = False
        self._game_points = 0  # that the game's own rules have given in this round
        self._has_eaten, self._chain_charge = False, 0  # since the last judgement
        self._next_close_call: dict[int, int] = {}  # for each seat, the meal from which it gives another

    def count_food(self, world: World, state: State, events: Iterable[Event]) -> None:
        """Call it after any tick. It leaves the multiplier alone, so how often changes nothing."""
        gained = state.clock["score"].item() - self._game_points
        if not gained or not self._variant.has_food:
            return
        self._game_points += gained
        for _, seat, worth, at in events:
            gained -= worth
            length = (worth // FIRST_GHOST_POINTS).bit_length()
            self._chain_charge += CHAIN_CHARGE * (length > 1)
            points = self._sheet.award(GHOSTS, worth)
            self._say(CalloutKind.CHAIN, f"Chain of {length}" if length > 1 else "Got one", points, at, seat)
        self._sheet.award(FOOD, gained, count=0)
        self._has_eaten = True

    def judge(self, world: World, state: State, now: float, reads: list[Read]) -> None:
        """Call it as each step ends, or in a continuous game after each tick."""
        self._feed(now)
        outcome, at = state.clock["outcome"].item(), self._variant.player(world, state)
        for read in sorted(reads, key=lambda read: read.is_fakeout):
            if read.is_surprise:
                self._pay_surprise(at, min(self._variant.gaps(world, state)))
            elif not read.is_fakeout:
                self._punish_read(
                    opponent_name(world.game, read.hunter), read, at, is_caught=outcome == CAUGHT
                )
            elif outcome != CAUGHT:
                self._pay_fakeout(read, at)
        if outcome != CAUGHT:
            self._watch_gaps(self._variant.gaps(world, state), at, is_safe=outcome == WON)
            self._take_prizes(at)

    def _feed(self, now: float) -> None:
        if self._has_eaten:
            self._meals += 1
            self._hungry_at = self._drains_at = now + HUNGRY_SECONDS
            self._sheet.charge(self._chain_charge)
        self._has_eaten, self._chain_charge = False, 0
        was_hungry, self.is_hungry = self.is_hungry, self._variant.has_food and now >= self._hungry_at
        if self.is_hungry and not was_hungry and self._sheet.multiplier > 1:
            self._say(CalloutKind.MULTIPLIER_LOST, "Eat to keep your multiplier")
        while self.is_hungry and now >= self._drains_at:
            self._drains_at += DRAIN_SECONDS
            self._sheet.charge(-1)

    def _pay_fakeout(self, read: Read, at: Point) -> None:
        self.fakeouts += 1
        if self.is_hungry:
            self._say(CalloutKind.MULTIPLIER_LOST, "Fake-outs pay only while you eat", 0, at)
            return
        place = (read.x, read.y)
        is_repeat = any(dist(place, other) <= self._variant.same_place for other in self._fakeout_places)
        if not is_repeat:
            self._fakeout_places.append(place)
            self._sheet.charge(FAKEOUT_CHARGE)
        points = self._award(FAKEOUTS, round(FAKEOUT_POINTS * read.confidence**2, -1))
        text = "Same trick again" if is_repeat else f"Fake-out x{self._sheet.multiplier}"
        self._say(CalloutKind.FAKEOUT, text, points, at, read.hunter)

    def _pay_surprise(self, at: Point, gap: float) -> None:
        """It takes meals, so only the mazes have it. A dodge from a near ghost is no free choice."""
        if self._meals >= self._next_surprise and gap > DODGING_CELLS and not self.is_hungry:
            self._next_surprise = self._meals + MEALS_BETWEEN_SURPRISES
            self._sheet.charge(SURPRISE_CHARGE)
            self._say(CalloutKind.SURPRISE, "Surprise", self._award(SURPRISES, SURPRISE_POINTS), at)

    def _punish_read(self, name: str, read: Read, at: Point, is_caught: bool) -> None:
        self.times_read += 1
        self._sheet.charge(READ_CHARGE)
        if not is_caught:
            self._say(CalloutKind.READ, f"{name} read your turn", 0, at, read.hunter)

    def _watch_gaps(self, gaps: list[float], at: Point, is_safe: bool) -> None:
        for seat, gap in enumerate(gaps):
            if gap <= self._variant.near:
                self.near.add(seat)
            if seat in self.near and (is_safe or gap >= self._variant.clear):
                self.near.remove(seat)
                self.close_calls += 1
                if not self.is_hungry and self._meals >= self._next_close_call.get(seat, 0):
                    self._next_close_call[seat] = self._meals + MEALS_BETWEEN_CLOSE_CALLS
                    self._sheet.charge(CLOSE_CALL_CHARGE)
                    points = self._award(CLOSE_CALLS, CLOSE_CALL_POINTS)
                    self._say(CalloutKind.CLOSE_CALL, "Close call", points, at, seat)

    def _take_prizes(self, at: Point) -> None:
        for prize in self.prizes:
            if dist(at, prize[:2]) <= PRIZE_REACH:
                self.prizes = tuple(other for other in self.prizes if other is not prize)
                self._sheet.charge(PRIZE_CHARGE)
                self._say(CalloutKind.PRIZE, "Fish", self._award(PRIZES, PRIZE_POINTS), prize[:2])

    def _award(self, label: str, base: float) -> int:
        return self._sheet.award(label, base, is_staked=not self._variant.has_food)

    def _say(
        self, kind: CalloutKind, text: str, points: int = 0, at: Point | None = None, seat: int | None = None
    ) -> None:
        self._callouts.append(Callout(kind, text, points, at, seat))
