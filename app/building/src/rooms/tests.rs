use crate::{Building, DVec2, Floor, Opening, PassageKind, Plan, RoomEntry, RoomExtent};
use geo::{LineString, MapCoords, Polygon, Rect};

fn block([west, south, east, north]: [f64; 4]) -> Polygon {
    Rect::new((west, south), (east, north)).to_polygon()
}

/// A floor of 20 by 10 m.
fn floor(walls: &[[f64; 4]], obstacles: &[[f64; 4]]) -> Plan {
    let wall = |&[a, b, c, d]: &[f64; 4]| LineString::from(vec![(a, b), (c, d)]);
    let floor = Floor {
        name: "g".to_owned(),
        elevation: 0.0,
        walkable: block([0.0, 0.0, 20.0, 10.0]).into(),
        obstacles: obstacles.iter().copied().map(block).collect(),
        walls: walls.iter().map(wall).collect(),
        speed_factor: 1.0,
    };
    Plan {
        floors: vec![floor],
        ..Plan::default()
    }
}

fn two_rooms() -> Plan {
    floor(&[[8.0, 0.0, 8.0, 4.0], [8.0, 4.9, 8.0, 10.0]], &[])
}

/// The number of rooms, and the centimetres of each doorway.
fn count(plan: Plan) -> (usize, Vec<u32>) {
    let building = Building::new(plan).unwrap();
    let widths = building
        .doorways()
        .iter()
        .map(|doorway| (doorway.width * 100.0).round() as u32);
    (building.rooms().len(), widths.collect())
}

#[test]
fn a_gap_in_a_wall_is_one_doorway_however_the_wall_is_drawn_or_turned() {
    let thick = |metres: f64| {
        floor(
            &[],
            &[
                [8.0, 0.0, 8.0 + metres, 4.0],
                [8.0, 4.9, 8.0 + metres, 10.0],
            ],
        )
    };
    let by_the_side_wall = floor(&[[8.0, 0.9, 8.0, 10.0]], &[]);
    for plan in [
        two_rooms(),
        by_the_side_wall,
        thick(0.1),
        thick(0.4),
        thick(1.2),
    ] {
        for degrees in [0.0_f64, 17.0, 45.0, 133.0] {
            let (mut plan, turn) = (plan.clone(), DVec2::from_angle(degrees.to_radians()));
            let moved = |at: geo::Coord| {
                (turn.rotate(DVec2::new(at.x, at.y)) + 5e5)
                    .to_array()
                    .into()
            };
            let floor = &mut plan.floors[0];
            floor.walkable = floor.walkable.map_coords(moved);
            floor
                .walls
                .iter_mut()
                .for_each(|wall| *wall = wall.map_coords(moved));
            floor
                .obstacles
                .iter_mut()
                .for_each(|solid| *solid = solid.map_coords(moved));
            assert_eq!(count(plan), (2, vec![90]), "{degrees}");
        }
    }
}

#[test]
fn a_corridor_is_one_room_however_many_partitions_meet_it() {
    let mut walls = Vec::new();
    for west in [0.0, 4.0, 8.0, 12.0, 16.0] {
        walls.extend([
            [west, 1.5, west + 0.5, 1.5],
            [west + 1.5, 1.5, west + 4.0, 1.5],
            [west, 1.5, west, 10.0],
        ]);
    }
    assert_eq!(count(floor(&walls, &[])), (6, vec![100; 5]));
}

