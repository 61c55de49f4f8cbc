//! The flow that each exit, door, flight and gap allows, and when it is shut.

use outflow_building::{
    Building, GateId, GateKind, Passage, PassageId, PassageKind, SNAP, StairKind, geometry::show,
};
use outflow_engine::{
    Model,
    sfpe::{BOUNDARY_LAYER, LEVEL_FLOW, OBSTACLE_LAYER, STAIR_FLOW},
};
use outflow_routing::Network;
use std::collections::BTreeMap;

/// Metres of a gap that a single file has, whatever its boundary layers.
const SINGLE_FILE: f64 = 0.5;
/// Effective metres of the narrowest door, as under design movement.
const LEAST_WIDTH: f64 = 0.1;

/// A narrow place, whose flow both directions share.
pub(super) struct Limit {
    /// One of the passages through it.
    passage: PassageId,
    /// Its exit, door or stair, or the doors that stand side by side on one of those.
    pub gates: Vec<GateId>,
    /// Clear metres.
    pub width: f64,
    pub effective_width: f64,
    /// People a second.
    pub flow: f64,
    /// From when until when it is shut, in seconds from the alarm.
    pub shut: Vec<[f64; 2]>,
    pub max_people: Option<u32>,
}

pub(super) struct Limits {
    pub list: Vec<Limit>,
    /// The indices of those on each passage, which are passed one after the other.
    pub on: Vec<Vec<usize>>,
}

impl Limits {
    pub fn new(model: &Model, network: &Network) -> Self {
        let (building, gates) = (model.building(), Gates::new(model, network));
        let (mut list, mut on) = (Vec::new(), Vec::<Vec<usize>>::new());
        let mut known = BTreeMap::new();
        for (index, passage) in building.passages().iter().enumerate() {
            let id = PassageId::new(index);
            let gate = passage.gate.filter(|_| !leaves_flight(building, passage));
            let sets = [Vec::from_iter(gate), gates.side_by_side(&passage.doors)];
            let mut own = Vec::new();
            for set in sets.into_iter().filter(|set| !set.is_empty()) {
                own.push(*known.entry(set).or_insert_with_key(|set| {
                    list.push(gates.limit(id, set));
                    list.len() - 1
                }));
            }
            match passage.twin.filter(|&twin| twin < id) {
                _ if passage.gate.is_some() => {}
                Some(twin) => own.clone_from(&on[twin.index()]),
                None => {
                    own.push(list.len());
                    list.push(Limit::unmarked(id, passage));
                }
            }
            on.push(own);
        }
        Self { list, on }
    }
}

pub(super) fn leaves_flight(building: &Building, passage: &Passage) -> bool {
    matches!(passage.kind, PassageKind::Portal(portal) if !building.portal(portal).leaves_floor)
}

/// The metres a second of the stair with this index, if it is an escalator that never stops.
pub(super) fn belt_speed(model: &Model, stair: usize) -> Option<f64> {
    let stops = (model.setup().escalator_stops.iter()).any(|stop| stop.stair == stair);
    let drive = model.building().plan().stairs[stair].drive;
    drive.filter(|_| !stops).map(|drive| drive.speed)
}

impl Limit {
    fn unmarked(id: PassageId, passage: &Passage) -> Self {
        let width = passage.line.length();
        let effective_width = match passage.kind {
            PassageKind::Gap => (width - 2.0 * OBSTACLE_LAYER).max(width.min(SINGLE_FILE)),
            _ => width - 2.0 * BOUNDARY_LAYER,
        }
        .max(LEAST_WIDTH);
        Self {
            passage: id,
            gates: Vec::new(),
            width,
            effective_width,
            flow: LEVEL_FLOW * effective_width,
            shut: Vec::new(),
            max_people: None,
        }
    }

    pub fn is_always_shut(&self) -> bool {
        self.shut.first() == Some(&[0.0, f64::INFINITY])
    }

    pub fn name(&self, building: &Building) -> String {
        if !self.gates.is_empty() {
            let names = self.gates.iter().map(|&it| building.gate(it).name.as_str());
            return Vec::from_iter(names).join(" and ");
        }
        let passage = building.passage(self.passage);
        let floor = building.spaces()[passage.from.index()].sheet;
        let middle = building.sheets()[floor].to_plan(passage.line.at(0.5).as_vec2());
        let doorway = building.doorways().iter().find(|it| {
            it.floor == floor && it.line[0].midpoint(it.line[1]).distance(middle.truncate()) < SNAP
        });
        let kind = match (doorway, passage.kind) {
            (Some(doorway), _) => return doorway.name.clone(),
            (None, PassageKind::Section) => "corridor",
            (None, _) => "gap",
        };
        let (place, floor) = (show(middle.truncate()), &building.surfaces()[floor].name);
        format!("the {kind} at {place} on {floor}")
    }
}

