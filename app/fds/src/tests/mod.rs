mod real;

use super::*;
use glam::Vec2;
use outflow_building::{Floor, Plan};
use outflow_fire::Air;
use std::fmt::Write;

/// A case that is made up: meshes with even cells, and slices that hold a function.
#[derive(Clone, Default)]
struct MadeUp {
    smv: String,
    meshes: Vec<[Vec<f64>; 3]>,
    files: Vec<(&'static str, &'static [u8])>,
}

const K: &str = "SOOT EXTINCTION COEFFICIENT";

impl MadeUp {
    /// Obstructions are given by the indices of their nodes.
    fn mesh(mut self, corner: [f64; 3], cells: [usize; 3], side: f64, solids: &[&str]) -> Self {
        let nodes = [0, 1, 2].map(|axis| {
            Vec::from_iter((0..=cells[axis]).map(|it| corner[axis] + it as f64 * side))
        });
        writeln!(self.smv, "GRID\n {} {} {}", cells[0], cells[1], cells[2]).unwrap();
        for (name, nodes) in ["X", "Y", "Z"].iter().zip(&nodes) {
            writeln!(self.smv, "TRN{name}\n 0").unwrap();
            (nodes.iter()).for_each(|at| writeln!(self.smv, " 0 {at:.5}").unwrap());
        }
        let lines = String::from_iter(solids.iter().map(|it| format!(" {it}\n")));
        write!(self.smv, "OBST\n {}\n{lines}{lines}", solids.len()).unwrap();
        self.meshes.push(nodes);
        self
    }

    /// Of the last mesh, in frames a second apart. `layers` are indices along z.
    fn slice(
        mut self,
        (keyword, quantity): (&str, &str),
        layers: [usize; 2],
        frames: usize,
        value: impl Fn(DVec3, f64) -> f64,
    ) -> Self {
        let (nodes, name) = (
            self.meshes.last().unwrap(),
            format!("{}.sf", self.files.len()),
        );
        let block = [
            0,
            nodes[0].len() - 1,
            0,
            nodes[1].len() - 1,
            layers[0],
            layers[1],
        ];
        let indices = block.map(|it| it.to_string()).join(" ");
        let mesh = self.meshes.len();
        writeln!(
            self.smv,
            "{keyword} {mesh} & {indices}\n {name}\n {quantity}\n q\n u"
        )
        .unwrap();
        let mut file = Vec::new();
        let mut record = |bytes: &[u8]| {
            let length = (bytes.len() as u32).to_le_bytes();
            file.extend([&length, bytes, &length].concat());
        };
        (0..3).for_each(|_| record(format!("{quantity:30.30}").as_bytes()));
        record(block.map(|it| (it as u32).to_le_bytes()).as_flattened());
        let at = |axis: usize, index: usize| match keyword {
            "SLCC" => nodes[axis][index].midpoint(nodes[axis][index.saturating_sub(1)]),
            _ => nodes[axis][index],
        };
        for time in (0..frames).map(|frame| frame as f64) {
            let mut values = Vec::new();
            for (k, j) in (layers[0]..=layers[1]).flat_map(|k| (0..=block[3]).map(move |j| (k, j)))
            {
                let point = |i| DVec3::new(at(0, i), at(1, j), at(2, k));
                values.extend(
                    (0..=block[1]).flat_map(|i| (value(point(i), time) as f32).to_le_bytes()),
                );
            }
            record(&(time as f32).to_le_bytes());
            record(&values);
        }
        self.files.push((name.leak(), file.leak()));
        self
    }

    fn results(self, alignment: Alignment) -> Results {
        Results::new(
            "made-up.smv",
            &self.smv,
            Files::BuiltIn(self.files.leak()),
            alignment,
        )
        .unwrap()
    }

    fn field(self, building: &Building) -> Result<Field, String> {
        self.results(Alignment::default()).field(building, 1000.0)
    }
}

/// Rectangles between two corners at some elevations, each with these walls.
fn building(
    [[x0, y0], [x1, y1]]: [[f64; 2]; 2],
    elevations: &[f64],
    walls: &[[[f64; 2]; 2]],
) -> Building {
    let floor = |&elevation: &f64| Floor {
        name: format!("z{elevation}"),
        elevation,
        walkable: geo::Rect::new((x0, y0), (x1, y1)).into(),
        obstacles: Vec::new(),
        walls: walls.iter().map(|wall| wall.to_vec().into()).collect(),
        speed_factor: 1.0,
    };
    let floors = elevations.iter().map(floor).collect();
    Building::new(Plan {
        floors,
        ..Plan::default()
    })
    .unwrap()
}

