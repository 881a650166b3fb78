"""The command `forcewin`, which is also `python -m forcewin`."""

import os
import signal
import sys

from ._native import run_command


def main() -> int:
    """Run the command in this process, with signals and streams set up as in a Rust program."""
    # Python's handler would only take note, and wait for the command to return.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A standard stream that is closed must not become the next file that is opened.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)
    return run_command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
