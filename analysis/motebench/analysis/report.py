"""The formats of `motebench report`."""

from collections.abc import Callable, Sequence

from motebench.analysis.render import to_csv, to_markdown, to_text
from motebench.analysis.rows import Row
from motebench.analysis.systems import compare_systems
from motebench.analysis.tables import make_sections

FORMATS: dict[str, Callable[[Sequence[Row]], str]] = {
    "text": lambda rows: to_text(make_sections(rows) + compare_systems(rows)),
    "csv": to_csv,
    "markdown": lambda rows: to_markdown(make_sections(rows) + compare_systems(rows)),
}


def render_report(rows: Sequence[Row], form: str) -> str:
    """The order does not depend on which parallel job happened to finish first."""
    ordered = sorted(
        rows,
        key=lambda r: (
            r.target,
            r.os,
            r.radio,
            r.record.setup.clock_hz or 0,
            r.runner,
            r.cc,
            r.opt,
            r.offset,
            r.algorithm,
            r.impl,
        ),
    )
    return FORMATS[form](ordered)


def render_summary(rows: Sequence[Row]) -> str:
    """As text. Where several systems ran, their comparison alone: the rest is too long."""
    compared = compare_systems(rows)
    return to_text(compared) if compared else render_report(rows, "text")
