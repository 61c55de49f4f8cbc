//! An object's shape, kinematics and limits.

use super::{World, accept, group::Objects, point};
use outflow_building::DVec2;
use outflow_formats::{Result, yaml::Node};
use outflow_scenario::{unknown, write::table};
use outflow_sdk::Kinematics;
use toml::Table;

/// About the object's own origin, facing east.
pub(super) enum Outline {
    Circle(f64),
    /// Its length and width.
    Rectangle(DVec2),
    Polygon(Vec<DVec2>),
    Line(Vec<DVec2>),
}

impl Outline {
    pub fn read(given: Option<&Node>) -> Result<Self> {
        let Some(given) = given else {
            return Ok(Self::Circle(1.0));
        };
        let size =
            |key, default| Result::<_>::Ok(given.read(key, Node::positive)?.unwrap_or(default));
        let vertices = |fewest: usize| {
            let listed = given.get("vertices").map_or(&[][..], Node::items);
            if listed.len() < fewest {
                let message = format!(
                    "this shape needs {fewest} or more `vertices`; random shapes are not supported"
                );
                return Err(given.fault(message));
            }
            let vertex = |vertex: &Node| vertex.state("vertices").map(point);
            listed.iter().map(vertex).collect()
        };
        let name = given.map("shape")?.read("name", Node::text)?;
        match name.unwrap_or("circle") {
            "circle" => size("radius", 0.2).map(Self::Circle),
            "rectangle" => Ok(Self::Rectangle(
                [size("length", 1.0)?, size("width", 1.0)?].into(),
            )),
            "polygon" => vertices(3).map(Self::Polygon),
            "linestring" => vertices(2).map(Self::Line),
            other => {
                let known = ["circle", "rectangle", "polygon", "linestring"];
                Err(given.fault(unknown("shape", other, &known)))
            }
        }
    }

    pub fn corners(&self) -> Vec<DVec2> {
        match self {
            Self::Circle(radius) => vec![DVec2::X * radius],
            Self::Rectangle(size) => {
                let signs = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
                signs.map(|signs| DVec2::from(signs) * size / 2.0).to_vec()
            }
            Self::Polygon(corners) | Self::Line(corners) => corners.clone(),
        }
    }

    /// That of the circle round it.
    pub fn radius(&self) -> f64 {
        let reaches = self.corners().into_iter().map(DVec2::length);
        reaches.fold(0.0, f64::max)
    }
}

/// `None` for an object that cannot move.
pub(super) fn kinematics(objects: &Objects) -> Result<Option<Kinematics>> {
    let is_static = objects.get("static");
    let is_static = is_static.map_or(Ok(false), |flag| flag.flag("static"))?;
    let Some(given) = objects.get("kinematics") else {
        return Ok(None);
    };
    let name = given.map("kinematics")?.read("name", Node::text)?;
    let name = name.unwrap_or("static");
    let known = ["omni", "diff", "acker", "static"];
    accept(given, "mode", "steer");
    match Kinematics::ALL.iter().find(|known| known.name() == name) {
        Some(&known) => Ok(Some(known).filter(|_| !is_static)),
        None if name == "static" => Ok(None),
        None => Err(given.fault(unknown("kinematics", name, &known))),
    }
}

impl World<'_> {
    /// The keys of a type that describe its body.
    pub(super) fn body(
        &mut self,
        objects: &Objects,
        shape: &Outline,
        kinematics: Option<Kinematics>,
    ) -> Result<Table> {
        let parent = kinematics.map_or("static", |_| "robot");
        let width = 2.0 * shape.radius();
        let mut keys = table([("extends", parent.into()), ("width", width.into())]);
        match (shape, kinematics) {
            (Outline::Circle(_), _) => {}
            (Outline::Rectangle(size), Some(Kinematics::Acker)) if size.x >= size.y => {
                keys.extend(table([("width", size.y.into()), ("length", size.x.into())]));
            }
            _ => self.warn(format!(
                "a {} that moves or is placed at random is taken as the circle round its `shape`",
                objects.role
            )),
        }
        if let Some(kinematics) = kinematics {
            keys.insert("kinematics".into(), kinematics.name().into());
            keys.extend(self.limits(objects, kinematics)?);
        }
        Ok(keys)
    }

    /// The second of each pair of limits is northwards, turning or steering, by the kinematics.
    fn limits(&mut self, objects: &Objects, kinematics: Kinematics) -> Result<Table> {
        let state = |key| objects.get(key).map(|node| node.state(key)).transpose();
        let [forward, second, _] = state("vel_max")?.unwrap_or([1.0; 3]);
        if state("vel_min")?.is_some_and(|[a, b, _]| [-a, -b] != [forward, second]) {
            self.warn("`vel_min` is taken as the negative of `vel_max`");
        }
        let mut keys = match kinematics {
            Kinematics::Diff => table([("speed", forward.into()), ("turn_rate", second.into())]),
            Kinematics::Acker => {
                let holders = ["shape", "kinematics"].map(|key| objects.get(key));
                let given = holders.iter().flatten().map(|own| own.get("wheelbase"));
                let given = given.flatten().last();
                let wheelbase = given.map_or(Ok(1.0), |node| node.positive("wheelbase"))?;
                let radius = wheelbase / libm::tan(second.min(1.5));
                table([("speed", forward.into()), ("turning_radius", radius.into())])
            }
            _ => table([("speed", forward.min(second).into())]),
        };
        if let Some(given) = objects.get("acce") {
            let limits: Option<Vec<f64>> = given.items().iter().map(Node::as_number).collect();
            let Some(&[mut linear, second, ..]) = limits.as_deref() else {
                return Err(given.fault("`acce` must be a list of two numbers"));
            };
            if kinematics == Kinematics::Omni {
                linear = linear.min(second);
            } else if second.is_finite() {
                self.warn("the second number of `acce`, a limit on steering, has no effect");
            }
            if linear.is_finite() {
                keys.insert("acceleration".into(), linear.into());
            }
        }
        Ok(keys)
    }
}
