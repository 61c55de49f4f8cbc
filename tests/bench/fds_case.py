"""Makes up the results of FDS for the benchmark's offices: smoke that crosses them from the west."""

import math
import struct
from array import array
from collections.abc import Callable
from pathlib import Path

NAME = "made_up.smv"
CELL = 0.25
LAYERS, PLANE = 12, 8
# Each quantity with its unit, and its value in smoke of some thickness from 0 to 1.
QUANTITIES: list[tuple[str, str, Callable[[float], float]]] = [
    ("SOOT EXTINCTION COEFFICIENT", "1/m", lambda smoke: 2 * smoke),
    ("TEMPERATURE", "C", lambda smoke: 20 + 50 * smoke),
    ("CARBON MONOXIDE VOLUME FRACTION", "mol/mol", lambda smoke: 4e-4 * smoke),
    ("CARBON DIOXIDE VOLUME FRACTION", "mol/mol", lambda smoke: 4e-4 + 0.01 * smoke),
    ("OXYGEN VOLUME FRACTION", "mol/mol", lambda smoke: 0.208 - 0.02 * smoke),
    ("HYDROGEN CYANIDE VOLUME FRACTION", "mol/mol", lambda smoke: 2e-5 * smoke),
]


def record(content: bytes) -> bytes:
    length = struct.pack("<I", len(content))
    return length + content + length


def walls(rows: int, across: int) -> list[str]:
    """Those of the rooms, without thickness and with their doorways, by the indices of nodes."""
    lines: list[tuple[float, float, float, float]] = []
    for x, y in ((2 + 4 * i, 2 + 6 * j) for j in range(rows) for i in range(across)):
        lines += [(x, x + 1.5, y, y), (x + 2.5, x + 4, y, y), (x, x + 4, y + 4, y + 4)]
        lines += [(x, x, y, y + 4), (x + 4, x + 4, y, y + 4)]
    return [" ".join(f" {round(at / CELL)}" for at in line) + f" 0 {LAYERS}" for line in lines]


def write(folder: Path, rows: int, across: int, seconds: int) -> None:
    """One frame a second, all of it at head height and over the plan."""
    counts = (round((4 * across + 4) / CELL), round(6 * rows / CELL), LAYERS)
    lines = ["GRID", " " + " ".join(map(str, counts))]
    for axis, count in zip("XYZ", counts, strict=True):
        lines += [f"TRN{axis}", " 0", *(f" {n} {n * CELL}" for n in range(count + 1))]
    solids = walls(rows, across)
    lines += ["OBST", f" {len(solids)}", *solids, *solids]
    block = (0, counts[0], 0, counts[1], PLANE, PLANE)
    for number, (quantity, unit, value) in enumerate(QUANTITIES):
        name = f"made_up_{number}.sf"
        lines += [f"SLCC 1 # STRUCTURED & {' '.join(map(str, block))}", name, quantity, "q", unit]
        with (folder / name).open("wb") as file:
            file.writelines(record(f"{text:30.30}".encode()) for text in (quantity, "q", unit))
            file.write(record(struct.pack("<6i", *block)))
            for time in range(seconds + 1):
                ahead = ((n * CELL + 20 - 0.4 * time) / 5 for n in range(counts[0] + 1))
                row = array("f", (value(1 / (1 + math.exp(metres))) for metres in ahead))
                file.write(record(struct.pack("<f", time)))
                file.write(record(row.tobytes() * (counts[1] + 1)))
    (folder / NAME).write_text("\n".join(lines) + "\n")
