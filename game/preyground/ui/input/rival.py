"""The second player of a two-player game, who steers one opponent."""

from preyground.match.match import Match
from preyground.ui.input.actions import Source
from preyground.ui.input.steering import ANY_MOVE, Steering
from preyground.worlds.engine.moves import STAY


class Seating:
    """Tells the two players' input apart.

    The arrows are the first person's, and the letters and a second pad the second's. The first pad is the
    first's unless the arrows have been used, so one pad serves either person.
    """

    def __init__(self) -> None:
        self._has_used_arrows = False

    def person_at(self, source: Source) -> int:
        """0 or 1."""
        self._has_used_arrows |= source is Source.ARROWS
        return int(self._has_used_arrows if source is Source.FIRST_PAD else source is not Source.ARROWS)


class RivalSteering:
    """A ghost takes the last direction pressed as soon as it can. A dog runs while a key is down."""

    def __init__(self, place: int, keeps_moving: bool) -> None:
        self.place, self._keeps_moving = place, keeps_moving
        self.keys = Steering(keeps_moving)
        self.wish = STAY

    def release_keys(self) -> None:
        """Call when another screen takes over, since the keys' releases will go to that screen."""
        self.keys.release_all()
        self.keys.stop()

    def steer(self, match: Match, now: float, tick_seconds: float) -> None:
        """Call before each tick."""
        if self._keeps_moving or not match.clock["mid_step"]:  # a dog decides only as a step begins
            self.wish = self.keys.command(ANY_MOVE, now, tick_seconds)
        move, world = self.wish, match.world
        if self._keeps_moving and not world.opponents_legal_moves(match.state)[self.place] >> move & 1:
            move = world.played(match.state).moves[self.place]  # straight on, or the rules would choose
        match.steer_opponent(self.place, move)
