"""Finds out what works on this computer, and how to get the rest."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from motebench.build.cache import BuildCache
from motebench.build.firmware import Firmware
from motebench.build.toolchain import toolchain_for
from motebench.catalogue.algorithms import load_algorithms
from motebench.catalogue.targets import Target, load_targets
from motebench.errors import UserError
from motebench.paths import cache_root
from motebench.protocol.timing import selftest_failure
from motebench.runners.choose import runner_for
from motebench.verify import run_vectors


@dataclass(frozen=True)
class Finding:
    name: str
    is_needed: bool
    is_present: bool
    detail: str


# Program, what it is for, and the Debian package that has it.
_EXTRAS = (
    ("gcc", "--cc gcc on the native target", "gcc"),
    ("mspdebug", "the simulator's comparison test and benchmark", "mspdebug"),
)


def _attempt(name: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(name, True, True, check())
    except (UserError, OSError) as error:
        return Finding(name, True, False, str(error))


def _check_cache(cache: BuildCache) -> str:
    try:
        cache.scratch().cleanup()
    except OSError as error:
        raise UserError(f"{cache_root()}: {error.strerror}; set MOTEBENCH_CACHE") from None
    return f"{cache_root()} ({shutil.disk_usage(cache_root()).free // 2**20:,} MiB free)"


def _check_target(target: Target, cache: BuildCache) -> str:
    """Builds and boots a real image."""
    algorithm, tools = next(iter(load_algorithms().values())), toolchain_for(target)
    runner = runner_for(target, None, cache)
    boot = run_vectors(Firmware(algorithm, "ref", target, tools, cache), runner, [])
    if failure := boot.failure or selftest_failure(boot.run):
        raise UserError(f"{algorithm.name}: {failure.detail}; empty {cache_root()}, or reinstall")
    return f"{tools.name} {tools.version} builds for it, and it boots on {runner.machine}"


def examine() -> list[Finding]:
    cache = BuildCache()
    findings = [
        _attempt("algorithms", lambda: f"{len(load_algorithms())} found"),
        _attempt("build cache", lambda: _check_cache(cache)),
    ]
    for target in load_targets().values():
        findings.append(_attempt(f"target {target.name}", partial(_check_target, target, cache)))
    for program, purpose, package in _EXTRAS:
        path = shutil.which(program)
        detail = f"for {purpose}: {path or f'apt install {package}'}"
        findings.append(Finding(program, False, path is not None, detail))
    return findings
