import json
import multiprocessing
import os
import pickle
import signal
import threading
from pathlib import Path

import pandas as pd
import pedpy
import pytest
from conftest import INSTALLED, command, hall, hall_tables
from pandas.testing import assert_frame_equal

import pyoutflow


def test_tables_summary_and_tracks_are_the_commands():
    options = ["--runs=2", "--seed=7", "--trajectories", "--decisions", "--no-report", "--out=r"]
    assert command("run", "office", "--set=population.staff.count=40", *options).returncode == 0
    office = pyoutflow.load("office").with_values({"population.staff.count": 40})
    traced = office.run(runs=2, seed=7, trajectories=True, decisions=True)
    for results in traced, office.run(2, seed=7, threads=1), pyoutflow.Results.open("r"):
        assert results.summary == json.loads(Path("r/summary.json").read_text())
        for name in "runs", "people", "crossings", "clearing":
            assert_frame_equal(getattr(results, name), pd.read_csv(f"r/{name}.csv"))
    assert_frame_equal(traced.decisions, pd.read_csv("r/decisions.csv"))
    theirs = pedpy.load_trajectory(trajectory_file=Path("r/trajectories/run-2/ground.txt"))
    tracks = traced.trajectory("ground", run=2)
    assert_frame_equal(tracks.data, theirs.data)
    assert pedpy.is_trajectory_valid(traj_data=tracks, walkable_area=office.walkable_area("ground"))
    counts, _ = pedpy.compute_n_t(
        traj_data=tracks, measurement_line=office.measurement_line("main entrance")
    )
    out = traced.people.query("run == 2 and exit == 'main entrance'")
    assert counts["cumulative_pedestrians"].max() == len(out)


def test_a_folder_and_a_sweep_are_the_commands():
    Path("s.toml").write_text(hall().text)
    vary = ["--vary=exit.west.width=0.8,2", "--vary=simulation.movement=drill,design"]
    assert command("sweep", "s.toml", *vary, "--runs=2", "--seed=3", "--out=a").returncode == 0
    values = {"exit.west.width": [0.8, 2], "simulation.movement": ["drill", "design"]}
    sweep = pyoutflow.load("s.toml").sweep(values, runs=2, seed=3, out="b")
    assert_frame_equal(sweep.table, pd.read_csv("a/sweep.csv"))
    means = [it.summary["egress_time"]["mean"] for it in sweep]
    assert means == pytest.approx(list(sweep.table["mean"]), abs=0.001)
    for name in "scenario.toml", "people.csv", "manifest.json":
        ours = sweep[1].folder / name
        assert ours.read_bytes() == Path("a", ours.parent.name, name).read_bytes()
    shut = hall().sweep(discount=True)
    assert set(shut[1].people["exit"]) == {"east"} and shut.table["discounted"][1] == "west"


def test_names_stay_text():
    tables = hall_tables(name="NA")
    tables["floor"][0]["name"], tables["exit"][0]["name"] = "01", '=1+"é",'
    people = pyoutflow.Scenario(tables).run().people
    assert set(zip(people["population"], people["floor"], people["exit"])) == {
        ("NA", "01", '=1+"é",')
    }


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_other_processes_take_scenarios_and_give_results(start):
    if start not in multiprocessing.get_all_start_methods():
        pytest.skip("this system has no such way to start a process")
    Path("s.toml").write_text(hall().text)
    scenario = pyoutflow.load("s.toml")
    Path("s.toml").unlink()
    own = scenario.run(2, trajectories=True)
    with multiprocessing.get_context(start).Pool(1) as pool:
        job = pool.apply_async(pyoutflow.Scenario.run, (scenario, 2), {"trajectories": True})
        theirs = pickle.loads(pickle.dumps(job.get(60)))
    assert theirs.summary == own.summary
    assert_frame_equal(theirs.people, own.people)
    assert_frame_equal(theirs.trajectory(run=2).data, own.trajectory(run=2).data)


def test_progress_rises_to_the_whole_batch(capsys):
    told = []
    hall().sweep({"population.crowd.count": [5, 9]}, runs=3, progress=lambda *it: told.append(it))
    assert told == sorted(told) and told[-1] == (6, 6)
    hall().run(2)
    assert capsys.readouterr().err == ""
    hall().run(2, progress=True)
    assert "2 of 2 runs" in capsys.readouterr().err


@pytest.mark.parametrize("job", ["run", "step", "film"])
def test_another_thread_goes_on_meanwhile_and_its_ctrl_c_stops_the_work(job):
    scenario = hall(count=100, pre_movement=80_000).with_values({"simulation.max_time": 86_000})
    simulation = scenario.start()
    work = {"run": lambda: scenario.run(1000), "step": simulation.finish, "film": scenario.film}
    # A shell has its background jobs ignore the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        work[job]()
    before = simulation.time
    simulation.step(10)
    assert before < 80_000 and simulation.time == pytest.approx(before + 1)


def test_a_temporary_folder_goes_with_its_results(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    results = hall().run(trajectories=True)
    assert len(os.listdir()) == 1
    del results
    assert os.listdir() == []


def test_the_wheel_brings_the_command():
    assert pyoutflow.__version__ in command("--version", program=INSTALLED).stdout
    assert command("check", "nothing.toml", program=INSTALLED).returncode == 2
    short = ["run", "office", "--set=simulation.max_time=1", "--no-report"]
    assert command(*short, program=INSTALLED).returncode == 3
