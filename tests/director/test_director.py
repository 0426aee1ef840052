from dataclasses import replace

import numpy as np
import pytest

from preyground.interest import run_to_end
from preyground.lab.run import play
from preyground.learning.director.director import ROUNDS_TO_TRUST
from preyground.learning.director.objective import Objective
from preyground.learning.director.outcomes import Outcome, Outcomes, cumulative_hazard, likely_ratio
from preyground.learning.director.report import report
from preyground.learning.ladder import Candidate
from preyground.learning.learner import Snapshot
from preyground.learning.rehearsal import Rehearsal, RolloutStats
from preyground.learning.rollouts import play_rounds
from preyground.match.build import build_match, open_world
from preyground.match.controllers import Prey
from preyground.match.options import changed, parse_setup
from preyground.worlds.engine.seats import COMMANDED, HUNTERS, Player, Team
from preyground.worlds.engine.state import CAUGHT, WON, new_rounds
from preyground.worlds.maze.hunters.move_choice import FEATURES as HUNTER_FEATURES

SMALL_BUDGET = 500_000
FAIR = RolloutStats(
    interest=0.75, catch_rate=0.5, early_catch_rate=0, reversal_share=0, hunted_share=1, presence=1
)


def directed(world, player="adv", team=None, **options):
    setup = parse_setup("pacman", player=player, learner="director", rehearsal_steps=SMALL_BUDGET)
    return build_match(changed(setup, **options), world, start=team and Snapshot(team))


def catch_rate(match, team):
    rounds = play_rounds(match.world, team, match.prey.player, seed=77, count=400)
    return (rounds["outcome"] == CAUGHT).mean()


@pytest.mark.parametrize(("player", "target"), [("adv", 0.7), ("novice", 0.8)])
def test_a_few_games_bring_the_team_near_the_target(normal, player, target):
    match = directed(normal, player, catch_rate=target)
    untrained_miss = abs(catch_rate(match, match.learner.team) - target)
    play(match, 8)
    assert abs(catch_rate(match, match.learner.team) - target) < min(0.2, untrained_miss / 2)


def test_it_sees_only_moves_and_never_who_makes_them(normal):
    as_bot, as_person = directed(normal), directed(normal)
    as_person.prey = Prey("human", directed(normal, "human").prey.player)
    while not as_bot.games:
        as_bot.tick()
        as_person.tick(int(as_bot.clock["move"]))
    for match in (as_bot, as_person):
        match.learner.finish_due_work()
    assert as_bot.learner.replacements
    assert np.array_equal(as_bot.learner.team.weights, as_person.learner.team.weights)


@pytest.mark.parametrize("step_budget", [0, 1, 30_000])
def test_it_rehearses_exactly_its_budget_while_it_has_work(normal, step_budget):
    match = directed(normal, rehearsal_steps=step_budget)
    play(match, 3)
    assert match.learner.rehearsed_steps == 3 * step_budget


def test_work_cut_off_by_one_budget_goes_on_with_the_next(normal):
    match = directed(normal, rehearsal_steps=100_000)
    play(match, 1)
    assert not match.learner.replacements
    play(match, 6)
    assert match.learner.replacements


def test_a_worse_candidate_never_replaces_the_current_team(normal):
    director = directed(normal, catch_rate=0.9).learner
    director.learn_in_spare_time()
    before, gentlest = director.team, normal.directing.ladder[0]
    assert run_to_end(director._challenge(Candidate(0.0, gentlest))) < 0
    assert director.team is before


def test_it_says_when_the_target_is_out_of_reach(tmp_path):
    stage = tmp_path / "walled-off.lay"
    stage.write_text("%%%%%%%%%\n%P....%G%\n%.....% %\n%%%%%%%%%\n")
    match = build_match(parse_setup("pacman", stage=str(stage), player="rb", learner="director"))
    play(match, 3)
    assert report(match.learner).caveat == "They cannot catch you that often"


def test_holding_off_a_fiercer_team_earns_a_higher_rank(normal):
    ranks = []
    for rung in (1, -1):
        first = directed(normal).learner
        start = Snapshot(
            first.team, first.model.fit, unranked_win=Team(HUNTERS, normal.directing.ladder[rung])
        )
        director = build_match(parse_setup("pacman", learner="director"), normal, start=start).learner
        director.learn_in_spare_time()
        work = director.spare_work()
        while not director.rank:
            next(work)
        ranks.append(report(director).multiplier)
    assert report(first).multiplier == 1
    assert ranks[0] + 3 < ranks[1]


def test_cumulative_hazard_by_hand():
    rounds = new_rounds(4)
    rounds["lifetime"], rounds["outcome"] = (10, 20, 30, 40), (CAUGHT, WON, CAUGHT, CAUGHT)
    assert [cumulative_hazard(rounds, steps) for steps in (9, 10, 30)] == [0, 1 / 4, 1 / 4 + 1 / 2]


