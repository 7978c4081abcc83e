# ruff: noqa: E501 (Markdown tables cannot be wrapped)
"""The text of docs/cli.md, from the command line's own help."""

import textwrap

import click

from etl.cli import PROGRAM, cli

INTRODUCTION = """\
# Commands

<!-- `make docs` writes this page from the commands' help and tests/docs/cli_reference.py. -->

`nhl-scrabble-etl` and `python -m etl` are the same program. Flags go after the command. A flag
beats its variable, and an empty variable counts as unset. Results go to stdout, and logs to stderr.
[Exit codes](troubleshooting.md#exit-codes) are the same for every command. Commands that read never change
the database or ask the NHL. `--help` gives an example of each, and `--version` the version.

A path may begin with `~`, but not with a variable such as `$HOME`, which cron does not expand.
A season is typed `2025-26`, `2025-2026`, `20252026` or `2025`, its first year. A team is typed as its
code, its city, or what fans call it: `MTL`, `Montreal` or `habs`.

## Output formats

| Format | Notes |
|---|---|
| `table` | It fits 80 columns, and heeds `NO_COLOR`. |
| `csv` | It is UTF-8, and a file gets the byte order mark that Excel needs. Text that would run as a formula gets a leading apostrophe. |
| `json` | It is an array of objects. |
| `markdown` | Markdown and HTML in the text are escaped. |
| `xlsx` | It needs the `xlsx` extra. Times are Excel's own, in UTC. Text is never a formula or a link. |

An export has the [view's](sql.md) columns, with times in ISO 8601 and UTC. One from `rankings` ends
with `rank`, the rank by the measure that you asked for. `--columns shown` exports the table on screen
instead. In Markdown, it has its heading and notes, without hints about flags, ready to paste.

## Shell completion

```sh
eval "$(_NHL_SCRABBLE_ETL_COMPLETE=bash_source nhl-scrabble-etl)"  # or zsh_source
_NHL_SCRABBLE_ETL_COMPLETE=fish_source nhl-scrabble-etl | source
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
    commands = [context for context in contexts() if not isinstance(context.command, click.Group)]
    takers = {}  # For each option's help, the commands that have it.
    for context in commands:
        for record in _options(context):
            takers.setdefault(record, []).append(_name(context))
    groups = {}
    for record, names in takers.items():
        if len(names) >= 3:
            groups.setdefault(tuple(names), []).append(record)

    parts = [INTRODUCTION, "## Shared options\n"]
    for names, records in sorted(groups.items(), key=lambda group: -len(group[0])):
        others = [name for name in map(_name, commands) if name not in names]
        but = f" but {_listed(others)}" if others else ""
        who = _listed(names) if len(others) > 4 else f"all commands{but}"
        parts.append(f"For {who}:\n\n{_block(records)}")
    for context in commands:
        command = context.command
        usage = " ".join([_name(context), *command.collect_usage_pieces(context)[1:]])
        own = [record for record in _options(context) if len(takers[record]) < 3]
        about = textwrap.fill(" ".join(command.help.split()), 100, break_on_hyphens=False)
        parts.append(f"## {usage}\n\n{about}\n")
        if own:
            parts.append(_block(own))
    return "\n".join(parts)


def _name(context):
    return context.command_path.removeprefix(f"{PROGRAM} ")


def _options(context):
    options = (it for it in context.command.get_params(context) if isinstance(it, click.Option))
    return [option.get_help_record(context) for option in options]


def _listed(names):
    *first, last = (f"`{name}`" for name in names)
    return f"{', '.join(first)} and {last}" if first else last


def _block(records):
    formatter = click.HelpFormatter(width=100)
    formatter.write_dl(records)
    return f"```text\n{formatter.getvalue()}```\n"
