use crate::{
    common::{Sandbox, plugin},
    support::{column, room, run},
};

#[test]
#[ignore = "builds a plugin"]
fn a_warden_alerts_the_rooms_that_they_sweep_but_not_through_walls() {
    let scenario = "format = 1
        floor = [{ name = 'f', walkable = [[0, 0], [18, 0], [18, 8], [0, 8]], walls = [
            [[0, 2], [2, 2]], [[3, 2], [8, 2]], [[9, 2], [14, 2]], [[15, 2], [18, 2]], [[6, 2], [6, 8]], [[12, 2], [12, 8]]] }]
        exit = [{ name = 'e', line = [[0, 0], [0, 2]] }]
        place = [{ area = [[0, 2], [6, 2], [6, 8], [0, 8]] }, { area = [[6, 2], [12, 2], [12, 8], [6, 8]] }]
        type = [{ name = 't', collections.evacuation = ['warden', 'inherited'] }]
        population = [
            { name = 'warden', type = 't', positions = [[1, 1]], speed = 1 },
            { name = 'people', positions = [[5.5, 3], [11.5, 3], [12.5, 7]], pre_movement = 100 },
        ]";
    let sandbox = Sandbox::new();
    run(&sandbox, scenario, &["--plugin", &plugin("outflow-warden")]).expect(0);
    let set_off = column(&sandbox.table("out/people.csv"), "set_off");
    assert!(
        set_off[1] < set_off[2] && set_off[2] < 20.0 && set_off[3] == 100.0,
        "{set_off:?}"
    );
}

#[test]
#[ignore = "builds a plugin"]
fn a_group_strategy_takes_only_the_members_that_none_above_it_has() {
    let class = "{ name = 'class', type = 't', count = 8, area = [[0, 0], [4, 0], [4, 8], [0, 8]], speed = 1,
        pre_movement = { distribution = 'uniform', min = 1, max = 3 } }".replace('\n', "");
    let (sandbox, library) = (Sandbox::new(), plugin("outflow-crocodile"));
    sandbox.outflow(&["plugin", "check", &library]).expect(0);
    run(
        &sandbox,
        &room(
            "'pre_movement', { behaviour = 'crocodile', spacing = 2 }",
            &class,
        ),
        &["--plugin", &library],
    )
    .expect(0);
    let people = sandbox.table("out/people.csv");
    for (set_off, drawn) in column(&people, "set_off")
        .iter()
        .zip(column(&people, "pre_movement"))
    {
        assert!((-0.001..0.11).contains(&(set_off - drawn)));
    }
    let mut times = column(&people, "egress_time");
    times.sort_by(f64::total_cmp);
    assert!(
        times
            .windows(2)
            .all(|pair| (1.3..3.0).contains(&(pair[1] - pair[0]))),
        "{times:?}"
    );
}

#[test]
#[ignore = "builds a plugin"]
fn the_built_in_strategies_give_the_same_bytes_from_a_plugin() {
    let scenario = |prefix: &str| {
        let order =
            |names: &str| Vec::from_iter(names.split(' ').map(|name| format!("{prefix}{name}")));
        let normal =
            order("react_to_smoke follow_leader visit_places wait_at_destination group_boids");
        let evacuation = order(
            "react_to_smoke pre_movement follow_leader path_creation avoid_smoke quickest_exit follow_others wait_for_followers leave_building group_boids",
        );
        format!(
            "format = 1
            simulation.alarm = 20
            floor = [{{ name = 'room', walkable = [[0, 0], [30, 0], [30, 12], [0, 12]], walls = [[[15, 0], [15, 8]]] }}]
            exit = [{{ name = 'west', line = [[0, 5], [0, 6]] }}, {{ name = 'east', line = [[30, 5], [30, 6]] }}]
            place = [{{ area = [[3, 8], [12, 8], [12, 12], [3, 12]], dwell = 5 }}, {{ area = [[18, 0], [27, 0], [27, 4], [18, 4]] }}]
            hazard = [{{ area = [[27, 4], [30, 4], [30, 7], [27, 7]], start = 25, spread = 0.1 }}]
            type = [{{ name = 't', collections = {{ normal = {normal:?}, evacuation = {evacuation:?} }} }}]
            population = [{{ name = 'p', type = 't', count = 60, group_size = 3, pre_movement = 8 }}]"
        )
    };
    let (sandbox, library) = (Sandbox::new(), plugin("outflow-fixture"));
    let [built_in, copied] = ["", "copy-"].map(|prefix| {
        run(
            &sandbox,
            &scenario(prefix),
            &["--plugin", &library, "--decisions", "--trajectories"],
        )
        .expect(0);
        let files = [
            "people.csv",
            "crossings.csv",
            "decisions.csv",
            "trajectories/run-1/room.txt",
        ];
        files.map(|file| sandbox.read(&format!("out/{file}")).replace("copy-", ""))
    });
    assert!(built_in[2].contains("avoid_smoke") && built_in[2].contains("wait_at_destination"));
    assert!(built_in == copied);
}

#[test]
#[ignore = "builds a plugin"]
fn followers_keep_up_with_their_person_round_a_wall() {
    let scenario = "format = 1
        floor = [{ name = 'f', walkable = [[0, 0], [30, 0], [30, 8], [0, 8]], walls = [[[12, 0], [12, 6]]] }]
        exit = [{ name = 'near', line = [[0, 3], [0, 5]] }, { name = 'far', line = [[30, 3], [30, 5]] }]
        type = [{ name = 't', collections.evacuation = [{ behaviour = 'follow', ahead = 2, until = 24 }, 'inherited'] }]
        population = [
            { positions = [[6, 2], [6, 4]], speed = 1, exits = ['far'], pre_movement = 0 },
            { positions = [[2, 2], [2, 4]], speed = 1.4, type = 't', pre_movement = 0 }]";
    let (sandbox, library) = (Sandbox::new(), plugin("outflow-fixture"));
    run(&sandbox, scenario, &["--plugin", &library]).expect(0);
    let people = sandbox.table("out/people.csv");
    assert!(people.iter().all(|person| person["exit"] == "far"));
    let times = column(&people, "egress_time");
    assert!(
        (0..2).all(|at| (times[at + 2] - times[at]).abs() < 3.0),
        "{times:?}"
    );
}
