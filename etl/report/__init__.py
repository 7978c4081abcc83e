"""The report: one HTML page that asks for nothing from outside.

It is an extra: only the `report` and `demo` commands use it. `queries.py` reads all that it needs.
Each module of `sections` works out one section's figures, and the template of the same name in
`templates/sections` only lays them out.
"""

import re

import jinja2

from etl.core.masking import printable
from etl.report.empty_parts import without_empty_parts
from etl.report.page import build_page
from etl.report.queries import Report
from etl.report.template_filters import FILTERS


def render_report(report: Report) -> str:
    """The whole page, with its styles and scripts inside it."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("etl.report"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=_printable_value,
    )
    environment.filters |= FILTERS
    environment.filters["without_empty_parts"] = without_empty_parts
    environment.filters["unindented"] = _unindented
    environment.filters["without_optional_tags"] = _without_optional_tags
    return environment.get_template("report.html").render(page=build_page(report))


def _printable_value(value: object) -> object:
    """What a template prints for a value: nothing for None, and no control characters."""
    if value is None:
        return ""
    if type(value) is str:  # Not Markup, which is the template's own.
        return printable(value)
    return value


def _unindented(html: str) -> str:
    """The HTML without the templates' indents, or their line breaks between two tags.

    So a space that must show between two tags is written with both on one line.
    """
    without_indents = re.sub(r"\n\s+", "\n", html)
    return without_indents.replace(">\n<", "><")


def _without_optional_tags(html: str) -> str:
    """The HTML without the end tags of rows, cells and items, which the standard makes optional.

    They would be a sixth of the page after a season of daily runs.

    >>> _without_optional_tags("<tr><th>Fox</th><td>13</td></tr></tbody>")
    '<tr><th>Fox<td>13</tbody>'
    """
    return re.sub(r"</(tr|th|td|li)>(?=<)", "", html)
