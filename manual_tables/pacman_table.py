"""Pac-Man's stages against the paper's: Table I, complexity, and the earliest catch.

python -m manual_tables.pacman_table
"""

import numpy as np
import typer

from preyground.learning.measures import summarise
from preyground.learning.rollouts import play_rounds
from preyground.learning.seeds import derive_seed
from preyground.store.teams import find_team
from preyground.worlds.contract.game import WorldOptions
from preyground.worlds.engine.state import CAUGHT, Records
from preyground.worlds.pacman import GAME, paper
from preyground.worlds.pacman.limits import limits_by_play
from preyground.worlds.pacman.world import PacManWorld

TEAMS = ("random", "followers")  # in the order of paper.BASELINES


def main(games: int = 2000, seed: int = 0) -> None:
    """Prints two Markdown tables, with the paper's figures in brackets."""
    worlds = {stage: PacManWorld(WorldOptions(GAME.load_stage(stage))) for stage in paper.BASELINES}
    played = {
        (stage, bot, team): play_rounds(
            world, find_team(world, team), world.bot(bot), derive_seed(seed, "table", stage, bot, team), games
        )
        for stage, world in worlds.items()
        for bot in paper.BASELINES[stage]
        for team in TEAMS
    }
    print_interest(worlds, played)
    print("\n| Stage | Pellets | Complexity | RB's quickest clearance (t_max) | Earliest catch (t_min) |")
    print("|---" * 5 + "|")
    for stage, world in worlds.items():
        rounds = np.concatenate([rounds for key, rounds in played.items() if key[0] == stage])
        t_max, t_min = paper.LIMITS[stage]
        print(
            f"| {stage} | {world.board.pellet_count} "
            f"| {world.layout.complexity():.3f} ({paper.COMPLEXITY[stage]}) "
            f"| {limits_by_play(world.board)[0]} ({t_max}) "
            f"| {rounds['lifetime'][rounds['outcome'] == CAUGHT].min()} ({t_min}) |"
        )


def print_interest(worlds: dict[str, PacManWorld], played: dict[tuple[str, str, str], Records]) -> None:
    print("| Stage | Player | Random | Followers | Caught by Random | Caught by Followers |")
    print("|---" * 6 + "|")
    errors, followers_ahead = [], []
    for stage, world in worlds.items():
        for bot, published in paper.BASELINES[stage].items():
            summaries = [summarise(world, played[stage, bot, team], world.metric()) for team in TEAMS]
            pairs = [(ours["interest"], theirs) for ours, theirs in zip(summaries, published, strict=True)]
            errors += [abs(ours - theirs) for ours, theirs in pairs]
            followers_ahead.append(pairs[1][0] > pairs[0][0])
            cells = [f"{ours:.3f} ({theirs:.3f})" for ours, theirs in pairs]
            cells += [f"{summary['catch_rate']:.0%}" for summary in summaries]
            print(f"| {stage} | {bot.upper()} | {' | '.join(cells)} |")
    print(
        f"\nMean error {np.mean(errors):.3f}, largest {max(errors):.3f}. "
        f"Followers beat Random in {sum(followers_ahead)} of {len(followers_ahead)} pairs."
    )


if __name__ == "__main__":
    typer.run(main)
