"""The part of the benchmark that sets the first release beside this version."""

from dataclasses import replace
from pathlib import Path

from builds import RELEASE, release_source
from measure import SHARED, STEP, Bench, Rows
from scenes import crowd, hall, offices


def against(ours: Bench, release: Path) -> Rows:
    theirs = replace(ours, outflow=release)
    yield from halls(ours, theirs)
    yield from buildings(ours, theirs)
    yield from million(ours, theirs)
    yield from sweep(ours)


def halls(*both: Bench) -> Rows:
    for density in (1, 3):
        scenario = both[0].write(hall(100) + crowd(density=density))
        ours, theirs = (bench.stepping(scenario, 20).rate for bench in both)
        what = f"The hall at {density} per m², person-steps a CPU-second, against {RELEASE}"
        figures = f"{ours / 1e6:.2f} M against {theirs / 1e6:.2f} M"
        yield what, f"{ours / theirs:.2f} times ({figures})", "1.3 times"


def buildings(*both: Bench) -> Rows:
    scenarios, maps = SHARED / "scenarios", release_source() / "maps"
    for what, scenario, runs, bar in (
        ("A whole run of `twelve_storeys.toml`", scenarios / "twelve_storeys.toml", 1, 2),
        ("20 whole runs of the university floor", scenarios / "university.toml", 20, 1.3),
        (f"10 whole runs of {RELEASE}'s hospital", maps / "hospital.toml", 10, 3),
    ):
        if scenario.exists():
            ours, theirs = (bench.run(scenario, None, "--runs", str(runs)).cpu for bench in both)
            figures = f"{ours:.2f} against {theirs:.2f} CPU-seconds"
            yield what, f"{theirs / ours:.2f} times as fast ({figures})", f"{bar} times"


def million(*both: Bench) -> Rows:
    scenario, seconds = both[0].write(hall(1000) + crowd(count=1_000_000)), 4
    ours, theirs = (bench.run(scenario, 1).memory / 1e6 for bench in both)
    yield "Memory a person, at a million", f"{ours:.0f} bytes against {theirs:.0f}", "350 bytes"
    ours, theirs = (
        bench.stepping(scenario, seconds + STEP, "--threads", "2").clock for bench in both
    )
    figures = f"{seconds / ours:.2f} times real time against {seconds / theirs:.2f}"
    what = "A million people on two threads"
    yield what, f"{theirs / ours:.2f} times as fast ({figures})", "1.5 times"


def sweep(bench: Bench) -> Rows:
    scenario = bench.write(offices(2, 5) + crowd(count=50))
    options = ["--runs", "1"]
    for key, values in (("count", range(40, 140, 5)), ("pre_movement", range(0, 20, 2))):
        options += ["--vary", f"population.crowd.{key}={','.join(map(str, values))}"]
    one, two = (bench.call("sweep", scenario, *options, "--threads", it).clock for it in "12")
    what = "A sweep of 200 small combinations with their reports, two threads against one"
    yield what, f"{one / two:.2f} times ({two:.2f} s against {one:.2f} s)", "1.8 times"
