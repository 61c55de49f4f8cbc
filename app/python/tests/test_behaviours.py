import pickle
from pathlib import Path

import numpy as np
import pytest
from conftest import command, hall, hall_tables
from pandas.testing import assert_frame_equal

import pyoutflow
from pyoutflow import InputError, RunError


@pyoutflow.behaviour
def linger(people, seconds=20):
    people.wait(people.time < seconds)


def run_with(function, order=None, **people):
    return hall(order or [function.__name__, "inherited"], **people).run(behaviours=[function])


def test_it_triggers_for_those_in_its_mask_and_the_others_go_on_down():
    def evens(people):
        people.wait((people.ids % 2 == 0) & (people.time < 7))

    assert list(run_with(evens).people["set_off"]) == [0, 7] * 10
    assert set(run_with(linger).people["set_off"]) == {20}
    given = [{"behaviour": "linger", "seconds": 3, "chance": 0.5}, "inherited"]
    assert set(run_with(linger, given).people["set_off"]) == {0, 3}


def test_it_is_asked_once_for_all_of_a_type_whom_nothing_above_has_taken():
    calls = []

    def watch(people):
        calls.append((people.time, people.ids.tolist(), set(people.populations)))

    tables = hall_tables(["pre_movement", "path_creation", "watch", "leave_building"], count=2)
    late = {**tables["population"][0], "name": "late", "pre_movement": 1}
    tables["population"].append(late)
    pyoutflow.Scenario(tables).run(behaviours=[watch])
    assert calls[:3] == [(0, [1, 2], {"crowd"}), (0.5, [1, 2], {"crowd"}), (1, [1, 2], {"crowd"})]
    assert calls[4] == (1.5, [1, 2, 3, 4], {"crowd", "late"})


@pytest.mark.parametrize("people", [{}, {"group_size": 4}, {"exit_choice": "quickest"}])
def test_one_that_does_nothing_changes_nothing(people):
    def idle(people):
        pass

    assert_frame_equal(run_with(idle, **people).people, hall(**people).run().people)


def test_a_class_has_a_state_for_each_run_and_any_number_of_threads_gives_the_same():
    @pyoutflow.behaviour(name="dither")
    class Dither:
        def __init__(self, rounds=4):
            self.left = rounds

        def __call__(self, people):
            self.left -= 1
            people.wait(self.left >= 0)
            if self.left < 0:
                people.send(np.where(people.draw("side") < 0.5, "east", "west"))

    one, four = (hall(["dither"]).run(4, behaviours=[Dither], threads=it).people for it in (1, 4))
    assert_frame_equal(one, four)
    assert set(one["set_off"]) == {2} and 25 < (one["exit"] == "east").sum() < 55


def test_what_it_sees():
    seen = {}

    def look(people):
        if people.time == 0:
            seen.update(near=people.neighbours(2), metres=people.distance_to("east"))
            seen.update(way=people.direction_to((5, 9)), floors=people.floors, at=people.positions)

    run_with(look, count=None, area=None, positions=[[5, 5], [6, 5], [10, 5]])
    assert seen["at"].tolist() == [[5, 5], [6, 5], [10, 5]] and set(seen["floors"]) == {"hall"}
    assert (seen["near"].of.tolist(), seen["near"].ids.tolist()) == ([0, 1], [2, 1])
    assert seen["metres"] == pytest.approx([15, 14, 10], abs=0.05)
    assert seen["way"][0] == pytest.approx([0, 1], abs=1e-3)


def test_a_pace_and_a_time_to_decide_hold_although_it_does_not_trigger():
    times = set()

    def slow(people):
        times.add(round(people.time, 3))
        people.set_pace(0.5)
        people.decide_again_at(people.time + people.time_step)

    results = run_with(slow, count=None, area=None, positions=[[5, 5]])
    assert results.people["egress_time"][0] == pytest.approx(10, abs=0.5)
    assert len(times) > 95


