//! Which surfaces are drawn together: a floor, with the flights and landings that lead down from it.

use outflow_building::{Building, GateKind};

/// A floor under this many square metres, between flights and without an exit, is a landing.
const LARGEST_LANDING: f64 = 30.0;

/// For each plan its surfaces, lowest first; the last is the floor itself.
pub(super) fn storeys(building: &Building) -> Vec<Vec<usize>> {
    let (plan, surfaces) = (building.plan(), building.surfaces());
    let floors = plan.floors.len();
    let height = |surface: usize| surfaces[surface].elevation[0] + surfaces[surface].elevation[1];
    let above_landing = |floor: usize| {
        let has_exit = building
            .gates()
            .iter()
            .any(|gate| gate.kind == GateKind::Exit && gate.floor == floor);
        let leads_down = plan.stairs.iter().any(|stair| stair.top.floor == floor);
        let up = plan
            .stairs
            .iter()
            .find(|stair| stair.bottom.floor == floor)?
            .top
            .floor;
        (surfaces[floor].area < LARGEST_LANDING
            && leads_down
            && !has_exit
            && height(up) > height(floor))
        .then_some(up)
    };
    let above: Vec<_> = (0..floors).map(above_landing).collect();
    let owner = |floor: usize| {
        std::iter::successors(Some(floor), |&floor| above[floor])
            .last()
            .unwrap_or(floor)
    };
    let mut storeys = vec![Vec::new(); floors];
    for surface in 0..surfaces.len() {
        let floor = surface
            .checked_sub(floors)
            .map_or(surface, |stair| plan.stairs[stair].top.floor);
        storeys[owner(floor)].push(surface);
    }
    for (floor, storey) in storeys.iter_mut().enumerate() {
        storey.sort_by(|&a, &b| {
            (a == floor)
                .cmp(&(b == floor))
                .then(height(a).total_cmp(&height(b)))
        });
    }
    storeys.retain(|storey| !storey.is_empty());
    storeys
}
