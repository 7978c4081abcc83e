"""The GitHub Actions recipe that keeps its snapshots in git, run day after day."""

import os
import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import pytest
import yaml

from tests.support.database import Database
from tests.support.manual import block, shell
from tests.support.program import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.over_http]

UNLESS_CANCELLED = "${{ !cancelled() }}"
COMMIT = "git -c user.name=Owner -c user.email=owner@example.org commit"


@pytest.fixture
def repository(tmp_path):
    """A repository that ignores what the project's does, which includes `archive`."""
    if not shutil.which("git"):
        pytest.skip("No git. Put it on PATH (apt install git).")
    shell("git init --bare origin.git; git clone origin.git owner").ok()
    shutil.copy(ROOT / ".gitignore", "owner")
    shell(f"cd owner; git add .; {COMMIT} -m Start; git push origin HEAD").ok()
    return tmp_path / "origin.git"


def run_workflow(repository):
    """As a new runner would. Returns the names of the steps that failed, and the artifact."""
    workflow = yaml.safe_load(block("docs/running.md", "yaml", "replay"))
    assert workflow["permissions"] == {"contents": "write"}
    *steps, upload = workflow["jobs"]["load"]["steps"]
    own_steps = [step for step in steps if "name" in step]  # The others check out and install.
    path = f"{sys.prefix}/bin:{os.environ['PATH']}"
    runner = Path(tempfile.mkdtemp(dir=repository.parent))
    shell(f"git clone --depth 1 {repository.as_uri()} {runner}").ok()

    failed = []
    with chdir(runner):
        for step in own_steps:
            is_due = not failed or step.get("if") == UNLESS_CANCELLED
            if is_due and shell(step["run"], PATH=path).exit_code != 0:
                failed.append(step["name"])
    return failed, Database(runner / upload["with"]["path"])


def test_the_history_survives_from_runner_to_runner_and_past_a_bad_day(nhl, league, repository):
    failed, first = run_workflow(repository)
    assert failed == [] and first.moves() == []

    league.trade(200, "TOR", "BOS")
    nhl.fail("/v1/roster/VAN", 404)
    failed, second = run_workflow(repository)
    assert failed == ["Load today's rosters and the word list"]
    assert second.moves() == [("moved", 200, "TOR", "BOS")]

    nhl.heal()
    league.trade(300, "MIN", "VAN")
    failed, third = run_workflow(repository)
    assert failed == []
    assert third.moves() == [("moved", 200, "TOR", "BOS"), ("moved", 300, "MIN", "VAN")]
    assert third.column("select word from legal_words")
    assert third.value("pragma journal_mode") == "delete"

    files = shell(f"git -C {repository} ls-tree -r --name-only HEAD").ok().out.split()
    assert [Path(file).suffix for file in files if file != ".gitignore"] == [".zip"] * 3
