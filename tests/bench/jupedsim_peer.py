"""The whole-simulator peer: JuPedSim at its defaults, with the people that outflow placed."""

import csv
import time
from pathlib import Path

import jupedsim
import shapely

from scenes import Line


def person_seconds_a_second(
    walkable: shapely.Geometry, exits: list[Line], people: Path, seconds: float
) -> float:
    """Everyone sets off at once for the exit that is nearest in a straight line."""
    simulation = jupedsim.Simulation(model=jupedsim.CollisionFreeSpeedModel(), geometry=walkable)
    targets = []
    for line in exits:
        area = shapely.LineString(line).buffer(0.3, cap_style="flat").intersection(walkable)
        stage = simulation.add_exit_stage(area.convex_hull)
        targets.append((area, stage, simulation.add_journey(jupedsim.JourneyDescription([stage]))))
    with people.open(newline="") as rows:
        for row in csv.DictReader(rows):
            place = shapely.Point(float(row["x"]), float(row["y"]))
            _, stage, journey = min(targets, key=lambda target: target[0].distance(place))
            parameters = jupedsim.CollisionFreeSpeedModelAgentParameters(
                position=(place.x, place.y),
                desired_speed=float(row["speed"]),
                stage_id=stage,
                journey_id=journey,
            )
            simulation.add_agent(parameters)
    steps, start = 0, time.process_time()
    while simulation.elapsed_time() < seconds and simulation.agent_count():
        steps += simulation.agent_count()
        simulation.iterate()
    return float(steps * simulation.delta_time() / (time.process_time() - start))


def times_at_door(
    walkable: shapely.Geometry, way_out: shapely.Polygon, door_x: float, people: Path
) -> list[float]:
    """The seconds at which each person first passes a value of x, rising."""
    simulation = jupedsim.Simulation(model=jupedsim.CollisionFreeSpeedModel(), geometry=walkable)
    stage = simulation.add_exit_stage(way_out)
    journey = simulation.add_journey(jupedsim.JourneyDescription([stage]))
    with people.open(newline="") as rows:
        for row in csv.DictReader(rows):
            parameters = jupedsim.CollisionFreeSpeedModelAgentParameters(
                position=(float(row["x"]), float(row["y"])),
                desired_speed=float(row["speed"]),
                radius=float(row["radius"]),
                stage_id=stage,
                journey_id=journey,
            )
            simulation.add_agent(parameters)
    times: dict[int, float] = {}
    while simulation.agent_count() and simulation.elapsed_time() < 300:
        simulation.iterate(5)
        for agent in simulation.agents():
            if agent.position[0] > door_x:
                times.setdefault(agent.id, simulation.elapsed_time())
    return sorted(times.values())
