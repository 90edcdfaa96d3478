"""The program's entry point."""

import os
import sys
from io import TextIOWrapper

from gridhouse.cli.launch import launch
from gridhouse.cli.output import tell
from gridhouse.core.errors import GridhouseError
from gridhouse.text.language import say, set_language, system_language


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # Output is flushed wherever someone may be waiting, so buffering is always safe.
            stream.reconfigure(errors="replace", write_through=False)
    set_language(system_language())
    try:
        if sys.argv[1:]:
            from gridhouse.cli.root import command

            command(prog_name="gridhouse")
        else:
            launch(None)  # with nothing to parse, the window need not wait for Click to load
    except GridhouseError as error:
        tell(f"gridhouse: {say(error.message)}")
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        tell(f"gridhouse: {error.strerror or error}")
        os._exit(1)  # a normal exit would try to flush the failed stream again


def pbrain() -> None:
    """Gomocup managers start an engine with no arguments, and know it by its name's prefix."""
    sys.argv[1:1] = ["gomoku", "engine"]
    main()
