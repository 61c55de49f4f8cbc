"""Fits the movement model's `time_gap` to a measured flow, with SciPy.

Seyfried and others (Transportation Science 43, 2009) counted 1.9 people a second through a
bottleneck of 1 m. Every trial has the same seed, so that only the parameter changes between them.
"""

import pandas as pd
import shapely
from scipy.optimize import brentq

import pyoutflow

MEASURED = 1.9

hall, neck = shapely.box(-8, -2, 0, 2), shapely.box(0, -0.5, 2.8, 0.5)
bottleneck = pyoutflow.Scenario(
    {
        "floor": [{"walkable": hall | neck}],
        "exit": [{"name": "end", "line": [[2.8, -0.5], [2.8, 0.5]]}],
        "population": [{"count": 60, "area": shapely.box(-8, -2, -3, 2), "pre_movement": 0}],
    }
)


def steady_flow(times: pd.Series) -> float:
    """People a second, without the first five and the last five."""
    steady = times.sort_values().iloc[5:-5]
    return float((len(steady) - 1) / (steady.iloc[-1] - steady.iloc[0]))


def flow(time_gap: float, seed: int = 1) -> float:
    results = bottleneck.with_values({"model.time_gap": time_gap}).run(runs=10, seed=seed)
    return float(results.crossings.groupby("run")["time"].apply(steady_flow).mean())


fitted = brentq(lambda time_gap: flow(time_gap) - MEASURED, 0.3, 2.0, xtol=0.005)
checked = flow(fitted, seed=2)
print(f"time_gap = {fitted:.2f} s gives {checked:.2f} a second with another seed, for {MEASURED}")
