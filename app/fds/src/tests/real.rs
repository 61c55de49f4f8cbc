//! Cases that FDS itself computed.

use super::*;
use std::{fs, path::Path};

type Rows = Vec<Vec<String>>;

fn shared(case: &str, head_height: f64) -> Option<(Results, impl Fn(&str) -> Rows)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../../shared/fire")
        .join(case);
    let text = outflow_formats::text::read(&folder.join(format!("{case}.smv"))).ok()?;
    let alignment = Alignment {
        head_height,
        ..Alignment::default()
    };
    let results = Results::new(case, &text, Files::Folder(folder.clone()), alignment).unwrap();
    let table = move |name: &str| {
        let text = fs::read_to_string(folder.join(name)).unwrap();
        let row = |line: &str| line.split(',').map(String::from).collect();
        text.lines().skip(1).map(row).collect()
    };
    Some((results, table))
}

#[test]
#[ignore = "needs ../shared"]
fn doses_at_the_devices_of_the_shared_cases_are_fdss_own() {
    for (case, table, [x, fed], corners, height, floors, share) in [
        (
            "two_storey",
            "fed.csv",
            [1, 4],
            [[0.0; 2], [9.6, 4.0]],
            1.8,
            &[0.0, 3.2][..],
            0.03,
        ),
        (
            "stretched_3d",
            "fed.csv",
            [1, 4],
            [[-2.0, 10.0], [6.0, 14.0]],
            1.6,
            &[0.0],
            0.03,
        ),
        (
            "fed_fic",
            "expected.csv",
            [0, 16],
            [[0.0; 2], [8.0, 2.0]],
            1.0,
            &[0.0],
            0.01,
        ),
    ] {
        let Some((results, read)) = shared(case, height) else {
            return;
        };
        let building = building(corners, floors, &[]);
        let field = results.field(&building, 1000.0).unwrap();
        for row in read(table) {
            let number = |column: usize| row[column].parse::<f64>().unwrap();
            let (floor, at) = (usize::from(number(x + 2) > 3.2), [number(x), number(x + 1)]);
            let rate =
                |step| air(&field, &building, floor, at, (f64::from(step) + 0.5) / 10.0).gas_rate;
            let dose = (0..(field.end * 10.0).round() as u32)
                .map(rate)
                .sum::<f32>()
                / 10.0;
            println!("{case} {at:?}: {dose} for {}", number(fed));
            assert_near(dose, number(fed), share);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_walls_give_no_dose_and_no_smoke_on_their_clear_side() {
    let Some((mut results, _)) = shared("walls", 1.6) else {
        return;
    };
    let building = building([[0.0; 2], [7.0, 3.5]], &[0.0], &[]);
    for _cells_and_then_nodes in 0..2 {
        let field = results.field(&building, 1000.0).unwrap();
        for (x, y) in (0..140).flat_map(|x| (0..70).map(move |y| (x, y))) {
            let at = [x, y].map(|it| (f64::from(it) + 0.5) / 20.0);
            let found = air(&field, &building, 0, at, 1.0);
            assert_near(
                found.extinction,
                if at[0] < 2.0 { 2.0788 } else { 0.0 },
                1e-3,
            );
            assert_eq!(found.gas_rate, 0.0, "{at:?}");
        }
        results.case.slices.retain(|slice| !slice.is_cell_centred);
    }
}
