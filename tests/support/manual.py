"""Takes the examples out of the docs, and runs them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.program import ROOT, finish


def page(name):
    return (ROOT / name).read_text("utf-8")


def blocks(name, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page(name), re.M | re.S)
    assert found
    return found


def shell(script, **environment):
    """As cron runs a line: with /bin/sh, and next to no environment. It stops at a failed line."""
    sources = {name: value for name, value in os.environ.items() if name.startswith("ETL_")}
    bare = {"HOME": str(Path.cwd()), "PATH": "/usr/bin:/bin", **sources, **environment}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return finish(subprocess.Popen(["/bin/sh", "-ec", script], env=bare, **pipes))


def here(text):
    """Point a recipe at this installation and at the test's folder."""
    text = re.sub("/var/lib/nhl|/path/to/clone", str(Path.cwd()), text)
    return text.replace("/opt/nhl", sys.prefix)


def sqlite3_path():
    if not (program := shutil.which("sqlite3")):
        pytest.skip("No sqlite3 shell. Put it on PATH (apt install sqlite3).")
    return f"{Path(program).parent}:/usr/bin:/bin"


def block(name, language, word):
    (found,) = (text for text in blocks(name, language) if word in text)
    return found


def run_crontab(text):
    """Run each job with the variables that the crontab sets, and return the results."""
    variables = dict(re.findall(r"^(\w+)=(.*)", text, re.M))
    jobs = re.findall(r"^(?:[\d*]+ ){5}(.*)", text, re.M)
    assert jobs and "%" not in "".join(jobs)  # Cron would take it for a line break.
    return [shell(f"set +e; {job}", **variables) for job in jobs]
