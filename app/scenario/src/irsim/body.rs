//! An object's shape, kinematics and limits.

use super::{
    World, accept,
    group::Objects,
    node::{Flaw, Node},
    point, table,
};
use crate::names;
use outflow_building::DVec2;
use outflow_sdk::Kinematics;
use toml::Table;

/// About the object's own origin, facing east.
pub(super) enum Shape {
    Circle(f64),
    /// Its length and width.
    Rectangle(DVec2),
    Polygon(Vec<DVec2>),
    Line(Vec<DVec2>),
}

impl Shape {
    pub fn read(given: Option<&Node>) -> Result<Self, Flaw> {
        let Some(given) = given else {
            return Ok(Self::Circle(1.0));
        };
        let size = |key, default| Ok(given.read(key, Node::positive)?.unwrap_or(default));
        let vertices = |fewest: usize| {
            let listed = given.get("vertices").map_or(&[][..], Node::items);
            if listed.len() < fewest {
                let message = format!(
                    "this shape needs {fewest} or more `vertices`; random shapes are not supported"
                );
                return Err(given.flaw(message));
            }
            listed
                .iter()
                .map(|vertex| vertex.state("vertices").map(point))
                .collect()
        };
        match given
            .map("shape")?
            .read("name", Node::text)?
            .unwrap_or("circle")
        {
            "circle" => size("radius", 0.2).map(Self::Circle),
            "rectangle" => Ok(Self::Rectangle(DVec2::new(
                size("length", 1.0)?,
                size("width", 1.0)?,
            ))),
            "polygon" => vertices(3).map(Self::Polygon),
            "linestring" => vertices(2).map(Self::Line),
            other => {
                let known = ["circle", "rectangle", "polygon", "linestring"];
                Err(given.flaw(names::unknown("shape", other, &known)))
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
        self.corners()
            .iter()
            .fold(0.0, |most, corner| corner.length().max(most))
    }
}

/// `None` for an object that cannot move.
pub(super) fn kinematics(objects: &Objects) -> Result<Option<Kinematics>, Flaw> {
    let is_static = objects
        .get("static")
        .map(|flag| flag.flag("static"))
        .transpose()?;
    let Some(given) = objects.get("kinematics") else {
        return Ok(None);
    };
    let name = given
        .map("kinematics")?
        .read("name", Node::text)?
        .unwrap_or("static");
    accept(given, "mode", "steer");
    match Kinematics::ALL.iter().find(|known| known.name() == name) {
        Some(&known) => Ok(Some(known).filter(|_| is_static != Some(true))),
        None if name == "static" => Ok(None),
        None => Err(given.flaw(names::unknown(
            "kinematics",
            name,
            &["omni", "diff", "acker", "static"],
        ))),
    }
}

impl World<'_> {
    /// The keys of a type that describe its body.
    pub(super) fn body(
        &mut self,
        objects: &Objects,
        shape: &Shape,
        kinematics: Option<Kinematics>,
    ) -> Result<Table, Flaw> {
        let mut keys = table([
            (
                "extends",
                if kinematics.is_some() {
                    "robot"
                } else {
                    "static"
                }
                .into(),
            ),
            ("width", (2.0 * shape.radius()).into()),
        ]);
        match (shape, kinematics) {
            (Shape::Circle(_), _) => {}
            (Shape::Rectangle(size), Some(Kinematics::Acker)) if size.x >= size.y => {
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
    fn limits(&mut self, objects: &Objects, kinematics: Kinematics) -> Result<Table, Flaw> {
        let state = |key| objects.get(key).map(|node| node.state(key)).transpose();
        let [forward, second, _] = state("vel_max")?.unwrap_or([1.0; 3]);
        if state("vel_min")?.is_some_and(|[a, b, _]| [-a, -b] != [forward, second]) {
            self.warn("`vel_min` is taken as the negative of `vel_max`".to_owned());
        }
        let mut keys = match kinematics {
            Kinematics::Diff => table([("speed", forward.into()), ("turn_rate", second.into())]),
            Kinematics::Acker => {
                let holders = ["shape", "kinematics"].map(|key| objects.get(key));
                let given = holders
                    .map(|holder| holder?.get("wheelbase"))
                    .into_iter()
                    .flatten()
                    .last();
                let wheelbase = given.map_or(Ok(1.0), |node| node.positive("wheelbase"))?;
                let radius = wheelbase / libm::tan(second.min(1.5));
                table([("speed", forward.into()), ("turning_radius", radius.into())])
            }
            _ => table([("speed", forward.min(second).into())]),
        };
        if let Some(given) = objects.get("acce") {
            let limits: Option<Vec<f64>> = given.items().iter().map(Node::as_number).collect();
            let Some(&[mut linear, second, ..]) = limits.as_deref() else {
                return Err(given.flaw("`acce` must be a list of two numbers"));
            };
            if kinematics == Kinematics::Omni {
                linear = linear.min(second);
            } else if second.is_finite() {
                self.warn(
                    "the second number of `acce`, a limit on steering, has no effect".to_owned(),
                );
            }
            keys.extend(
                linear
                    .is_finite()
                    .then(|| ("acceleration".to_owned(), linear.into())),
            );
        }
        Ok(keys)
    }
}
