//! IFC models: small ones of our own, and the shared real ones.

pub mod build;
mod exits;
mod files;
mod flights;
mod real;
mod rooms;

use crate::Imported;
use build::Ifc;

#[track_caller]
fn imported(ifc: &Ifc, options: &[&str]) -> Imported {
    crate::import("model.ifc", ifc.text(), options)
}

pub fn house() -> Ifc {
    let mut ifc = Ifc::new();
    build::house(&mut ifc);
    ifc
}

/// A line's middle and its length.
fn line_of(line: &toml::Value) -> ([f64; 2], f64) {
    let [[x1, y1], [x2, y2]]: [[f64; 2]; 2] = line.clone().try_into().unwrap();
    ([x1.midpoint(x2), y1.midpoint(y2)], (x2 - x1).hypot(y2 - y1))
}

impl Imported {
    /// Metres in plan along the middle of the first flight.
    fn run_of_stair(&self) -> f64 {
        let stair = &self.entries("stair")[0];
        let through = stair.get("through").and_then(|lines| lines.as_array());
        let lines = [&stair["bottom"]["line"]]
            .into_iter()
            .chain(through.into_iter().flatten());
        let middles = Vec::from_iter(
            lines
                .chain([&stair["top"]["line"]])
                .map(|line| line_of(line).0),
        );
        middles
            .windows(2)
            .map(|pair| (pair[1][0] - pair[0][0]).hypot(pair[1][1] - pair[0][1]))
            .sum()
    }
}
