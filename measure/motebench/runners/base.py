import threading
from dataclasses import dataclass
from typing import Protocol

from motebench.build.firmware import Image
from motebench.protocol.log import Run, only_run
from motebench.protocol.timing import Failure
from motebench.results.format import Obtained


class Cancelled(Exception):
    pass


@dataclass(frozen=True)
class Outcome:
    log: bytes
    run: Run
    failure: Failure | None  # None only if the run is whole

    @staticmethod
    def of(log: bytes, failure: Failure | None) -> "Outcome":
        run = only_run(log.decode("ascii", "replace"))
        if failure is None and (flaw := run.flaw()):
            failure = Failure("crashed", f"the image stopped without a whole log: {flaw}")
        return Outcome(log, run, failure)


class Runner(Protocol):
    name: str
    obtained: Obtained
    machine: str  # what really runs the image
    is_disturbed_by_load: bool  # if so, timed runs are made one at a time
    cancel: threading.Event

    def run(self, image: Image, clock_hz: int | None) -> Outcome:
        """Raises Cancelled soon after `cancel` is set."""
