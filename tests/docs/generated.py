"""`make docs`: rewrites the parts of the docs that follow from the code."""

import re
import textwrap

from etl.db import catalog, views
from etl.db.models import Base
from etl.db.schema import VERSION_TABLE
from tests.docs import cli_reference
from tests.support.program import ROOT


def relations(described):
    rows = (
        f"| `{name}` | {relation.grain} | `{', '.join(relation.columns.split())}` |"
        for name, relation in described.items()
    )
    notes = [
        f"- `{name}`: {relation.note}" for name, relation in described.items() if relation.note
    ]
    return "\n".join(
        ["| Name | One row per | Columns |", "|---|---|---|", *rows, "", *notes]
    ).strip()


# The page does not describe the columns whose names say it all.
OBVIOUS = """average_rank conference_rank count division_rank finished_at first_is_word first_score
first_season franchise_rank full_name id last_is_word last_score last_season lineup_rank message
name points previous_score run_id score scoring summary team_rank"""


def columns():
    names = sorted(catalog.COLUMNS.keys() - OBVIOUS.split())
    rows = (f"| `{name}` | {catalog.COLUMNS[name].text} |" for name in names)
    return "\n".join(["| Column | Holds |", "|---|---|", *rows])


def grants():
    internal = sorted(
        {*Base.metadata.tables, *views.FIRST_FORMATS, VERSION_TABLE} - {*catalog.PUBLIC}
    )
    statements = (
        textwrap.fill(
            f"grant select on {', '.join(names)} to dashboard;", 98, subsequent_indent="  "
        )
        for names in (catalog.PUBLIC, internal)
    )
    first = [
        "grant usage on schema nhl to dashboard;",
        "set search_path = nhl;",
    ]
    return "\n".join(["```sql", *first, *statements, "```"])


def pages():
    """Each page's text as it should be."""
    parts = {
        "rankings": relations(catalog.RANKINGS),
        "history": relations(catalog.HISTORY),
        "others": relations(catalog.OTHERS),
        "columns": columns(),
        "grants": grants(),
    }
    filled = {
        file: re.sub(
            r"(?s)<!-- (\w+) -->.*?<!-- end -->",
            lambda part: f"<!-- {part[1]} -->\n{parts[part[1]]}\n<!-- end -->",
            file.read_text("utf-8"),
        )
        for file in (ROOT / "docs/sql.md", ROOT / "docs/operating.md")
    }
    return filled | {ROOT / "docs/cli.md": cli_reference.text()}


if __name__ == "__main__":
    for file, text in pages().items():
        file.write_text(text, "utf-8")
