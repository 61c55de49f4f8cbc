"""Speed against density in a corridor, from a source, measured with PedPy.

A steady stream walks along a corridor of 2 m. A higher rate fills it more, and a limit on the flow
through its end backs a queue up into it. Give a file's name to have the diagram drawn there.
"""

import sys

import numpy as np
import pandas as pd
import pedpy
import shapely

import pyoutflow

WIDTH = 2.0
MIDDLE = shapely.box(8, 0, 12, WIDTH)
# Seconds from the start between which the stream is steady.
STEADY = (70, 100)
FPS = 5

corridor = pyoutflow.Scenario(
    {
        "simulation": {"max_time": STEADY[1] + 2},
        "floor": [{"name": "corridor", "walkable": shapely.box(-6, 0, 16, WIDTH)}],
        "exit": [{"name": "end", "line": shapely.LineString([(16, 0), (16, WIDTH)])}],
        "gauge": [{"name": "middle", "area": MIDDLE}],
        "population": [
            {
                "name": "stream",
                "area": shapely.box(-6, 0, 0, WIDTH),
                "rate": 1,
                "until": STEADY[1],
            }
        ],
    }
)


def measure(rate: float, outflow: float | None) -> dict[str, float]:
    values = {"population.stream.rate": rate}
    if outflow:
        values["exit.end.max_flow"] = outflow
    results = corridor.with_values(values).run(seed=1, trajectories=True, fps=FPS)
    tracks, area = results.trajectory("corridor"), pedpy.MeasurementArea(MIDDLE)
    density = pedpy.compute_classic_density(traj_data=tracks, measurement_area=area)
    speeds = pedpy.compute_individual_speed(
        traj_data=tracks,
        frame_step=2,
        speed_calculation=pedpy.SpeedCalculation.BORDER_SINGLE_SIDED,
    )
    speed = pedpy.compute_mean_speed_per_frame(
        traj_data=tracks, individual_speed=speeds, measurement_area=area
    )
    frames = density.merge(speed, on="frame")
    frames = frames[(frames["frame"] / FPS).between(*STEADY)]
    gauge = results.gauges[results.gauges["time"].between(*STEADY)]
    return {
        "density": frames["density"].mean(),
        "speed": np.average(frames["speed"], weights=frames["density"]),
        "gauge_density": gauge["density"].mean(),
    }


cases = [(0.5, None), (1.0, None), (2.0, None), (3.0, None), (3.0, 2.0), (3.0, 1.5), (3.0, 1.0)]
diagram = pd.DataFrame(measure(*case) for case in cases)
diagram["specific_flow"] = diagram["density"] * diagram["speed"]
print(diagram.round(2))

if len(sys.argv) > 1:
    labels = {"xlabel": "Density (1/m²)", "ylabel": "Speed (m/s)"}
    diagram.plot.scatter("density", "speed", ylim=(0, 1.5), **labels).figure.savefig(sys.argv[1])
