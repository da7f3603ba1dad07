"""What one mote of the network scenario reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Account:
    payload_bytes: int
    sent: int
    accepted: int
    rejected: int
    tick_hz: int
    # Energest's times, in ticks. The CPU's includes the first two.
    seal: int
    open: int
    cpu: int
    transmit: int
    listen: int