@pytest.mark.parametrize(("lifetime", "caught", "low", "high"), [(320, False, 0, 0.5), (70, True, 2, 50)])
def test_real_outcomes_correct_the_model(normal, lifetime, caught, low, high):
    rehearsal = Rehearsal(normal, directed(normal).learner.modelled_player, seed=0)
    outcomes = Outcomes(known_ratio=1.0)
    outcomes.recent += [Outcome(Team(HUNTERS, normal.directing.ladder[2]), lifetime, caught)] * 15
    assert low < run_to_end(outcomes.hazard_ratio(rehearsal)) < high


def test_the_hazard_ratio_moves_little_for_luck_and_far_for_a_wrong_model():
    assert 0.8 < likely_ratio(happened=2, expected=3.5) < 1 < likely_ratio(happened=5, expected=3.5) < 1.2
    assert likely_ratio(happened=5, expected=0.3) > 8


@pytest.mark.parametrize(
    ("objective", "first_round", "steps"), [(None, ROUNDS_TO_TRUST, 3_000_000), ("interest", 1, 600_000)]
)
def test_evolution_waits_for_a_model_of_several_rounds_if_there_is_a_target(
    normal, objective, first_round, steps
):
    match, rounds_seen = directed(normal, objective=objective, rehearsal_steps=steps), []
    director = match.learner

    def evolved(parent, stats):
        rounds_seen.append(len(director.outcomes.recent))
        yield
        return parent

    director._search.evolved = evolved
    play(match, first_round)
    assert set(rounds_seen) == {first_round}


@pytest.mark.parametrize(
    "fault", [{"catch_rate": 0.7}, {"early_catch_rate": 0.2}, {"reversal_share": 0.2}, {"presence": 0.5}]
)
def test_each_penalty_outweighs_a_tenth_of_interest_except_under_the_interest_objective(fault):
    faulty = replace(FAIR, interest=0.85, **fault)
    assert Objective(0.5).score(faulty) < Objective(0.5).score(FAIR)
    assert Objective(None).score(faulty) > Objective(None).score(FAIR)


def test_a_hunter_beside_the_player_takes_the_catch_whatever_its_genes(tmp_path):
    stage = tmp_path / "room.lay"
    stage.write_text("%%%%%%\n%.PG %\n%    %\n%%%%%%\n")
    shy = Team(HUNTERS, np.full((1, len(HUNTER_FEATURES)), -100.0))
    match = build_match(
        parse_setup("pacman", stage=str(stage), player="human", learner="off"), start=Snapshot(shy)
    )
    match.tick()
    match.tick()
    assert match.clock["outcome"] == CAUGHT


@pytest.mark.parametrize("game", ["pacman", "mspacman", "deadend"])
def test_even_the_gentlest_team_catches_a_player_who_stays_put(game):
    world = open_world(parse_setup(game))
    gentlest = Team(HUNTERS, world.directing.ladder[0]).fitted(world.opponent_count)
    rounds = play_rounds(world, gentlest, Player(COMMANDED), seed=0, count=10)
    assert (rounds["outcome"] == CAUGHT).all()


def test_hunters_in_one_cell_part_at_the_next_junction(normal):
    chasers = np.zeros((normal.opponent_count, len(HUNTER_FEATURES)))
    chasers[:, HUNTER_FEATURES.index("chase")] = 100
    match = build_match(
        parse_setup("pacman", player="human", learner="off"), normal, start=Snapshot(Team(HUNTERS, chasers))
    )
    match.begin_round()
    match.state.ghosts[:2] = normal.board.maze.cell_at[1, 9]  # a junction with one shortest way to the player
    match.tick()
    match.tick()
    assert match.state.ghosts[0] != match.state.ghosts[1]


def test_the_command_reports_what_it_learned_and_saves_a_team_that_plays(cli):
    words = ("run", "pacman", "--learner", "director", "--games", 2, "--rehearsal-steps", 300_000, "--json")
    first = cli(*words, "--save-team", "fitted.json").json()
    assert first["target_catch_rate"] == 0.5
    assert "You hardly ever stop" in first["learned"]
    assert {**cli(*words).json(), "sim_seconds": 0} == {**first, "sim_seconds": 0}
    assert cli("run", "pacman", "--opponents", "fitted.json", "--json").json()["generations"] == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--learner director --catch-rate 50", "from 0 to 1"),
        ("--learner director --catch-rate nan", "from 0 to 1"),
        ("--learner director --objective fun", "no objective 'fun'"),
        ("--learner director --objective interest --catch-rate 0.5", "has no target"),
        ("--learner director --opponents followers", "trains hunters"),
        ("--catch-rate 0.5", "--learner director"),
    ],
)
def test_a_wrong_director_option_is_refused_by_name(cli, words, cause):
    assert cause in cli("run", "pacman", *words.split()).refusal()
