//! Turns a world of the IR-SIM robot simulator into an ordinary scenario.
//!
//! The defaults are those that IR-SIM 2.12 documents. Every key that is not read is named in a
//! warning, so one that is added to IR-SIM later cannot be dropped in silence.

mod behaviour;
mod body;
mod group;
mod look;

mod overlap;
mod spread;

use outflow_building::DVec2;
use outflow_engine::MAX_TIME_STEP;
use outflow_formats::{
    Result,
    yaml::{self, Node},
};
use outflow_scenario::{
    Translation, VERSION,
    write::{points, table},
};
use outflow_sdk::Catalogue;
use std::path::Path;
use toml::Value;

/// Whether a file is read as an IR-SIM world, which its extension decides.
pub fn is_world(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    extension == "yaml" || extension == "yml"
}

pub(crate) fn translate(text: &str, catalogue: &Catalogue) -> Result<Translation> {
    let root = yaml::parse(text)?;
    let mut translation = World::translate(&root, catalogue)?;
    let mut unread = Vec::new();
    root.unread("", &mut unread);
    if !unread.is_empty() {
        let breaks: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let named = unread.iter().map(|(key, byte)| {
            let line = breaks.partition_point(|at| at < byte) + 1;
            format!("`{key}` (line {line})")
        });
        let named = named.collect::<Vec<_>>().join(", ");
        let warning = format!("these IR-SIM keys are not supported and have no effect: {named}");
        translation.warnings.push(warning);
    }
    Ok(translation)
}

/// The scenario as it grows.
struct World<'a> {
    catalogue: &'a Catalogue,
    /// The corners of the world as it was given, and of the floor that holds everything.
    frame: [DVec2; 2],
    floor: [DVec2; 2],
    time_step: f64,
    obstacles: Vec<Vec<DVec2>>,
    walls: Vec<Vec<DVec2>>,
    starts: Vec<overlap::Start>,
    types: Vec<Value>,
    populations: Vec<Value>,
    offsets: Vec<usize>,
    warnings: Vec<String>,
}

impl<'a> World<'a> {
    fn translate(root: &Node, catalogue: &'a Catalogue) -> Result<Translation> {
        let keys = ["world", "robot", "obstacle"];
        if keys.iter().all(|key| root.peek(key).is_none()) {
            let cause = "this is no IR-SIM world: it has no `world`, `robot` or `obstacle`";
            return Err(root.fault(cause));
        }
        let settings = root.read("world", Node::map)?;
        let mut world = Self::new(settings, catalogue)?;
        for role in ["robot", "obstacle"] {
            let groups = root.get(role).map_or(&[][..], Node::items);
            for (index, group) in groups.iter().enumerate() {
                world.add_group(group.map(role)?, role, index)?;
            }
        }
        if world.populations.is_empty() {
            return Err(root.fault("this world has no robot to simulate"));
        }
        let name = settings.map_or(Ok(None), |own| own.read("name", Node::text))?;
        world.part_bodies();
        Ok(world.finish(name))
    }

    fn new(settings: Option<&Node>, catalogue: &'a Catalogue) -> Result<Self> {
        let get = |key| settings.and_then(|settings| settings.get(key));
        let positive = |key, default| get(key).map_or(Ok(default), |node| node.positive(key));
        let corner = point(get("offset").map_or(Ok([0.0; 3]), |node| node.state("offset"))?);
        let size = DVec2::new(positive("width", 10.0)?, positive("height", 10.0)?);
        let frame = [corner, corner + size];
        let (time_step, mut warnings) = (positive("step_time", 0.1)?, Vec::new());
        if time_step > MAX_TIME_STEP {
            warnings.push(format!(
                "`step_time` is cut to the limit of {MAX_TIME_STEP} s"
            ));
        }
        if let Some(settings) = settings {
            accept(settings, "control_mode", "auto");
            accept(settings, "collision_mode", "stop");
        }
        Ok(Self {
            catalogue,
            frame,
            floor: frame,
            time_step: time_step.min(MAX_TIME_STEP),
            obstacles: Vec::new(),
            walls: Vec::new(),
            starts: Vec::new(),
            types: Vec::new(),
            populations: Vec::new(),
            offsets: Vec::new(),
            warnings,
        })
    }

    /// IR-SIM's worlds have no walls round them, so the floor grows to hold all that is in one.
    fn include(&mut self, point: DVec2, radius: f64) {
        let ([low, high], margin) = (self.floor, radius + 0.05);
        self.floor = [low.min(point - margin), high.max(point + margin)];
    }

    fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn finish(self, name: Option<&str>) -> Translation {
        let mut floor = table([
            ("name", "world".into()),
            ("walkable", rectangle(self.floor)),
        ]);
        for (key, lines) in [("obstacles", self.obstacles), ("walls", self.walls)] {
            let shapes = Vec::from_iter(lines.iter().map(|line| points(line)));
            floor.extend((!shapes.is_empty()).then(|| (key.to_owned(), shapes.into())));
        }
        let simulation = table([("time_step", self.time_step.into())]);
        let mut scenario = table([
            ("format", VERSION.into()),
            ("simulation", simulation.into()),
            ("floor", vec![floor].into()),
            ("type", self.types.into()),
            ("population", self.populations.into()),
        ]);
        scenario.extend(name.map(|name| ("name".to_owned(), name.into())));
        Translation {
            table: scenario,
            warnings: self.warnings,
            offsets: self.offsets,
        }
    }
}

/// Counts a key as supported where it has the one value that outflow always keeps to.
fn accept(map: &Node, key: &str, value: &str) {
    if map.peek(key).and_then(|node| node.text(key).ok()) == Some(value) {
        map.get(key);
    }
}

fn point([x, y, _]: [f64; 3]) -> DVec2 {
    DVec2::new(x, y)
}

fn rectangle([low, high]: [DVec2; 2]) -> Value {
    points(&[low, low.with_x(high.x), high, low.with_y(high.y)])
}
