"""The ways in which a player gets away. Some come with the field, and the others are tools on a button."""

from typing import Final, NamedTuple

from preyground.worlds.engine.moves import MOVES

# Recordings hold these numbers, so a new tactic goes at the end.
NO_TACTIC, TURN_BACK, TUNNEL, WALL_RUN, POWER_PILL, FAKE_OUT, DASH, DECOY, FREEZE, SNARE, ROAR = range(11)
FIRST_TOOL: Final = DASH


class Tactic(NamedTuple):
    name: str  # in commands and files
    title: str  # on the screen
    plural: str  # as in "3 dashes"


TACTICS: Final = (
    Tactic("", "", ""),
    Tactic("turn_back", "Turning back", "turns back"),
    Tactic("tunnel", "Tunnel", "tunnel runs"),
    Tactic("wall_run", "Wall run", "wall runs"),
    Tactic("power_pill", "Power pill", "power pills"),
    Tactic("fake_out", "Fake-out", "fake-outs"),
    Tactic("dash", "Dash", "dashes"),
    Tactic("decoy", "Decoy", "decoys"),
    Tactic("freeze", "Freeze", "freezes"),
    Tactic("snare", "Snare", "snares"),
    Tactic("roar", "Roar", "roars"),
)


class Tool(NamedTuple):
    tactic: int
    seconds: float  # that its effect lasts
    recharge_seconds: float  # counted from its use
    summary: str


TOOLS: Final = {
    TACTICS[tool.tactic].name: tool
    for tool in (
        Tool(DASH, 0.35, 5, "A burst of speed that passes through them"),
        Tool(DECOY, 3, 7, "Draws them to the spot where you left it"),
        Tool(FREEZE, 2, 8, "Those near you stand harmless for two seconds"),
        Tool(SNARE, 4, 7, "Stuns the first of them to step where you left it"),
        Tool(ROAR, 2, 6, "Those near you run away for two seconds"),
    )
}
STANDARD_TOOLS: Final = ("dash", "decoy")

# A command is a move, plus this many times the tactic of the tool that is used with it.
TOOL_STRIDE: Final = 8
assert len(MOVES) <= TOOL_STRIDE
COMMAND_COUNT: Final = TOOL_STRIDE * len(TACTICS)
assert COMMAND_COUNT <= 128, "a command must fit a signed byte"


def command_of(move: int, tool: str | None = None) -> int:
    return move + TOOL_STRIDE * (TOOLS[tool].tactic if tool else NO_TACTIC)
