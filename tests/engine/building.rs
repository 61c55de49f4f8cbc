use crate::scenes::start;
use outflow_engine::{Crossing, Simulation, Status};

fn finish(text: &str) -> (Simulation, Vec<Crossing>) {
    let (mut run, mut crossings) = (start(text), Vec::new());
    while !run.is_over() {
        run.step().unwrap();
        crossings.extend(run.crossings());
    }
    (run, crossings)
}

const TWO_ROOMS: &str = "
    floor = [{ name = 'f', walkable = [[0, 0], [12, 0], [12, 6], [0, 6]], walls = [[[6, 0], [6, 6]]] }]
    exit = [{ name = 'e', line = [[12, 2], [12, 4]] }]
    population = [{ name = 'p', count = 30, area = [[0, 0], [5, 0], [5, 6], [0, 6]] }]";

#[test]
fn a_door_opens_the_wall_that_it_lies_on_and_keeps_to_its_flow() {
    let (run, crossings) = finish(&format!(
        "{TWO_ROOMS}\ndoor = [{{ name = 'd', line = [[6, 2], [6, 3.5]], max_flow = 0.5 }}]"
    ));
    assert_eq!(run.inside(), 0);
    let times: Vec<f64> = crossings
        .iter()
        .filter(|crossing| crossing.gate == 1)
        .map(|crossing| crossing.time)
        .collect();
    assert_eq!(times.len(), 30);
    assert!(times.windows(2).all(|pair| pair[1] - pair[0] > 2.0 - 1e-6));
    assert!(times[29] - times[0] < 58.0 * 1.05);
}

#[test]
fn whoever_is_cut_off_waits_while_an_event_could_free_them() {
    let closes = format!(
        "{TWO_ROOMS}\ndoor = [{{ name = 'd', line = [[6, 2], [6, 3]] }}]\n[[event]]\ntime = 6\nclose = 'd'\n"
    );
    let (run, crossings) = finish(&closes);
    assert!(run.inside() > 10 && run.time() < 20.0);
    assert!(
        run.outcomes()
            .all(|person| matches!(person.status, Status::Out { .. } | Status::NoRoute))
    );
    assert!(
        crossings
            .iter()
            .all(|crossing| crossing.gate == 0 || crossing.time <= 6.0)
    );

    let (run, _) = finish(&format!("{closes}[[event]]\ntime = 200\nopen = 'd'"));
    assert!(run.inside() == 0 && run.time() > 200.0);
}

#[test]
fn a_closed_stair_takes_nobody_on_and_lets_those_on_it_off() {
    let (run, crossings) = finish(
        "floor = [{ name = 'low', walkable = [[0, 0], [6, 0], [6, 6], [0, 6]] },
                  { name = 'high', elevation = 3, walkable = [[0, 0], [6, 0], [6, 6], [0, 6]] }]
        stair = [{ name = 's', length = 9, bottom = { floor = 'low', line = [[6, 0], [6, 1.2]] }, top = { floor = 'high', line = [[6, 2], [6, 3.2]] } }]
        exit = [{ name = 'e', floor = 'low', line = [[0, 2], [0, 4]] }]
        population = [{ name = 'p', floor = 'high', count = 40 }]
        event = [{ time = 8, close = 's' }]",
    );
    let down = crossings
        .iter()
        .filter(|crossing| crossing.gate == 1 && crossing.direction == 1)
        .count();
    assert!((4..15).contains(&down), "{down}");
    assert_eq!(run.inside(), 40 - down);
    assert!(
        run.people()
            .all(|person| person.cut_off && person.location.surface == 1)
    );
}

#[test]
fn people_pass_in_opposite_directions_where_only_one_fits() {
    for width in [0.4, 0.5, 0.6] {
        let (run, _) = finish(&format!(
            "floor = [{{ name = 'f', walkable = 'POLYGON((0 -3, 5 -3, 5 0, 9 0, 9 -3, 14 -3, 14 3, 9 3, 9 {width}, 5 {width}, 5 3, 0 3, 0 -3))' }}]
            exit = [{{ name = 'w', line = [[0, 0], [0, 1]] }}, {{ name = 'e', line = [[14, 0], [14, 1]] }}]
            population = [{{ name = 'a', count = 15, exits = ['e'], area = [[0, -3], [5, -3], [5, 3], [0, 3]] }},
                          {{ name = 'b', count = 15, exits = ['w'], area = [[9, -3], [14, -3], [14, 3], [9, 3]] }}]"
        ));
        assert_eq!(run.inside(), 0, "{width} m");
    }
}

#[test]
fn every_gap_that_a_route_takes_can_be_passed() {
    let mut passed = 0;
    for (millimetres, degrees) in (380..=404)
        .step_by(4)
        .flat_map(|gap| [0, 15, 40].map(|tilt| (gap, tilt)))
    {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let [x, y] = [
            3.0 + sin * f64::from(millimetres) / 1e3,
            2.0 + cos * f64::from(millimetres) / 1e3,
        ];
        let (run, _) = finish(&format!(
            "floor = [{{ name = 'f', walkable = [[0, 0], [6, 0], [6, 4], [0, 4]], walls = [[[3, 0], [3, 2]], [[{x}, {y}], [{x}, 4]]] }}]
            exit = [{{ name = 'e', line = [[6, 1], [6, 2]] }}, {{ name = 'unused', line = [[0, 1], [0, 2]] }}]
            population = [{{ name = 'p', positions = [[1, 1], [1, 3]], exits = ['e'] }}]"
        ));
        let statuses: Vec<_> = run.outcomes().map(|person| person.status).collect();
        assert!(
            run.inside() == 0 || statuses == [Status::NoRoute; 2],
            "{millimetres} mm at {degrees}°: {statuses:?}"
        );
        passed += usize::from(run.inside() == 0);
    }
    assert!(passed >= 6, "{passed}");
}

#[test]
fn people_who_are_backed_against_an_exit_that_is_not_theirs_get_past() {
    let (run, _) = finish(
        "floor = [{ name = 'f', walkable = [[0, 0], [12, 0], [12, 0.9], [0, 0.9]] }]
        exit = [{ name = 'w', line = [[0, 0], [0, 0.9]] }, { name = 'e', line = [[12, 0], [12, 0.9]] }]
        population = [
          { name = 'pinned', exits = ['w'], positions = [[11.97, 0.2], [11.97, 0.45], [11.97, 0.7]] },
          { name = 'pressing', exits = ['e'], positions = [[11.6, 0.3], [11.6, 0.65], [11.1, 0.45]] },
        ]",
    );
    assert_eq!(run.inside(), 0);
}
