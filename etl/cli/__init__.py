"""The command line. Commands import what they need as they run, so that `--help` stays quick."""

import gc
import logging
import signal
import sys
from collections.abc import Sequence

import click

from etl import __version__
from etl.cli import loading, logs, reading, words
from etl.errors import EtlError

log = logging.getLogger(__name__)

PROGRAM = "nhl-scrabble-etl"


@click.group(
    PROGRAM,
    commands=[*loading.COMMANDS, *reading.COMMANDS, *words.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=f"Flags go after the command. To see it all work offline:\n\n\b\n  {PROGRAM} demo",
)
@click.version_option(__version__, message=f"{PROGRAM} %(version)s")
def cli() -> None:
    """Load NHL rosters and Scrabble words into SQLite or Postgres, and rank the names."""


def main() -> None:
    """The process: `python -m etl` and the console script."""
    # A job makes many small objects and few cycles, so the collector's default rate is wasted.
    # Much rarer than this, and garbage piles up over a long backfill.
    gc.set_threshold(20_000)
    signal.signal(signal.SIGTERM, _interrupt)
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    code = invoke(sys.argv[1:])
    gc.freeze()  # Spares the last collection at exit.
    sys.exit(code)


def invoke(arguments: Sequence[str]) -> int:
    """Run a command, and turn whatever goes wrong into one message and an exit code."""
    logs.configure()
    try:
        return int(cli.main(list(arguments), PROGRAM, standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else PROGRAM
        log.error("%s See `%s --help`.", error.format_message(), command)
        return 2
    except (click.Abort, KeyboardInterrupt) as error:
        log.error("Interrupted. What was being written has been rolled back.")
        return 128 + (signal.SIGTERM if isinstance(error.__cause__, _Terminated) else signal.SIGINT)
    except Exception as error:
        log.debug("The cause:", exc_info=True)
        if isinstance(error, EtlError):
            log.error("%s", error)
            return error.exit_code
        log.error("Unexpected %r. Run again with --verbose for the traceback.", error)
        return 1


class _Terminated(KeyboardInterrupt):
    """So that SIGTERM unwinds as Ctrl-C does."""


def _interrupt(_signal: int, _frame: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # A second one must not cut the rollback short.
    raise _Terminated
