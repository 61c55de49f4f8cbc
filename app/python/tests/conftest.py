import os
import subprocess
import sys
from pathlib import Path

import pytest
import shapely

import pyoutflow

ROOT = Path(__file__).parents[3]
# The command that came with the wheel, and the one to compare with.
INSTALLED = Path(sys.executable).with_name("outflow")
PROGRAM = os.environ.get("OUTFLOW", INSTALLED)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(*arguments, program=PROGRAM):
    return subprocess.run([program, *arguments], capture_output=True, text=True, check=False)


def hall_tables(order=None, count=20, **people):
    """20 m by 10 m, with an exit at each end. People start near the western one."""
    return {
        "floor": [{"name": "hall", "walkable": shapely.box(0, 0, 20, 10)}],
        "exit": [
            {"name": "west", "line": [[0, 4], [0, 6]]},
            {"name": "east", "line": [[20, 4], [20, 6]]},
        ],
        "type": [{"name": "own", "collections": {"evacuation": order or ["inherited"]}}],
        "population": [
            {
                "name": "crowd",
                "type": "own",
                "count": count,
                "area": shapely.box(1, 1, 8, 9),
                "pre_movement": 0,
                **people,
            }
        ],
    }


def hall(order=None, count=20, **people):
    return pyoutflow.Scenario(hall_tables(order, count, **people))
