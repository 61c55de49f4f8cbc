//! Seeded damage to sound input gives an error or a scenario, never a panic.

use crate::{Sandbox, changed, draft, draft_file};
use outflow_engine::Simulation;
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg32;

const TWO_FLOORS: &str = r#"name = "Zwölf"
[[floor]]
name = "ground"
walkable = "POLYGON ((0 0, 8 0, 8 6, 0 6, 0 0), (1 4, 2 4, 2 5, 1 4))"
obstacles = [[[5, 1], [6, 1], [6, 2], [5, 2]]]
walls = [[[4, 0], [4, 2]], [[4, 3], [4, 6]]]
[[floor]]
name = "first"
elevation = 3
walkable = [[13, 0], [18, 0], [18, 6], [13, 6]]
[[exit]]
name = "west"
floor = "ground"
line = [[0, 1], [0, 2]]
[[door]]
floor = "ground"
line = [[4, 2], [4, 3]]
[[stair]]
bottom = { floor = "ground", line = [[8, 4], [8, 5]] }
top = { floor = "first", line = [[13, 4], [13, 5]] }
[[population]]
count = 6
speed = { distribution = "normal", mean = 1.3, sd = 0.2, min = 0.6, max = 2 }
[[population]]
floor = "first"
positions = [[14, 1], [15, 2]]
[[event]]
time = 3
close = "west"
"#;

fn damage(text: &str, random: &mut Pcg32) -> String {
    const NUMBERS: [&str; 12] = [
        "0", "1", "2", "4", "6", "8", "13", "-1", "1e-9", "1e300", "nan", "4.0001",
    ];
    let mut characters: Vec<_> = text.chars().map(String::from).collect();
    let at = random.random_range(0..characters.len());
    match random.random_range(0..8) {
        0 => characters.truncate(at),
        1 => characters[at..].iter_mut().take(8).for_each(String::clear),
        2 => characters[at..(at + 12).min(text.chars().count())].shuffle(random),
        3 => {
            let mut lines: Vec<_> = text.lines().collect();
            let from = random.random_range(0..lines.len());
            lines[from..].shuffle(random);
            return lines.join("\n");
        }
        // Other numbers make degenerate geometry.
        _ => {
            for digit in characters.iter_mut().filter(|c| c.parse::<u8>().is_ok()) {
                if random.random_ratio(1, 40) {
                    *digit = NUMBERS[random.random_range(0..NUMBERS.len())].to_owned();
                }
            }
        }
    }
    characters.concat()
}

#[test]
fn damaged_scenarios() {
    let catalogue = outflow_behaviours::catalogue();
    let (mut placed, cases) = (0, 1500);
    for seed in 0..cases {
        let text = damage(TWO_FLOORS, &mut Pcg32::seed_from_u64(seed));
        let load = || {
            let scenario = draft(&text, &[])?.build(&catalogue)?;
            Simulation::new(&scenario.model, 1, 1).map_err(|problem| scenario.locate(&problem))
        };
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(load)) {
            Ok(Ok(_)) => placed += 1,
            Ok(Err(error)) => assert!(error.to_string().contains("s.toml"), "{error}"),
            Err(_) => panic!("seed {seed}:\n{text}"),
        }
    }
    assert!(
        (cases / 20..cases / 2).contains(&placed),
        "{placed} were sound"
    );
}

#[test]
fn damaged_wkt() {
    let sound = "SRID=1;GEOMETRYCOLLECTION (POINT Z (1 2 3), MULTIPOLYGON (((0 0, 4 0, 4,5 3)), EMPTY)) # é";
    for seed in 0..3000 {
        let text = damage(sound, &mut Pcg32::seed_from_u64(seed));
        if let Err(error) = outflow_formats::wkt::read(&text) {
            assert!(text.is_char_boundary(error.offset.unwrap()), "{text}");
        }
    }
}

#[test]
fn damaged_tables() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "s.toml",
        changed("count = 10", "positions = { file = 'p.csv' }"),
    );
    for seed in 0..500 {
        let sound = "Plätze\n\nname;x (m);y\n\"a;é\";1,5;2\nb;3;4,25\n;;\nc;1.000,5;2\n";
        sandbox.write("p.csv", damage(sound, &mut Pcg32::seed_from_u64(seed)));
        if let Err(error) = draft_file(&sandbox, "s.toml", &[]) {
            assert!(error.to_string().contains("p.csv"), "{error}");
        }
    }
}
