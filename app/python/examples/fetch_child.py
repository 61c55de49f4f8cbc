"""A parent on the ground floor fetches their child from upstairs, and they leave together.

Give a file's name, ending in .gif, to have the run drawn there.
"""

import sys

import numpy as np
import shapely

import pyoutflow
from pyoutflow import People


@pyoutflow.behaviour
class Fetch:
    """Parents go to their children, and then lead them out at the children's pace."""

    def __init__(self, reach: float = 1.5) -> None:
        self.reach = reach
        # Everyone is asked at the alarm. The first parent has the first child, and so on.
        self.ids: dict[str, np.ndarray] = {}
        self.united = np.zeros(0, bool)
        self.pace = np.zeros(0)

    def __call__(self, people: People) -> None:
        is_parent = people.populations == "parents"
        if not self.ids:
            self.ids = {"parents": people.ids[is_parent], "children": people.ids[~is_parent]}
            self.united = np.zeros(is_parent.sum(), bool)
            self.pace = people.free_speeds[~is_parent]
        parents, children = self.ids["parents"], self.ids["children"]
        family = people.ids - np.where(is_parent, parents[0], children[0])

        searching = is_parent & ~self.united[family] & ~people.in_pre_movement
        found = people.distance_to_person(children[family], searching) < self.reach
        self.united[family[found]] = True
        united = self.united[family]

        people.follow(children[family], searching & ~united)
        people.wait(~is_parent & ~united)
        people.set_pace(self.pace[family], united)
        people.take_alarm(united)
        people.send(None, united)


house = pyoutflow.Scenario(
    {
        "floor": [
            {"name": "ground", "walkable": shapely.box(0, 0, 14, 8)},
            {"name": "nursery", "elevation": 3, "walkable": shapely.box(19, 0, 31, 8)},
        ],
        "stair": [
            {
                "name": "stair",
                "bottom": {"floor": "ground", "line": [[14, 3], [14, 4.6]]},
                "top": {"floor": "nursery", "line": [[19, 3], [19, 4.6]]},
            }
        ],
        "exit": [{"name": "street", "floor": "ground", "line": [[0, 3], [0, 4.5]]}],
        "type": [{"name": "family", "collections": {"evacuation": ["Fetch", "inherited"]}}],
        "population": [
            {
                "name": "parents",
                "type": "family",
                "floor": "ground",
                "positions": [[3, 2], [6, 6]],
                "pre_movement": 5,
            },
            {
                "name": "children",
                "type": "family",
                "floor": "nursery",
                "positions": [[29, 6], [26, 1]],
                "speed": 0.8,
                "radius": 0.15,
            },
            {"name": "others", "floor": "nursery", "count": 15, "pre_movement": 10},
        ],
    },
    behaviours=[Fetch],
)

results = house.run(seed=1)
families = results.people[results.people["type"] == "family"]
print(families[["id", "population", "set_off", "distance", "egress_time"]])

if len(sys.argv) > 1:
    house.film(seed=1, colour="population").save(sys.argv[1])
