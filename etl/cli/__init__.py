"""The command line. Each command is a module in `commands`, imported only when it is called."""

import gc
import logging
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from etl import __version__
from etl.cli import logs
from etl.core.errors import EtlError

log = logging.getLogger(__name__)

PROGRAM = "nhl-scrabble-etl"

_EXIT_UNEXPECTED = 1
_EXIT_USAGE = 2
_EXIT_SIGNAL_BASE = 128  # As in a shell, the signal's number is added to it.

COMMANDS = {
    "run": "Refresh the current season and the word list.",
    "backfill": "Load every season, newest first.",
    "schedule": "Stay in the foreground and run the jobs on time.",
    "status": "Show what is loaded, and how the last runs went.",
    "demo": "Try it all offline, on invented players.",
    "rankings": "Print a ranking.",
    "team": "Show a team, or two side by side.",
    "player": "Find players by part of a name, or by id.",
    "moves": "Show who joined, left, moved or was renamed.",
    "report": "Write the season as one self-contained HTML page.",
    "score": "Score any text.",
    "rack": "List the words playable from a rack, best first.",
    "scoring": "Manage scoring systems.",
    "replay": "Load snapshots in time order.",
    "forget": "Take a day or a season out of the history.",
    "check": "Check the derived tables.",
    "copy": "Copy the database into an empty one.",
    "migrate": "Bring the database up to date, and load nothing.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"etl.cli.commands.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(
    PROGRAM,
    cls=_LazyGroup,
    commands=[click.Command(name) for name in COMMANDS],  # For click's "Did you mean".
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=f"Flags go after the command. To see it all work offline:\n\n\b\n  {PROGRAM} demo",
)
@click.version_option(__version__, message=f"{PROGRAM} %(version)s")
def cli() -> None:
    """Load NHL rosters and Scrabble words into SQLite or Postgres, and rank the names."""
    if not gc.isenabled():  # The command has been imported, and none of that is garbage.
        gc.freeze()
        gc.enable()


def main() -> None:
    """The process: `python -m etl` and the console script."""
    # A job makes many small objects and few cycles, so the collector's default rate is wasted.
    gc.set_threshold(50_000)  # With a higher figure, a long backfill piles up garbage.
    gc.disable()  # Until the command has been imported.
    signal.signal(signal.SIGTERM, _interrupt)
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    code = invoke(sys.argv[1:])
    gc.freeze()  # Spares the last collection at exit.
    sys.exit(code)


def invoke(arguments: Sequence[str]) -> int:
    """Run a command, and turn whatever goes wrong into one message and an exit code."""
    with logs.to_stderr():
        try:
            exit_code = cli.main(list(arguments), PROGRAM, standalone_mode=False)
            return int(exit_code or 0)  # Most commands return nothing.
        except (Exception, KeyboardInterrupt) as error:
            return _explain(error)


def _explain(error: BaseException) -> int:
    """Log what went wrong, and return the exit code for it."""
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        error.show()
        return _EXIT_USAGE
    if isinstance(error, click.UsageError):
        command = error.ctx.command_path if error.ctx else PROGRAM
        log.error("%s See `%s --help`.", error.format_message(), command)
        return _EXIT_USAGE
    if isinstance(error, click.Abort | KeyboardInterrupt):
        log.error("Interrupted. What was being written has been rolled back.")
        is_terminated = isinstance(error.__cause__, _Terminated)
        signal_number = signal.SIGTERM if is_terminated else signal.SIGINT
        return _EXIT_SIGNAL_BASE + signal_number
    log.debug("The cause:", exc_info=error)
    if isinstance(error, EtlError):
        log.error("%s", error)
        return error.exit_code
    log.error("Unexpected %r. Run again with --verbose for the traceback.", error)
    return _EXIT_UNEXPECTED


class _Terminated(KeyboardInterrupt):
    """Raised on SIGTERM, so that it rolls back as Ctrl-C does."""


def _interrupt(_signal: int, _frame: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # A second one must not cut the rollback short.
    raise _Terminated
