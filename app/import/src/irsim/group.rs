//! One entry of `robot` or `obstacle`, which stands for `number` objects.

use super::{World, accept, body::Outline, look, overlap::Start, point, spread::Spread};
use outflow_building::DVec2;
use outflow_formats::{Result, yaml::Node};
use outflow_scenario::limits::{PEOPLE, VERTICES};
use outflow_scenario::write::table;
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
    pub(super) fn add_group(&mut self, group: &Node, role: &str, index: usize) -> Result {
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
        let kinds = listed.map(|node| node.choices().len()).fold(1, usize::max);
        let kinds = kinds.min(count);
        for kind in 0..kinds {
            let numbers = kind..if kind + 1 == kinds { count } else { kind + 1 };
            let name = match kinds {
                1 => name.clone(),
                _ => format!("{name}.{}", kind + 1),
            };
            let objects = Objects {
                group,
                role,
                numbers,
            };
            self.add_objects(&objects, &spread, &name)?;
        }
        Ok(())
    }

    fn add_objects(&mut self, objects: &Objects, spread: &Spread, name: &str) -> Result {
        let shape = self.outline(objects.get("shape"))?;
        let kinematics = self.kinematics(objects)?;
        let strategies = self.strategies(objects, &shape)?;
        let moves = kinematics.is_some() && !strategies.is_empty();
        if kinematics.is_some() && !moves && objects.role == "robot" {
            self.warn(format!("`{name}` has no `behavior`, so it stays where it is, as in IR-SIM, and is not counted: give it one, such as `dash`"));
        }
        if !moves && !matches!(shape, Outline::Circle(_)) && !matches!(spread, Spread::Random(_)) {
            return self.add_scenery(objects, &shape, spread);
        }
        // Types and populations have names of their own, and `robot` is a built-in type.
        let type_name = format!("{name} body");
        let mut kind = table([("name", type_name.as_str().into())]);
        kind.extend(self.body(objects, &shape, kinematics.filter(|_| moves))?);
        if moves {
            let collections = table([("evacuation", strategies.into())]);
            kind.insert("collections".into(), collections.into());
        }
        let mut population = table([
            ("name", name.into()),
            ("type", type_name.into()),
            ("pre_movement", 0.into()),
        ]);
        population.extend(self.place(objects, spread, shape.radius(), moves)?);
        if population.contains_key("positions") && !kind.contains_key("length") {
            for (own, number) in objects.numbers.clone().enumerate() {
                let (at, radius) = (point(spread.start(number)?), shape.radius());
                self.starts.push(Start {
                    number: [self.populations.len(), own],
                    at,
                    radius,
                    moves,
                });
            }
        }
        population.extend(self.journey(objects, moves)?);
        population.extend(look::read(objects, self.time_step)?);
        self.types.push(kind.into());
        self.populations.push(population.into());
        self.offsets.push(objects.group.start);
        Ok(())
    }

    fn journey(&self, objects: &Objects, moves: bool) -> Result<Table> {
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
    fn add_scenery(&mut self, objects: &Objects, shape: &Outline, spread: &Spread) -> Result {
        let corners = shape.corners();
        if objects.numbers.len().saturating_mul(corners.len()) > VERTICES.most {
            return Err(objects.group.fault(VERTICES));
        }
        for number in objects.numbers.clone() {
            let state = spread.start(number)?;
            let facing = DVec2::from_angle(state[2]);
            let placed = |&corner| point(state) + facing.rotate(corner);
            let placed: Vec<_> = corners.iter().map(placed).collect();
            match shape {
                Outline::Line(_) => self.walls.push(placed),
                _ => self.obstacles.push(placed),
            }
        }
        Ok(())
    }
}

fn count(group: &Node) -> Result<usize> {
    let Some(node) = group.get("number") else {
        return Ok(1);
    };
    match node.number("number")? {
        count if count > PEOPLE.most as f64 => Err(node.fault(PEOPLE)),
        count if count >= 0.0 && count.fract() == 0.0 => Ok(count as usize),
        _ => Err(node.fault("`number` must be a whole number, 0 or more")),
    }
}
