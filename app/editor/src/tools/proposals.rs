//! The exits that an import proposes, and the openings that it left closed.

use super::{Tool, Tools, input::Gesture, snap::least};
use crate::Proposal;
use glam::Vec2;
use outflow_building::geometry::Segment;

/// Pixels from the middle of a badge to its rim, and to the line that it is for.
pub(super) const BADGE: f32 = 8.0;
const APART: f64 = 19.0;

impl Tools {
    /// Where a click rejects a proposed exit, or accepts another opening, on the floor in hand.
    pub fn badge(&self, proposal: &Proposal) -> Option<Vec2> {
        self.badges(proposal).first().map(|badge| badge.0)
    }

    /// The pixel of each of its badges, and whether that accepts it.
    pub(super) fn badges(&self, proposal: &Proposal) -> Vec<(Vec2, bool)> {
        let mut floors = self.sketch.floors.iter();
        let Some(level) = floors.find(|it| it.floor.name == proposal.floor) else {
            return Vec::new();
        };
        let line = Segment::from(proposal.line);
        let (middle, way) = (line.at(0.5), line.direction());
        // Inside, since an exit's arrow and name are outside.
        let is_inside = |side: &f64| level.is_walkable(middle + way.perp() * *side);
        let side = [0.1, -0.1, 0.6, -0.6].into_iter().find(is_inside);
        let inward = way.perp() * side.unwrap_or(1.0).signum() * APART;
        let at = |along: f64| {
            self.view
                .pixel(middle + (inward + way * along) / self.view.scale)
        };
        match proposal.exit {
            Some(_) => vec![(at(10.0), false), (at(-10.0), true)],
            None => vec![(at(0.0), true)],
        }
    }

    pub(super) fn shows_badges(&self) -> bool {
        matches!(self.tool, Tool::Select | Tool::Exit) && matches!(self.gesture, Gesture::Idle)
    }

    /// The one that a click at a pixel decides, and whether it accepts it. A closed opening also
    /// takes a click on its line.
    pub(super) fn proposal_at(&self, pixel: Vec2) -> Option<(&Proposal, bool)> {
        let point = self.view.point(pixel);
        let mut near = Vec::new();
        for proposal in self.proposals.iter().filter(|_| self.shows_badges()) {
            let to_line = Segment::from(proposal.line).distance(point) * self.view.scale;
            if to_line < 2.0 * APART {
                near.extend(proposal.exit.is_none().then_some((to_line, proposal, true)));
                let badges = self.badges(proposal).into_iter();
                near.extend(
                    badges.map(|(at, accepts)| (at.distance(pixel).into(), proposal, accepts)),
                );
            }
        }
        let nearest = least(near, |it| it.0).filter(|it| it.0 <= f64::from(BADGE) + 1.0);
        nearest.map(|(_, proposal, accepts)| (proposal, accepts))
    }
}
