//! From a plan to sheets, gates and portals.

mod floors;
mod openings;
mod sheets;
mod stairs;
mod thresholds;

use super::{Building, Gate, GateKind, doubts};
use crate::{
    Edge, Ground, Plan, Portal, Problem,
    geometry::{Segment, coord, outline},
    openings::Walls,
};
use geo::{MultiPolygon, Polygon};
use glam::DVec2;

/// A sheet whose edges are still being collected.
struct Draft {
    ground: Ground,
    origin: DVec2,
    outline: MultiPolygon,
    /// Square metres, without the enclosures.
    area: f64,
    enclosures: MultiPolygon,
    edges: Vec<Edge>,
}

struct Assembly {
    plan: Plan,
    walls: Vec<Walls>,
    /// The floors, then the flights.
    drafts: Vec<Draft>,
    outside: Vec<Draft>,
    gates: Vec<Gate>,
    portals: Vec<Portal>,
    warnings: Vec<String>,
    moves: Vec<String>,
}

pub(super) fn assemble(plan: Plan) -> Result<Building, Problem> {
    let mut warnings = Vec::new();
    let drafts: Vec<Draft> = (0..plan.floors.len())
        .map(|index| floors::draft_floor(&plan, index, &mut warnings))
        .collect::<Result<_, _>>()?;
    let walls = plan.floors.iter().zip(&drafts).map(|(floor, draft)| {
        let thin: Vec<_> = floor.walls.iter().map(outline::straightened_line).collect();
        let thin = thin
            .iter()
            .flat_map(Segment::along)
            .map(|wall| wall.map(|end| end - draft.origin));
        Walls::new(&outline::straightened(&draft.outline), thin)
    });
    let mut assembly = Assembly {
        walls: walls.collect(),
        plan,
        drafts,
        outside: Vec::new(),
        gates: Vec::new(),
        portals: Vec::new(),
        warnings,
        moves: Vec::new(),
    };
    let none = vec![Vec::new(); assembly.plan.floors.len()];
    assembly.fit(GateKind::Exit, &none);
    for (index, exit) in assembly.plan.exits.clone().iter().enumerate() {
        assembly.add_exit(index, exit)?;
    }
    let thresholds = assembly.thresholds();
    assembly.fit(GateKind::Door, &thresholds);
    let mut on_thresholds = Vec::new();
    for (index, door) in assembly.plan.doors.clone().iter().enumerate() {
        on_thresholds.extend(assembly.add_door(index, door, &thresholds[door.floor])?);
    }
    for (index, stair) in assembly.plan.stairs.clone().iter().enumerate() {
        assembly.add_stair(index, stair)?;
    }
    assembly.hang_doors(&on_thresholds);
    assembly.join_leaves();
    assembly
        .warnings
        .extend(assembly.gates.iter().filter_map(doubts::gate));
    let surfaces = assembly.raise_walls();
    assembly.warnings.extend(doubts::moves(&assembly.moves));
    let Assembly {
        plan,
        mut drafts,
        outside,
        gates,
        portals,
        warnings,
        ..
    } = assembly;
    let floors = drafts[..plan.floors.len()].iter();
    let enclosures = floors.map(|floor| floor.enclosures.clone()).collect();
    drafts.extend(outside);
    let sheets = sheets::join(drafts, &portals);
    Ok(Building {
        plan,
        surfaces,
        gates,
        sheets,
        portals,
        warnings,
        enclosures,
        layout: Default::default(),
    })
}

impl Assembly {
    fn on_floor(&self, floor: usize, [a, b]: [DVec2; 2]) -> Segment {
        Segment::new(a, b).map(|end| end - self.drafts[floor].origin)
    }
}

fn polygon(corners: &[DVec2]) -> MultiPolygon {
    Polygon::new(corners.iter().copied().map(coord).collect(), Vec::new()).into()
}

fn to_micrometre(metres: f64) -> f64 {
    (metres * 1e6).round() / 1e6
}
