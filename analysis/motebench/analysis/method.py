"""Says how a section's figures were obtained, from their provenance."""

from collections.abc import Sequence

from motebench.analysis.energy import active_ma
from motebench.analysis.rows import Row

_SYSTEMS = {"bare": "no operating system", "linux": "Linux"}


def section_title(row: Row) -> str:
    setup = row.record.setup
    clock = f" at {setup.clock_hz / 1e6:.7g} MHz" if setup.clock_hz else ""
    offset = f", buffers at offset {row.offset}" if row.offset else ""
    system = _SYSTEMS.get(row.os, row.os)
    compiler = f"{row.cc} {row.cc_version} -{row.opt}"
    return f"{setup.target_title}{clock}, {system}, {compiler}{offset}: {row.record.obtained}"


def _timing(rows: Sequence[Row]) -> str:
    first = rows[0]
    what = "Cycles and times" if any(row.cycles is not None for row in rows) else "Times"
    text = (
        f"{what} are {first.record.obtained} on {first.machine}, for one call through the public "
        "API, with a control window subtracted."
    )
    clocks = {row.clock_hz for row in rows if row.clock_hz}
    if clocks and clocks != {first.record.setup.clock_hz}:
        text += f" Times use the clock as measured: {min(clocks):,} to {max(clocks):,} Hz."
    spreads = sorted({row.spread for row in rows if row.spread})
    return f"{text} Spread: {'; '.join(spreads)}." if spreads else text


def _energy(row: Row) -> str:
    profile, clock_hz = row.record.setup.power, row.record.setup.clock_hz
    if profile is None or clock_hz is None:
        return "There is no energy figure: this target has no power profile."
    return (
        f"Energy is modelled, not measured: {active_ma(profile, clock_hz):.3g} mA at "
        f"{profile.volts:g} V, quoted from: {profile.source}."
    )


def method(rows: Sequence[Row]) -> list[str]:
    harness = max(row.harness_flash_bytes for row in rows)
    return [
        _timing(rows),
        _energy(rows[0]),
        "Flash, RAM and stack are in bytes. Flash is what the linker keeps for that operation and "
        f"its key set-up, without the harness ({harness:,} bytes). RAM is contexts and variables, "
        "without message buffers.",
    ]