fn air(field: &Field, building: &Building, floor: usize, at: [f64; 2], time: f64) -> Air {
    let at: Vec2 = building.sheets()[floor].from_plan(at.into());
    field.air(floor, at, field.moment(time))
}

fn assert_near(found: f32, expected: f64, share: f64) {
    let error = (f64::from(found) - expected).abs();
    assert!(error <= share * expected.abs(), "{found} for {expected}");
}

#[test]
fn volumes_of_unlike_meshes_are_interpolated_in_a_plan_that_is_turned_and_shifted() {
    let value = |at: DVec3, time: f64| 1.0 + at.dot(DVec3::new(0.5, 0.25, 2.0)) + time;
    let case = MadeUp::default().mesh([0.0; 3], [8, 8, 6], 0.5, &[]);
    let case = case.slice(("SLCF", K), [0, 6], 4, value);
    let case = case.mesh([4.0, 0.0, 0.0], [10, 10, 7], 0.4, &[]);
    let results = case
        .slice(("SLCF", K), [0, 7], 4, value)
        .results(Alignment {
            rotation: 90.0,
            offset: DVec3::new(100.0, 200.0, 30.0),
            time: 1.0,
            ..Alignment::default()
        });
    let building = building([[96.0, 200.0], [100.0, 208.0]], &[30.0], &[]);
    let field = results.field(&building, 100.0).unwrap();
    for [x, y] in [[0.3, 0.2], [3.9, 2.7], [4.1, 2.7], [7.7, 3.8]] {
        let found = air(&field, &building, 0, [100.0 - y, 200.0 + x], 0.5).extinction;
        assert_near(found, value(DVec3::new(x, y, 1.8), 1.5), 1e-5);
    }
    assert_eq!((field.end, field.provenance.warnings.len()), (2.0, 0));
}

#[test]
fn every_way_of_giving_soot_gives_the_same_extinction() {
    let building = building([[0.0; 2], [2.0; 2]], &[0.0], &[]);
    for (quantity, value, expected) in [
        (K, 2.0, 2.0),
        ("SOOT OPTICAL DENSITY", 2.0 / 2.3, 2.0),
        ("SOOT DENSITY", 2.0 / 8700.0, 2.0),
        ("SOOT MASS FRACTION", 2.0 / 8700.0 / 1.2042, 2.0),
        ("SOOT VISIBILITY", 1.5, 2.0),
        ("VISIBILITY", 30.0, 0.0),
    ] {
        let case = MadeUp::default().mesh([0.0; 3], [5, 5, 6], 0.4, &[]);
        let field = case
            .slice(("SLCC", quantity), [5, 5], 2, |_, _| value)
            .field(&building);
        let found = air(&field.unwrap(), &building, 0, [1.0; 2], 0.0);
        assert_near(found.extinction, expected, 1e-4);
    }
}

#[test]
fn each_floor_takes_the_nearest_plane_on_its_own_side_of_the_slab() {
    let case = MadeUp::default().mesh([0.0; 3], [5, 5, 22], 0.4, &["0 5 0 5 6 6", "0 5 0 5 13 14"]);
    let height = |at: DVec3, _| at.z;
    let case = [2, 7, 10]
        .iter()
        .fold(case, |case, &k| case.slice(("SLCF", K), [k, k], 2, height));
    let building = building([[0.0; 2], [3.0, 2.0]], &[0.0, 2.4, 5.6], &[]);
    let field = case.field(&building).unwrap();
    let found = [0, 1, 2].map(|floor| air(&field, &building, floor, [1.0; 2], 0.0).extinction);
    assert_eq!(found, [0.8, 4.0, 0.0]);
    let warnings = field.provenance.warnings.join("\n");
    for part in [
        "2.0 m² of `z0`",
        "near head height on 4.0 m² of `z5.6`",
        "1.0 m below it on `z0`",
    ] {
        assert!(warnings.contains(part), "{warnings}");
    }
}

