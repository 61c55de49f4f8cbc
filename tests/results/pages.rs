//! What the report says, on cases whose answer is known.

use crate::scenes::{ROOM, STOREYS, assert_has, with};

/// People who stand for 20 s in a hall of 9 m by 6 m, with a wall across it at x = 6.
fn standing(positions: &[[f64; 2]]) -> String {
    format!(
        "format = 1\n[simulation]\nmax_time = 20\n\
         [[floor]]\nname = 'hall'\nwalkable = [[0, 0], [9, 0], [9, 6], [0, 6]]\nwalls = [[[6, 0], [6, 5]]]\n\
         [[exit]]\nname = 'west'\nline = [[0, 0], [0, 6]]\n\
         [[population]]\nname = 'all'\nradius = 0.18\npre_movement = 99\npositions = {positions:?}\n"
    )
}

fn page_of(scenario: &str, status: i32) -> String {
    let sandbox = with(scenario);
    sandbox.line("run s.toml --out a").expect(status);
    sandbox.read("a/report.html")
}

fn number_after(page: &str, words: &str) -> f64 {
    let rest = page.split_once(words).unwrap().1;
    rest.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn the_maps_count_people_over_the_floor_that_is_in_sight() {
    let in_the_open = [[3.25, 3.25], [3.75, 3.25], [3.25, 3.75]];
    let in_a_corner = [[5.75, 0.25], [5.25, 0.25], [5.75, 0.75]];
    let behind_the_wall = [[6.25, 0.25]];
    // Three people in the whole disc of 5.25 m², and in the 2 m² of it that a corner leaves.
    for (positions, density) in [(in_the_open, 0.6), (in_a_corner, 1.5)] {
        let page = page_of(&standing(&[&positions[..], &behind_the_wall].concat()), 3);
        assert_eq!(
            number_after(&page, "The highest density on the maps is "),
            density
        );
    }
}

#[test]
fn a_dense_crowd_is_significant_congestion_on_its_side_of_a_wall_only() {
    let at = |index: u32| (f64::from(index) + 0.5) * 0.4;
    let lattice: Vec<_> = (0..15 * 15).map(|k| [at(k % 15), at(k / 15)]).collect();
    let sealed = standing(&lattice).replace("[6, 5]", "[6, 6]");
    let page = page_of(&sealed, 3);
    assert_has(&page, &["Significant congestion on “hall”", ">36.0</td>"]);
}

#[test]
fn the_hand_calculation_is_that_of_the_handbook() {
    let page = page_of(&ROOM.replace("count = 12", "count = 40"), 0);
    // 40 people through 1 m less two boundary layers, at 1.3 a metre and second.
    assert_has(
        &page,
        &[
            "0.70 m",
            "0.91 /s",
            "44.0 s",
            "40 pass it at 0.910 a second",
        ],
    );
}

#[test]
fn the_report_has_its_parts_and_leaving_it_out_changes_nothing_else() {
    let sandbox = with(STOREYS);
    sandbox.line("run s.toml --runs 3 --out a").expect(0);
    sandbox
        .line("run s.toml --runs 3 --no-report --out b")
        .expect(0);
    let page = sandbox.read("a/report.html");
    assert_has(
        &page,
        &[
            "Evacuation curve",
            "Histogram",
            "Convergence",
            "first: peak density",
            "ground: queueing",
            "Where the time went",
            "uniform from 0 to 3",
            "seed 1",
        ],
    );
    assert!(!page.contains("landing: peak") && !page.contains("NaN"));
    std::fs::remove_file(sandbox.path("a/report.html")).unwrap();
    sandbox.assert_same("a", "b");
}

#[test]
fn a_site_of_kilometres_gets_coarse_maps_and_says_so() {
    let wide = ROOM.replace(
        "[8, 5], [0, 5]]\nwalls",
        "[8, 5], [9000, 5], [9000, 9000], [0, 9000]]\nwalls",
    );
    let page = page_of(&wide, 0);
    assert_has(&page, &["because the site is large"]);
    assert!(page.len() < 100_000);
}
