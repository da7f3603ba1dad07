"""Turns a narrow cycle counter into a wide one, with the help of the crystal."""

from dataclasses import dataclass

# How far off a clock measurement may be: 8 cycles in 1/64 s.
CLOCK_RESOLUTION_HZ = 512


class UnsoundCount(Exception):
    pass


@dataclass(frozen=True)
class Timers:
    tick_hz: int
    counter_bits: int  # 0: no cycle counter

    def cycles(self, counted: int, ticks: int, clock_hz: int) -> int | None:
        """The number that leaves `counted` in the counter and is nearest to what `ticks` imply."""
        if self.counter_bits == 0:
            return None
        wrap = 1 << self.counter_bits
        estimate = ticks * clock_hz / self.tick_hz
        cycles = counted + wrap * max(0, round((estimate - counted) / wrap))
        # Half a wrap would be a guess between two answers; a quarter leaves a margin.
        if abs(cycles - estimate) > wrap / 4:
            raise UnsoundCount(
                "the cycle counter and the crystal disagree, so the clock was not steady; check "
                "the supply, or use a shorter message"
            )
        return cycles


def settle_clock(measured_hz: int, asked_hz: int | None) -> int | None:
    """The clock asked for if the measurement cannot be told from it, else the measurement."""
    if asked_hz is not None and abs(measured_hz - asked_hz) <= CLOCK_RESOLUTION_HZ:
        return asked_hz
    return measured_hz or None
