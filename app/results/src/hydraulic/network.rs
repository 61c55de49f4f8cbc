//! The walks from each narrow place to the next, and which of them some people may take.

use super::limits::{Limits, belt_speed, leaves_flight};
use outflow_building::{
    Building, Flight, GateId, GateKind, Ground, Passage, PassageId, SpaceId, StairKind,
};
use outflow_engine::{
    Model,
    sfpe::{DESIGN_SPEED, STAIR_SPEED},
};
use outflow_routing::NavMesh;
use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

/// Metres between two flights up to which they are walked as one stair.
const LANDING: f64 = 5.0;

/// A walk within one space.
#[derive(Clone, Copy, Default)]
pub(super) struct Walk {
    /// Metres on floors, ramps and running escalators.
    pub level: f64,
    /// The seconds that those take.
    pub level_seconds: f64,
    /// Metres along the slope of stairs, and across their landings.
    pub steps: f64,
    /// The metres of an ordinary stair that take as long; more if these are steep.
    ordinary_steps: f64,
}

impl Walk {
    /// With a speed on ordinary stairs in metres a second.
    pub fn seconds(self, stair_speed: f64) -> f64 {
        self.level_seconds + self.ordinary_steps / stair_speed
    }

    pub fn then(self, next: Self) -> Self {
        Self {
            level: self.level + next.level,
            level_seconds: self.level_seconds + next.level_seconds,
            steps: self.steps + next.steps,
            ordinary_steps: self.ordinary_steps + next.ordinary_steps,
        }
    }
}

/// What the scenario says of the way that some people take. Gates are by their indices.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rules {
    pub takes_steps: bool,
    /// Empty for all.
    pub exits: Vec<usize>,
    pub via: Vec<usize>,
    pub avoid: Vec<usize>,
}

/// The ways that some rules leave.
pub(super) struct Ways {
    /// For each passage, the unhindered seconds from it to an exit; infinite if it is no way out.
    pub to_go: Vec<f32>,
    /// The gates that one has to be passed of, if barring other stairs does not see to that.
    pub via: Vec<GateId>,
}

pub(super) struct Network<'a> {
    model: &'a Model,
    pub building: &'a Building,
    pub mesh: Arc<NavMesh>,
    pub limits: Limits,
    /// For each passage, the ways on from the space behind it.
    pub onward: Vec<Vec<(PassageId, Walk)>>,
    /// For each passage, whether it leads on to a flight that ends further from every exit's height.
    pub leads_away: Vec<bool>,
}

