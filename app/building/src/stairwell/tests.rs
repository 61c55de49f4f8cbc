use crate::{
    Building, DVec2, Floor, GateKind, Ground, Item, Plan, Problem, Region, Shafts, StairwellEntry,
    StairwellShape,
};
use geo::{Polygon, Rect};

const SHAPES: [StairwellShape; 3] = [
    StairwellShape::DogLeg,
    StairwellShape::Straight,
    StairwellShape::Spiral,
];

/// Floors of 30 m by 24 m with a core of 10 m by 18 m, turned and moved as one.
fn tower(elevations: &[f64], place: impl Fn(DVec2) -> DVec2) -> Plan {
    let rect = |low, high| -> Polygon {
        let drawn = Rect::new(low, high).to_polygon();
        geo::MapCoords::map_coords(&drawn, |at| place(at.x_y().into()).to_array().into())
    };
    let floor = |(&elevation, number)| Floor {
        name: format!("L{number}"),
        elevation,
        walkable: rect((0.0, 0.0), (30.0, 24.0)).into(),
        obstacles: vec![rect((10.0, 3.0), (20.0, 21.0))],
        walls: Vec::new(),
        speed_factor: 1.0,
    };
    Plan {
        floors: elevations.iter().zip(0..).map(floor).collect(),
        ..Plan::default()
    }
}

fn entry(plan: &Plan, line: [DVec2; 2], shape: StairwellShape) -> StairwellEntry {
    StairwellEntry {
        name: "west".into(),
        floors: (0..plan.floors.len()).collect(),
        line,
        width: 1.1,
        shape,
        turns_left: false,
        riser: 0.18,
        going: 0.28,
        landing: None,
        exit: Some((0, 1.8)),
        open: true,
    }
}

fn build(mut plan: Plan, entries: &[StairwellEntry]) -> Result<Building, Problem> {
    let mut shafts = Shafts::new(&plan)?;
    for entry in entries {
        plan.add_stairwell(entry.clone(), &mut shafts)?;
    }
    Building::new(plan)
}

#[test]
fn every_shape_is_as_long_as_its_steps_wherever_it_stands() {
    let outside = [[0.0, 9.5], [0.0, 10.5]].map(DVec2::from);
    let in_core = [[14.5, 3.0], [15.5, 3.0]].map(DVec2::from);
    for (shape, case) in SHAPES
        .into_iter()
        .flat_map(|shape| (0..4).map(move |case| (shape, case)))
    {
        let (turn, shift) = (
            DVec2::from_angle(0.6 * f64::from(case)),
            1e6 * f64::from(case),
        );
        let place = |at: DVec2| turn.rotate(at) + shift;
        let plan = tower(&[0.0, 7.2, 10.8, 14.4], place);
        let mut entry = entry(
            &plan,
            [outside, in_core][case as usize % 2].map(place),
            shape,
        );
        (entry.turns_left, entry.exit) = (case > 1, Some((case as usize / 3, 1.8)));
        let building = build(plan, &[entry]).unwrap();
        let run = building.sheets().iter().map(|sheet| match &sheet.ground {
            Ground::Slope(flight) => flight.run,
            _ => 0.0,
        });
        assert!((run.sum::<f64>() - 80.0 * 0.28).abs() < 1e-3, "{shape:?}");
        assert_eq!(building.warnings(), [""; 0], "{shape:?} {case}");
        assert_eq!(building.storeys().len(), 4, "{shape:?} {case}");
        assert_eq!(building.rooms().len(), 4, "{shape:?} {case}");
        assert_eq!(building.doorways().len(), 4, "{shape:?} {case}");
        for (_, gate) in building.gates_of(GateKind::Door) {
            assert!((gate.width - 1.0).abs() < 1e-3, "{shape:?} {case}");
        }
        let occupied = Region::occupied(&building, 1, None).unwrap().area();
        assert!((occupied - 540.0).abs() < 0.02, "{occupied}");
    }
}

#[test]
fn a_spiral_is_narrowed_to_where_its_treads_can_be_walked() {
    let plan = tower(&[0.0, 3.6], |at| at);
    let line = [[0.0, 9.5], [0.0, 10.5]].map(DVec2::from);
    let spiral = entry(&plan, line, StairwellShape::Spiral);
    let building = build(plan, &[spiral]).unwrap();
    // From two thirds of the middle's radius to the outer wall.
    let radius = 20.0 * 0.28 / (1.5 * std::f64::consts::PI);
    let (_, flight) = building.gates_of(GateKind::Stair).next().unwrap();
    assert!((flight.width - (radius / 3.0 + 0.55)).abs() < 0.01);
}

#[test]
fn a_stairwell_that_does_not_fit_says_what_it_hits() {
    let plan = tower(&[0.0, 3.6], |at| at);
    let at = |line: [[f64; 2]; 2]| entry(&plan, line.map(DVec2::from), StairwellShape::DogLeg);
    let west = at([[0.0, 9.5], [0.0, 10.5]]);
    for (other, cause) in [
        (at([[10.1, 3.0], [11.1, 3.0]]), "hits floor `L0`"),
        (at([[0.0, 11.0], [0.0, 12.0]]), "hits stairwell `west`"),
        (at([[1.0, 1.0], [1.0, 2.0]]), "off the edge of floor `L0`"),
    ] {
        let problem = build(plan.clone(), &[west.clone(), other]).err().unwrap();
        assert_eq!((problem.item, problem.field), (Item::Stairwell(1), "line"));
        assert!(problem.message.contains(cause), "{problem}");
    }
}
