"""Measures the MSP430 AES through `motebench run`, and exits with 1 if it misses a target."""

import subprocess
import sys
import tempfile
from pathlib import Path

from motebench.analysis.render import aligned
from motebench.analysis.rows import make_rows
from motebench.results.read import read_records

FLASH_LIMIT = 12 * 1024


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        run = ["run", "-a", "aes128-ecb,aes128-ctr", "--sizes", "16,192,384", "-o", folder]
        subprocess.run(
            [sys.executable, "-m", "motebench", *run], check=True, stdout=subprocess.DEVNULL
        )
        rows = make_rows(read_records(Path(folder), print), folder)
    found = {
        (row.algorithm.removeprefix("aes128-"), row.op, row.message_bytes): row for row in rows
    }

    def cycles(mode: str, op: str, size: int) -> float:
        return found[mode, op, size].cycles or float("inf")

    def slope(mode: str, op: str) -> float:
        return (cycles(mode, op, 384) - cycles(mode, op, 192)) / 192

    figures = [
        ("ecb", "encrypt", "a block", 16 * slope("ecb", "encrypt"), 2100),
        ("ecb", "decrypt", "a block", 16 * slope("ecb", "decrypt"), 2150),
        ("ctr", "encrypt", "a byte", slope("ctr", "encrypt"), 115),
        ("ecb", "init", "once", cycles("ecb", "init", 16), 1200),
        ("ctr", "encrypt", "16 bytes", cycles("ctr", "encrypt", 16), 2600),
    ]
    table = []
    for mode, op, unit, value, limit in figures:
        flash = found[mode, op, 16].flash_bytes or 0
        verdict = "met" if value <= limit and flash <= FLASH_LIMIT else "MISSED"
        table.append(
            (f"aes128-{mode} {op}, {unit}", f"{value:,g}", f"{limit:,}", f"{flash:,}", verdict)
        )
    print(aligned(("simulated", "cycles", "at most", "flash", "target"), table, left=[0, 4]))
    return int(any(row[-1] == "MISSED" for row in table))


if __name__ == "__main__":
    sys.exit(main())