impl<'a> Network<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (building, mesh) = (model.building(), model.nav_mesh());
        let mut network = Self {
            limits: Limits::new(model, mesh.network()),
            onward: Vec::new(),
            leads_away: leading_away(building),
            model,
            building,
            mesh,
        };
        let mut onward = vec![Vec::new(); building.passages().len()];
        for space in (0..building.spaces().len()).map(SpaceId::new) {
            for next in network.ways_on(space) {
                for &(entrance, metres) in network.mesh.approaches(next) {
                    onward[entrance.index()].push((next, network.walk(entrance, next, metres)));
                }
            }
        }
        network.onward = onward;
        network
    }

    /// The passages out of a space that may be on a way out.
    pub fn ways_on(&self, space: SpaceId) -> impl Iterator<Item = PassageId> {
        let graph = self.mesh.network();
        graph.out_of(space).filter(move |&id| {
            let (passage, limits) = (self.building.passage(id), &self.limits.on[id.index()]);
            passage.to.is_none_or(|to| !graph.is_dead_end(to))
                && !self.building.is_wrong_way(passage)
                && !(limits.iter()).any(|&limit| self.limits.list[limit].is_always_shut())
        })
    }

    /// So many metres on the floor that a space is a part of.
    pub fn on_floor(&self, space: SpaceId, metres: f64) -> Walk {
        let floor = &self.building.plan().floors[self.building.spaces()[space.index()].sheet];
        level(metres, DESIGN_SPEED * floor.speed_factor)
    }

    /// The flight that a passage leads on to or off, with its index among the stairs.
    fn flight(&self, passage: &Passage) -> Option<(usize, &'a Flight)> {
        let gate =
            Some(self.building.gate(passage.gate?)).filter(|it| it.kind == GateKind::Stair)?;
        match &self.building.sheets()[self.building.plan().floors.len() + gate.index].ground {
            Ground::Slope(flight) => Some((gate.index, flight)),
            _ => None,
        }
    }

    /// The metres along the slope of a passage's flight, if that has steps which stand still.
    pub fn steps(&self, passage: &Passage) -> Option<f64> {
        let (stair, flight) = self.flight(passage)?;
        (flight.kind != StairKind::Ramp && belt_speed(self.model, stair).is_none())
            .then_some(flight.length)
    }

    /// `metres` are the mesh's, which spreads a flight's slope over both its ends.
    fn walk(&self, entrance: PassageId, next: PassageId, metres: f32) -> Walk {
        let [entrance, next] = [entrance, next].map(|id| self.building.passage(id));
        let Some((stair, flight)) = self.flight(entrance) else {
            return self.on_floor(next.from, metres.into());
        };
        let on_steps = |steps| Walk {
            steps,
            ordinary_steps: steps / self.building.plan().pace_on(stair),
            ..Walk::default()
        };
        if !leaves_flight(self.building, entrance) {
            let speed = belt_speed(self.model, stair).unwrap_or(DESIGN_SPEED);
            return (self.steps(entrance)).map_or(level(flight.length, speed), on_steps);
        }
        let metres = (f64::from(metres) - (flight.length - flight.run) / 2.0).max(0.0);
        match (entrance.twin, self.steps(entrance).and(self.steps(next))) {
            (Some(back), Some(_)) if metres <= LANDING => {
                // A crowd turns about the middle of the landing, not about its inner corner.
                let from = self.building.passage(back).line.reversed();
                let half_turn = from.direction().angle_to(next.line.direction()).abs() / 2.0;
                let chord = from.at(0.5).distance(next.line.at(0.5));
                let arc = chord * (half_turn + 1e-9) / libm::sin(half_turn + 1e-9);
                on_steps(metres.max(arc))
            }
            _ => self.on_floor(next.from, metres),
        }
    }

    /// Dijkstra's search, back from the exits.
    pub fn ways(&self, rules: &Rules) -> Ways {
        let building = self.building;
        let via = Vec::from_iter(rules.via.iter().map(|&gate| GateId::new(gate)));
        let stairs: Option<Vec<_>> = via.iter().map(|&gate| heights(building, gate)).collect();
        let allows = |id| {
            self.allows(
                building.passage(id),
                rules,
                stairs.as_deref().unwrap_or(&[]),
            )
        };
        let mut to_go = vec![f32::INFINITY; building.passages().len()];
        let mut is_way = vec![false; to_go.len()];
        let mut queue = BinaryHeap::new();
        for id in (0..building.spaces().len()).flat_map(|it| self.ways_on(SpaceId::new(it))) {
            is_way[id.index()] = allows(id);
            if is_way[id.index()] && building.passage(id).to.is_none() {
                to_go[id.index()] = 0.0;
                queue.push(Reverse((0, id)));
            }
        }
        while let Some(Reverse((bits, id))) = queue.pop() {
            if bits != to_go[id.index()].to_bits() {
                continue;
            }
            for &(before, metres) in self.mesh.approaches(id) {
                let walk = self.walk(before, id, metres).seconds(STAIR_SPEED);
                let seconds = to_go[id.index()] + walk as f32;
                if is_way[before.index()] && seconds < to_go[before.index()] {
                    to_go[before.index()] = seconds;
                    queue.push(Reverse((seconds.to_bits(), before)));
                }
            }
        }
        Ways {
            to_go,
            via: if stairs.is_some() { Vec::new() } else { via },
        }
    }

    /// `via_heights` are those of the flights of a `via` that names only flights.
    fn allows(&self, passage: &Passage, rules: &Rules, via_heights: &[[f64; 2]]) -> bool {
        let is_avoided = |gate: &GateId| rules.avoid.contains(&gate.index());
        if passage.gate.iter().any(is_avoided)
            || !passage.doors.is_empty() && passage.doors.iter().all(is_avoided)
        {
            return false;
        }
        let Some(gate) = passage.gate else {
            return true;
        };
        match (self.flight(passage), heights(self.building, gate)) {
            (Some((_, flight)), Some([low, high])) => {
                let overlaps = |&[bottom, top]: &[f64; 2]| high.min(top) > low.max(bottom) + 0.01;
                (rules.takes_steps || flight.kind == StairKind::Ramp)
                    && (rules.via.contains(&gate.index()) || !via_heights.iter().any(overlaps))
            }
            _ => {
                passage.to.is_some()
                    || rules.exits.is_empty()
                    || rules.exits.contains(&gate.index())
            }
        }
    }
}

fn level(metres: f64, speed: f64) -> Walk {
    Walk {
        level: metres,
        level_seconds: metres / speed,
        ..Walk::default()
    }
}

/// The heights of the two ends of a gate, if it is a stair.
fn heights(building: &Building, gate: GateId) -> Option<[f64; 2]> {
    let stair = building.stair(building.gate(gate))?;
    Some([stair.bottom, stair.top].map(|end| building.plan().floors[end.floor].elevation))
}

fn leading_away(building: &Building) -> Vec<bool> {
    let plan = building.plan();
    let from_exits = |height: f64| {
        let exits = plan.exits.iter().map(|it| plan.floors[it.floor].elevation);
        exits.fold(f64::INFINITY, |least, it| least.min((it - height).abs()))
    };
    let leads_away = |passage: &Passage| {
        let [low, high] = heights(building, passage.gate?)?;
        let here = plan
            .floors
            .get(building.spaces()[passage.from.index()].sheet)?;
        Some(from_exits(low + high - here.elevation) > from_exits(here.elevation) + 0.01)
    };
    (building.passages().iter())
        .map(|passage| leads_away(passage) == Some(true))
        .collect()
}
