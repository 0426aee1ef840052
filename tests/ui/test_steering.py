import pytest

from preyground.match.modes.base import open_mode
from preyground.match.options import parse_setup
from preyground.ui.input.steering import ANY_MOVE, Steering
from preyground.ui.playing.session import Session
from preyground.ui.theme import NEON
from preyground.worlds.engine.moves import DOWN, LEFT, RIGHT, STAY, UP

TICK = 0.125
CORRIDOR, JUNCTION = {LEFT, RIGHT}, {UP, DOWN, LEFT, RIGHT}


class Walker:
    """It starts out heading right, with a tick at time 0."""

    def __init__(self, keeps_moving=True):
        self.steering = Steering(keeps_moving)
        self.now = -TICK
        self.tap(RIGHT, at=-TICK)
        self.walk(JUNCTION)

    def tap(self, move, at):
        self.steering.press(move, at)
        self.steering.release(move)

    def walk(self, *places):
        moves = []
        for place in places:
            self.now += TICK
            moves.append(self.steering.command(sum(1 << move for move in place), self.now, TICK))
        return moves


@pytest.mark.parametrize(("early", "taken"), [(0.13, UP), (0.249, UP), (0.251, RIGHT)])
def test_a_turn_may_be_tapped_a_quarter_of_a_second_early(early, taken):
    walker = Walker()
    walker.walk(CORRIDOR)
    walker.tap(UP, at=3 * TICK - early)
    assert walker.walk(CORRIDOR, JUNCTION) == [RIGHT, taken]


def test_a_held_turn_waits_for_ever():
    walker = Walker()
    walker.steering.press(UP, 0)
    assert walker.walk(*[CORRIDOR] * 20, JUNCTION) == [RIGHT] * 20 + [UP]


def test_two_quick_presses_both_count():
    walker = Walker()
    walker.tap(UP, at=0.01)
    walker.tap(LEFT, at=0.02)
    assert walker.walk(JUNCTION, JUNCTION, JUNCTION) == [UP, LEFT, LEFT]


def test_two_early_presses_both_count():
    walker = Walker()
    walker.tap(UP, at=0.01)
    walker.tap(LEFT, at=0.02)
    assert walker.walk(CORRIDOR, JUNCTION, JUNCTION) == [RIGHT, UP, LEFT]


def test_a_press_into_a_wall_does_not_swallow_the_next():
    walker = Walker()
    walker.tap(UP, at=0.01)
    walker.tap(LEFT, at=0.02)
    assert walker.walk(CORRIDOR, CORRIDOR, CORRIDOR)[-1] == LEFT


def test_two_held_keys_do_not_make_the_player_dither():
    walker = Walker()
    walker.steering.press(LEFT, 0)
    walker.steering.press(RIGHT, 0.01)
    assert walker.walk(*[CORRIDOR] * 5) == [LEFT, RIGHT, RIGHT, RIGHT, RIGHT]


def test_a_player_that_may_stand_still_moves_only_while_told():
    walker = Walker(keeps_moving=False)
    walker.tap(UP, at=0.01)
    assert walker.walk(JUNCTION, JUNCTION) == [UP, STAY]
    walker.steering.press(LEFT, walker.now)
    assert walker.walk(JUNCTION, JUNCTION) == [LEFT, LEFT]
    walker.steering.release(LEFT)
    assert walker.walk(JUNCTION) == [STAY]


JOG = "%%%%%%%%%%%%%%%%\n%%%%%%%.......%%\n%%%%%%%%%% %%%%%\n%P.............%\n"
JOG += "%%%%%%%%%%%%%%%%\n%G %%%%%%%%%%%%%\n"


@pytest.mark.parametrize("game", ["pacman", "mspacman"])
@pytest.mark.parametrize("first_at", [8.3, 8.9, 9.3])
@pytest.mark.parametrize(("second", "end"), [(LEFT, (7, 1)), (RIGHT, (13, 1))])
def test_two_quick_turns_lead_through_a_jog(tmp_path, game, first_at, second, end):
    """Heading right, Up and then another key 83 ms later. The junction is at x = 10."""
    (stage := tmp_path / "jog.lay").write_text(JOG + "%" * 16)
    session = Session(open_mode(parse_setup(game, stage=str(stage), player="human")), 0, NEON)

    def tap(move):
        session.steering.press(move, session.seconds)
        session.steering.release(move)

    def play(frames):
        for _ in range(frames):
            session.update(1 / 60)
        return session.renderer.positions(session.moment)[0]

    tap(RIGHT)
    assert any(play(1)[0] >= first_at for _ in range(300))
    tap(UP)
    play(5)
    tap(second)
    assert play(90) == end


def test_a_reversal_does_not_wait_for_the_end_of_a_corner():
    steering = Steering(keeps_moving=True)
    moves = []
    for now, move in enumerate((RIGHT, LEFT, UP, DOWN)):
        steering.press(move, now / 60)
        moves.append(steering.command(ANY_MOVE, now / 60, 1 / 60, is_mid_step=move != UP))
    assert moves == [RIGHT, LEFT, UP, DOWN]
