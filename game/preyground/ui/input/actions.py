"""What a key or a button means. Screens see these, never devices."""

from enum import Enum, StrEnum, auto


class Action(StrEnum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    FIRST_TOOL = auto()
    SECOND_TOOL = auto()
    FIRST_TOOL_RIGHT = auto()  # the same tools, on keys for the right hand
    SECOND_TOOL_RIGHT = auto()
    CONFIRM = auto()
    BACK = auto()
    PAUSE = auto()
    STEP = auto()
    SLOWER = auto()
    FASTER = auto()
    FREEZE = auto()
    RESET = auto()
    SWAP_PLAYER = auto()
    SAVE_TEAM = auto()
    SAVE_GIF = auto()
    HEAT = auto()
    TRAILS = auto()
    NETWORK = auto()
    FAMILY = auto()
    FORECAST = auto()
    NEXT_OPPONENT = auto()
    PANEL = auto()
    NEXT_SCENE = auto()
    PREVIOUS_SCENE = auto()
    HELP = auto()
    MUTE = auto()
    FULLSCREEN = auto()


class Source(Enum):
    """Where a press came from, which tells two players apart."""

    ARROWS = auto()
    LETTERS = auto()  # W, A, S and D, or the keys that have replaced them
    FIRST_PAD = auto()
    OTHER_PAD = auto()


PADS = (Source.FIRST_PAD, Source.OTHER_PAD)

# In the order of the world contract's moves.
DIRECTIONS = (Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT)
OVERLAYS = (Action.HEAT, Action.TRAILS, Action.NETWORK, Action.FAMILY, Action.FORECAST)

DESCRIPTIONS = {
    Action.UP: "Up",
    Action.LEFT: "Left",
    Action.DOWN: "Down",
    Action.RIGHT: "Right",
    Action.FIRST_TOOL: "First tool",
    Action.SECOND_TOOL: "Second tool",
    Action.FIRST_TOOL_RIGHT: "First tool, right hand",
    Action.SECOND_TOOL_RIGHT: "Second tool, right hand",
    Action.PAUSE: "Pause",
    Action.STEP: "Single step",
    Action.SLOWER: "Slower",
    Action.FASTER: "Faster (with a bot)",
    Action.FREEZE: "Freeze learning",
    Action.RESET: "Reset learning",
    Action.SWAP_PLAYER: "Swap the player",
    Action.SAVE_TEAM: "Save the team",
    Action.SAVE_GIF: "GIF of a finished run",
    Action.PANEL: "Learning panel",
    Action.HEAT: "Heat map of visits",
    Action.TRAILS: "Trails and next moves",
    Action.NETWORK: "An opponent's network",
    Action.FAMILY: "Family tree",
    Action.FORECAST: "Your predicted route",
    Action.NEXT_OPPONENT: "Next network",
    Action.HELP: "Help",
    Action.MUTE: "Mute",
    Action.FULLSCREEN: "Fullscreen",
}
