"""Prints the tables of docs/speed.md, with each peer measured beside outflow in the same run."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import builds
import extensions
import peers
import release
import research
import scaling
from measure import Bench, Rows

# These build what they measure, and are done once.
SINGLE: dict[str, Callable[[], Rows]] = {"build": builds.cold, "editor": builds.editor}
REPEATED: dict[str, Callable[[Bench], Rows]] = {
    part.__name__: part
    for part in (
        peers.avoidance,
        peers.jupedsim,
        scaling.scale,
        scaling.set_up,
        scaling.growth,
        scaling.idle,
        scaling.high_rise,
        scaling.fire,
        extensions.plugin,
        research.experiments,
        scaling.imports,
        extensions.python,
    )
}
# The cold builds come first, and serve the others.
PARTS = ["build", "release", "editor", *REPEATED]


def measure(part: str, options: argparse.Namespace, folder: Path) -> list[tuple[str, ...]]:
    if part in SINGLE:
        return list(SINGLE[part]())
    bench = Bench(options.outflow or builds.outflow(), folder)

    def one_round() -> Rows:
        if part == "release":
            return release.against(bench, options.release or builds.release())
        return REPEATED[part](bench)

    # Whole parts repeat, so that a slow spell of the machine hits both sides of a ratio.
    return [list(one_round()) for _ in range(options.repeats)][-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="a part; may repeat")
    parser.add_argument("--repeats", type=int, default=5, help="how often to time each")
    for name, what in (("--outflow", "this version"), ("--release", builds.RELEASE)):
        parser.add_argument(name, type=Path, metavar="PROGRAM", help=f"a ready build of {what}")
    options, columns = parser.parse_args(), 0
    with tempfile.TemporaryDirectory() as folder:
        for part in sorted(set(options.only or PARTS), key=PARTS.index):
            for row in measure(part, options, Path(folder)):
                if len(row) != columns:
                    columns = len(row)
                    heading = " | ".join(("What", "Measured", "Bar")[:columns])
                    print(f"\n| {heading} |\n{'|---' * columns}|")
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
