//! An object's shape, kinematics and limits.

use super::{World, accept, group::Objects, point};
use crate::geometry::hull;
use outflow_building::DVec2;
use outflow_formats::{Result, yaml::Node};
use outflow_scenario::{unknown, write::table};
use outflow_sdk::Kinematics;
use std::f64::consts::TAU;
use toml::Table;

/// About the object's own origin, facing east.
pub(super) enum Outline {
    Circle(f64),
    /// Its length and width.
    Rectangle(DVec2),
    Polygon(Vec<DVec2>),
    Line(Vec<DVec2>),
}

const SHAPES: [&str; 5] = ["circle", "rectangle", "polygon", "linestring", "compound"];

impl Outline {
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

impl World<'_> {
    pub(super) fn outline(&mut self, given: Option<&Node>) -> Result<Outline> {
        let Some(given) = given else {
            return Ok(Outline::Circle(1.0));
        };
        let size =
            |key, default| Result::<_>::Ok(given.read(key, Node::positive)?.unwrap_or(default));
        let vertices = |fewest: usize| {
            let listed = given.get("vertices").map_or(&[][..], Node::items);
            if listed.len() < fewest {
                return Err(given.fault(format!("this shape needs {fewest} or more `vertices`")));
            }
            let vertex = |vertex: &Node| vertex.state("vertices").map(point);
            listed.iter().map(vertex).collect()
        };
        let name = given.map("shape")?.read("name", Node::text)?;
        let is_random = given.read("random_shape", Node::flag)? == Some(true);
        match name.unwrap_or("circle") {
            name @ ("circle" | "polygon") if is_random => self.typical(given, name == "circle"),
            "circle" => size("radius", 0.2).map(Outline::Circle),
            "rectangle" => Ok(Outline::Rectangle(
                [size("length", 1.0)?, size("width", 1.0)?].into(),
            )),
            "polygon" => vertices(3).map(Outline::Polygon),
            "linestring" => vertices(2).map(Outline::Line),
            "compound" => self.compound(given),
            other => Err(given.fault(unknown("shape", other, &SHAPES))),
        }
    }

    /// A random shape of the mean size. A scenario's bodies are the same in every run.
    fn typical(&mut self, given: &Node, is_round: bool) -> Result<Outline> {
        self.warn("a `random_shape` is taken as a circle or a regular polygon of the mean size, about its `state`");
        let mean = |key, default| {
            Result::<_>::Ok(
                given
                    .read(key, Node::state)?
                    .map_or(default, |[low, high, _]| low.midpoint(high)),
            )
        };
        if is_round {
            return mean("radius_range", 0.55).map(Outline::Circle);
        }
        let (radius, corners) = (
            mean("avg_radius_range", 0.55)?,
            mean("num_vertices_range", 7.0)?.clamp(3.0, 64.0) as u32,
        );
        let corner = |at| DVec2::from_angle(TAU * f64::from(at) / f64::from(corners)) * radius;
        Ok(Outline::Polygon((0..corners).map(corner).collect()))
    }

    fn compound(&mut self, given: &Node) -> Result<Outline> {
        self.warn("a `compound` shape is taken as the convex outline round its `parts`");
        let mut points = Vec::new();
        for part in given.get("parts").map_or(&[][..], Node::items) {
            let pose = part.read("pose", Node::state)?.unwrap_or_default();
            let corners = match self.outline(Some(part))? {
                Outline::Circle(radius) => Outline::Rectangle(DVec2::splat(2.0 * radius)).corners(),
                other => other.corners(),
            };
            points.extend(
                corners
                    .into_iter()
                    .map(|own| point(pose) + DVec2::from_angle(pose[2]).rotate(own)),
            );
        }
        match points.len() {
            0..3 => Err(given.fault("a `compound` shape needs `parts`")),
            _ => Ok(Outline::Polygon(hull(&points))),
        }
    }

    /// `None` for an object that cannot move.
    pub(super) fn kinematics(&mut self, objects: &Objects) -> Result<Option<Kinematics>> {
        let is_static = objects.get("static");
        let is_static = is_static.map_or(Ok(false), |flag| flag.flag("static"))?;
        let Some(given) = objects.get("kinematics") else {
            return Ok(None);
        };
        let name = given.map("kinematics")?.read("name", Node::text)?;
        let mut name = name.unwrap_or("static");
        if name == "omni_angular" {
            self.warn("`omni_angular` is taken as `omni`, whose body does not turn");
            name = "omni";
        }
        let known = ["omni", "diff", "acker", "static"];
        accept(given, "mode", "steer");
        match Kinematics::ALL.iter().find(|known| known.name() == name) {
            Some(&known) => Ok(Some(known).filter(|_| !is_static)),
            None if name == "static" => Ok(None),
            None => Err(given.fault(unknown("kinematics", name, &known))),
        }
    }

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
