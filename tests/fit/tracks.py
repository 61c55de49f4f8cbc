"""Draws recorded tracks above outflow's, for docs/validation.md.

    python tests/fit/tracks.py target/release/outflow DATA docs/tracks.png

DATA holds `trajectories/`, from the Jülich archive, and their scenarios in `experiments/`.
"""

import argparse
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import NDArray
from PIL import Image

Floats = NDArray[np.float64]


@dataclass
class Experiment:
    title: str
    recording: str
    metres_a_unit: float
    scenario: str
    setting: str
    # What the camera saw: west, east, south and north.
    view: tuple[float, float, float, float]


EXPERIMENTS = [
    Experiment("Gap, hurried", "gap-300", 1, "gap", "simulation.movement=hurried", (-2.2, 4, -6, 3)),
    Experiment("Corner, sparse", "corner-080", 0.01, "corner", "door.entrance.max_flow=1.93", (-2.4, 3.8, -2.4, 4)),
    Experiment("Corner, dense", "corner-240", 0.01, "corner", "simulation.seed=1", (-2.4, 3.8, -2.4, 4)),
    Experiment("Two ways", "two-way-400", 0.01, "two-way", "simulation.seed=1", (-5.5, 4.5, 0, 4)),
]  # fmt: skip


def tracks(path: Path, metres_a_unit: float) -> list[Floats]:
    rows = np.loadtxt(path, usecols=(0, 1, 2, 3))
    rows = rows[np.lexsort((rows[:, 1], rows[:, 0]))]
    return np.split(rows[:, 2:] * metres_a_unit, np.flatnonzero(np.diff(rows[:, 0])) + 1)


def simulate(outflow: Path, scenario: Path, setting: str) -> list[Floats]:
    with tempfile.TemporaryDirectory() as folder:
        options = ["--runs", "1", "--trajectories", "--no-report", "--quiet", "--set", setting]
        subprocess.run([outflow, "run", scenario, "--out", f"{folder}/r", *options], check=True)
        return tracks(Path(folder, "r/trajectories/run-1/lab.txt"), 1)


def draw(axes: Axes, title: str, lines: list[Floats], experiment: Experiment) -> None:
    eastward = [experiment.scenario == "two-way" and line[-1, 0] > line[0, 0] for line in lines]
    colours = ["#c2410c" if east else "#1e3a8a" for east in eastward]
    axes.add_collection(LineCollection(lines, linewidths=0.3, colors=colours))
    axes.axis(experiment.view)
    axes.set_aspect("equal")
    axes.set_title(f"{experiment.title}: {title}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Draws recorded tracks above outflow's.")
    for name in ("outflow", "data", "picture"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    shapes = [(it.view[1] - it.view[0]) / (it.view[3] - it.view[2]) for it in EXPERIMENTS]
    figure, axes = plt.subplots(2, 4, figsize=(15, 6.6), width_ratios=shapes, layout="constrained")
    for (above, below), it in zip(axes.T, EXPERIMENTS, strict=True):
        recording = arguments.data / f"trajectories/{it.recording}.txt.gz"
        scenario = arguments.data / f"experiments/{it.scenario}.toml"
        draw(above, "recorded", tracks(recording, it.metres_a_unit), it)
        draw(below, "outflow", simulate(arguments.outflow, scenario, it.setting), it)
    figure.supxlabel("Metres. Recorded heads: Forschungszentrum Jülich, CC BY 4.0.", fontsize=9)
    figure.savefig(arguments.picture, dpi=90)
    # A third of the bytes.
    Image.open(arguments.picture).convert("RGB").quantize(32).save(arguments.picture, optimize=True)


if __name__ == "__main__":
    main()
