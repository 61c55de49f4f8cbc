//! Small plans of each format.

use serde_json::{Value, json};

pub const MILLIMETRES: u32 = 4;
pub const METRES: u32 = 6;

pub fn entity(kind: &str, layer: &str, groups: &[(u32, f64)]) -> String {
    format!("0\n{kind}\n8\n{layer}\n{}", pairs(groups))
}

pub fn pairs(groups: &[(u32, f64)]) -> String {
    groups
        .iter()
        .map(|(code, value)| format!("{code}\n{value}\n"))
        .collect()
}

pub fn points(points: &[[f64; 2]]) -> String {
    points
        .iter()
        .map(|&[x, y]| pairs(&[(10, x), (20, y)]))
        .collect()
}

pub fn line(layer: &str, [x1, y1, x2, y2]: [f64; 4]) -> String {
    entity("LINE", layer, &[(10, x1), (20, y1), (11, x2), (21, y2)])
}

/// A path as loose lines.
pub fn lines(layer: &str, path: &[[f64; 2]]) -> String {
    path.windows(2)
        .map(|ends| line(layer, [ends[0][0], ends[0][1], ends[1][0], ends[1][1]]))
        .collect()
}

pub fn polyline(layer: &str, closed: bool, path: &[[f64; 2]]) -> String {
    entity(
        "LWPOLYLINE",
        layer,
        &[(90, path.len() as f64), (70, closed.into())],
    ) + &points(path)
}

pub fn corners([x1, y1, x2, y2]: [f64; 4]) -> [[f64; 2]; 4] {
    [[x1, y1], [x2, y1], [x2, y2], [x1, y2]]
}

pub fn rectangle(layer: &str, extent: [f64; 4]) -> String {
    polyline(layer, true, &corners(extent))
}

/// `paths` are the boundaries' groups. The seed point is a trap for a careless reader.
pub fn hatch(layer: &str, paths: &str) -> String {
    let tail = pairs(&[
        (97, 0.0),
        (75, 0.0),
        (76, 1.0),
        (98, 1.0),
        (10, -50.0),
        (20, -50.0),
    ]);
    entity("HATCH", layer, &[(10, 0.0), (20, 0.0), (91, 1.0)]) + paths + &tail
}

pub fn hatched_box(layer: &str, extent: [f64; 4]) -> String {
    hatch(
        layer,
        &(pairs(&[(92, 3.0), (72, 0.0), (73, 1.0), (93, 4.0)]) + &points(&corners(extent))),
    )
}

pub fn block(name: &str, [x, y]: [f64; 2], entities: &str) -> String {
    format!("0\nBLOCK\n2\n{name}\n10\n{x}\n20\n{y}\n{entities}0\nENDBLK\n")
}

pub fn insert(layer: &str, name: &str, [x, y]: [f64; 2], more: &[(u32, f64)]) -> String {
    format!(
        "{}2\n{name}\n{}",
        entity("INSERT", layer, &[(10, x), (20, y)]),
        pairs(more)
    )
}

pub fn dxf(unit: u32, blocks: &str, entities: &[String]) -> String {
    format!(
        "0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n{unit}\n0\nENDSEC\n0\nSECTION\n2\nBLOCKS\n{blocks}0\nENDSEC\n\
         0\nSECTION\n2\nENTITIES\n{}0\nENDSEC\n0\nEOF\n",
        entities.concat()
    )
}

/// A door hinged at the origin, across x from 0 to 900 mm, that opens towards y.
pub fn door_block(name: &str) -> String {
    let swing = entity(
        "ARC",
        "0",
        &[(10, 0.0), (20, 0.0), (40, 900.0), (50, 0.0), (51, 90.0)],
    );
    block(
        name,
        [0.0, 0.0],
        &(swing + &rectangle("0", [0.0, 0.0, 40.0, 900.0])),
    )
}

/// Two rooms within 10 × 6 m, in millimetres. The outer wall is 300 thick, with a door to the
/// south and a window to the north; the inner one is drawn through its door.
pub fn office() -> String {
    let face = |out: f64| {
        let [west, east, south, north] = [-out, 10_000.0 + out, -out, 6000.0 + out];
        lines(
            "A-WALL",
            &[
                [2000.0, south],
                [west, south],
                [west, north],
                [7000.0, north],
            ],
        ) + &lines(
            "A-WALL",
            &[
                [8500.0, north],
                [east, north],
                [east, south],
                [2900.0, south],
            ],
        )
    };
    let jambs = [
        [2000.0, -300.0],
        [2900.0, -300.0],
        [7000.0, 6000.0],
        [8500.0, 6000.0],
    ];
    let window = block(
        "Fenster 1500",
        [0.0, 0.0],
        &rectangle("0", [0.0, 0.0, 1500.0, 100.0]),
    );
    let entities = [
        face(0.0),
        face(300.0),
        jambs
            .map(|[x, y]| line("A-WALL", [x, y, x, y + 300.0]))
            .concat(),
        rectangle("A-WALL", [5000.0, 0.0, 5100.0, 6000.0]),
        insert("A-DOOR", "D1", [2000.0, 0.0], &[]),
        insert("A-DOOR", "D1", [5100.0, 3000.0], &[(41, -1.0), (50, -90.0)]),
        insert("A-DOOR", "Fenster 1500", [7000.0, 6000.0], &[]),
        rectangle("Möbel", [6000.0, 1000.0, 8000.0, 2000.0]),
        line("Notes", [-2000.0, 3000.0, 12_000.0, 3200.0]),
    ];
    dxf(MILLIMETRES, &(door_block("D1") + &window), &entities)
}

