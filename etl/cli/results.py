"""What the loading commands print: a line, or with --format json, the result as one object."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

import click

from etl.cli.output import Output, say
from etl.core.errors import EtlError
from etl.core.results import Result, RunResult
from etl.show.exports import to_json

result_format = click.option(
    "--format",
    "format_name",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    help="json prints the result as one object, even with --quiet.",
)


@contextmanager
def result_on_error(format_name: str) -> Iterator[None]:
    """With --format json, print a result even when the command is refused."""
    try:
        yield
    except EtlError as error:
        if format_name == "json":
            show_result(Result("failed", error.exit_code, ()), format_name, summary="")
        raise


def show_result(result: Result, format_name: str, summary: str) -> int:
    """Print the result, and return its exit code."""
    if format_name == "json":
        runs = [_as_object(run) for run in result.runs]
        Output("json").write(to_json(_as_object(result) | {"runs": runs}))
    else:
        say(*result.preview, summary)
    return result.exit_code


def _as_object(result: Result | RunResult) -> dict[str, object]:
    return asdict(result) | {"problems": [problem._asdict() for problem in result.problems]}
