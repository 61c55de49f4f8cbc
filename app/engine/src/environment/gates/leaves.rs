//! The design flow of a door that is one leaf of several.

use super::{BOUNDARY_LAYERS, DESIGN_FLOW_LEVEL, Gates};
use crate::setup::{Movement, Setup};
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
                let width = gate.width - BOUNDARY_LAYERS / 2.0 * posts as f64;
                let flow = DESIGN_FLOW_LEVEL * width.max(0.1);
                self.headway[index] = gate.max_flow.map_or(flow, |most| most.min(flow)).recip();
            }
        }
    }
}
