"""Fits the movement model to all the measurements at once, and writes the named sets.

    python tests/fit/fit.py --drill office-drill.toml

Each figure is noisy, but one try gives about eighty of them. So every round tries values about the
present ones, fits a plane to each figure, and takes a bounded least-squares step on those planes.
"""

import argparse
import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

Floats = NDArray[np.float64]

ROOT = Path(__file__).resolve().parents[2]
FITTED = ROOT / "app/engine/src/setup/fitted.rs"
DECLARED = ROOT / "app/engine/src/setup/movement.rs"
MEASURE = "cargo run -q --release -p outflow-verify --example measure"
TESTS = [
    "small-", "corridor", "gap", "corner", "crossing-streams", "landing-merge", "stair-queue",
    "drill-door", "rimea-13", "imo-11",
]  # fmt: skip

# The change in each value that moves some figure by about a third of its bar.
STEPS = {
    "time_gap": 0.04, "spacing": 0.015, "compression": 0.08, "stair_time_gap": 0.06,
    "stair_spacing": 0.02, "landing_spacing": 0.1, "creep": 0.012, "relaxation": 0.08,
    "own_weight": 0.03, "oncoming_weight": 0.06, "crossing_weight": 0.12, "follow_strip": 0.05,
    "follow_trust": 0.07, "wall_distance": 0.015, "spread": 0.25, "turn_limit": 0.05,
    "lane_keeping": 0.4, "outside_weight": 0.06, "bend_length": 0.15, "bend_cost": 0.03,
    "dodge": 0.5, "keep_right": 0.3, "horizon": 0.05, "wall_weight": 0.1, "overtaking": 0.4,
}  # fmt: skip
# Figures that count for less: many that say the same, or set-ups that we know less well.
WEIGHTS = {
    "depth-4": 1.5, "-lane": 0.55, "corner/0.8": 0.5, "corner/1.5": 0.6, "-landing": 0.6,
    "streams/density": 0.6, "streams/speed": 0.6,
}  # fmt: skip
# The share of a one-sided bar that counts as its width.
MARGINS = {"by-a-wall": 0.6, "landing": 0.4, "off-course": 0.25}
# In steps: how far a try lies from the present values, and the most that a round moves them.
SCATTER, TRUST = 0.6, 0.6
# The weight of the tries of the round before.
MEMORY = 0.75


@dataclass
class Check:
    """A figure against its bar, in which it misses by under 1 if it passes."""

    name: str
    miss: float
    is_one_sided: bool

    @staticmethod
    def of(name: str, figure: float | None, low: float | None, high: float | None) -> "Check":
        margin = next((share for end, share in MARGINS.items() if name.endswith(end)), 0.12)
        if figure is None:
            miss = 4.0
        elif low is not None and high is not None:
            miss = (2 * figure - low - high) / (high - low or 4)
        elif low is not None:
            miss = 1 - (figure - low) / (margin * low)
        else:
            assert high is not None
            miss = 1 + (figure - high) / (margin * high)
        return Check(name, float(np.clip(miss, -4, 4)), low is None or high is None)


