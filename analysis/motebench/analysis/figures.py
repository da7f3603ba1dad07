"""Numbers as they are printed in tables."""

import math

from motebench.analysis.rows import Row

MISSING = "-"


def significant(value: float | None, digits: int = 4) -> str:
    if value is None:
        return MISSING
    places = digits - 1 - math.floor(math.log10(abs(value))) if value else 0
    return f"{round(value, places):,.{max(0, places)}f}"


def count(value: float | None) -> str:
    if value is None:
        return MISSING
    return f"{value:,.0f}" if float(value).is_integer() else f"{value:,.1f}"


def time(row: Row, unit_us: float) -> str:
    """With an interval, the figure stops at the interval's second digit."""
    if row.time_us is None or not row.time_ci95_us:
        return significant(row.time_us and row.time_us / unit_us)
    interval = row.time_ci95_us / unit_us
    places = max(0, 1 - math.floor(math.log10(interval)))
    return f"{row.time_us / unit_us:,.{places}f} ± {interval:,.{places}f}"


def energy(row: Row) -> str:
    """Three digits: the model rests on a typical current that is quoted to one."""
    return significant(row.energy_uj, 3)
