"""Energy modelled from a power profile: a current that grows with the clock, for the time taken."""

from motebench.results.format import PowerProfile


def active_ma(profile: PowerProfile, clock_hz: int) -> float:
    return profile.active_ma_per_mhz * clock_hz / 1e6


def energy_uj(time_us: float, current_ma: float, volts: float) -> float:
    return time_us * current_ma * volts / 1000
