"""Dead End's steps a second on one core, in processor time: the best of five runs."""

from time import process_time

from preyground.learning.director.model import usual_player
from preyground.learning.simulate import play_rounds
from preyground.store.teams import find_team
from preyground.worlds.contract import Player, Team, World
from preyground.worlds.deadend import GAME
from preyground.worlds.deadend.directed import DIRECTING
from preyground.worlds.game import WorldOptions

ROUNDS, RUNS = 20_000, 5
MODEL = "the director's model"
PAIRS = (("pfb", "lively"), ("pfb", "followers"), ("random", "followers"), (MODEL, "hunters"))


def steps_a_second(world: World, team: Team, player: Player) -> float:
    started = process_time()
    rounds = play_rounds(world, team, player, 0, ROUNDS)
    return int(rounds["lifetime"].sum()) / (process_time() - started)


def main() -> None:
    worlds = [GAME.open(WorldOptions(stage, kind)) for kind, stage in GAME.default_stage.items()]
    print("| Cat | Dogs | Paper rounds | Full rounds |\n|---|---|---|---|")
    for bot, team in PAIRS:
        speeds = []
        for world in worlds:
            player = usual_player(DIRECTING).player if bot == MODEL else world.bot(bot)
            speeds.append(max(steps_a_second(world, find_team(world, team), player) for _ in range(RUNS)))
        print(f"| {bot} | {team} |", " | ".join(f"{speed / 1e6:.2f}M" for speed in speeds), "|", flush=True)


if __name__ == "__main__":
    main()
