"""Time, renderers and the frame budget, in every game."""

from itertools import count, repeat

import numpy as np
import pygame
import pytest

from preyground.learning.rollouts import play_rounds
from preyground.match.build import build_match
from preyground.match.live.budget import Budget
from preyground.match.live.estimates import CHART_POINTS
from preyground.match.modes.base import open_mode
from preyground.match.options import parse_setup
from preyground.store.teams import find_team
from preyground.ui.clock import LONGEST_FRAME_SECONDS, Moment
from preyground.ui.export.picture import Camera
from preyground.ui.playing.session import Session
from preyground.ui.theme import NEON
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.state import CAUGHT
from preyground.worlds.registry import GAMES

every_game = pytest.mark.parametrize("game", GAMES)


def watch(game="pacman", budget_ms=0.0, **options):
    return Session(open_mode(parse_setup(game, **options)), budget_ms, NEON)


def pass_time(session, seconds, rate=20):
    for _ in range(round(seconds * rate)):
        session.update(1 / rate)


def everything(match):
    match.learner.finish_due_work()
    return [*(array.tobytes() for array in match.state), match.learner.team.weights.tobytes()]


@every_game
def test_the_frame_rate_changes_nothing(game):
    sessions = {rate: watch(game, budget_ms=0.05) for rate in (30, 60, 144)}
    for rate, session in sessions.items():
        session.pace = 8
        pass_time(session, 12, rate)
    assert len(sessions[30].match.rounds) >= 1
    assert everything(sessions[30].match) == everything(sessions[60].match) == everything(sessions[144].match)


def test_fast_forward_plays_the_games_of_a_headless_run():
    session, headless = watch(opponents="dull"), build_match(parse_setup("pacman", opponents="dull"))
    session.fast_forward_until = 40
    while session.is_fast_forwarding:
        session.update(1 / 60)
    while headless.games < 40:
        headless.play_some(40, 10**6)
    assert session.mode.learner.replacements > 0
    assert everything(session.match) == everything(headless)
    assert session.mode.rounds == 40


@every_game
def test_a_stall_causes_no_burst(game):
    session = watch(game)
    pass_time(session, 0.5)
    before = int(session.match.clock["tick"])
    session.update(5.0)
    session.update(0.0)
    assert (
        0
        <= session.match.clock["tick"] - before
        <= LONGEST_FRAME_SECONDS * session.match.world.ticks_per_second + 1
    )


@every_game
def test_a_pause_holds_and_a_single_step_is_one_step(game):
    session = watch(game)
    session.pause(True)
    pass_time(session, 2)
    session.step()
    pass_time(session, 2)
    assert (session.match.clock["step"], session.match.clock["mid_step"]) == (1, 0)


@every_game
def test_a_renderer_keeps_to_its_area_and_leaves_the_game_alone(game):
    session = watch(game)
    pass_time(session, 1)
    surface, before = pygame.Surface((500, 400)), everything(session.match)
    surface.fill((1, 255, 2))
    session.renderer.draw(surface, area := pygame.Rect(40, 30, 333, 301), session.moment)
    field = session.renderer.field
    painted = pygame.surfarray.array2d(surface) != surface.map_rgb((1, 255, 2))
    assert area.contains(field)
    assert (
        painted[field.left : field.right, field.top : field.bottom].sum()
        == painted.sum()
        == field.w * field.h
    )
    assert everything(session.match) == before
    assert Camera(session.match.world).shoot(session.match.state).shape[2] == 3


def test_ghosts_glide_at_half_the_players_speed():
    session, strides = watch(), []
    pass_time(session, 1)
    for _ in range(120):
        before = np.array(session.renderer.positions(session.moment))
        session.update(1 / 60)
        strides.append(np.abs(session.renderer.positions(session.moment) - before).sum(axis=1))
    assert np.array(strides)[:, 1:] == pytest.approx(4 / 60)
    assert np.array(strides)[:, 0].max() == pytest.approx(8 / 60)


def test_a_move_through_a_tunnel_is_drawn_off_the_edge():
    renderer = watch().renderer
    last = renderer.size[0] - 1
    assert renderer.glide((0, 3), (last, 3), 0.25) == (-0.25, 3)
    assert renderer.glide((0, 3), (last, 3), 0.75) == (last + 0.25, 3)


def test_everyone_has_arrived_when_a_round_ends():
    session = watch(opponents="followers", player="random")
    for _ in range(6):
        while not session.match.round_over:
            session.step()
        assert session.renderer.positions(Moment()) == session.renderer.locate(session.match.state)
        session.step()


@pytest.mark.parametrize(("learner", "marks"), [("oll", 12), ("director", 2)])
def test_a_replaced_opponent_is_marked_but_the_director_does_not_nag(learner, marks):
    session, times = watch(learner=learner), set()
    session.pace = 0
    for _ in range(12):
        session.mode.learner.born[0] += 1
        pass_time(session, 1)
        times.add(session.replaced_at[0])
    assert len(times) == marks


def test_the_budget_stops_slices_and_counts_urgent_work():
    ticks = count()
    budget = Budget(4, now=lambda: next(ticks) * 0.0002)
    with budget.charging():
        for _ in range(10):
            next(ticks)
    assert not budget.run(repeat(None))
    assert 3.6 <= budget.close_frame() <= 4.3
    assert budget.run(iter([None]))


def test_the_estimate_is_of_the_current_team_against_the_bot():
    live = watch(opponents="followers", budget_ms=1).background
    match = live.match
    while live.estimates.latest is None:
        live.think(0)
    fresh = play_rounds(match.world, match.learner.team, match.prey.player, seed=1, count=1000)
    assert live.estimates.latest.bot == "adv"
    assert live.estimates.latest.catch_rate == pytest.approx((fresh["outcome"] == CAUGHT).mean(), abs=0.08)
    for _ in range(3 * CHART_POINTS):
        live.think(1)
    assert len(live.estimates.history) <= CHART_POINTS
    assert live.estimates.history[0].seconds <= 1


def test_the_estimate_stays_flat_for_a_person_until_the_team_changes():
    session = watch(budget_ms=20, player="human", opponents="dull", learner="off")
    estimates, puppeteer = session.background.estimates, build_match(parse_setup("pacman", player="cb"))
    while estimates.latest is None:
        session.background.think(0)
    for _ in range(200):  # the person plays like one of the bots
        puppeteer.tick()
        session.press(int(puppeteer.clock["move"]) % STAY)
        session.update(0.1)
    assert session.match.ticks > 50
    assert (estimates.latest.bot, len({point.value for point in estimates.history})) == ("person", 1)
    session.match.learner.team = find_team(session.match.world, "lively")
    while estimates.latest.interest.value == estimates.history[0].value:
        session.background.think(0)
    assert estimates.latest.interest.value > estimates.history[0].value
