import pytest

from preyground.worlds.engine.moves import MOVES

PAPERS_BOTS = ("cb", "rb", "adv")


def hall(row):
    """One corridor, above a ghost that is walled in."""
    return "%" * len(row), row, "%" * len(row), "%G".ljust(len(row), "%"), "%" * len(row)


@pytest.mark.parametrize("bot", PAPERS_BOTS)
@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("%.P  .%", "a pellet is cheaper than an empty cell"),
        ("%. P.G%", "an empty cell is cheaper than a pellet beside a ghost"),
        ("%.G PG%", "beside a ghost is cheaper than on one"),
    ],
)
def test_the_cheapest_neighbour_wins(scene, bot, row, why):
    assert set(scene(*hall(row)).bot_moves(bot, games=30)) == {"left"}, why


def test_a_ghost_behind_a_wall_costs_nothing(scene):
    assert set(scene("%%%%%%", "% P.%G", "%%%%%%").bot_moves("cb", games=30)) == {"right"}


@pytest.mark.parametrize(
    ("bot", "row", "share_left"),
    [
        ("cb", "%.P.%", 0.5),
        ("cb", "%.  P  %", 0.5),  # it cannot see the pellet
        ("rb", "%.  P  %", 16 / 17),  # the other way is two cells further: a sixteenth of the odds
        ("rb", "%.  P   .%", 4 / 5),
        ("adv", "%.  P   .%", 4 / 5),
        ("random", "%.PG%", 0.5),
    ],
)
def test_the_odds_of_each_move(scene, bot, row, share_left):
    moves = scene(*hall(row)).bot_moves(bot, games=1500)
    assert set(moves) == {"left", "right"}
    assert moves["left"] / 1500 == pytest.approx(share_left, abs=0.035)


@pytest.mark.parametrize("row", ["%  P.    G%", "%G     P.  G%"])
def test_only_adv_shuns_the_nearest_ghost_in_sight(scene, row):
    corridor = scene(*hall(row))
    assert set(corridor.bot_moves("rb", games=30)) == {"right"}
    assert set(corridor.bot_moves("adv", games=30)) == {"left"}


def test_adv_sees_through_a_tunnel_but_not_a_wall(scene):
    assert set(scene(*hall("  G%  P. ")).bot_moves("adv", games=30)) == {"left"}
    assert set(scene(*hall("%  P. %G%")).bot_moves("adv", games=30)) == {"right"}


def test_adv_does_not_flee_a_far_ghost_into_one_round_the_corner(scene):
    corner = scene("%%%%%%%%%%", "%.P     G%", "%G%%%%%%%%", "%%%%%%%%%%")
    assert set(corner.bot_moves("adv", games=30)) == {"right"}


def test_the_novice_heads_for_pellets_but_slips(scene):
    moves = scene(*hall("%.  P  %")).bot_moves("novice", games=2000)
    assert moves["left"] / 2000 == pytest.approx(0.92 + 0.03 / 4, abs=0.02)
    assert set(moves) == {"left", "right", "stay"}


@pytest.mark.parametrize(("steps", "move"), [(4, "right"), (5, "left")])
def test_the_novice_sees_a_ghosts_move_three_steps_late(scene, steps, move):
    # The ghost's first move, at the end of step 2, brings it within the novice's margin.
    corridor, moves = scene(*hall("%   P.   G%")), []
    for seed in range(20):
        corridor.restart(seed)
        corridor.play("stay " * steps)
        corridor.world.advance(
            corridor.state, corridor.puppets("left"), corridor.world.bot("novice"), corridor.rounds, 1
        )
        moves.append(MOVES[corridor.clock["move"]])
    assert moves.count(move) >= 15
