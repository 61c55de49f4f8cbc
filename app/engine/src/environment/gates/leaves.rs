//! The design flow of a door that is one leaf of several.

use super::Gates;
use crate::setup::{Movement, Setup};
use crate::sfpe::{BOUNDARY_LAYER, LEVEL_FLOW};
use outflow_building::Building;

impl Gates {
    /// A leaf has no boundary layer on the side of an open one, so that together they pass as many
    /// as one door would.
    pub fn join_leaves(&mut self, setup: &Setup, building: &Building) {
        if setup.settings.movement != Movement::Design {
            return;
        }
        for (index, gate) in building.gates().iter().enumerate() {
            if !gate.leaves.is_empty() {
                let open = gate.leaves.iter().filter(|leaf| self.open[leaf.index()]);
                let posts = 2 - open.count().min(2);
                let width = gate.width - BOUNDARY_LAYER * posts as f64;
                let flow = LEVEL_FLOW * width.max(0.1);
                self.headway[index] = gate.max_flow.map_or(flow, |most| most.min(flow)).recip();
            }
        }
    }
}
