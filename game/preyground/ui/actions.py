"""What a key or a button means. Screens see these, never devices."""

from enum import StrEnum, auto


class Action(StrEnum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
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
    HEAT = auto()
    TRAILS = auto()
    NETWORK = auto()
    FAMILY = auto()
    NEXT_OPPONENT = auto()
    NEXT_SCENE = auto()
    PREVIOUS_SCENE = auto()
    HELP = auto()
    MUTE = auto()
    FULLSCREEN = auto()


# In the order of the world contract's moves.
DIRECTIONS = (Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT)
