"""The parts of the benchmark that set other programs beside outflow."""

import tomllib

import shapely

import builds
from jupedsim_peer import person_seconds_a_second
from measure import SHARED, STEP, Bench, Rows
from scenes import crowd, hall, hall_exits

UNIVERSITY = SHARED / "scenarios" / "university.toml"


def avoidance(bench: Bench) -> Rows:
    for density in (1, 3):
        ours = bench.stepping(bench.write(hall(100) + crowd(density=density)), 20).rate
        theirs = bench.avoidance(builds.dodgy(), 100, density, 20).rate
        figures = f"{ours / 1e6:.2f} M against {theirs / 1e6:.2f} M"
        what = f"Person-steps a CPU-second at {density} per m², against dodgy_2d"
        yield what, f"{ours / theirs:.1f} times ({figures})"


def jupedsim(bench: Bench) -> Rows:
    def compare(place: str, ours: float, theirs: float) -> tuple[str, str]:
        theirs = 1 / bench.best(1 / theirs, "JuPedSim", place)
        what = f"Person-seconds a CPU-second, against JuPedSim at a tenth of our time step: {place}"
        return what, f"{ours / theirs:.0f} times ({ours:,.0f} against {theirs:,.0f})"

    people = bench.folder / "out" / "people.csv"
    ours = bench.stepping(bench.write(hall(100) + crowd(density=1)), 20).rate * STEP
    theirs = person_seconds_a_second(shapely.box(0, 0, 100, 100), hall_exits(100), people, 2)
    yield compare("hall", ours, theirs)
    if UNIVERSITY.exists():
        scenario = tomllib.loads(UNIVERSITY.read_text())
        plan = (UNIVERSITY.parent / scenario["floor"][0]["walkable"]["file"]).read_text()
        options = [f"--set=population.{p['name']}.pre_movement=0" for p in scenario["population"]]
        ours = bench.stepping(UNIVERSITY, 20, "--runs", "20", *options).rate * STEP
        bench.run(UNIVERSITY, STEP)
        exits = [opening["line"] for opening in scenario["exit"]]
        theirs = person_seconds_a_second(
            shapely.union_all(shapely.from_wkt(plan)), exits, people, 5
        )
        yield compare("university floor", ours, theirs)
