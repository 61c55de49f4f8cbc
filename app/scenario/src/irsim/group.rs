//! One entry of `robot` or `obstacle`, which stands for `number` objects.

use super::{
    World, accept,
    body::Shape,
    look,
    node::{Flaw, Node},
    pair, point,
    spread::Spread,
    table,
};
use crate::limits::{Limit, MAX_VERTICES};
use outflow_building::DVec2;
use outflow_engine::MAX_PEOPLE;
use std::ops::Range;
use toml::Table;

/// The keys whose lists give each object its own kind of body or behaviour.
const BY_OBJECT: [&str; 9] = [
    "shape",
    "kinematics",
    "behavior",
    "group_behavior",
    "vel_max",
    "vel_min",
    "acce",
    "static",
    "plot",
];

/// Some objects of a group that are alike.
pub(super) struct Objects<'a> {
    pub group: &'a Node,
    pub role: &'a str,
    pub numbers: Range<usize>,
}

impl<'a> Objects<'a> {
    pub fn get(&self, key: &str) -> Option<&'a Node> {
        Some(self.group.get(key)?.choice(self.numbers.start))
    }
}

impl World<'_> {
    pub(super) fn add_group(&mut self, group: &Node, role: &str, index: usize) -> Result<(), Flaw> {
        let count = count(group)?;
        let spread = Spread::read(group, count, self.frame)?;
        accept(group, "arrive_mode", "position");
        accept(group, "role", role);
        let name = match group.peek("name").map(|name| name.text("name")) {
            Some(Ok(name)) => group.get("name").map(|_| name.to_owned()),
            _ => None,
        };
        let name = name.unwrap_or_else(|| format!("{role} {}", index + 1));
        let listed = BY_OBJECT.iter().filter_map(|key| group.peek(key));
        let kinds = listed
            .fold(1, |most, node| node.choices().len().max(most))
            .min(count);
        for kind in 0..kinds {
            let numbers = kind..if kind + 1 == kinds { count } else { kind + 1 };
            let name = if kinds == 1 {
                name.clone()
            } else {
                format!("{name}.{}", kind + 1)
            };
            self.add_objects(
                &Objects {
                    group,
                    role,
                    numbers,
                },
                &spread,
                &name,
            )?;
        }
        Ok(())
    }

    fn add_objects(&mut self, objects: &Objects, spread: &Spread, name: &str) -> Result<(), Flaw> {
        let shape = Shape::read(objects.get("shape"))?;
        let kinematics = super::body::kinematics(objects)?;
        let strategies = self.strategies(objects, &shape)?;
        let moves = kinematics.is_some() && !strategies.is_empty();
        if !moves && !matches!(shape, Shape::Circle(_)) && !matches!(spread, Spread::Random(_)) {
            return self.add_scenery(objects, &shape, spread);
        }
        // Types and populations have names of their own, and `robot` is a built-in type.
        let type_name = format!("{name} body");
        let mut kind = table([("name", type_name.as_str().into())]);
        kind.extend(self.body(objects, &shape, kinematics.filter(|_| moves))?);
        if moves {
            kind.insert(
                "collections".into(),
                table([("evacuation", strategies.into())]).into(),
            );
        }
        let mut population = table([
            ("name", name.into()),
            ("type", type_name.into()),
            ("pre_movement", 0.into()),
        ]);
        population.extend(self.place(objects, spread, shape.radius(), moves)?);
        population.extend(self.journey(objects, moves)?);
        population.extend(look::read(objects, self.time_step)?);
        self.types.push(kind.into());
        self.populations.push(population.into());
        self.spans.push(objects.group.span());
        Ok(())
    }

    fn journey(&self, objects: &Objects, moves: bool) -> Result<Table, Flaw> {
        let threshold = objects.group.read("goal_threshold", Node::positive)?;
        let mut keys = Table::new();
        if moves {
            keys.insert("goal_threshold".into(), threshold.unwrap_or(0.1).into());
            // Its behaviours know of all that is round it.
            keys.insert("field_of_view".into(), 360.into());
        }
        if objects.role == "obstacle" {
            keys.insert("role".into(), "obstacle".into());
        }
        Ok(keys)
    }

    /// Polygons and lines that never move become a part of the floor.
    fn add_scenery(
        &mut self,
        objects: &Objects,
        shape: &Shape,
        spread: &Spread,
    ) -> Result<(), Flaw> {
        let corners = shape.corners();
        if objects.numbers.len().saturating_mul(corners.len()) > MAX_VERTICES {
            return Err(objects.group.flaw(Limit::Vertices.to_string()));
        }
        for number in objects.numbers.clone() {
            let state = spread.start(number)?;
            let facing = DVec2::from_angle(state[2]);
            let placed = corners
                .iter()
                .map(|&corner| point(state) + facing.rotate(corner));
            let placed: Vec<_> = placed.map(pair).collect();
            match shape {
                Shape::Line(_) => self.walls.push(placed.into()),
                _ => self.obstacles.push(placed.into()),
            }
        }
        Ok(())
    }
}

fn count(group: &Node) -> Result<usize, Flaw> {
    let Some(node) = group.get("number") else {
        return Ok(1);
    };
    match node.number("number")? {
        count if count > MAX_PEOPLE as f64 => Err(node.flaw(Limit::People.to_string())),
        count if count >= 0.0 && count.fract() == 0.0 => Ok(count as usize),
        _ => Err(node.flaw("`number` must be a whole number, 0 or more")),
    }
}
