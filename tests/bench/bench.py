"""Prints the table of docs/speed.md, with each peer measured beside outflow in the same run."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path

import shapely

import fds_case
import research
from jupedsim_peer import person_seconds_a_second
from measure import STEP, Bench, Cost, timed
from models import school
from scenes import box, crowd, hall, hall_exits, offices, pillars, sawtooth, table, tower

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
UNIVERSITY = ROOT.parent / "shared" / "scenarios" / "university.toml"
MODELS = ROOT.parent / "shared" / "ifc"
PEER_MANIFEST = """
package = { name = "dodgy", version = "0.0.0", edition = "2021" }
bin = [{ name = "dodgy", path = "dodgy.rs" }]
dependencies = { dodgy_2d = "=0.5.5" }
profile.release = { lto = true, codegen-units = 1 }
[workspace]
"""

Rows = Iterator[tuple[str, str]]


def avoidance(bench: Bench) -> Rows:
    for density in (1, 3):
        ours = bench.stepping(bench.write(hall(100) + crowd(density=density)), 20).rate
        theirs = bench.avoidance(100, density, 20).rate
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


def scale(bench: Bench) -> Rows:
    small = bench.stepping(bench.write(hall(100) + crowd(density=1)), 20)
    scenario = bench.write(hall(316) + crowd(count=100_000))
    one, two = (bench.stepping(scenario, 20, "--threads", threads) for threads in "12")
    yield "A person-step at 100,000 people against 10,000", f"{small.rate / one.rate:.2f} times"
    yield "Two threads against one: 100,000 people", f"{one.clock / two.clock:.2f} times"
    yield "100,000 people on two threads", f"{20 / two.clock:.1f} times real time"
    scenario = bench.write(hall(100) + crowd(density=1))
    one, two = (bench.stepping(scenario, 20, "--runs", "8", "--threads", t) for t in "12")
    yield "Two threads against one: a batch", f"{one.clock / two.clock:.2f} times"


def set_up(bench: Bench) -> Rows:
    few = bench.run(bench.write(hall(316) + crowd(count=100_000)), STEP)
    scenario = bench.write(hall(1000) + crowd(count=1_000_000))
    many, memory = bench.run(scenario, STEP), bench.run(scenario, 1).memory
    yield "Peak memory of a million people", f"{memory / 1e6:.0f} bytes a person"
    yield "Set-up at ten times the people", f"{many.cpu / few.cpu:.1f} times"
    for what, plans in (
        ("more pillars", (pillars(19), pillars(60))),
        ("a rougher wall", (sawtooth(2000, 200), sawtooth(20_000, 200))),
        ("a longer rough wall", (sawtooth(2000, 200), sawtooth(20_000, 2000))),
    ):
        few, many = (bench.run(bench.write(plan + crowd(count=100)), STEP) for plan in plans)
        yield f"Set-up at ten times the vertices: {what}", f"{many.cpu / few.cpu:.1f} times"


def growth(bench: Bench) -> Rows:
    def cost(plan: str, people: str) -> Cost:
        return bench.run(bench.write(plan + people), 600)

    quickest = crowd(count=400, exit_choice="quickest", pre_movement=10)
    radii = 'radius = { distribution = "uniform", min = 0.15, max = 0.3 }\n'
    many = crowd(count=1000, pre_movement=10)
    for what, plain, full in (
        (
            "400 rooms and 10 exits with 16 radii and 10 events",
            cost(offices(16, 25, exits=10), quickest),
            cost(offices(16, 25, exits=10, events=10), quickest + radii),
        ),
        (
            "1,014 rooms that are all places, with two minutes of ordinary life",
            cost(offices(26, 39, alarm=120), many),
            cost(offices(26, 39, places=1014, alarm=120), many),
        ),
    ):
        yield what, f"{full.cpu / plain.cpu:.1f} times the plain plan; {full.memory / 1e6:.0f} MB"

    def goals(count: int) -> str:
        spots = [[4 + 4 * (n % 25), 4 + 6 * (n // 25)] for n in range(400)]
        return crowd(positions=spots, goal=[spots[n % count * 137 % 400] for n in range(400)])

    jobs: dict[str, Callable[[int], Cost]] = {
        "rooms": lambda n: cost(offices(4 * n, 25), quickest),
        "places": lambda n: cost(offices(16, 25, places=40 * n, alarm=60), quickest),
        "goals": lambda n: cost(offices(16, 25), goals(40 * n)),
        "exits": lambda n: cost(offices(16, 25, exits=4 * n), quickest),
        "events": lambda n: cost(offices(16, 25, events=10 * n), quickest),
    }
    for what, job in jobs.items():
        yield f"A run with ten times the {what}", f"{job(10).cpu / job(1).cpu:.1f} times"


def idle(bench: Bench) -> Rows:
    everyone = bench.stepping(bench.write(hall(100) + crowd(count=10_000)), 20)
    waiting = crowd("waiting", count=9000, pre_movement=100)
    most_wait = bench.stepping(bench.write(hall(100) + crowd(count=1000) + waiting), 20)
    nobody = bench.stepping(bench.write(hall(100) + crowd(count=10_000, pre_movement=100)), 20)
    shares = f"{most_wait.cpu / everyone.cpu:.0%}, {nobody.cpu / everyone.cpu:.0%}"
    yield "A step while nine in ten wait, and while all wait", f"{shares} of a full one"
    scenario = bench.write(hall(100) + crowd(count=10_000))
    late = bench.run(scenario, 140).less(bench.run(scenario, 100))
    share, left = late.cpu / 2 / everyone.cpu, late.steps / 2 / everyone.steps
    yield f"A step when {left:.0%} as many are inside", f"{share:.0%} of a full one"


def high_rise(bench: Bench) -> Rows:
    scenario = bench.write(tower(40, 200))
    rate = bench.stepping(scenario, 120).rate
    yield "A tower of 40 storeys and 8,000 people", f"{rate / 1e6:.2f} M person-steps a CPU-second"
    plain, reported = (bench.run(scenario, 300, report=report) for report in (False, True))
    yield "What the report adds to that tower", f"{reported.cpu / plain.cpu - 1:.0%}"


def fire(bench: Bench) -> Rows:
    case = bench.folder / fds_case.NAME
    if not case.exists():
        fds_case.write(bench.folder, 16, 25, 520)
    size = sum(path.stat().st_size for path in bench.folder.glob("*.sf"))
    plain = offices(16, 25, exits=10) + crowd(count=2000, pre_movement=10)
    without, with_fire = (
        bench.run(bench.write(head + plain), 600, "--runs", "20")
        for head in ("", f'fire.fds = "{case.name}"\n')
    )
    yield (
        f"Peak memory with {size / 1e9:.1f} GB of FDS's slices",
        f"{with_fire.memory / 1e6:.0f} MB",
    )
    yield "What that fire adds to a batch", f"{with_fire.cpu / without.cpu - 1:.0%}"

    def hazards(count: int) -> float:
        rooms = ((2 + 4 * (n * 7 % 25), 2 + 6 * (n * 5 % 16)) for n in range(count))
        tables = (table("hazard", area=box(x, y, 4, 4), spread=0.05) for x, y in rooms)
        return bench.run(bench.write(plain + "".join(tables)), 600).cpu

    yield "A run with ten times the hazards", f"{hazards(60) / hazards(6):.1f} times"


def built_plugin(name: str) -> Path:
    package = f"outflow-{name.replace('_', '-')}"
    subprocess.run(["cargo", "build", "-q", "--release", "-p", package], cwd=ROOT, check=True)
    return next((ROOT / "target" / "release").glob(f"lib*{name}.[sd][oy]*"))


def experiments(bench: Bench) -> Rows:
    yield from research.long_source(bench)
    yield from research.followers(bench, built_plugin("fixture"))
    yield from research.speed_model(bench, built_plugin("speed_model"))


def plugin(bench: Bench) -> Rows:
    library = built_plugin("fixture")

    def cost(prefix: str) -> float:
        order = [prefix + name for name in ("pre_movement", "path_creation", "leave_building")]
        kind = f'[[type]]\nname = "t"\ncollections.evacuation = {order}\n'
        scenario = bench.write(hall(100) + kind + crowd(density=1, type="t"))
        return bench.stepping(scenario, 40, "--plugin", str(library)).cpu

    yield "What it adds to take all strategies from a plugin", f"{cost('copy-') / cost('') - 1:.0%}"


def imports(bench: Bench) -> Rows:
    def cost(model: Path, job: str) -> tuple[float, float]:
        command = [str(bench.outflow), "import", str(model), "--load", "ibc", "--overwrite"]
        spent = timed([*command, "--out", str(bench.folder / "map.toml")], allowed=(0, 2))[0]
        return bench.best(spent.cpu, "import", job), spent.memory / 1e6

    def built(storeys: int, rooms: int) -> tuple[float, float]:
        model = bench.folder / "school.ifc"
        model.write_text(school(storeys, rooms))
        return cost(model, f"{storeys} by {rooms}")

    for model in sorted(MODELS.glob("*.ifc*")):
        yield f"Import of {model.name}", "{:.1f} s, {:.0f} MB".format(*cost(model, model.name))
    small = built(4, 20)
    for what, large in (("storeys", built(40, 20)), ("rooms on a storey", built(4, 200))):
        time, memory = large[0] / small[0], large[1] / small[1]
        figures = f"{time:.1f} times the time, {memory:.1f} times the memory"
        yield f"Import of a school with ten times the {what}", figures


def python(bench: Bench) -> Rows:
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", str(ROOT)], check=True)
    yield from from_python(bench)


def from_python(bench: Bench) -> Rows:
    def cpu(job: str, scenario: Path, amount: int) -> float:
        command = [sys.executable, str(HERE / "python_job.py"), job, str(scenario), str(amount)]
        return bench.best(float(timed(command)[1]), scenario.read_text(), *command)

    scenario = bench.write(offices(4, 10) + crowd(count=400, pre_movement=10))
    ratio = cpu("batch", scenario, 40) / bench.run(scenario, 3600, "--runs", "40").cpu
    yield "A batch from Python against the command's", f"{ratio:.2f} times"

    def step(*first: str) -> float:
        kind = f'[[type]]\nname = "t"\ncollections.evacuation = {[*first, "inherited"]}\n'
        return cpu("steps", bench.write(hall(100) + kind + crowd(count=10_000, type="t")), 200)

    plain = step()
    for when, name in (("twice a second", "hurry"), ("in every step", "hurry_always")):
        what = f"A step of 10,000 people with a Python behaviour that decides {when}"
        yield what, f"{step(name) / plain:.2f} times"


PARTS: dict[str, Callable[[Bench], Rows]] = {
    part.__name__: part
    for part in (
        avoidance,
        jupedsim,
        scale,
        set_up,
        growth,
        idle,
        high_rise,
        fire,
        plugin,
        experiments,
        imports,
        python,
    )
}


def build(work: Path) -> tuple[Path, Path]:
    cargo = ["cargo", "install", "--quiet", "--force", "--root", str(work), "--path"]
    (work / "dodgy").mkdir(parents=True, exist_ok=True)
    (work / "dodgy" / "Cargo.toml").write_text(PEER_MANIFEST)
    shutil.copy2(HERE / "dodgy.rs", work / "dodgy")
    subprocess.run([*cargo, str(work / "dodgy")], check=True)
    subprocess.run([*cargo, str(ROOT), "--locked"], check=True)
    return work / "bin" / "outflow", work / "bin" / "dodgy"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="a part; may repeat")
    parser.add_argument("--repeats", type=int, default=5, help="how often to time each")
    options = parser.parse_args()
    outflow, dodgy = build(ROOT / "target" / "bench")
    print("| What | Measured |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(outflow, dodgy, Path(folder))
        for part in options.only or PARTS:
            # Whole parts repeat, so that a slow spell of the machine hits both sides of a ratio.
            rounds = [list(PARTS[part](bench)) for _ in range(options.repeats)]
            for what, measured in rounds[-1]:
                print(f"| {what} | {measured} |", flush=True)


if __name__ == "__main__":
    main()
