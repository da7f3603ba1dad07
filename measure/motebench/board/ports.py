"""Finds the mote's serial port."""

import os
from pathlib import Path

from serial.tools import list_ports

from motebench.errors import UserError

FTDI_BRIDGE = (0x0403, 0x6001)


def attached_motes() -> list[str]:
    """Bridges that call themselves motes if there are any, else every bridge of that type."""
    bridges = [port for port in list_ports.comports() if (port.vid, port.pid) == FTDI_BRIDGE]
    named = [
        p for p in bridges if any(w in p.description.lower() for w in ("telos", "mote", "mtm"))
    ]
    return sorted(port.device for port in named or bridges)


def choose_port(asked: str | None) -> str:
    """The port to use, once it is known to exist and to be ours to open."""
    if not asked:
        found = attached_motes()
        if not found:
            raise UserError("no TelosB is plugged in; plug one in, or name its port")
        if len(found) > 1:
            raise UserError(f"several motes are plugged in; name one port of {', '.join(found)}")
        asked = found[0]
    if os.name == "posix":
        if not Path(asked).is_char_device():
            raise UserError(
                f"{asked} is not a serial port; plug the mote in, and look for /dev/ttyUSB*"
            )
        if not os.access(asked, os.R_OK | os.W_OK):
            raise UserError(
                f"no permission to open {asked}; join the dialout group and log in again"
            )
    return asked
