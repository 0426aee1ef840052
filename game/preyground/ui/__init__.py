"""The window: the only package that imports pygame."""

import os

from preyground.errors import UserError, pip_command

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # it would go to stdout

try:
    from pygame import IS_CE  # noqa: F401
except ImportError:
    raise UserError(
        "pygame-ce is missing, or plain pygame has overwritten it. To repair it, run:\n"
        f"{pip_command('uninstall -y pygame pygame-ce')}\n{pip_command('install pygame-ce')}"
    ) from None