class Model:
    """The named sets as the source has them, and the program that measures others."""

    def __init__(self, command: str, drill: Path | None) -> None:
        self.text, self.drill = FITTED.read_text(), drill and str(drill.resolve())
        self.places = [
            (block[1].lower(), value[1], value)
            for block in re.finditer(r"const (\w+): Parameters = .*?};", self.text, re.DOTALL)
            for value in re.compile(r"(\w+): (\d+\.\d+),").finditer(self.text, *block.span())
            if (block[1], value[1]) != ("OBSERVED", "compression")
        ]
        declared = re.findall(r'(\w+): ".*", ([\d.]+)\.\.=([\d.]+);', DECLARED.read_text())
        ranges = {key: (float(low), float(high)) for key, low, high in declared}
        self.start = np.array([float(value[2]) for _, _, value in self.places])
        self.steps = np.array([STEPS[key] for _, key, _ in self.places])
        self.low, self.high = np.array([ranges[key] for _, key, _ in self.places]).T
        self.process = subprocess.Popen(
            command.split(), cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def measure(self, values: Floats, seed: int) -> list[Check]:
        sets: dict[str, dict[str, float]] = {}
        for (movement, key, _), value in zip(self.places, values, strict=True):
            sets.setdefault(movement, dict(sets.get("observed", {})))[key] = float(value)
        request = {"only": TESTS, "sample": {"seed": seed, "values": sets}, "drill": self.drill}
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        checks = []
        for name, figure, bounds, notes in json.loads(self.process.stdout.readline()):
            if name.endswith("/ran"):
                raise SystemExit(f"{name}: {notes}")
            checks.append(Check.of(name, figure, *bounds))
        return checks

    def write(self, values: Floats) -> None:
        text = self.text
        for (_, _, old), value in reversed(list(zip(self.places, values, strict=True))):
            text = text[: old.start(2)] + str(round(float(value), 3)) + text[old.end(2) :]
        FITTED.write_text(text)


def plane(offsets: Floats, misses: Floats, weights: Floats) -> Floats:
    """One figure's level and slopes. Most values hardly move it, so small slopes are shrunk."""
    design = np.c_[np.ones(len(offsets)), offsets]
    normal, target = design.T @ (design * weights[:, None]), design.T @ (misses * weights)
    penalties = np.full(offsets.shape[1], 1.5)
    for _ in range(5):
        found = np.linalg.solve(normal + np.diag(np.r_[0, penalties]), target)
        sizes = np.abs(found[1:]) + 1e-9
        penalties = 1.5 * sizes.mean() / (sizes + 0.1 * sizes.mean())
    return found.astype(np.float64)


def best_step(planes: Floats, checks: list[Check], low: Floats, high: Floats) -> Floats:
    """Misses count for more once they are over half way to their bar, and each step costs."""
    one_sided = np.array([check.is_one_sided for check in checks])
    weights = [next((w for part, w in WEIGHTS.items() if part in c.name), 1.0) for c in checks]

    def residuals(step: Floats) -> Floats:
        misses = planes[:, 0] + planes[:, 1:] @ step
        misses = np.abs(np.where(one_sided, np.maximum(misses, 0), misses)) * weights
        return np.concatenate([0.5 * misses, 2.5 * np.maximum(misses - 0.55, 0), 0.45 * step])

    bounds = np.clip(low, -TRUST, -1e-9), np.clip(high, 1e-9, TRUST)
    return np.asarray(least_squares(residuals, np.zeros(len(low)), bounds=bounds).x)


def fit(model: Model, rounds: int, pairs: int, seed: int) -> None:
    random, values = np.random.default_rng(seed), model.start
    tried: list[Floats] = []
    misses: list[list[float]] = []
    for number in range(1, rounds + 1):
        for _ in range(pairs):
            offset = random.choice([-SCATTER, SCATTER], len(values)) * model.steps
            for sign in (1, -1):
                tried.append(np.clip(values + sign * offset, model.low, model.high))
                checks = model.measure(tried[-1], int(random.integers(2**31)))
                misses.append([check.miss for check in checks])
        weights = np.repeat(MEMORY ** np.arange(number)[::-1], 2 * pairs)
        offsets = (np.array(tried) - values) / model.steps
        planes = np.array([plane(offsets, figure, weights) for figure in np.array(misses).T])
        near = [
            f"{check.name} {level:+.2f}"
            for check, level in zip(checks, planes[:, 0], strict=True)
            if level > 0.8 or (level < -0.8 and not check.is_one_sided)
        ]
        print(f"Round {number}. Near or past their bar, at 1: {', '.join(near)}", flush=True)
        low, high = ((bound - values) / model.steps for bound in (model.low, model.high))
        values = values + best_step(planes, checks, low, high) * model.steps
        model.write(np.clip(values, model.low, model.high))


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Fits the movement model, from its present values."
    )
    parser.add_argument("--drill", type=Path, help="the office drill's scenario, if you have it")
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--pairs", type=int, default=14, help="pairs of tries in a round")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--measure", default=MEASURE, help="the command that measures a try")
    arguments = parser.parse_args()
    model = Model(arguments.measure, arguments.drill)
    fit(model, arguments.rounds, arguments.pairs, arguments.seed)


if __name__ == "__main__":
    main()