#[test]
fn a_storey_under_the_meshes_takes_no_smoke_from_the_one_above() {
    let building = building([[0.0; 2], [2.0; 2]], &[0.0, 2.8], &[]);
    for (has_lower_mesh, gap) in [(false, "outside every mesh"), (true, "no slice of soot")] {
        let mut case = MadeUp::default();
        if has_lower_mesh {
            case = case.mesh([0.0; 3], [5, 5, 6], 0.4, &[]);
        }
        let case = case.mesh([0.0, 0.0, 2.8], [5, 5, 6], 0.4, &[]);
        for layers in [[4, 4], [0, 6]] {
            let case = case.clone().slice(("SLCF", K), layers, 2, |_, _| 2.0);
            let field = case.field(&building).unwrap();
            let found = [0, 1].map(|floor| air(&field, &building, floor, [1.0; 2], 0.0).extinction);
            assert_eq!(found, [0.0, 2.0]);
            let warning = &field.provenance.warnings[0];
            assert!(warning.contains(gap) && warning.contains("all of `z0`"));
        }
    }
}

#[test]
fn nothing_comes_from_inside_a_wall_or_from_its_far_side() {
    // Smoke fills x 0 to 2 and 4.5 to 6. The plan has the first wall at 1.8, where FDS has no node.
    let smoke = |at: DVec3, _| match at.x {
        2.0 => 1.0,
        4.25 => 0.0,
        x => 2.0 * f64::from(!(2.0..4.5).contains(&x)),
    };
    let walls = [[[1.8, 0.0], [1.8, 2.0]], [[4.25, 0.0], [4.25, 2.0]]];
    let building = building([[0.0; 2], [6.0, 2.0]], &[0.0], &walls);
    for keyword in ["SLCF", "SLCC"] {
        let case =
            MadeUp::default().mesh([0.0; 3], [12, 4, 5], 0.5, &["4 4 0 4 0 5", "8 9 0 4 0 5"]);
        let field = case
            .slice((keyword, K), [4, 4], 2, smoke)
            .field(&building)
            .unwrap();
        let found = [1.65, 1.95, 2.05, 4.1, 4.4].map(|x| air(&field, &building, 0, [x, 1.1], 0.0));
        assert_eq!(
            found.map(|it| it.extinction),
            [2.0, 0.0, 0.0, 0.0, 2.0],
            "{keyword}"
        );
    }
}

#[test]
fn a_large_case_is_thinned_but_not_across_a_wall_and_says_so() {
    let smoke = |at: DVec3, time: f64| if at.x < 2.2 { time } else { 0.0 };
    let case = MadeUp::default().mesh([0.0; 3], [40, 20, 20], 0.1, &["22 22 0 20 0 20"]);
    let results = case
        .slice(("SLCC", K), [18, 18], 121, smoke)
        .results(Alignment::default());
    let building = building([[0.0; 2], [4.0, 2.0]], &[0.0], &[]);
    let field = results.sample(&building, 1000.0, 1000).unwrap();
    assert_eq!(field.times.len(), 41);
    let found = [1.2, 2.15, 2.25].map(|x| air(&field, &building, 0, [x, 1.1], 100.0).extinction);
    assert_eq!(found, [100.0, 100.0, 0.0]);
    assert!(
        field.provenance.warnings[0]
            .contains("0.5 m apart, away from walls, and in one frame of every 3")
    );
}

#[test]
fn what_cannot_be_used_is_refused_with_its_cause() {
    let case = |frames| {
        let case = MadeUp::default().mesh([0.0; 3], [5, 5, 6], 0.4, &[]);
        let case = case.slice(("SLCC", K), [5, 5], 9, |_, _| 1.0);
        case.slice(("SLCC", "TEMPERATURE"), [5, 5], frames, |_, time| {
            1.0 / (7.0 - time)
        })
    };
    let (near, far) = (
        building([[0.0; 2], [2.0; 2]], &[0.0], &[]),
        building([[9.0; 2], [11.0; 2]], &[0.0], &[]),
    );
    let mut lacking = case(9);
    lacking.files.pop();
    for (field, cause) in [
        (lacking.field(&near), "1.sf (TEMPERATURE): it is missing"),
        (case(5).field(&near), "ends at 4.0 s, and others at 8.0 s"),
        (
            case(9).field(&near),
            "at 7.0 s it has a value that is not a finite number",
        ),
        (case(9).field(&far), "does not overlap the plan"),
    ] {
        let refusal = field.err().unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
