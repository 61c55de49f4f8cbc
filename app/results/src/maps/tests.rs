use super::*;
use geo::{MultiPolygon, Rect, line_string};
use outflow_building::{Building, DVec2, DVec3, Floor, Opening, Plan, Vec2};
use outflow_engine::Location;

/// A hall of 20 m by 10 m, with a wall that leaves a corridor of 1.2 m along its south side.
fn grid() -> Grid {
    let floor = Floor {
        name: "hall".into(),
        elevation: 0.0,
        walkable: MultiPolygon(vec![Rect::new((0.0, 0.0), (20.0, 10.0)).to_polygon()]),
        obstacles: Vec::new(),
        walls: vec![line_string![(x: 0.0, y: 1.2), (x: 18.0, y: 1.2)]],
        speed_factor: 1.0,
    };
    let line = [DVec2::new(20.0, 4.0), DVec2::new(20.0, 6.0)];
    let exit = Opening {
        name: "east".into(),
        floor: 0,
        line,
        open: true,
        width: None,
        max_flow: None,
        max_people: None,
        one_way: None,
        queue_when_closed: false,
    };
    Grid::new(
        &Building::new(Plan {
            floors: vec![floor],
            exits: vec![exit],
            ..Plan::default()
        })
        .unwrap(),
    )
}

fn at(x: f64, y: f64) -> Location {
    Location {
        surface: 0,
        position: DVec3::new(x, y, 0.0),
    }
}

fn person(id: u32, location: Location, speed: f32, free_speed: f32) -> PersonState {
    let velocity = Vec2::X * speed;
    PersonState {
        id,
        location,
        velocity,
        wanted_velocity: velocity,
        free_speed,
        radius: 0.2,
        density: 0.0,
        exit: None,
        cut_off: false,
        has_fallen: false,
        lift: None,
    }
}

fn value(map: &Sparse, grid: &Grid, place: Location) -> u32 {
    map.cells()
        .find(|&(cell, _)| Some(cell) == grid.cell_at(place))
        .map_or(0, |(_, value)| value)
}

#[test]
fn a_density_refers_to_the_floor_on_its_side_of_the_walls() {
    let grid = grid();
    // In the open, along a wall, in a corner, and in the corridor.
    for (place, exact) in [
        (at(9.2, 5.2), 5.25),
        (at(9.2, 9.7), 3.25),
        (at(0.2, 9.7), 2.0),
        (at(9.2, 0.7), 3.0),
    ] {
        let area = grid.area(grid.cell_at(place).unwrap()).unwrap();
        assert!((area / exact - 1.0).abs() < 0.04, "{area} for {exact}");
    }
}

#[test]
fn people_who_swap_places_do_not_raise_the_peak_and_only_the_held_up_queue() {
    let grid = grid();
    let mut gatherer = Sampler::new(&grid, 0.0);
    let (here, there, waiting) = (at(5.2, 5.2), at(12.2, 5.2), at(9.2, 0.7));
    for [one, other] in [[here, there], [there, here], [there, here]] {
        gatherer.sample(
            [
                person(1, one, 0.4, 1.0),
                person(2, other, 0.6, 1.0),
                person(3, waiting, 0.0, 0.0),
            ]
            .into_iter(),
        );
    }
    let maps = gatherer.finish(3.0);
    assert_eq!(
        [here, there, waiting, at(9.2, 1.7)].map(|place| value(&maps.peak, &grid, place)),
        [1, 1, 1, 0]
    );
    assert_eq!(
        [here, there, waiting].map(|place| value(&maps.queueing, &grid, place)),
        [1, 2, 0]
    );
}

#[test]
fn congestion_is_over_four_a_square_metre_for_over_a_tenth_of_the_run() {
    let (grid, place) = (grid(), at(5.2, 5.2));
    for (people, run, expected) in [(22, 59.0, 6), (22, 61.0, 0), (21, 59.0, 0)] {
        let mut gatherer = Sampler::new(&grid, 0.0);
        for second in 0..10 {
            let present = if (2..6).contains(&second) { 3 } else { people };
            gatherer.sample((1..=present).map(|id| person(id, place, 0.0, 1.0)));
        }
        assert_eq!(
            value(&gatherer.finish(run).congested, &grid, place),
            expected
        );
    }
}
