"""The parts of the benchmark on sources, followers and a movement model in a plugin."""

import json
import statistics
from pathlib import Path

import shapely

import builds
from jupedsim_peer import times_at_door
from measure import Bench, Rows
from scenes import box, crowd, offices, table


def experiments(bench: Bench) -> Rows:
    yield from long_source(bench)
    yield from followers(bench, builds.plugin("fixture"))
    yield from speed_model(bench, builds.plugin("speed_model"))


def long_source(bench: Bench) -> Rows:
    def rate(seconds: int, *options: str) -> float:
        text = table("floor", walkable=box(0, 0, 30, 2)) + table("exit", line=[[30, 0], [30, 2]])
        text += table("gauge", line=[[15, 0], [15, 2]])
        text += crowd(area=box(0, 0, 3, 2), rate=2, until=seconds)
        return bench.stepping(bench.write(text), seconds + 100, *options).rate

    yield (
        "A person-step of a source that runs 30 times as long",
        f"{rate(600) / rate(18_000):.2f} times",
    )


def followers(bench: Bench, fixture: Path) -> Rows:
    def cost(kind: str) -> float:
        text = offices(16, 25, exits=10) + '[[type]]\nname = "follower"\n'
        text += 'collections.evacuation = [{ behaviour = "follow", ahead = 50 }, "inherited"]\n'
        text += crowd(count=450) + crowd("others", count=50, type=kind)
        return bench.run(bench.write(text), 600, "--runs", "4", "--plugin", str(fixture)).cpu

    yield (
        "A run in which 50 of 500 people follow others",
        f"{cost('follower') / cost('adult'):.2f} times",
    )


def speed_model(bench: Bench, library: Path) -> Rows:
    posts = [box(8, 0, 0.2, 3.5), box(8, 4.5, 0.2, 3.5)]
    walkable = shapely.box(0, 0, 14, 8) - shapely.MultiPolygon(
        [shapely.Polygon(it) for it in posts]
    )
    text = "simulation.time_step = 0.01\n" + table("floor", walkable=walkable.wkt)
    text += table("exit", line=[[14, 0], [14, 8]]) + table("gauge", line=[[8.1, 3], [8.1, 5]])
    text += crowd(area=box(1, 1, 6, 6), count=60, speed=1.2, type="speed_model_walker")
    ours, theirs, out = [], [], bench.folder / "out"
    for seed in "12345":
        bench.run(bench.write(text), 300, "--seed", seed, "--plugin", str(library))
        ours.append(json.loads((out / "summary.json").read_text())["gauges"][0]["flow"])
        times = times_at_door(walkable, shapely.box(13.5, 0, 14, 8), 8.1, out / "people.csv")[6:-6]
        theirs.append((len(times) - 1) / (times[-1] - times[0]))
    own, peer = statistics.mean(ours), statistics.mean(theirs)
    what = "The example speed model's flow through a door of 1 m, against JuPedSim's"
    yield what, f"{own / peer - 1:+.0%} ({own:.2f} against {peer:.2f} a second)"
