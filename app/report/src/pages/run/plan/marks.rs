//! What is marked on a plan: gates and their keys, congested places, and those left inside.

use super::Plan;
use crate::html::{Colour, Text, put};
use geo::Intersects;
use outflow_building::{DVec2, GateKind};
use outflow_engine::Location;

impl Plan<'_> {
    /// Names the exits, whose keys are on the plan.
    pub(in crate::pages::run) fn caption(&self) -> String {
        let gates = self.batch.building().gates();
        let exits = self
            .gates()
            .filter(|&gate| gates[gate].kind == GateKind::Exit);
        let names: Vec<_> = exits
            .map(|gate| format!("{} {}", self.batch.key(gate), gates[gate].name))
            .collect();
        if names.len() <= 24 {
            names.join(" · ")
        } else {
            String::new()
        }
    }

    /// The exits and doors of these surfaces, the flights among them, and those that end on them.
    fn gates(&self) -> impl Iterator<Item = usize> + '_ {
        let gates = self.batch.building().gates();
        (0..gates.len()).filter(|&gate| {
            self.surfaces.contains(&gates[gate].floor) || self.drawn_flight(gate).is_some()
        })
    }

    /// The ends of a gate that is a flight on this plan. Gates and surfaces both end in the stairs.
    fn drawn_flight(&self, gate: usize) -> Option<[[DVec2; 2]; 2]> {
        let building = self.batch.building();
        let surface = building
            .surfaces()
            .len()
            .checked_sub(building.gates().len() - gate)?;
        self.flight(surface)
            .filter(|_| self.surfaces.contains(&surface))
    }

    /// Draws the gates' lines, and with `keys` their keys.
    pub(super) fn mark_gates(&self, keys: bool, svg: &mut String) {
        let (mut labels, mut taken) = (String::new(), Vec::<DVec2>::new());
        for index in self.gates() {
            let gate = &self.batch.building().gates()[index];
            let colour = match gate.kind {
                _ if !gate.open => Colour::RED.0,
                GateKind::Exit => "#00805d",
                GateKind::Door => Colour::BLUE.0,
                GateKind::Stair => "#44505d",
            };
            if gate.kind != GateKind::Stair {
                put!(
                    svg,
                    "<path class=\"gate\" style=\"color:{colour}\" d=\"{}\"/>",
                    self.segments([gate.line])
                );
            }
            let free = |at: &DVec2| {
                taken
                    .iter()
                    .all(|other| (*at - *other).abs().cmpgt(DVec2::new(23.0, 14.0)).any())
            };
            if let Some(at) = self
                .key_places(index)
                .into_iter()
                .find(free)
                .filter(|_| keys)
            {
                taken.push(at);
                label(&mut labels, at, colour, &self.batch.key(index), &gate.name);
            }
        }
        svg.push_str(&labels);
    }

    /// Where a gate's key could stand in the picture, those places first that hide least.
    fn key_places(&self, index: usize) -> Vec<DVec2> {
        let gate = &self.batch.building().gates()[index];
        let flight = self.drawn_flight(index);
        let [a, b] = flight.map_or(gate.line, |[low, high]| {
            [0, 1].map(|side| low[side].midpoint(high[side]))
        });
        let along = (b - a).normalize_or_zero();
        // A door's key stands on the wall beside it, clear of its queue.
        let beside = flight.is_some() || gate.kind == GateKind::Door;
        let (way, from) = if beside {
            (along, a.distance(b) / 2.0)
        } else {
            (along.perp(), 0.0)
        };
        let clear = from + (10.0 + 4.0 * way.x.abs()) / self.scale;
        let mut places = [1.0, -1.0]
            .map(|side| a.midpoint(b) + way * side * clear)
            .map(|at| (self.density_at(at), at));
        places.sort_by(|a, b| a.0.unwrap_or(-1.0).total_cmp(&b.0.unwrap_or(-1.0)));
        // The foot of a flight that has its key on another plan is named only off the floor.
        let optional = gate.kind == GateKind::Stair && flight.is_none();
        places
            .iter()
            .filter(|place| !optional || place.0.is_none())
            .map(|place| self.place(place.1))
            .collect()
    }

    /// `None` off the floor.
    fn density_at(&self, at: DVec2) -> Option<f64> {
        let holds = |&&surface: &&usize| {
            self.batch.building().surfaces()[surface]
                .outline
                .intersects(&geo::Point::new(at.x, at.y))
        };
        let surface = *self.surfaces.iter().rev().find(holds)?;
        let cell = self.batch.grid.cell_at(Location {
            surface,
            position: at.extend(0.0),
        });
        Some(
            cell.and_then(|cell| self.batch.peak_density(cell))
                .unwrap_or(0.0),
        )
    }

    /// Takes the worst cell of each congested place, in the order of their table.
    pub(super) fn mark_congestion(&self, cells: &[usize], svg: &mut String) {
        let grid = self.batch.grid;
        for (index, &cell) in cells.iter().enumerate().rev() {
            if self.surfaces.contains(&grid.surface_of(cell)) {
                let at = self.place(grid.sheet_of(cell).middle(cell, grid.size()));
                put!(
                    svg,
                    "<path class=\"wall\" d=\"M{:.1} {:.1}v-14\"/>",
                    at.x,
                    at.y
                );
                label(
                    svg,
                    at - DVec2::Y * 19.0,
                    "#000",
                    &format!("C{}", index + 1),
                    "Significant congestion",
                );
            }
        }
    }

    pub(super) fn mark_left_inside(&self, svg: &mut String) {
        for &(surface, at) in &self.batch.tally.left_at {
            if self.surfaces.contains(&surface) {
                let (at, radius) = (self.place(at.into()), (0.22 * self.scale).clamp(2.4, 5.0));
                put!(
                    svg,
                    "<circle class=\"left\" cx=\"{:.1}\" cy=\"{:.1}\" r=\"{radius:.1}\"/>",
                    at.x,
                    at.y
                );
            }
        }
    }
}

fn label(svg: &mut String, at: DVec2, colour: &str, key: &str, name: &str) {
    let width = 6.0 * key.len() as f64 + 6.0;
    put!(
        svg,
        "<g style=\"color:{colour}\" transform=\"translate({:.1} {:.1})\"><title>{}</title>",
        at.x,
        at.y,
        Text(name)
    );
    put!(
        svg,
        "<rect class=\"key\" x=\"{}\" y=\"-6.5\" width=\"{width}\" height=\"13\" rx=\"3\"/>",
        -width / 2.0
    );
    put!(svg, "<text y=\"3.4\">{key}</text></g>");
}
