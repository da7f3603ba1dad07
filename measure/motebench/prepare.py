"""Makes a job's image: weighs the code, asks the host's `ref` for the answers, and links."""

import platform
from dataclasses import dataclass
from importlib.metadata import version

import msgspec

from motebench.build.cache import digest
from motebench.build.firmware import DoesNotFit, Firmware, Image
from motebench.build.toolchain import toolchain_for
from motebench.catalogue.targets import load_targets
from motebench.plan import Job
from motebench.protocol.job import encode_job, encode_shape
from motebench.protocol.label import Expectation, Label
from motebench.protocol.timing import Failure, read_cases, selftest_failure
from motebench.results.format import Setup
from motebench.runners.host import HostRunner


@dataclass(frozen=True)
class Prepared:
    label: Label
    image: Image | Failure


def _reference(firmware: Firmware) -> Firmware:
    native = load_targets()["native"]
    return Firmware(firmware.algorithm, "ref", native, toolchain_for(native), firmware.cache)


def _setup(job: Job, harness_flash_bytes: int) -> Setup:
    firmware, algorithm, target = job.firmware, job.firmware.algorithm, job.firmware.target
    return Setup(
        algorithm=algorithm.name,
        service=algorithm.service,
        cautions=algorithm.cautions,
        impl=firmware.impl,
        target=target.name,
        target_title=target.manifest.title,
        os=target.manifest.system,
        os_revision="" if target.carries_job else platform.release(),
        cc=firmware.tools.name,
        cc_version=firmware.tools.version,
        opt=firmware.tools.opt,
        flags=firmware.tools.flags,
        source_hash=firmware.source_hash,
        motebench=version("motebench"),
        clock_hz=job.clock_hz,
        iterations=job.iterations,
        repeats=job.repeats,
        offset=job.offset,
        harness_flash_bytes=harness_flash_bytes,
        power=target.power,
    )


def job_id(job: Job) -> str:
    """Changes with anything that could change the result. Builds nothing."""
    planned = msgspec.json.encode((_setup(job, 0), job.shapes))
    return digest(planned, _reference(job.firmware).source_hash)[:16]


def _reference_digests(job: Job) -> list[int] | Failure:
    entries = [encode_shape(["total"], shape) for shape in job.shapes]
    outcome = HostRunner().run(_reference(job.firmware).image(encode_job(entries, clock_hz=None)))
    cases = read_cases(outcome.run).values()
    digests = [window.digest for case in cases for window in case.windows if window.status == 0]
    failure = selftest_failure(outcome.run) or outcome.failure
    if failure is None and len(digests) != len(job.shapes):
        failure = Failure("wrong-answer", "it refused sizes that its manifest allows")
    return Failure(failure.status, f"the host's ref: {failure.detail}") if failure else digests


def prepare(job: Job) -> Prepared:
    firmware, ops = job.firmware, job.firmware.algorithm.ops
    answers = _reference_digests(job)
    digests = [0] * len(job.shapes) if isinstance(answers, Failure) else answers
    label = Label(
        job=job_id(job),
        setup=_setup(job, firmware.harness_flash_bytes()),
        footprints={op: firmware.footprint(op) for op in ops},
        expected=tuple(map(Expectation.of, job.shapes, digests)),
    )
    if isinstance(answers, Failure):
        return Prepared(label, answers)
    data = encode_job(
        (encode_shape(ops, shape) for shape in job.shapes),
        clock_hz=job.clock_hz,
        iterations=job.iterations,
        repeats=job.repeats,
        offset=job.offset,
        label=label.encode(),
    )
    try:
        return Prepared(label, firmware.image(data))
    except DoesNotFit as error:
        return Prepared(label, Failure("does-not-fit", str(error)))
