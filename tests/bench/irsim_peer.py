"""Times 200 robots crossing a circle under ORCA, in IR-SIM and in outflow.

Usage: irsim_peer.py OUTFLOW, in a Python that has `ir-sim` and `pyrvo`.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import irsim

from measure import timed

WORLD = """
world: {width: 290, height: 290}
robot:
  - number: 200
    distribution: {name: circle, radius: 140}
    kinematics: {name: omni}
    shape: {name: circle, radius: 1.0}
    vel_max: [3, 3]
    vel_min: [-3, -3]
    group_behavior: {name: orca, safe_radius: 0.5, maxSpeed: 2.0}
"""
MOST_STEPS = 3200


def peer(world: Path) -> tuple[int, float]:
    """Steps, and processor-seconds for them alone, without drawing."""
    env = irsim.make(str(world), display=False, disable_all_plot=True, log_level="ERROR")
    start, steps = time.process_time(), 0
    while steps < MOST_STEPS and not env.done():
        env.step()
        steps += 1
    return steps, time.process_time() - start


def ours(outflow: str, world: Path) -> tuple[int, float]:
    """Steps, and processor-seconds for the whole command, as the best of five."""
    out = world.parent / "out"
    options = ["--out", str(out), "--overwrite", "--no-report", "--quiet", "--threads", "1"]
    seconds = min(timed([outflow, "run", str(world), *options])[0].cpu for _ in range(5))
    return json.loads((out / "summary.json").read_text())["person_steps"] // 200, seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        world = Path(folder) / "world.yaml"
        world.write_text(WORLD)
        results = {"IR-SIM": peer(world), "outflow": ours(sys.argv[1], world)}
    each = {name: seconds / steps for name, (steps, seconds) in results.items()}
    for name, (steps, _) in results.items():
        print(f"{name}: {steps} steps, {each[name] * 1000:.3f} ms each")
    print(f"ratio: {each['IR-SIM'] / each['outflow']:.0f}")


if __name__ == "__main__":
    main()
