"""Runs the program, in this process or in one of its own."""

import io
import json
import os
import subprocess
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from etl.cli import invoke

ROOT = Path(__file__).parents[2]
SHARED = Path(os.environ.get("ETL_TEST_DATA") or ROOT.parent / "shared" / "data")
NO_HISTORY = "The releases are not in this checkout's git history."


@dataclass
class Result:
    exit_code: int
    out: str
    err: str

    @property
    def errors(self):
        return [line for line in self.err.splitlines() if line.startswith("error: ")]

    def ok(self):
        assert self.exit_code == 0, self.err
        return self

    def refused(self, exit_code, *words):
        """Asserts one plain message that holds the words."""
        assert (self.exit_code, len(self.errors)) == (exit_code, 1), self.err
        assert "Traceback" not in self.err and "Unexpected" not in self.err
        assert all(str(word) in self.errors[0] for word in words), self.errors[0]
        return self


def etl(*arguments):
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8"), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        code = invoke(list(map(str, arguments)))
    out.flush()
    return Result(code, out.buffer.getvalue().decode(), err.getvalue())


def rows(*arguments):
    return json.loads(etl(*arguments, "--format", "json").ok().out)


def column(name, command):
    """One column of what a command exports."""
    return [row[name] for row in rows(*command.split())]


def screen(command):
    """What a command prints, on one line and with single spaces."""
    return " ".join(etl(*command.split()).ok().out.split())


def start(*arguments, python=("-m", "etl"), **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    return subprocess.Popen([sys.executable, *python, *map(str, arguments)], **options)


def finish(process, input=None):
    try:
        out, err = process.communicate(input, timeout=120)
    finally:
        process.kill()
    return Result(process.returncode, out, err)


def etl_process(*arguments, **options):
    return finish(start(*arguments, **options))


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


# Runs the program, and signals it just after its nth SQL statement that holds a given word.
SIGNALLED = """
import itertools, os, sys, sqlalchemy as sa
from etl.cli import main
signal, word, nth = int(sys.argv.pop(1)), sys.argv.pop(1), int(sys.argv.pop(1))
count = itertools.count(1)
@sa.event.listens_for(sa.Engine, "after_cursor_execute")
def after(connection, cursor, statement, *rest):
    if word in statement.lower() and next(count) == nth:
        os.kill(os.getpid(), signal)
main()
"""


def signalled(number, word, nth, *arguments):
    return etl_process(int(number), word, nth, *arguments, python=("-c", SIGNALLED))
