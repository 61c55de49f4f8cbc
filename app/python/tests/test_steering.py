import numpy as np
import pytest
import shapely
from conftest import hall, hall_tables
from pandas.testing import assert_frame_equal

import pyoutflow
from pyoutflow import InputError


def test_left_alone_it_goes_as_the_run_of_a_batch():
    batch = hall().run(2, seed=5, trajectories=True)
    simulation = hall().start(seed=5, run=2, trajectories=True)
    simulation.step(15)
    frame = batch.trajectory(run=2).data.query("frame == 15").set_index("id")
    assert simulation.time == 1.5
    assert simulation.positions == pytest.approx(frame.loc[simulation.ids, ["x", "y"]], abs=1e-4)
    results = simulation.finish()
    assert_frame_equal(results.people, batch.people.query("run == 2").reset_index(drop=True))
    assert_frame_equal(results.trajectory().data, batch.trajectory(run=2).data)
    assert simulation.done and len(simulation.ids) == 0


def test_shutting_is_an_event_and_the_clock_goes_on_while_nothing_can_happen():
    tables = hall_tables()
    tables["event"] = [
        {"time": 1, "close": "west"},
        {"time": 1, "close": "east"},
        {"time": 30, "open": "east"},
    ]
    simulation = hall().start()
    simulation.step(10)
    simulation.close("west")
    simulation.close("east")
    simulation.step_until(30)
    simulation.open("east")
    assert_frame_equal(simulation.finish().people, pyoutflow.Scenario(tables).run().people)


@pytest.mark.parametrize(
    "people",
    [
        {"exit_choice": "quickest"},
        {"exits": ["west"], "pre_movement": 30},
        {"group_size": 4},
        {"type": "wheelchair", "count": 4},
        {"journey": [[2, 8], "west"]},
    ],
)
def test_those_who_are_sent_go_whatever_they_would_choose(people):
    simulation = hall(**people).start()
    sent = simulation.ids[1:3]
    simulation.send(sent, "east")
    table = simulation.finish().people.set_index("id")
    assert set(table["status"]) == {"out"}
    assert list(table["exit"][sent]) == ["east"] * 2 and table["set_off"][sent].max() == 0
    assert table["exit"].iloc[-1] == "west"


def test_whoever_is_cut_off_or_has_got_there_decides_again():
    simulation = hall().start()
    simulation.send([1], "east")
    simulation.send([2], (15, 8))
    simulation.send([3, 4], shapely.Point(12, 2), stay=True)
    simulation.step(10)
    simulation.close("east")
    simulation.step_until(60)
    assert list(simulation.ids) == [3, 4]
    assert np.linalg.norm(simulation.positions - (12, 2), axis=1).max() < 1.1
    simulation.release(simulation.ids)
    table = simulation.finish().people
    assert set(table["exit"]) == {"west"} and table["distance"][1] > 22


def test_steering_and_holding():
    simulation = hall(count=None, area=None, positions=[[5, 2], [5, 8]], speed=1.2).start()
    simulation.steer([1], [0.5, 0])
    simulation.hold([2])
    simulation.step(100)
    assert simulation.positions == pytest.approx(np.array([[10, 2], [5, 8]]), abs=0.3)
    simulation.steer(simulation.ids, [[0, -9], [9, 0]])
    simulation.step(50)
    assert simulation.velocities[1] == pytest.approx([1.2, 0], abs=0.01)
    assert 0.1 < simulation.positions[0, 1] < 0.4


@pytest.mark.parametrize("alarm", [0, 20])
def test_people_are_added_to_an_empty_building_and_counted(alarm):
    tables = hall_tables(count=0, speed=1, pre_movement=2)
    tables["simulation"] = {"alarm": alarm}
    tables["gauge"] = [{"line": [[3, 10], [3, 0]]}]
    simulation = pyoutflow.Scenario(tables).start(trajectories=True)
    simulation.step_until(10)
    assert list(simulation.add((6, 5))) == [1] == list(simulation.ids)
    simulation.step_until(40)
    grid = np.mgrid[4:19:0.5, 0.5:10:0.5].reshape(2, -1).T
    assert len(simulation.add(grid)) == 570
    results = simulation.finish()
    people = results.people
    assert set(people["status"]) == {"out"} and results.summary["people"] == 571
    assert people["egress_time"][0] + alarm == pytest.approx(max(10, alarm) + 2 + 6, abs=0.6)
    assert results.gauges["count"].iloc[-1] == (people["exit"] == "west").sum()
    assert results.trajectory().data.groupby("id")["frame"].min()[[1, 2]].tolist() == [100, 400]


@pytest.mark.parametrize("name", ["office", "station", "theatre", "tower", "hospital", "fire"])
def test_someone_can_be_added_and_sent_in_each_built_in_scenario(name):
    scenario = pyoutflow.load(name)
    simulation = scenario.start()
    simulation.step(5)
    table, added = simulation.people, []
    for population, members in table[table["floor"].isin(scenario.floors)].groupby("population"):
        for who in members.head(20).itertuples():
            try:
                added += list(simulation.add((who.x + 0.5, who.y), population, who.floor))
                break
            except InputError:
                continue
    before = simulation.people.set_index("id").loc[added, ["x", "y"]]
    simulation.send(added)
    simulation.step(60)
    after = simulation.people.set_index("id").reindex(added)[["x", "y"]]
    assert added and not (np.linalg.norm(after - before, axis=1) < 0.2).all()


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda it: it.close("wets"), "`west`"),
        (lambda it: it.send([1, 99], "east"), "no person 99"),
        (lambda it: it.send([1], "eats"), "`east`"),
        (lambda it: it.send([1], (50, 5)), "not on floor `hall`"),
        (lambda it: it.send(it.ids > 3, "east"), "simulation.ids[mask]"),
        (lambda it: it.steer([1], [np.nan, 0]), "not finite"),
        (lambda it: it.add([(15, 5), (25, 5)]), "not be on floor"),
        (lambda it: it.add([(15, 5), (15.05, 5)]), "would overlap the one"),
        (lambda it: it.add((15, 0.01)), "wall"),
        (lambda it: it.add(it.positions[4]), "person 5"),
        (lambda it: it.add((15, 5), "crwd"), "`crowd`"),
    ],
)
def test_a_refusal_changes_nothing(mistake, words):
    simulation = hall().start()
    with pytest.raises(InputError) as raised:
        mistake(simulation)
    assert words in str(raised.value)
    assert_frame_equal(simulation.finish().people, hall().run().people)
