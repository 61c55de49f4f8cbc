//! Writes scenarios as the TOML that a user would.

use outflow_building::DVec2;
use std::fmt::Display;

pub(crate) type Point = [f64; 2];

/// The free speeds of the Jülich corridor experiments.
pub(crate) const LABORATORY: &str =
    r#"{ distribution = "normal", mean = 1.44, sd = 0.21, min = 0.8, max = 2.08 }"#;
/// The default speeds.
pub(crate) const ADULTS: &str = r#""weidmann""#;
/// The adults of the IMO tests.
pub(crate) const IMO_ADULTS: &str = r#""imo-men-30-50""#;
/// RiMEA's standard population.
pub(crate) const RIMEA_ADULTS: &str = r#""rimea""#;

pub(crate) fn rect(x0: f64, y0: f64, x1: f64, y1: f64) -> Vec<Point> {
    vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1]]
}

/// A line from south to north about the point (`x`, `y`).
pub(crate) fn across(x: f64, y: f64, width: f64) -> [Point; 2] {
    [[x, y - width / 2.0], [x, y + width / 2.0]]
}

/// `count` points in staggered rows that fill a rectangle, for densities beyond random placing.
pub(crate) fn lattice([x0, y0]: Point, [x1, y1]: Point, count: usize) -> Vec<Point> {
    const MARGIN: f64 = 0.21;
    let (length, width) = (x1 - x0 - 2.0 * MARGIN, y1 - y0 - 2.0 * MARGIN);
    let spacing = (length * width / count as f64 * 0.866).sqrt();
    let rows = (width / spacing).floor() as usize + 1;
    let columns = count.div_ceil(rows) as f64;
    let point = |index: usize| {
        let (column, row) = ((index / rows) as f64, index % rows);
        let along = (column + 0.5 * (row % 2) as f64) / (columns - 0.5);
        let up = if rows > 1 {
            row as f64 / (rows - 1) as f64
        } else {
            0.5
        };
        [x0 + MARGIN + along * length, y0 + MARGIN + up * width]
    };
    (0..count).map(point).collect()
}

/// A scenario in the making. Exits, doors and people go on the latest floor, and `with` adds a
/// key to the latest entry.
#[derive(Clone)]
pub(crate) struct Builder {
    settings: String,
    entries: String,
    floor: String,
    pub(crate) movement: &'static str,
    /// The type of the populations to come.
    kind: Option<&'static str>,
    /// Their pre-movement in seconds.
    pre_movement: f64,
    /// The rotation of all that is drawn, as a unit vector.
    turn: DVec2,
}

impl Builder {
    pub(crate) fn new() -> Self {
        Self::turned(0.0)
    }

    /// A scenario that is drawn rotated anticlockwise.
    pub(crate) fn turned(degrees: f64) -> Self {
        Self {
            settings: String::new(),
            entries: String::new(),
            floor: String::new(),
            movement: "observed",
            kind: None,
            pre_movement: 0.0,
            turn: DVec2::from_angle(degrees.to_radians()),
        }
    }

    pub(crate) fn text(&self, name: &str) -> String {
        let Self {
            settings,
            entries,
            movement,
            ..
        } = self;
        format!(
            "format = 1\nname = \"{name}\"\n\n[simulation]\nmovement = \"{movement}\"\n{settings}{entries}"
        )
    }

    pub(crate) fn of_type(self, kind: Option<&'static str>) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn moving(self, movement: &'static str) -> Self {
        Self { movement, ..self }
    }

    pub(crate) fn waiting(self, pre_movement: f64) -> Self {
        Self {
            pre_movement,
            ..self
        }
    }

    pub(crate) fn setting(mut self, key: &str, value: impl Display) -> Self {
        self.settings += &format!("{key} = {value}\n");
        self
    }

    pub(crate) fn with(mut self, key: &str, value: impl Display) -> Self {
        self.entries += &format!("{key} = {value}\n");
        self
    }

    pub(crate) fn with_points(self, key: &str, points: &[Point]) -> Self {
        let points = self.points(points);
        self.with(key, points)
    }

