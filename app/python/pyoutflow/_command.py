"""The `outflow` command."""

import signal
import sys
from pathlib import Path

from . import _native


def main() -> int:
    # Python's handler would only take note of Ctrl+C until the command returns.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(Path(sys.argv[0]).absolute(), sys.argv)
