"""The package works when it is installed away from the checkout."""

import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support.program import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.over_http]


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("way", ["wheel", "git URL"])
def test_installed(way, nhl, tmp_path):
    source, home = tmp_path / "source", tmp_path / "home"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "*.db*"))
    # The dependencies are borrowed from this environment, so that no index is needed.
    call(sys.executable, "-m", "venv", "--without-pip", home)
    (site,) = home.glob("lib/*/site-packages")
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip, offline = (
        [home / "bin/python", "-m", "pip"],
        ["--no-index", "--no-deps", "--no-build-isolation"],
    )
    if way == "wheel":
        call(*pip, "wheel", *offline, source)
        (package,) = tmp_path.glob("*.whl")
    else:
        git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
            call(*git, *command)
        package = f"git+{source.as_uri()}"
    call(*pip, "install", "--ignore-installed", *offline, package)
    shutil.rmtree(source)

    assert str(site) in call(home / "bin/python", "-c", "import etl; print(etl.__file__)")
    assert (site / "etl/py.typed").exists()
    assert "backfill ok" in call(home / "bin/nhl-scrabble-etl", "backfill")
    assert "invented" in call(home / "bin/python", "-m", "etl", "demo")
