"""The benchmark's scenarios, as TOML text."""

import json

Line = tuple[tuple[float, float], tuple[float, float]]


def table(kind: str, **fields: object) -> str:
    rows = "".join(f"{key} = {json.dumps(value)}\n" for key, value in fields.items())
    return f"[[{kind}]]\n{rows}"


def box(x: float, y: float, width: float, depth: float) -> list[list[float]]:
    return [[x, y], [x + width, y], [x + width, y + depth], [x, y + depth]]


def hall_exits(side: int) -> list[Line]:
    """An exit of 2 m in every 20 m of wall."""
    lines: list[Line] = []
    for at in range(10, side, 20):
        for wall in (0, side):
            lines.append(((at - 1, wall), (at + 1, wall)))
            lines.append(((wall, at - 1), (wall, at + 1)))
    return lines


def hall(side: int, obstacles: list[list[list[float]]] | None = None) -> str:
    floor = table("floor", name="hall", walkable=box(0, 0, side, side), obstacles=obstacles or [])
    exits = (table("exit", name=f"{n}", line=line) for n, line in enumerate(hall_exits(side)))
    return "format = 1\n" + floor + "".join(exits)


def crowd(name: str = "crowd", **fields: object) -> str:
    return table("population", name=name, **fields)


def pillars(across: int) -> str:
    """A hall with a pillar in every 5 m by 5 m."""
    places = [(5 * i + 2, 5 * j + 2) for i in range(across) for j in range(across)]
    return hall(5 * across, [box(x, y, 0.6, 0.6) for x, y in places])


def sawtooth(teeth: int, length: float) -> str:
    """A hall 20 m wide, with teeth 5 cm deep along one wall."""
    top = [[round(length * at / teeth / 2, 5), 20 + at % 2 / 20] for at in range(2 * teeth + 1)]
    text = "format = 1\n" + table("floor", name="hall", walkable=[*top, [length, 0], [0, 0]])
    return text + table("exit", name="end", line=[[0, 5], [0, 7]])


def tower(storeys: int, people_each: int) -> str:
    """Open floors of 30 m by 20 m, with a dog-leg stair at each end."""
    text = "format = 1\n"
    for level in range(storeys):
        floor = f"floor {level}"
        text += table("floor", name=floor, elevation=3.2 * level, walkable=box(0, 0, 30, 20))
        text += crowd(floor, floor=floor, count=people_each)
        for edge, turn in ((0.0, -2.5), (30.0, 32.5)) if level else ():
            landing = f"landing {level} at {edge}"
            shape = box(turn if edge else turn - 1.5, 8, 1.5, 2.6)
            text += table("floor", name=landing, elevation=3.2 * level - 1.6, walkable=shape)
            flights = (
                (9.4, (floor, edge), (landing, turn)),
                (8.0, (landing, turn), (f"floor {level - 1}", edge)),
            )
            for y, top, bottom in flights:
                text += table("stair", name=f"{landing}, flight at {y}")
                for end, (name, x) in (("top", top), ("bottom", bottom)):
                    text += f'{end} = {{ floor = "{name}", line = {[[x, y], [x, y + 1.2]]} }}\n'
    for x in (2, 26):
        text += table("exit", name=f"street {x}", floor="floor 0", line=[[x, 0], [x + 2, 0]])
    return text


def offices(
    rows: int, across: int, exits: int = 2, places: int = 0, events: int = 0, alarm: int = 0
) -> str:
    """Rows of rooms of 4 m by 4 m, each with a door to a corridor of 2 m that runs round its row."""
    width, depth = 4 * across + 4, 6 * rows
    corners = [(2 + 4 * i, 2 + 6 * j) for j in range(rows) for i in range(across)]
    walls = [[*box(x, y, 4, 4), [x, y]] for x, y in corners]
    text = f"simulation.alarm = {alarm}\n"
    text += table("floor", walkable=box(0, 0, width, depth), walls=walls)
    for n in range(exits):
        x, y = n % 2 * width, (n // 2 + 0.5) * depth / (exits // 2)
        text += table("exit", line=[[x, y - 0.6], [x, y + 0.6]])
    for n, (x, y) in enumerate(corners):
        text += table("door", name=f"{n}", line=[[x + 1.5, y], [x + 2.4, y]])
    for n in range(places):
        text += table("place", area=box(*corners[n * len(corners) // places], 4, 4), dwell=35)
    for n in range(events // 2):
        door, time = f"{n * 137 % len(corners)}", 5 + 80 * n / events
        text += table("event", time=time, close=door) + table("event", time=time + 3, open=door)
    return text
