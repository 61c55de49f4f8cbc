import ast
import io
from pathlib import Path

import numpy as np
import pedpy
import pytest
import shapely
from conftest import command, hall, hall_tables
from PIL import Image

import pyoutflow
from pyoutflow import InputError, _native


def test_shapes_go_in_and_come_out():
    floor = shapely.box(0, 0, 20, 10) - shapely.box(3, 3, 4, 4 + 1 / 3)
    tables = hall_tables(count=None, area=None, positions=shapely.MultiPoint([(1, 1), (15, 2)]))
    tables["floor"][0] |= {
        "walkable": pedpy.WalkableArea(floor),
        "walls": shapely.LineString([(10, 0), (10, 10)]),
    }
    tables["door"] = [{"name": "between", "line": np.array([[10, 4], [10, 5]])}]
    tables["room"] = [{"name": "left", "at": shapely.Point(2, 2)}]
    tables["simulation"] = {"seed": np.int64(4), "max_time": np.float64(99)}
    scenario = pyoutflow.Scenario(tables)
    assert scenario.floors["hall"].symmetric_difference(floor).area < 1e-3
    assert scenario.rooms["left"].area == pytest.approx(100 - 4 / 3, abs=0.05)
    assert scenario.doors["between"].length == pytest.approx(1)
    assert scenario.start().positions == pytest.approx(np.array([[1, 1], [15, 2]]))
    wider = scenario.with_values({"exit.east.line": shapely.LineString([(20, 1), (20, 6)])})
    assert (wider.exits["east"].length, scenario.exits["east"].length) == (5, 2)


@pytest.mark.parametrize(
    ("old", "new", "values"),
    [
        ("count = 20", "count = -1", {}),
        ("count = 20", "cuont = 20", {}),
        ("count = 20", "count = 20000", {}),
        ('"inherited"', '"pre_movment"', {}),
        ("", "", {"population.crwd.count": 3}),
        ("", "", {"simulation.movement": "quick"}),
    ],
)
def test_bad_input_has_the_commands_message(old, new, values):
    Path("s.toml").write_text(hall().text.replace(old, new))
    refusal = command("run", "s.toml", *(f"--set={key}={it}" for key, it in values.items()))
    with pytest.raises(InputError) as raised:
        pyoutflow.load("s.toml").with_values(values).run()
    assert refusal.returncode == 2 and str(raised.value) in refusal.stderr


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: pyoutflow.load("nothing.toml"), "nothing.toml"),
        (lambda: pyoutflow.Scenario("office"), "use `load`"),
        (lambda: hall(speed=object()), "`speed`"),
        (lambda: hall(speed=float("nan")), "speed"),
        (lambda: hall().run(0), "`runs`"),
        (lambda: hall().run(seed=-1), "`seed`"),
        (lambda: hall().run(trajectories=True, fps=0), "fps"),
        (lambda: hall().run().trajectory(), "trajectories=True"),
        (lambda: hall().run(trajectories=True).trajectory("hal"), "`hall`"),
        (lambda: hall().run(trajectories=True).trajectory(run=2), "run 2"),
        (lambda: hall().sweep({"exit.west.width": 1}), "a list"),
        (lambda: hall().plot(colour="sped"), "`speed`"),
        (lambda: hall().plot().save("plan.jpg"), ".png"),
    ],
)
def test_mistakes_are_named(mistake, words):
    with pytest.raises(InputError) as raised:
        mistake()
    assert words in str(raised.value)


def test_a_scenario_is_not_changed_by_its_file():
    Path("s.toml").write_text(hall(count=3).text)
    scenario = pyoutflow.load("s.toml").with_values({"population.crowd.speed": 1})
    Path("s.toml").write_text(hall(count=50).text)
    people = scenario.with_values({"population.crowd.radius": 0.25}).run().people
    assert people[["speed", "radius"]].values.tolist() == [[1, 0.25]] * 3


def test_pictures_and_films_are_the_commands():
    Path("s.toml").write_text(hall().text)
    scenario = pyoutflow.load("s.toml")
    for name, ours in (
        ("a.png", scenario.plot(2, size=(320, 320))),
        ("a.svg", scenario.plot(2, size=(320, 320), format="svg")),
        ("a.gif", scenario.film(2, size=(320, 320))),
    ):
        command("render", "s.toml", "--time=2", "--size=320x320", f"--out={name}")
        assert ours.data == Path(name).read_bytes()
    simulation = scenario.start()
    start = simulation.plot(size=(320, 320))
    simulation.step(20)
    later = simulation.plot(size=(320, 320))
    assert later._repr_png_() == Path("a.png").read_bytes()
    assert Image.open(io.BytesIO(pyoutflow.Film.of([start, later]).data)).n_frames == 2


def test_the_stub_has_what_the_module_has():
    stub = ast.parse(Path(pyoutflow.__file__).with_name("_native.pyi").read_text())
    for declared in (it for it in stub.body if isinstance(it, ast.ClassDef)):
        real = {name for name in vars(getattr(_native, declared.name)) if name[0] != "_"}
        assert {it.name for it in declared.body} - {"__new__"} == real
