"""outflow, an agent-based building evacuation simulator, for Python.

    import pyoutflow

    scenario = pyoutflow.load("office")
    results = scenario.with_values({"population.staff.count": 300}).run(runs=20, seed=1)
    results.summary["egress_time"]["p95"]

Units are metres and seconds. The same scenario and seed give the same results as the `outflow`
command, at any number of threads.
"""

from ._behaviour import behaviour
from ._errors import InputError, RunError
from ._native import VERSION as __version__
from ._people import Neighbours, People
from ._pictures import Film, Picture
from ._results import Results, Sweep
from ._scenario import Scenario, load
from ._simulation import Simulation

__all__ = [
    "Film",
    "InputError",
    "Neighbours",
    "People",
    "Picture",
    "Results",
    "RunError",
    "Scenario",
    "Simulation",
    "Sweep",
    "__version__",
    "behaviour",
    "load",
]
