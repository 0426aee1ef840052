"""The only script that PyInstaller freezes. The launcher lies beside it, so a new one needs no new freeze."""

from importlib import import_module

import_module("launcher").main()
