//! What is too costly to keep for every frame, and is read when it is asked for.

use super::{Spot, simulated::Simulated};
use glam::{Vec2, Vec3};
use outflow_engine::{Location, Simulation};
use std::ops::Deref;

/// The most paths that are traced at once.
const MOST_PATHS: usize = 400;

/// Which details are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Probe {
    /// The person to inspect.
    pub person: Option<u32>,
    /// Where people are going.
    pub paths: bool,
}

/// The answer to a [`Probe`].
#[derive(Default)]
pub struct Details {
    /// The step that they are of.
    pub tick: u32,
    /// The selected person, if they are inside.
    pub person: Option<Inspection>,
    pub(crate) paths: Vec<Vec<Spot>>,
}

/// One person's inspection.
pub struct Inspection {
    /// From 1.
    pub id: u32,
    /// Their controller.
    pub collections: Vec<Collection>,
    /// Metres a second in plan, before avoidance.
    pub wanted_velocity: Vec2,
    /// Their way from where they are.
    pub path: Vec<Spot>,
    /// The outline of what they see, on their own floor.
    pub(crate) view: Vec<Vec2>,
}

/// One of a person's collections.
pub struct Collection {
    /// Its name.
    pub name: String,
    /// Whether it is the active one.
    pub active: bool,
    /// The behaviours in order, each with whether it fired.
    pub strategies: Vec<(String, bool)>,
}

impl<S: Deref<Target = Simulation>> Simulated<S> {
    pub fn details(&self, probe: Probe) -> Details {
        let every = self.total.div_ceil(MOST_PATHS) as u32;
        let traced = (self.simulation.people().take_while(|_| probe.paths))
            .filter(|person| person.id.is_multiple_of(every));
        Details {
            person: probe.person.and_then(|id| self.inspect(id)),
            paths: traced.map(|person| self.path(person.id)).collect(),
            ..Details::default()
        }
    }

    pub(super) fn spot(&self, Location { surface, position }: Location) -> Spot {
        let at = self.run.drawing.local(position.truncate());
        (surface, at.extend(position.z as f32))
    }

    fn path(&self, id: u32) -> Vec<Spot> {
        let mut path: Vec<Spot> = Vec::new();
        for point in self.simulation.path_of(id) {
            let next = self.spot(point);
            if let [.., before, last] = path[..]
                && (before.0, last.0) == (next.0, next.0)
                && let [came, goes] = [last.1 - before.1, next.1 - last.1].map(Vec3::truncate)
                && came.angle_to(goes).abs() < 0.02
            {
                path.pop();
            }
            path.push(next);
        }
        path
    }

    fn inspect(&self, id: u32) -> Option<Inspection> {
        let person = self.simulation.person(id)?;
        let collections = self.simulation.controller_of(id).into_iter();
        let collections = collections.map(|collection| Collection {
            name: collection.name.to_owned(),
            active: collection.active,
            strategies: (collection.strategies.iter())
                .map(|&(name, fired)| (name.to_owned(), fired))
                .collect(),
        });
        Some(Inspection {
            id,
            collections: collections.collect(),
            wanted_velocity: person.wanted_velocity,
            path: self.path(id),
            view: (self.simulation.field_of_view(id).into_iter())
                .map(|at| self.run.drawing.local(at))
                .collect(),
        })
    }
}