/// The rooms less the inner wall, with the two doorways.
pub const OFFICE_AREA: f64 = 60.0 - 0.6 + 0.09 + 0.27;

pub fn feature(kind: &str, extent: [f64; 4], place: impl Fn([f64; 2]) -> [f64; 2]) -> Value {
    let ring = Vec::from_iter(corners(extent).into_iter().cycle().take(5).map(place));
    json!({"type": "Feature", "properties": {"type": kind}, "geometry": {"type": "Polygon", "coordinates": [ring]}})
}

/// A floor of 12 × 8 m with a stair in one corner, and a door to the south if it is the ground.
pub fn storey(is_ground: bool, place: impl Fn([f64; 2]) -> [f64; 2]) -> Value {
    let parts = [
        ("building_outline", [-0.2, -0.2, 12.2, 8.2]),
        ("wall", [-0.2, -0.2, 0.0, 8.2]),
        ("wall", [12.0, -0.2, 12.2, 8.2]),
        ("wall", [0.0, 8.0, 12.0, 8.2]),
        ("wall", [0.0, -0.2, 3.0, 0.0]),
        (
            if is_ground { "door" } else { "window" },
            [3.0, -0.2, 4.2, 0.0],
        ),
        ("wall", [4.2, -0.2, 12.0, 0.0]),
        ("wall", [9.2, 3.0, 9.4, 8.0]),
        ("stairs", [9.4, 3.0, 12.0, 8.0]),
    ];
    json!({"type": "FeatureCollection", "features": parts.map(|(kind, extent)| feature(kind, extent, &place))})
}

fn vertices(path: &[[f64; 2]]) -> String {
    path.iter()
        .map(|[x, y]| format!("<vertex px=\"{x}\" py=\"{y}\"/>"))
        .collect()
}

pub fn subroom(attributes: &str, walls: &[&[[f64; 2]]]) -> String {
    let walls: String = walls
        .iter()
        .map(|wall| format!("<polygon>{}</polygon>\n", vertices(wall)))
        .collect();
    format!("<subroom {attributes}>\n{walls}</subroom>\n")
}

/// A passage of room 0 across the strip from y = 0 to 2; to the outside if `to` is -1.
pub fn transition(from: i32, to: i32, x: f64) -> String {
    format!(
        "<transition id=\"{from}\" room1_id=\"0\" subroom1_id=\"{from}\" room2_id=\"{}\" subroom2_id=\"{to}\">{}</transition>\n",
        to.min(0),
        vertices(&[[x, 0.0], [x, 2.0]])
    )
}

pub fn geometry(subrooms: &[String], transitions: &[String]) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<geometry unit=\"m\"><rooms><room id=\"0\">\n{}</room></rooms>\n\
         <transitions>\n{}</transitions></geometry>\n",
        subrooms.concat(),
        transitions.concat()
    )
}

/// A hall that misses closing by half a millimetre, a sealed store behind a wall without
/// thickness, and two flights in a row that end at the exit.
pub fn station() -> String {
    let flight = |id: u32, class: &str, x: f64| {
        let attributes = format!("id=\"{id}\" class=\"{class}\" A_x=\"0.5\" B_y=\"0\" C_z=\"-3\"");
        subroom(
            &attributes,
            &[&[[x, 0.0], [x + 4.0, 0.0]], &[[x + 4.0, 2.0], [x, 2.0]]],
        )
    };
    let subrooms = [
        subroom(
            "id=\"0\"",
            &[
                &[[6.0, 2.0], [6.0, 5.0], [0.0, 5.0]],
                &[[6.0, 0.0], [0.0, 0.0], [0.0, 4.9995]],
            ],
        ),
        subroom(
            "id=\"1\" caption=\"Büro\"",
            &[&[[0.0, 5.0], [6.0, 5.0], [6.0, 7.0], [0.0, 7.0], [0.0, 5.0]]],
        ),
        flight(2, "stair", 6.0),
        flight(3, "idle_escalator", 10.0),
    ];
    geometry(
        &subrooms,
        &[
            transition(0, 2, 6.0),
            transition(2, 3, 10.0),
            transition(3, -1, 14.0),
        ],
    )
}

pub const HALL: &str = "POLYGON ((0 0, 10.5 0, 10.5 6, 0 6, 0 0), (4 2, 5 2, 5 3.5, 4 3.5, 4 2))";
pub const WEST_EXIT: [&str; 2] = ["--exit", "0,1,0,2"];
