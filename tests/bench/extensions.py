"""The parts of the benchmark on plugins and on Python."""

import subprocess
import sys
from pathlib import Path

import builds
from measure import HERE, ROOT, Bench, Rows, timed
from scenes import crowd, hall, offices


def plugin(bench: Bench) -> Rows:
    library = builds.plugin("fixture")

    def cost(prefix: str) -> float:
        order = [prefix + name for name in ("pre_movement", "path_creation", "leave_building")]
        kind = f'[[type]]\nname = "t"\ncollections.evacuation = {order}\n'
        scenario = bench.write(hall(100) + kind + crowd(density=1, type="t"))
        return bench.stepping(scenario, 40, "--plugin", str(library)).cpu

    yield "What it adds to take all strategies from a plugin", f"{cost('copy-') / cost('') - 1:.0%}"


def python(bench: Bench) -> Rows:
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", str(ROOT)], check=True)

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
