"""Runs a plan's jobs in parallel, storing each as it ends and skipping those already stored."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed

from motebench.plan import Job
from motebench.prepare import Prepared, job_id, prepare
from motebench.protocol.log import LogError, Run
from motebench.protocol.timing import Failure
from motebench.recording import Source, file_stem, make_record
from motebench.results.format import Record
from motebench.results.store import Store
from motebench.runners.base import Runner

Finished = tuple[Record, dict[str, bytes]]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0))


def _execute(prepared: Prepared, runner: Runner) -> Finished:
    label, image = prepared.label, prepared.image
    source = Source(runner.name, runner.obtained, runner.machine)
    if isinstance(image, Failure):
        return make_record(label, Run(), image, source), {}
    outcome = runner.run(image, label.setup.clock_hz)
    try:
        record = make_record(label, outcome.run, outcome.failure, source)
    except LogError as error:
        # The primitive has written over the harness's memory.
        garbled = outcome.failure or Failure("crashed", f"the log makes no sense: {error}")
        record = make_record(label, Run(), garbled, source)
    stem = file_stem(label, label.job)
    files = {record.log or f"logs/{stem}.log": outcome.log}
    if image.path is None:
        files |= {f"images/{stem}.elf": image.elf.data, f"images/{stem}.hex": image.elf.intel_hex()}
    return record, files


def run_jobs(
    jobs: Sequence[Job],
    runner: Runner,
    store: Store,
    workers: int,
    on_record: Callable[[Record, bool], None],
) -> list[Record]:
    """The record of every job, in order. `on_record` hears of each, and whether it is new."""
    ids = [job_id(job) for job in jobs]
    done = {
        record.job: record
        for record in store.standing()
        if (record.runner, record.machine) == (runner.name, runner.machine) and record.job in ids
    }
    for record in done.values():
        on_record(record, False)
    pending = [job for job, name in zip(jobs, ids, strict=True) if name not in done]

    pool = ThreadPoolExecutor(workers)
    try:
        if runner.is_disturbed_by_load:
            finished = (_execute(each, runner) for each in list(pool.map(prepare, pending)))
        else:
            futures = [pool.submit(lambda j: _execute(prepare(j), runner), job) for job in pending]
            finished = (future.result() for future in as_completed(futures))
        for record, files in finished:
            store.add(record, files)
            done[record.job] = record
            on_record(record, True)
    except BaseException:
        runner.cancel.set()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    return [done[name] for name in ids]
