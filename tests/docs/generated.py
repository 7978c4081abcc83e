"""`make docs`: rewrites the parts of the docs that follow from the code."""

import re

from etl.db import catalog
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
OBVIOUS = """
    average_rank best_word_score birth_date conference conference_rank count division
    division_rank finished_at first_is_word first_name first_score first_season first_seen_at
    franchise_rank
    from_team full_name id label last_is_word last_length last_name last_score last_season
    league_rank letter lineup_rank message move name opponent other_team player_count player_id
    points previous_name previous_score run_id score scoring season_count started_at subject
    summary sweater_number team team_count team_name team_rank to_team total_score word
"""


def columns():
    names = sorted(catalog.COLUMNS.keys() - OBVIOUS.split())
    rows = (f"| `{name}` | {catalog.COLUMNS[name].text} |" for name in names)
    return "\n".join(["| Column | Holds |", "|---|---|", *rows])


def pages():
    """Each page's text as it should be."""
    parts = {
        "rankings": relations(catalog.RANKINGS),
        "history": relations(catalog.HISTORY),
        "others": relations(catalog.OTHERS),
        "columns": columns(),
    }
    filled = {
        file: re.sub(
            r"(?s)<!-- (\w+) -->.*?<!-- end -->",
            lambda part: f"<!-- {part[1]} -->\n{parts[part[1]]}\n<!-- end -->",
            file.read_text("utf-8"),
        )
        for file in [ROOT / "docs/sql.md"]
    }
    return filled | {ROOT / "docs/cli.md": cli_reference.text()}


if __name__ == "__main__":
    for file, text in pages().items():
        file.write_text(text, "utf-8")
