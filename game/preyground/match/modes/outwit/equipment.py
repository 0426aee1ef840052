"""Gives a person's run the tools that their career allows. It loads no kernels."""

from dataclasses import replace

from preyground.errors import UserError
from preyground.match.mode_kind import OUTWIT
from preyground.match.modes.outwit.career.unlocks import (
    CARRIED,
    carried_tools,
    starts_level,
    still_needed,
    unlocked_tools,
)
from preyground.match.modes.outwit.options import OutwitOptions, run_settings
from preyground.match.setup import Setup
from preyground.store.careers import Career
from preyground.worlds.outwit.tables.tactics import STANDARD_TOOLS


def equipped(setup: Setup, career: Career) -> Setup:
    """The setup with the tools that this person has chosen, if it is a run that they may take them into."""
    if not (setup.mode == OUTWIT and setup.is_human) or starts_level(setup):
        return setup
    assert isinstance(setup.mode_options, OutwitOptions)
    return replace(setup, mode_options=replace(setup.mode_options, tools=",".join(carried_tools(career))))


def check_tools(setup: Setup, career: Career, player: str) -> None:
    """Refuses a person's --tools unless they may carry them."""
    tools = run_settings(setup).tools
    if len(tools) > CARRIED:
        raise UserError(f"You carry {CARRIED} tools, one on each button, and --tools names {len(tools)}.")
    if starts_level(setup) and set(tools) != set(STANDARD_TOOLS):
        standard = " and ".join(STANDARD_TOOLS)
        raise UserError(f"Everyone has {standard} in this run, so that scores compare. Leave out --tools.")
    for tool in tools:
        if need := still_needed(career, tool):
            raise UserError(
                f"{player} has not unlocked {tool} yet: {need}. Choose from "
                f"{', '.join(unlocked_tools(career))}, or watch a bot use it with --player."
            )
