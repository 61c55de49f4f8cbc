//! What one storey shows of a stairwell. The building's own code lays it out, beside stand-ins for
//! its floors, so that it shows at once and in a plan that fails its check.

use super::{floors::level_floor, number, text};
use crate::{Document, EntryId, Floor, tools::geometry::ring, tools::snap::least};
use outflow_building::{Plan, Shafts, StairwellEntry, StairwellShape, geometry::Segment};

/// Metres from one storey to the next where nothing says otherwise.
pub(in crate::tools) const STOREY_HEIGHT: f64 = 3.5;
/// Metres across the flights of a new stairwell.
pub(in crate::tools) const STAIR_WIDTH: f64 = 1.2;

/// A stairwell with the usual keys, behind a doorway that has its floor on the left.
pub(in crate::tools) fn usual_stairwell(line: Segment) -> Option<Plan> {
    storey(usual(line), &[0.0, STOREY_HEIGHT], 1)
}

fn usual(line: Segment) -> StairwellEntry {
    StairwellEntry {
        name: String::new(),
        floors: Vec::new(),
        line: [line.a, line.b],
        width: STAIR_WIDTH,
        shape: StairwellShape::DogLeg,
        turns_left: false,
        riser: StairwellEntry::RISER,
        going: StairwellEntry::GOING,
        landing: None,
        exit: None,
        open: true,
    }
}

/// The same for an entry, as it is seen from the floor `here`.
pub(super) fn written(
    document: &Document,
    id: EntryId,
    line: Segment,
    here: &Floor,
    all: &[Floor],
) -> Option<Plan> {
    // Sizes that the checker refuses could make any number of steps.
    let metres = |key| number(document, id, key).filter(|it| (0.05..=20.0).contains(it));
    let mut served = Vec::from_iter(all.iter().filter(|it| document.is_on(id, &it.name)));
    served.sort_by(|a, b| a.elevation.total_cmp(&b.elevation));
    let level = |name: &str| served.iter().position(|it| it.name == name);
    let at = level(&here.name)?;
    let exit = text(document, id, "exit_floor")
        .and_then(level)
        .unwrap_or(0);
    let rise = |&above: &usize| served[above].elevation - served[above - 1].elevation;
    let lowest = least(1..served.len(), rise).unwrap_or(1);
    // No other floor bears on this storey's shape.
    let mut levels = vec![
        0,
        exit,
        at.saturating_sub(1),
        at,
        at + 1,
        lowest - 1,
        lowest,
    ];
    levels.retain(|&level| level < served.len());
    levels.sort();
    levels.dedup();
    let place = |level| levels.partition_point(|&it| it < level);
    let usual = usual(line);
    let entry = StairwellEntry {
        name: document.name(id),
        width: metres("width").unwrap_or(usual.width),
        shape: match text(document, id, "shape") {
            Some("straight") => StairwellShape::Straight,
            Some("spiral") => StairwellShape::Spiral,
            _ => usual.shape,
        },
        turns_left: text(document, id, "turn") == Some("left"),
        riser: metres("riser").unwrap_or(usual.riser),
        going: metres("going").unwrap_or(usual.going),
        landing: metres("landing"),
        exit: metres("exit_width").map(|width| (place(exit), width)),
        ..usual
    };
    let heights = Vec::from_iter(levels.iter().map(|&level| served[level].elevation));
    let is_sound = heights[heights.len() - 1] - heights[0] < 2000.0;
    let laid_out = is_sound.then(|| storey(entry.clone(), &heights, place(at)));
    let stand_in = || {
        storey(
            StairwellEntry {
                exit: None,
                ..entry
            },
            &[0.0, STOREY_HEIGHT],
            1,
        )
    };
    laid_out.flatten().or_else(stand_in)
}

/// A plan of the landing on one of the floors, and then of the flights and landings that lead
/// down from it; on the lowest, of those that lead up.
fn storey(mut entry: StairwellEntry, elevations: &[f64], level: usize) -> Option<Plan> {
    let line = Segment::from(entry.line);
    let (along, inward) = (line.direction(), line.direction().perp());
    let (a, b) = (line.a - along, line.b + along);
    let lobby = ring(&[a, b, b + inward, a + inward]);
    let mut whole = Plan::default();
    (whole.floors).extend(
        elevations
            .iter()
            .map(|&height| level_floor(lobby.clone().into(), height)),
    );
    entry.floors = (0..elevations.len()).collect();
    let mut shafts = Shafts::new(&whole).ok()?;
    whole.add_stairwell(entry, &mut shafts).ok()?;

    let mut plan = Plan::default();
    let landing = whole.enclosures.swap_remove(level);
    plan.floors
        .push(level_floor(landing.shape.clone().into(), elevations[level]));
    plan.enclosures.push(landing);
    plan.exits
        .extend(whole.exits.into_iter().filter(|exit| exit.floor == level));
    plan.exits.iter_mut().for_each(|exit| exit.floor = 0);
    let below = level.saturating_sub(1);
    let flights = whole
        .stairs
        .into_iter()
        .skip_while(|it| it.bottom.floor != below);
    let mut from = 0;
    for mut flight in flights {
        let is_last = flight.top.floor == below + 1;
        let to = if is_last { 0 } else { plan.floors.len() };
        plan.floors
            .extend((!is_last).then(|| whole.floors[flight.top.floor].clone()));
        (flight.bottom.floor, flight.top.floor, from) = (from, to, to);
        plan.stairs.push(flight);
        // The way to an exit lies under the second flight.
        if is_last || level == 0 && !plan.exits.is_empty() {
            break;
        }
    }
    Some(plan)
}
