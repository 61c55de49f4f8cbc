//! Cut-off, shuffled and degenerate plans give an error or a valid map, and never a panic.

use crate::{common::Sandbox, draw::*};
use outflow_import::Options;
use outflow_scenario::Draft;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use std::path::Path;

struct Dice(Pcg64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound)
    }

    /// A point of a coarse grid, at times a hair off it, so that lines meet in every bad way.
    fn point(&mut self) -> [f64; 2] {
        [(); 2].map(|()| {
            self.below(7) as f64 * 1.5 + [0.0, 0.0, 0.0, 1e-9, 1e-4, 0.002][self.below(6)]
        })
    }
}

/// Imports each plan; returns how many gave a map.
fn survivors(name: &str, count: u64, mut plan: impl FnMut(&mut Dice) -> String) -> usize {
    let (sandbox, catalogue) = (Sandbox::new(), outflow_behaviours::catalogue());
    let survives = |seed: &u64| {
        let text = plan(&mut Dice(Pcg64::seed_from_u64(*seed)));
        let paths = [sandbox.write(name, &text).path(name)];
        let outcome = std::panic::catch_unwind(|| {
            outflow_import::import(&paths, &Options::default(), &|_, _, _| {})
        });
        let Ok(import) = outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{text}")) else {
            return false;
        };
        let draft = Draft::from_text(&import.text, Path::new("map.toml"), &[], &catalogue);
        let checked = draft.and_then(|draft| {
            if import.has_exit {
                draft.building().map(drop)
            } else {
                Ok(())
            }
        });
        checked.unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
        true
    };
    (1..=count).filter(survives).count()
}

fn samples() -> [(&'static str, String); 4] {
    [
        ("p.dxf", office()),
        ("p.xml", station()),
        ("p.geojson", storey(true, |point| point).to_string()),
        ("p.wkt", HALL.to_owned()),
    ]
}

/// A text in pieces: numbers, and what is between them.
fn pieces(text: &str) -> Vec<String> {
    let is_number = |letter: &char| letter.is_ascii_digit() || ".-".contains(*letter);
    let letters = Vec::from_iter(text.chars());
    letters
        .chunk_by(|a, b| is_number(a) == is_number(b))
        .map(String::from_iter)
        .collect()
}

#[test]
fn a_cut_off_file_is_never_taken_for_a_smaller_building() {
    for (name, text) in samples() {
        let cut = |dice: &mut Dice| {
            text.chars()
                .take(dice.below(text.chars().count() - 16))
                .collect()
        };
        assert_eq!(survivors(name, 60, cut), 0, "{name}");
    }
}

#[test]
fn shuffled_and_wild_numbers() {
    let wild = [
        "0",
        "-1",
        "1e308",
        "-1e308",
        "1e-320",
        "NaN",
        "99999999999",
        "7000",
        "0.0001",
        "",
    ];
    for (name, text) in samples() {
        let maps = survivors(name, 120, |dice| {
            let mut pieces = pieces(&text);
            let numbers =
                Vec::from_iter((0..pieces.len()).filter(|&at| pieces[at].parse::<f64>().is_ok()));
            for _ in 0..=dice.below(4) {
                let [one, other] = [(); 2].map(|()| numbers[dice.below(numbers.len())]);
                match dice.below(3) {
                    0 => pieces[one] = wild[dice.below(wild.len())].to_owned(),
                    _ => pieces.swap(one, other),
                }
            }
            pieces.concat()
        });
        assert!(maps > 5, "{name}: {maps}");
    }
}

#[test]
fn degenerate_drawings() {
    let layers = [
        "wall",
        "wall",
        "wall",
        "door",
        "window",
        "exit",
        "walkable",
        "obstacle",
        "stair",
        "distributions",
        "room",
    ];
    let maps = survivors("p.dxf", 300, |dice| {
        let shape = |_| {
            let layer = layers[dice.below(layers.len())];
            let path = Vec::from_iter((0..=dice.below(6)).map(|_| dice.point()));
            let ([x, y], [u, v]) = (dice.point(), dice.point());
            match dice.below(6) {
                0 => entity(
                    "ARC",
                    layer,
                    &[(10, x), (20, y), (40, u / 6.0), (50, 0.0), (51, v * 20.0)],
                ),
                1 => hatched_box(layer, [x, y, u, v]),
                2 => polyline(layer, true, &path) + &pairs(&[(42, u - 3.0), (43, v / 20.0)]),
                3 => rectangle(layer, [x, y, u, v]),
                _ => lines(layer, &path),
            }
        };
        dxf(METRES, "", &Vec::from_iter((0..10).map(shape)))
    });
    assert!(maps > 100, "{maps}");
}

#[test]
fn degenerate_storeys() {
    let kinds = [
        "wall", "door", "stairs", "stairs", "room", "floor", "floor", "elevator", "exit",
    ];
    let maps = survivors("p.geojson", 120, |dice| {
        let part = |number: usize| {
            let ([x, y], [u, v]) = (dice.point(), dice.point());
            let mut part = feature(kinds[dice.below(kinds.len())], [x, y, u, v], |point| point);
            part["properties"]["level"] = (number % 3).into();
            part
        };
        serde_json::json!({"features": Vec::from_iter((0..18).map(part))}).to_string()
    });
    assert!(maps > 20, "{maps}");
}

#[test]
fn a_model_whose_corners_have_strayed_gives_a_sound_map() {
    let text = crate::ifc::house().text();
    let strayed = |dice: &mut Dice| {
        let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
        for _ in 0..40 {
            let at = dice.below(lines.len());
            if let Some((head, rest)) = lines[at].split_once("POINT((") {
                let ([x, _], (_, tail)) = (dice.point(), rest.split_once(',').unwrap());
                lines[at] = format!("{head}POINT(({x:.9},{tail}");
            }
        }
        lines.join("\n")
    };
    assert!(survivors("p.ifc", 25, strayed) > 20);
}