def test_a_robot_is_driven_to_its_goal():
    def dash_custom(people):
        ahead = people.goals - people.positions
        (x, y), (east, north) = people.headings.T, ahead.T
        angle = np.arctan2(x * north - y * east, x * east + y * north)
        people.drive(people.free_speeds * np.cos(angle).clip(0), 2 * angle)
        people.decide_again_at(people.time + people.time_step)

    Path("w.yaml").write_text(
        "robot: [{kinematics: {name: diff}, state: [1, 1, 3], goal: [8, 6, 0],"
        " behavior: {name: dash_custom}}]"
    )
    robot = pyoutflow.load("w.yaml", behaviours=[dash_custom]).run().people.iloc[0]
    assert (robot["end_x"], robot["end_y"]) == pytest.approx((8, 6), abs=0.3)


def test_its_exception_comes_through_and_ends_the_run():
    def broken(people):
        people.wait(1 / (2 - people.time) > 0)

    with pytest.raises(ZeroDivisionError) as raised:
        run_with(broken)
    assert raised.traceback[-1].name == "broken" and "at 2.00 s" in raised.value.__notes__[0]
    simulation = hall(["broken"]).start(behaviours=[broken])
    with pytest.raises(ZeroDivisionError):
        simulation.step(100)
    with pytest.raises(RunError, match="broken"):
        simulation.finish()


@pytest.mark.parametrize(
    ("act", "kind", "words"),
    [
        (lambda it: it.wait(it.ids), InputError, "`where`"),
        (lambda it: it.steer(np.zeros((3, 2))), InputError, "(20, 2)"),
        (lambda it: it.steer([np.nan, 0]), RunError, "not a finite number"),
        (lambda it: it.send("eats"), InputError, "`east`"),
        (lambda it: it.follow(99), RunError, "no person 99"),
        (lambda it: it.positions, InputError, "must return nothing"),
    ],
)
def test_mistakes_are_named(act, kind, words):
    with pytest.raises(kind) as raised:
        run_with(pyoutflow.behaviour(name="own")(act), ["own"])
    assert words in str(raised.value)


def test_names_and_parameters_are_checked():
    with pytest.raises(InputError, match="linger"):
        hall(["linger"]).run()
    with pytest.raises(InputError, match="`seconds`"):
        run_with(linger, [{"behaviour": "linger", "secs": 3}])
    with pytest.raises(InputError, match="takes a value like 20"):
        run_with(linger, [{"behaviour": "linger", "seconds": "3"}])
    with pytest.warns(UserWarning, match="no effect"):
        hall().run(behaviours=[linger])


def test_the_people_cannot_be_kept():
    kept = []
    run_with(pyoutflow.behaviour(name="keep")(lambda it: kept.append(it)), ["keep", "inherited"])
    with pytest.raises(RunError, match="only in the behaviour's call"):
        kept[0].wait()


def test_it_is_pickled_with_its_scenario_and_its_folder_opens_without_it():
    scenario = pyoutflow.Scenario(hall_tables(["linger", "inherited"]), behaviours=[linger])
    results = pickle.loads(pickle.dumps(scenario)).run(2, out="r")
    assert set(results.people["set_off"]) == {20}
    assert command("compare", "r", "r").returncode == 0
    with pytest.raises(InputError):
        scenario.run(3, behaviours=[linger], out="r", resume=True)


def test_it_records_tells_shuts_and_moves_exactly():
    def warden(people):
        people.record("x", people.positions[:, 0])
        people.close("west", people.time == 0)
        people.tell(2, "speed", people.value("speed") * 2, (people.ids == 1) & (people.time == 0))
        speeds = people.value("speed") * people.can_see((20, 5))
        people.move_at(np.outer(speeds, [1, 0]), people.time >= 1)

    where = {"count": None, "area": None, "positions": [[2, 4.5], [2, 5.5]]}
    scenario = hall(["warden", "path_creation"], values={"speed": 3}, **where)
    results = scenario.run(behaviours=[warden])
    assert list(results.people["egress_time"]) == pytest.approx([7, 4], abs=0.11)
    own = results.records.query("id == 2").set_index("time")["value"]
    assert own.index.is_unique and own[2.0] == pytest.approx(8, abs=0.01)
    assert_frame_equal(results.records, scenario.run(behaviours=[warden], out="r").records)
