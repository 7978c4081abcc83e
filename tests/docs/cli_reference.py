# ruff: noqa: E501 (Markdown tables cannot be wrapped)
"""The text of docs/cli.md, from the command line's own help."""

import click

from etl.cli import PROGRAM, cli

INTRODUCTION = """\
# Commands

<!-- `make docs` writes this page from the commands' help and tests/docs/cli_reference.py. -->

`nhl-scrabble-etl` and `python -m etl` are the same program. Flags go after the command. A flag
beats its variable, and an empty variable counts as unset. Results go to stdout, and logs and
progress to stderr. [Exit codes](operating.md#exit-codes) are the same for every command.

A season is typed `2025-26`, `2025-2026`, `20252026` or `2025`, its first year. A team is its code,
its city or its nickname: `TOR`, `Toronto` or `leafs`.

Commands that write migrate the schema first. Commands that read never create or change a database,
and never use the network except to reach Postgres.

## Output formats

| Format | Notes |
|---|---|
| `table` | At most 80 columns. Colour only on a terminal, and not with `NO_COLOR`. Control characters are spelled out. |
| `csv` | UTF-8; a file gets a byte order mark, which Excel needs. Text that a spreadsheet would run as a formula gets a leading apostrophe. |
| `json` | An array of objects. `status` gives one object. |
| `markdown` | A table, with Markdown and HTML escaped and control characters spelled out. |
| `xlsx` | Needs the `xlsx` extra. Text is never a formula or a link. |

Exports have the [view's](sql.md) column names, and times as ISO 8601 text in UTC. `--columns` picks
and orders them. A file is replaced only once the new one is whole.

## Shell completion

```sh
eval "$(_NHL_SCRABBLE_ETL_COMPLETE=bash_source nhl-scrabble-etl)"  # in ~/.bashrc
eval "$(_NHL_SCRABBLE_ETL_COMPLETE=zsh_source nhl-scrabble-etl)"   # in ~/.zshrc
_NHL_SCRABBLE_ETL_COMPLETE=fish_source nhl-scrabble-etl | source   # in config.fish
```
"""


def contexts(command=cli, parent=None):
    context = click.Context(
        command, parent, command.name or PROGRAM, terminal_width=96, **command.context_settings
    )
    yield context
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from contexts(command.get_command(context, name), context)


def text():
    sections = (
        f"\n## {context.command_path.removeprefix(f'{PROGRAM} ')}\n\n```text\n{context.get_help()}\n```\n"
        for context in contexts()
    )
    return INTRODUCTION + "".join(sections)
