//! What the report says, on cases whose answer is known.

use crate::scenes::{ROOM, STOREYS, assert_has, with};

/// People who stand on a square lattice for 20 s, in the west 6 m of a room.
fn standing(spacing: f64, more: &str) -> String {
    let n = (6.0 / spacing).round() as u32;
    let at = |index: u32| (f64::from(index) + 0.5) * spacing;
    let positions: Vec<_> = (0..n * n).map(|k| [at(k % n), at(k / n)]).collect();
    format!(
        "format = 1\n[simulation]\nmax_time = 20\n\
         [[floor]]\nname = 'hall'\nwalkable = [[0, 0], [9, 0], [9, 6], [0, 6]]\n{more}\n\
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
fn the_maps_give_the_density_of_a_known_crowd_up_to_the_walls() {
    let page = page_of(&standing(0.6, "walls = [[[6, 0], [6, 6]]]"), 3);
    let highest = number_after(&page, "The highest density on the maps is ");
    // 2.8 a square metre, and at the highest a row of the lattice just falls within the disc.
    assert!((2.8..3.75).contains(&highest), "{highest}");
}

#[test]
fn a_dense_crowd_is_significant_congestion_on_its_side_of_a_wall_only() {
    let page = page_of(&standing(0.4, "walls = [[[6, 0], [6, 6]]]"), 3);
    assert_has(&page, &["Significant congestion in 1 place", ">36.0</td>"]);
}

#[test]
fn the_hand_calculation_is_that_of_the_handbook() {
    let page = page_of(&ROOM.replace("count = 12", "count = 40"), 0);
    // 40 people through 1 m less two boundary layers, at 1.3 a metre and second.
    assert_has(
        &page,
        &["0.70 m", "0.91 /s", "44.0 s", "set by the flow through"],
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
