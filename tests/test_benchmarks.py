"""`make bench` fails when a limit is missed, and only then."""

import sys

import pytest

from tests.benchmarks import __main__ as benchmarks
from tests.benchmarks.findings import report, timed, under


def test_a_slow_time_and_a_figure_at_its_limit_pass(capsys):
    report([timed("Backfill", 9000, " s"), under("Memory", 120, 120, " MiB")])
    assert capsys.readouterr().out.splitlines()[2:] == [
        "| Backfill | 9000 s |  |  |",
        "| Memory | 120 MiB | ≤ 120 MiB | yes |",
    ]


@pytest.mark.usefixtures("shared", "postgres_server")
def test_a_missed_limit_fails_once_every_group_has_run(monkeypatch, capsys):
    monkeypatch.setattr(benchmarks.Bench, "loads", lambda _: [under("Ratio", 0.41, 0.4, "×")])
    monkeypatch.setattr(benchmarks.Bench, "words", lambda _: [under("Size", 1, 1.5, " MB")])
    monkeypatch.setattr(sys, "argv", ["bench", "--dlt-python", "unused", "loads", "words"])
    with pytest.raises(SystemExit) as failure:
        benchmarks.main()
    assert failure.value.code == "Over the limit: Ratio"
    assert capsys.readouterr().out.splitlines()[2:] == [
        "| Ratio | 0.41× | ≤ 0.4× | **no** |",
        "| Size | 1.00 MB | ≤ 1.5 MB | yes |",
    ]
