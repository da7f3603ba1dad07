"""Ways of driving motebench that several test files use."""

import binascii
import csv
import io
import subprocess
import sys
from pathlib import Path

from motebench.build.firmware import Firmware
from motebench.build.toolchain import toolchain_for
from motebench.catalogue.algorithms import load_algorithms
from motebench.catalogue.systems import load_systems
from motebench.catalogue.targets import load_targets

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
COMMAND = [sys.executable, "-m", "motebench"]


def motebench(*arguments, expect=0, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, check=False, **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == expect, done.stdout + done.stderr
    return done


def refusal(*arguments, **options):
    """The one line with which a command is refused."""
    done = motebench(*arguments, expect=2, **options)
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def report_rows(*folders):
    text = motebench("report", *folders, "--format", "csv").stdout
    return list(csv.DictReader(io.StringIO(text)))


def firmware(cache, algorithm, impl="ref", target="sky", opt="O2"):
    chosen = load_targets()[target]
    tools = toolchain_for(chosen, opt=opt)
    system = load_systems()[chosen.manifest.systems[0]]
    return Firmware(load_algorithms()[algorithm], impl, chosen, tools, cache, system)


def replace_once(path, old, new):
    text = path.read_text()
    assert text.count(old) == 1, f"{old!r} is in {path} {text.count(old)} times"
    path.write_text(text.replace(old, new))


def framed(body):
    """A line of a log, given everything before its checksum."""
    return f"{body}*{binascii.crc_hqx(body.encode(), 0xFFFF):04x}"


def edited_log(text, edit):
    """Applies `edit` to each line's body, and mends its checksum."""
    return "".join(
        framed(edit(line.rpartition("*")[0])) + "\n" for line in text.split("\n") if line
    )
