"""Run by the Python that has pyoutflow: prints the processor-seconds of one job on one thread."""

import sys
import time
from pathlib import Path

import pyoutflow


def hurry(people: pyoutflow.People) -> None:
    """Reads and answers for everyone, and leaves them as they would be without it."""
    people.set_pace(people.free_speeds, people.positions[:, 0] > -1)
    people.wait(people.time < 0)


def hurry_always(people: pyoutflow.People) -> None:
    hurry(people)
    people.decide_again_at(people.time + people.time_step)


job, file, amount = sys.argv[1:]
if job == "batch":
    start = time.process_time()
    pyoutflow.load(file).run(int(amount), threads=1)
else:
    named = [it for it in (hurry, hurry_always) if f"{it.__name__!r}" in Path(file).read_text()]
    simulation = pyoutflow.load(file, behaviours=named).start(threads=1)
    simulation.step()
    start = time.process_time()
    simulation.step(int(amount))
print(time.process_time() - start)
