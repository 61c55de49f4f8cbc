"""Runs programs, and measures them from outside."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SHARED = ROOT.parent / "shared"
STEP = 0.1

# What was measured, the figure, and in some parts the bar that it is to meet.
Rows = Iterator[tuple[str, ...]]


@dataclass(frozen=True)
class Cost:
    """Seconds of processor and of clock, bytes at the peak, and the person-steps made."""

    cpu: float
    clock: float
    memory: int
    steps: int

    def less(self, other: "Cost") -> "Cost":
        cpu, clock = self.cpu - other.cpu, self.clock - other.clock
        return Cost(cpu, clock, self.memory, self.steps - other.steps)

    @property
    def rate(self) -> float:
        """Person-steps a processor-second."""
        return self.steps / self.cpu


def timed(command: list[str], allowed: tuple[int, ...] = (0,)) -> tuple[Cost, str]:
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    clock = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) not in allowed:
        raise SystemExit(f"failed: {' '.join(command)}\n{output}")
    return Cost(usage.ru_utime + usage.ru_stime, clock, usage.ru_maxrss * 1024, 0), output


@dataclass(frozen=True)
class Bench:
    """Each figure is the best yet of its job, since other work on a machine only ever adds time."""

    outflow: Path
    folder: Path
    least: dict[tuple[str, ...], float] = field(default_factory=dict)

    def best(self, seconds: float, *job: str) -> float:
        self.least[job] = min(seconds, self.least.get(job, seconds))
        return self.least[job]

    def write(self, text: str) -> Path:
        path = self.folder / "scenario.toml"
        path.write_text(text)
        return path

    def call(self, verb: str, scenario: Path, *options: str) -> Cost:
        """A command that writes the folder `out`, on one thread unless the options say otherwise."""
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        command = [str(self.outflow), verb, str(scenario), "--out", str(self.folder / "out")]
        command += ["--quiet", *options, *([] if "--threads" in options else ["--threads", "1"])]
        cost, job = timed(command, allowed=(0, 3))[0], (scenario.read_text(), *command)
        cpu, clock = self.best(cost.cpu, "cpu", *job), self.best(cost.clock, "clock", *job)
        return Cost(cpu, clock, cost.memory, 0)

    def run(
        self, scenario: Path, seconds: float | None, *options: str, report: bool = False
    ) -> Cost:
        """So many simulated seconds at most; without them, the scenario as it is."""
        options += () if seconds is None else ("--set", f"simulation.max_time={seconds}")
        cost = self.call("run", scenario, *options, *([] if report else ["--no-report"]))
        summary = json.loads((self.folder / "out" / "summary.json").read_text())
        if seconds is None and summary["incomplete_runs"]:
            raise SystemExit(f"{self.outflow} left someone inside {scenario}")
        return replace(cost, steps=summary["person_steps"])

    def stepping(self, scenario: Path, seconds: float, *options: str) -> Cost:
        """A run less its set-up, for which a run of one step stands."""
        return self.run(scenario, seconds, *options).less(self.run(scenario, STEP, *options))

    def avoidance(self, dodgy: Path, side: int, density: float, seconds: float) -> Cost:
        def steps(count: int) -> Cost:
            command = [str(dodgy), str(side), str(density), str(count)]
            cost, output = timed(command)
            return Cost(self.best(cost.cpu, *command), cost.clock, cost.memory, int(output))

        return steps(round(seconds / STEP)).less(steps(1))
