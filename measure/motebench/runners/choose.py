from collections.abc import Callable

from motebench.build.cache import BuildCache
from motebench.catalogue.targets import Target
from motebench.errors import UserError
from motebench.runners.base import Runner
from motebench.runners.host import HostRunner
from motebench.runners.sim import SimRunner

_RUNNERS: dict[str, Callable[[BuildCache], Runner]] = {
    "sim": SimRunner,
    "host": lambda _: HostRunner(),
}


def runner_for(target: Target, name: str | None, cache: BuildCache) -> Runner:
    offered = target.manifest.runners
    if name is not None and name not in offered:
        raise UserError(f"{target.name} cannot run on {name!r}; use --on {' or '.join(offered)}")
    return _RUNNERS[name or offered[0]](cache)
