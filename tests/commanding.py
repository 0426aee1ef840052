from preyground.worlds.engine.seats import HELD, commanded_team


def told_to(moves):
    """A team whose members each keep making one of these moves."""
    team = commanded_team(len(moves), HELD)
    team.commands["move"] = moves
    return team
