"""Turns a study and the command line into jobs, refusing bad choices before any long work."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

import msgspec

from motebench.build.cache import BuildCache
from motebench.build.firmware import Firmware
from motebench.build.toolchain import toolchain_for
from motebench.catalogue.algorithm import Algorithm
from motebench.catalogue.algorithms import load_algorithms
from motebench.catalogue.targets import Target, load_targets
from motebench.errors import UserError, look_up, unknown
from motebench.results.format import Shape
from motebench.study import Group, Settings, Study

MAX_MESSAGE_BYTES = 2**20
MAX_TAG_BYTES = 256
MAX_SHAPES = 256
MAX_ITERATIONS = 1_000_000
MAX_REPEATS = 100
MAX_OFFSET = 15
USUAL_REPEATS = 5
USUAL_MAX_BYTES = 100


@dataclass(frozen=True)
class Job:
    """One image to build and run."""

    firmware: Firmware
    shapes: tuple[Shape, ...]
    clock_hz: int | None
    iterations: int
    repeats: int
    offset: int


@dataclass(frozen=True)
class Plan:
    target: Target
    runner: str | None
    jobs: tuple[Job, ...]


def _within(name: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise UserError(f"--{name} {value:,} is out of range; give {low:,} to {high:,}")
    return value


def _names(value: Sequence[str] | str | None, usual: Sequence[str] = ()) -> list[str]:
    return list(dict.fromkeys([value] if isinstance(value, str) else value or usual))


def _overlay(base: Settings, *layers: Settings | Group) -> Settings:
    """Later layers win wherever they make a choice."""
    chosen = {
        name: value
        for layer in (base, *layers)
        for name, value in msgspec.structs.asdict(layer).items()
        if name in Settings.__struct_fields__ and value is not None
    }
    return Settings(**chosen)


def _shapes(algorithm: Algorithm, settings: Settings) -> set[Shape]:
    name, block = algorithm.name, algorithm.block_bytes
    sizes = settings.sizes or range(block, USUAL_MAX_BYTES + 1, block)
    ad_sizes = [_within("ad", size, 0, MAX_MESSAGE_BYTES) for size in settings.ad or (0, 16)]
    ad_sizes = ad_sizes if algorithm.service == "aead" else [0]
    if len(set(sizes)) * len(set(ad_sizes)) > MAX_SHAPES:
        raise _too_many(algorithm)
    for size in sizes:
        if not algorithm.message.allows(_within("sizes", size, 0, MAX_MESSAGE_BYTES)):
            raise UserError(
                f"{name} cannot take a message of {size:,} bytes; give it {algorithm.message}"
            )
    tag = algorithm.tag.usual
    if settings.tag is not None and algorithm.service in ("mac", "aead"):
        tag = _within("tag", settings.tag, 1, MAX_TAG_BYTES)
        if not algorithm.tag.allows(tag):
            raise UserError(f"{name} has no tag of {tag} bytes; give --tag {algorithm.tag}")
    key, iv = algorithm.key.usual, algorithm.iv.usual
    return {Shape(size, ad, key, iv, tag) for size, ad in product(set(sizes), set(ad_sizes))}


def _too_many(algorithm: Algorithm) -> UserError:
    return UserError(
        f"{algorithm.name} has over {MAX_SHAPES} combinations of sizes; split them between runs"
    )


def choose_implementations(algorithm: Algorithm, target: Target, asked: Sequence[str]) -> list[str]:
    """The fastest if none is asked for, and otherwise those asked for that it has."""
    offered = algorithm.implementations(target.manifest.cpu)
    if not asked:
        return offered[:1]
    return offered if "all" in asked else [name for name in asked if name in offered]


def no_implementation(algorithm: Algorithm, target: Target, asked: Sequence[str]) -> UserError:
    offered = " or ".join(algorithm.implementations(target.manifest.cpu))
    return UserError(
        f"{algorithm.name} has no implementation {', '.join(asked)} for {target.name}; "
        f"use --impl {offered}"
    )


def check_implementation_names(asked: Sequence[str], catalogue: dict[str, Algorithm]) -> None:
    known = {"all"}.union(*(algorithm.implementations() for algorithm in catalogue.values()))
    for name in asked:
        if name not in known:
            raise unknown("implementation", name, known)


def _clock_hz(target: Target, asked: int | None) -> int | None:
    clock = target.manifest.clock
    if clock is None:
        if asked is not None:
            raise UserError(f"the clock of {target.name} cannot be set; leave --clock out")
        return None
    return clock.usual if asked is None else _within("clock", asked, clock.min, clock.max)


def _select(
    study: Study | None, names: Sequence[str], flags: Settings, catalogue: dict[str, Algorithm]
) -> dict[str, set[Shape]]:
    """The shapes of each algorithm to be run. Named ones take their sizes from any study."""
    base, groups = (study, study.groups) if study else (Settings(), ())
    entries = [(name, group) for group in groups for name in group.algorithms]
    if names:
        wanted = list(catalogue) if "all" in names else names
        entries = [
            entry
            for name in wanted
            for entry in [e for e in entries if e[0] == name] or [(name, Group((name,)))]
        ]
    if not entries:
        raise UserError("nothing to run; name a study such as telosb, or algorithms with -a")
    shapes: dict[str, set[Shape]] = {}
    for name, group in entries:
        algorithm = look_up("algorithm", name, catalogue)
        shapes[name] = shapes.get(name, set()) | _shapes(algorithm, _overlay(base, group, flags))
        if len(shapes[name]) > MAX_SHAPES:
            raise _too_many(algorithm)
    return shapes


def make_plan(
    study: Study | None,
    names: Sequence[str],
    flags: Settings,
    cache: BuildCache,
    note: Callable[[str], None],
) -> Plan:
    catalogue = load_algorithms()
    s = _overlay(study or Settings(), flags)
    target = look_up("target", s.target or "sky", load_targets())
    for system in _names(s.os):
        if system != target.manifest.system:
            raise UserError(f"{target.name} has no --os {system!r}; use {target.manifest.system}")
    toolchains = dict.fromkeys(
        toolchain_for(target, cc, opt)
        for cc, opt in product(_names(s.cc, ["clang"]), _names(s.opt, ["O2"]))
    )
    clock_hz = _clock_hz(target, s.clock)
    iterations = target.manifest.iterations
    if s.iterations is not None:
        iterations = _within("iterations", s.iterations, 1, MAX_ITERATIONS)
    repeats = _within("repeats", USUAL_REPEATS if s.repeats is None else s.repeats, 1, MAX_REPEATS)
    offset = _within("offset", s.offset or 0, 0, MAX_OFFSET)
    asked = _names(s.impl)
    check_implementation_names(asked, catalogue)

    jobs: list[Job] = []
    lacking: list[str] = []
    for name, shapes in _select(study, names, flags, catalogue).items():
        impls = choose_implementations(catalogue[name], target, asked)
        if not impls:
            lacking.append(name)
        for impl, tools in product(impls, toolchains):
            firmware = Firmware(catalogue[name], impl, target, tools, cache)
            jobs.append(Job(firmware, tuple(sorted(shapes)), clock_hz, iterations, repeats, offset))
    if refused := [name for name in lacking if name in names or not jobs]:
        raise no_implementation(catalogue[refused[0]], target, asked)
    if lacking:
        note(f"left out, having no implementation {', '.join(asked)}: {', '.join(lacking)}")
    return Plan(target, s.on, tuple(jobs))