#[test]
fn desks_seat_rows_and_columns_make_no_rooms() {
    let rows = |pitch: f64, depth: f64| -> Vec<_> {
        let souths = (0..(6.0 / pitch) as u32).map(|row| 2.0 + f64::from(row) * pitch);
        let blocks = [[0.0, 5.0], [6.2, 13.8], [15.0, 20.0]];
        souths
            .flat_map(|south| blocks.map(|[west, east]| [west, south, east, south + depth]))
            .collect()
    };
    let columns = [3.0, 6.0, 9.0]
        .map(|west| [west, 0.9, west + 0.4, 1.3])
        .to_vec();
    for furniture in [rows(0.95, 0.4), rows(1.5, 0.6), rows(2.4, 0.8), columns] {
        assert_eq!(
            count(floor(&[], &furniture)),
            (1, Vec::new()),
            "{furniture:?}"
        );
    }
    let theatre = Building::new(floor(&[], &rows(0.95, 0.4))).unwrap();
    assert!(
        theatre
            .passages()
            .iter()
            .any(|passage| passage.kind == PassageKind::Gap)
    );
}

#[test]
fn a_door_takes_the_place_of_the_doorway_that_it_is_in() {
    for east in [8.0, 8.04] {
        let mut plan = two_rooms();
        plan.doors.push(Opening {
            name: "door".to_owned(),
            floor: 0,
            line: [DVec2::new(east, 4.0), DVec2::new(east, 4.9)],
            open: true,
            max_flow: None,
            max_people: None,
            width: None,
            one_way: None,
            queue_when_closed: false,
        });
        let building = Building::new(plan).unwrap();
        let [doorway] = building.doorways() else {
            panic!("{east}")
        };
        assert_eq!(
            (&*doorway.name, doorway.rooms),
            ("door", [Some(0), Some(1)])
        );
        assert_eq!((building.spaces().len(), building.passages().len()), (2, 2));
    }
}

#[test]
fn an_entry_names_a_room_or_takes_its_area_from_the_others() {
    let with = |extents: &[RoomExtent]| {
        let mut plan = two_rooms();
        plan.floors[0].obstacles.push(block([3.0, 4.0, 5.0, 5.0]));
        let entry = |(extent, name): (&RoomExtent, &str)| RoomEntry {
            name: name.to_owned(),
            floor: 0,
            extent: extent.clone(),
        };
        plan.rooms = extents.iter().zip(["a", "b"]).map(entry).collect();
        Building::new(plan).map_err(|problem| problem.message)
    };
    let at = |x, y| RoomExtent::At(DVec2::new(x, y));
    let area = |west| RoomExtent::Area(block([west, -5.0, 25.0, 10.0]).into());
    // The point is on the table.
    let building = with(&[at(4.0, 4.5), area(15.0)]).unwrap();
    let name_at = |x| {
        let room = building.room_at(0, building.sheets()[0].from_plan(DVec2::new(x, 2.0)));
        room.map(|room| (&*building.rooms()[room].name, building.rooms()[room].area))
    };
    let expected = [
        Some(("a", 78.0)),
        Some(("g room 1", 70.0)),
        Some(("b", 50.0)),
        None,
    ];
    assert_eq!([1.0, 14.9, 15.1, 21.0].map(name_at), expected);
    for (extents, cause) in [
        ([at(1.0, 1.0), at(2.0, 2.0)], "the same room as `a`"),
        ([at(1.0, 1.0), at(30.0, 2.0)], "in no room"),
        ([area(15.0), area(12.0)], "overlaps room `a`"),
        ([area(15.0), area(22.0)], "outside the walkable area"),
    ] {
        assert!(with(&extents).err().unwrap().contains(cause), "{cause}");
    }
}

#[test]
fn a_hall_of_columns_is_not_parted_from_the_strip_along_its_walls() {
    let column = |at: u8| {
        let [x, y] = [at % 12, at / 12].map(|place| f64::from(place) * 5.0 + 2.0);
        [x, y, x + 0.6, y + 0.6]
    };
    let mut plan = floor(&[], &Vec::from_iter((0..144).map(column)));
    plan.floors[0].walkable = block([0.0, 0.0, 60.0, 60.0]).into();
    let building = Building::new(plan).unwrap();
    assert!(
        building.passages().len() <= 8,
        "{}",
        building.passages().len()
    );
}
