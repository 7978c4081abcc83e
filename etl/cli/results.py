"""What the loading commands print: a line, or with --format json, the result as one object."""

from collections.abc import Callable
from dataclasses import asdict

import click

from etl.cli.output import Output, say
from etl.errors import EtlError
from etl.jobs.recording import summary_line
from etl.results import Result
from etl.show.exports import to_json

result_format = click.option(
    "--format",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    help="json prints the result as one object, even with --quiet.",
)


def show_result(
    call: Callable[[], Result],
    format: str,
    summary: Callable[[Result], str] = lambda result: summary_line(result.runs),
) -> int:
    """Returns the exit code."""
    try:
        result = call()
    except EtlError as error:
        if format == "json":  # Whoever reads the output needs an object then most of all.
            _print_json(Result("failed", error.exit_code, ()))
        raise
    if format == "json":
        _print_json(result)
    else:
        say(*result.preview, summary(result))
    return result.exit_code


def _print_json(result: Result) -> None:
    runs = [
        asdict(run) | {"problems": [problem._asdict() for problem in run.problems]}
        for run in result.runs
    ]
    Output("json").write(to_json(asdict(result) | {"runs": runs}))
