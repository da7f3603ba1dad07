"""motebench run"""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from motebench.analysis.report import render_summary
from motebench.analysis.rows import make_rows
from motebench.build.cache import BuildCache
from motebench.campaign import run_jobs, usable_cores
from motebench.cli import options
from motebench.cli.console import note, read_settings, split_names
from motebench.plan import make_plan
from motebench.results.format import Record
from motebench.results.store import open_store
from motebench.runners.choose import runner_for
from motebench.study import load_study


def has_failed_check(record: Record) -> bool:
    """Not fitting is a result; the other statuses are faults."""
    return any(m.status not in ("ok", "does-not-fit") for m in record.measurements)


def describe(record: Record) -> str:
    bad = next((m for m in record.measurements if m.status != "ok"), None)
    outcome = f"{bad.status}: {bad.detail}" if bad else "ok"
    s = record.setup
    return f"{s.algorithm} ({s.impl}, {s.os}{', radio on' * s.radio}): {outcome}"


def run_command(
    study: Annotated[
        str | None, typer.Argument(metavar="[STUDY]", help="A study's name, or a TOML file.")
    ] = None,
    algorithms: options.Algorithms = None,
    impl: options.Impl = None,
    target: options.TargetName = None,
    system: options.System = None,
    radio: options.Radio = None,
    on: options.On = None,
    sizes: options.Sizes = None,
    ad: options.Ad = None,
    tag: options.Tag = None,
    offset: options.Offset = None,
    clock: options.Clock = None,
    iterations: options.Iterations = None,
    repeats: options.Repeats = None,
    cc: options.Cc = None,
    opt: options.Opt = None,
    jobs: options.Jobs = None,
    output: options.Results = Path("results"),
) -> None:
    """Build, run and store a benchmark, and print its tables. Repeat the command to resume it."""
    flags = read_settings(
        impl=impl,
        target=target,
        os=system,
        radio=radio,
        on=on,
        sizes=sizes,
        ad=ad,
        tag=tag,
        offset=offset,
        clock=clock,
        iterations=iterations,
        repeats=repeats,
        cc=cc,
        opt=opt,
    )
    cache, names = BuildCache(), split_names("-a", algorithms) or ()
    plan = make_plan(load_study(study) if study else None, names, flags, cache, note)
    runner = runner_for(plan.target, plan.runner, cache, plan.systems, note)

    console, new = Console(stderr=True), []
    columns = ("running", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with open_store(output, note) as store, bar:
        for hosted in (each for each in plan.systems if each.is_hosted):
            note(f"building {hosted.manifest.title} from {hosted.tree()}")
        task = bar.add_task("", total=len(plan.jobs))

        def on_record(record: Record, is_new: bool) -> None:
            bar.advance(task)
            if is_new:
                new.append(record)
                if not console.is_terminal or any(m.status != "ok" for m in record.measurements):
                    note(f"[{bar.tasks[0].completed}/{len(plan.jobs)}] {describe(record)}")

        records = run_jobs(plan.jobs, runner, store, jobs or usable_cores(), on_record)
    print(render_summary(make_rows(records, str(output))), end="", flush=True)
    note(f"{len(new)} jobs run, {len(records) - len(new)} already stored; results are in {output}")
    if any(map(has_failed_check, records)):
        raise typer.Exit(1)