    /// Adds `walls` or `obstacles`.
    pub(crate) fn with_shapes(self, key: &str, shapes: &[Vec<Point>]) -> Self {
        let line = |shape: &Vec<Point>| format!("  {},\n", self.points(shape));
        let lines: String = shapes.iter().map(line).collect();
        self.with(key, format!("[\n{lines}]"))
    }

    pub(crate) fn entry(mut self, kind: &str) -> Self {
        self.entries += &format!("\n[[{kind}]]\n");
        self
    }

    pub(crate) fn table(mut self, name: &str) -> Self {
        self.entries += &format!("\n[{name}]\n");
        self
    }

    fn named(self, kind: &str, name: &str) -> Self {
        self.entry(kind).with("name", format!("{name:?}"))
    }

    /// Starts an entry on the latest floor.
    pub(crate) fn placed(self, kind: &str, name: &str) -> Self {
        let floor = format!("{:?}", self.floor);
        self.named(kind, name).with("floor", floor)
    }

    pub(crate) fn floor(mut self, name: &str, outline: &[Point]) -> Self {
        name.clone_into(&mut self.floor);
        self.named("floor", name).with_points("walkable", outline)
    }

    pub(crate) fn exit(self, name: &str, line: [Point; 2]) -> Self {
        self.placed("exit", name).with_points("line", &line)
    }

    pub(crate) fn door(self, name: &str, line: [Point; 2]) -> Self {
        self.placed("door", name).with_points("line", &line)
    }

    pub(crate) fn stair(
        self,
        name: &str,
        bottom: (&str, [Point; 2]),
        top: (&str, [Point; 2]),
    ) -> Self {
        let [bottom, top] = [bottom, top]
            .map(|(floor, line)| format!("{{ floor = {floor:?}, line = {} }}", self.points(&line)));
        self.named("stair", name)
            .with("bottom", bottom)
            .with("top", top)
    }

    /// Makes the latest stair an escalator that runs `up` or `down`.
    pub(crate) fn running(self, way: &str, speed: f64, walk_share: f64) -> Self {
        self.with("kind", r#""escalator""#)
            .with("one_way", format!("{way:?}"))
            .with("speed", format!("{speed:.2}"))
            .with("walk_share", format!("{walk_share:.2}"))
    }

    /// Puts what follows on the floors of this name, which may have a `*`.
    pub(crate) fn on(mut self, floors: &str) -> Self {
        floors.clone_into(&mut self.floor);
        self
    }

    /// People at random in an area.
    pub(crate) fn crowd(
        self,
        name: &str,
        count: usize,
        area: &[Point],
        speed: impl Display,
    ) -> Self {
        self.population(name, speed)
            .with("count", count)
            .with_points("area", area)
    }

    /// People at given points.
    pub(crate) fn people(self, name: &str, positions: &[Point], speed: impl Display) -> Self {
        self.population(name, speed)
            .with_points("positions", positions)
    }

    pub(crate) fn population(self, name: &str, speed: impl Display) -> Self {
        let (kind, mut population) = (self.kind, self.placed("population", name));
        if let Some(kind) = kind {
            population = population.with("type", format!("{kind:?}"));
        }
        let wait = population.pre_movement;
        population.with("speed", speed).with("pre_movement", wait)
    }

    /// `action` is `open`, `close` or `stop`.
    pub(crate) fn event(self, time: f64, action: &str, gate: &str) -> Self {
        self.entry("event")
            .with("time", format!("{time:.2}"))
            .with(action, format!("{gate:?}"))
    }

    pub(crate) fn bound_for(self, exit: &str) -> Self {
        self.with("exits", format!("[{exit:?}]"))
    }

    fn points(&self, points: &[Point]) -> String {
        let point = |point: &Point| {
            let point = (self.turn.rotate(DVec2::from(*point)) * 1e4).round() / 1e4 + 0.0;
            format!("[{}, {}]", point.x, point.y)
        };
        let rows = points
            .chunks(6)
            .map(|row| row.iter().map(point).collect::<Vec<_>>().join(", "));
        format!("[{}]", rows.collect::<Vec<_>>().join(",\n  "))
    }
}
