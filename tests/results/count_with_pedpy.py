"""Holds PedPy's count on every exit, door and stair to crossings.csv, in each folder given."""

import csv
import json
import sys
import tomllib
from pathlib import Path

import pandas
import pedpy

Line = list[list[float]]


def load(file: Path) -> pedpy.TrajectoryData:
    if file.suffix == ".txt":
        return pedpy.load_trajectory(trajectory_file=file)
    data = pedpy.load_trajectory_from_jupedsim_sqlite(trajectory_file=file)
    area = pedpy.load_walkable_area_from_jupedsim_sqlite(trajectory_file=file)
    assert pedpy.is_trajectory_valid(traj_data=data, walkable_area=area), file
    print(f"{file.name}: {area.area:.0f} m2")
    return data


def joined(parts: list[pedpy.TrajectoryData]) -> pedpy.TrajectoryData:
    rows = pandas.concat(part.data for part in parts)
    rows = rows.sort_values(["id", "frame"], ignore_index=True)
    return pedpy.TrajectoryData(data=rows, frame_rate=parts[0].frame_rate)


def count(folder: Path, name: str, line: Line, data: pedpy.TrajectoryData) -> None:
    expected: dict[int, float] = {}
    with open(folder / "crossings.csv", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["line"] == name:
                expected.setdefault(int(row["id"]), float(row["time"]))
    measured = pedpy.MeasurementLine(line)
    _, crossings = pedpy.compute_n_t(traj_data=data, measurement_line=measured)
    assert sorted(crossings["id"]) == sorted(expected), (folder, name)
    # PedPy gives the first frame past the line.
    lags = crossings["frame"] / data.frame_rate - crossings["id"].map(expected)
    assert lags.between(-0.002, 1 / data.frame_rate + 0.002).all(), lags
    print(f"{folder}: {len(lags)} people at {name}")


for folder in map(Path, sys.argv[1:]):
    scenario = tomllib.loads((folder / "scenario.toml").read_text("utf-8"))
    names = json.loads((folder / "manifest.json").read_text("utf-8"))["trajectories"][
        "files"
    ]
    tracks = {
        Path(name).stem: load(folder / "trajectories/run-1" / name) for name in names
    }
    for opening in scenario["exit"] + scenario["door"]:
        count(folder, opening["name"], opening["line"], tracks[opening["floor"]])
    for stair in scenario["stair"]:
        both = joined([tracks[stair["name"]], tracks[stair["bottom"]["floor"]]])
        count(folder, stair["name"], stair["bottom"]["line"], both)