struct Gates<'a> {
    model: &'a Model,
    network: &'a Network,
    /// For each gate, as [`Limit::shut`].
    shut: Vec<Vec<[f64; 2]>>,
}

impl<'a> Gates<'a> {
    fn new(model: &'a Model, network: &'a Network) -> Self {
        let (setup, gates) = (model.setup(), model.building().gates());
        let at_start = |open: bool| Vec::from_iter((!open).then_some([0.0, f64::INFINITY]));
        let mut shut = Vec::from_iter(gates.iter().map(|gate| at_start(gate.open)));
        let mut events = setup.events.clone();
        events.sort_by(|a, b| a.time.total_cmp(&b.time));
        for event in events {
            let time = (event.time - setup.settings.alarm).max(0.0) + 0.0;
            let own = &mut shut[event.gate];
            match own.last_mut().filter(|last| last[1].is_infinite()) {
                Some(last) if event.open => last[1] = time,
                None if !event.open => own.push([time, f64::INFINITY]),
                _ => {}
            }
            own.retain(|[from, until]| until > from);
        }
        Self {
            model,
            network,
            shut,
        }
    }

    fn stays_open(&self, gate: GateId) -> bool {
        self.shut[gate.index()].is_empty()
    }

    /// Of doors that stand side by side, those that stay open, or else the one that shuts last.
    fn side_by_side(&self, doors: &[GateId]) -> Vec<GateId> {
        let mut open = Vec::from_iter(doors.iter().copied().filter(|&it| self.stays_open(it)));
        if open.is_empty() {
            let shuts = |door: &GateId| {
                let for_good = (self.shut[door.index()].last()).filter(|it| it[1].is_infinite());
                for_good.map_or(f64::INFINITY, |it| it[0])
            };
            open.extend(doors.iter().max_by(|a, b| shuts(a).total_cmp(&shuts(b))));
        }
        open.sort();
        open.dedup();
        open
    }

    fn limit(&self, passage: PassageId, gates: &[GateId]) -> Limit {
        let building = self.model.building();
        let mut limit = Limit {
            passage,
            gates: gates.to_vec(),
            width: 0.0,
            effective_width: 0.0,
            flow: 0.0,
            shut: self.shut[gates[0].index()].clone(),
            max_people: Some(0),
        };
        for &id in gates {
            let (gate, plan) = (building.gate(id), building.plan());
            let posts = 2 - self.open_leaves(id, passage).min(2);
            let effective_width = (gate.width - BOUNDARY_LAYER * posts as f64).max(LEAST_WIDTH);
            let flow = match building.stair(gate) {
                Some(stair) if stair.kind != StairKind::Ramp => {
                    let running = belt_speed(self.model, gate.index).and(stair.drive);
                    let specific = STAIR_FLOW * plan.pace_on(gate.index);
                    running.map_or(specific * effective_width, |it| it.flow(gate.width))
                }
                _ => LEVEL_FLOW * effective_width,
            };
            let max_people = match gate.kind {
                GateKind::Exit => plan.exits[gate.index].max_people,
                GateKind::Door => plan.doors[gate.index].max_people,
                GateKind::Stair => None,
            };
            limit.width += gate.width;
            limit.effective_width += effective_width;
            limit.flow += gate.max_flow.map_or(flow, |most| most.min(flow));
            limit.max_people = (limit.max_people.zip(max_people)).map(|(a, b)| a.saturating_add(b));
        }
        limit
    }

    /// How many open leaves a door or an exit meets end to end. It has no boundary layer there.
    fn open_leaves(&self, id: GateId, passage: PassageId) -> usize {
        let building = self.model.building();
        let (gate, own) = (building.gate(id), building.passage(passage));
        if gate.kind != GateKind::Exit {
            return gate
                .leaves
                .iter()
                .filter(|&&it| self.stays_open(it))
                .count();
        }
        let is_leaf = |other: &&Passage| {
            let gap = (own.line.b.distance(other.line.a)).min(own.line.a.distance(other.line.b));
            other.to.is_none()
                && other.gate.is_some_and(|it| it != id && self.stays_open(it))
                && gap < 0.02
                && own.line.direction().dot(other.line.direction()) > 0.99
        };
        let others = self.network.out_of(own.from).map(|it| building.passage(it));
        others.filter(is_leaf).count()
    }
}
