"""Counts the room's inner door with PedPy, in the result folders txt and sqlite."""

import csv
from pathlib import Path

import pedpy

DOOR = pedpy.MeasurementLine([(5, 2), (5, 3)])


def check(folder: str, data: pedpy.TrajectoryData) -> None:
    expected: dict[int, float] = {}
    with open(f"{folder}/crossings.csv", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["line"] == "inner":
                expected.setdefault(int(row["id"]), float(row["time"]))
    _, crossings = pedpy.compute_n_t(traj_data=data, measurement_line=DOOR)
    assert sorted(crossings["id"]) == sorted(expected)
    # PedPy gives the first frame past the line.
    lags = crossings["frame"] / data.frame_rate - crossings["id"].map(expected)
    assert lags.between(-0.002, 1 / data.frame_rate + 0.002).all(), lags
    print(f"{folder}: {len(lags)} people at {data.frame_rate} fps")
    print(f"  at most {lags.max():.3f} s after crossings.csv")


text = Path("txt/trajectories/run-1/ground.txt")
check("txt", pedpy.load_trajectory(trajectory_file=text))

database = Path("sqlite/trajectories/run-1/ground.sqlite")
trajectories = pedpy.load_trajectory_from_jupedsim_sqlite(trajectory_file=database)
check("sqlite", trajectories)
area = pedpy.load_walkable_area_from_jupedsim_sqlite(trajectory_file=database)
assert abs(area.area - 40) < 0.01
assert pedpy.is_trajectory_valid(traj_data=trajectories, walkable_area=area)
