"""The parts of the benchmark on how time and memory grow with the job."""

from collections.abc import Callable
from pathlib import Path

import fds_case
from measure import SHARED, STEP, Bench, Cost, Rows, timed
from models import school
from scenes import box, crowd, hall, offices, pillars, sawtooth, table, tower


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


def imports(bench: Bench) -> Rows:
    def cost(model: Path, job: str) -> tuple[float, float]:
        command = [str(bench.outflow), "import", str(model), "--load", "ibc", "--overwrite"]
        spent = timed([*command, "--out", str(bench.folder / "map.toml")], allowed=(0, 2))[0]
        return bench.best(spent.cpu, "import", job), spent.memory / 1e6

    def built(storeys: int, rooms: int) -> tuple[float, float]:
        model = bench.folder / "school.ifc"
        model.write_text(school(storeys, rooms))
        return cost(model, f"{storeys} by {rooms}")

    for model in sorted(SHARED.glob("ifc/*.ifc*")):
        yield f"Import of {model.name}", "{:.1f} s, {:.0f} MB".format(*cost(model, model.name))
    small = built(4, 20)
    for what, large in (("storeys", built(40, 20)), ("rooms on a storey", built(4, 200))):
        time, memory = large[0] / small[0], large[1] / small[1]
        figures = f"{time:.1f} times the time, {memory:.1f} times the memory"
        yield f"Import of a school with ten times the {what}", figures
