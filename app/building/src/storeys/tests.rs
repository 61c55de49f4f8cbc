use super::*;
use crate::{Floor, StairEnd, StairKind};

fn floor(name: &str, elevation: f64, [west, east]: [f64; 2], depth: f64) -> Floor {
    Floor {
        name: name.into(),
        elevation,
        walkable: Rect::new((west, 0.0), (east, depth)).to_polygon().into(),
        obstacles: Vec::new(),
        walls: Vec::new(),
        speed_factor: 1.0,
    }
}

/// Each end is a floor and its x. The flight is a metre wide, northwards from `y`.
fn flight(ends: [(usize, f64); 2], y: f64) -> Stair {
    let [bottom, top] = ends.map(|(floor, x)| StairEnd {
        floor,
        line: [DVec2::new(x, y), DVec2::new(x, y + 1.0)],
    });
    Stair {
        name: "flight".into(),
        kind: StairKind::Stair,
        bottom,
        top,
        through: Vec::new(),
        drive: None,
        length: None,
        open: true,
        one_way: None,
    }
}

/// Two floors of 60 m², with dog-leg stairs by way of a third that is `width` by 3 m.
fn dog_leg(width: f64) -> Vec<Storey> {
    let plan = Plan {
        floors: vec![
            floor("first", 3.0, [0.0, 10.0], 6.0),
            floor("half", 1.5, [13.0, 13.0 + width], 3.0),
            floor("ground", 0.0, [0.0, 10.0], 6.0),
        ],
        stairs: vec![
            flight([(2, 10.0), (1, 13.0)], 0.0),
            flight([(1, 13.0), (0, 10.0)], 2.0),
        ],
        ..Plan::default()
    };
    let floors = plan.floors.iter().map(|floor| floor.walkable.clone());
    let outlines = Vec::from_iter(floors.chain(plan.stairs.iter().map(Stair::footprint)));
    plan.storeys(&Vec::from_iter(&outlines))
}

#[test]
fn a_landing_and_its_flights_go_with_the_storey_above() {
    let [ground, first] = &dog_leg(2.0)[..] else {
        panic!("there are two storeys");
    };
    assert_eq!((&ground.surfaces, &ground.rising), (&vec![2], &vec![3]));
    assert_eq!(
        (&first.floors, &first.surfaces),
        (&vec![0], &vec![0, 1, 3, 4])
    );
}

#[test]
fn a_room_between_flights_is_a_storey() {
    let names = Vec::from_iter(dog_leg(8.0).into_iter().map(|storey| storey.name));
    assert_eq!(names, ["ground", "half", "first"]);
}
