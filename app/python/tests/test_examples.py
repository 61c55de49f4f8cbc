import re
import runpy
import sys

import pytest
from conftest import ROOT


@pytest.fixture
def example(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["example"])
    return lambda name: runpy.run_path(str(ROOT / "app" / "python" / "examples" / f"{name}.py"))


def test_the_fundamental_diagram_falls_and_pedpy_agrees_with_the_gauge(example):
    diagram = example("fundamental_diagram")["diagram"]
    assert list(diagram["density"]) == pytest.approx(list(diagram["gauge_density"]), abs=0.05)
    # Half of what comes in, or of what gets out, passes each metre of the corridor's width.
    flows = diagram["specific_flow"][[1, 2, 5]]
    assert list(flows) == pytest.approx([0.5, 1.0, 0.75], rel=0.2)
    assert diagram["speed"][0] > 1.1 and diagram["speed"][6] < 0.4 and diagram["density"][6] > 2


def test_the_fitted_time_gap_gives_the_measured_flow_with_another_seed(example):
    fit = example("fit_time_gap")
    assert fit["checked"] == pytest.approx(fit["MEASURED"], rel=0.05)


def test_parents_go_upstairs_and_leave_with_their_children(example):
    results = example("fetch_child")["results"]
    people = results.people.set_index("id")
    assert set(people["status"]) == {"out"}
    for parent, child in (1, 3), (2, 4):
        climbed = results.crossings.query(f"id == {parent} and line == 'stair'")["time"]
        assert len(climbed) == 2 and climbed.min() < people["set_off"][child] < climbed.max()
        assert abs(people["egress_time"][parent] - people["egress_time"][child]) < 5


def test_the_manual():
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(), re.DOTALL
    )
    names = {}
    exec("\n".join(blocks), names)  # noqa: S102
    assert names["results"].people["set_off"].min() >= 20
