//! The run as the last step left it, which is all that decisions read.

use super::Queues;
use crate::{
    environment::{Route, Spot},
    model::Model,
    people::{Departure, Groups, Person},
    walking::{Arrivals, Body, Crowd, Mode, Routes, Walker},
};
use glam::{DVec2, Vec2};
use outflow_building::Sheet;
use outflow_sdk::Destination;
use std::ops::Range;

/// People are named by their index: one less than their id.
pub(crate) struct World<'a> {
    pub model: &'a Model,
    pub people: &'a [Person],
    pub departures: &'a [Option<Departure>],
    pub crowd: &'a Crowd,
    pub open: &'a [bool],
    pub routes: &'a Routes,
    pub groups: &'a Groups,
    pub arrivals: &'a Arrivals,
    pub queues: &'a Queues,
    /// Empty until someone is alerted.
    pub alerted: &'a [bool],
    pub tick: u32,
    pub time: f64,
}

impl World<'_> {
    pub fn is_inside(&self, index: usize) -> bool {
        self.departures[index].is_none() && !self.arrivals.is_away(index)
    }

    #[inline]
    pub fn is_alerted(&self, index: usize) -> bool {
        self.alerted.get(index) == Some(&true)
    }

    pub fn is_in_pre_movement(&self, index: usize) -> bool {
        let end = self.model.setup().settings.alarm + self.people[index].pre_movement;
        self.time < end && !self.is_alerted(index)
    }

    #[inline]
    pub fn body(&self, index: usize) -> &Body {
        &self.crowd.bodies[self.crowd.slots[index] as usize]
    }

    #[inline]
    pub fn walker(&self, index: usize) -> &Walker {
        &self.crowd.walkers[self.crowd.slots[index] as usize]
    }

    pub fn spot(&self, index: usize) -> Spot {
        let body = self.body(index);
        Spot {
            sheet: body.sheet,
            at: body.position(),
        }
    }

    pub fn sheet(&self, spot: Spot) -> &Sheet {
        &self.model.building().sheets()[spot.sheet as usize]
    }

    pub fn position(&self, spot: Spot) -> DVec2 {
        self.sheet(spot).to_plan(spot.at).truncate()
    }

    /// A direction at a spot, in plan.
    pub fn in_plan(&self, spot: Spot, direction: Vec2) -> Vec2 {
        self.sheet(spot).direction_to_plan(spot.at, direction)
    }

    /// The first member who is inside and not cut off.
    pub fn leader(&self, mut members: Range<usize>) -> Option<usize> {
        members.find(|&index| self.is_inside(index) && self.walker(index).mode != Mode::CutOff)
    }

    /// The route that would take someone to a destination.
    pub fn guide(&self, index: usize, destination: Destination) -> Route {
        self.routes
            .look_up(self.model, self.open, &self.people[index], destination)
    }
}
