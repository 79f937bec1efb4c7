"""The `caracole` command."""

import signal
import sys

from caracole import _native


def main() -> int:
    """Runs the command line of this process, and returns its exit status."""
    # Python's handler only sets a flag, which nothing would look at until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["caracole", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
