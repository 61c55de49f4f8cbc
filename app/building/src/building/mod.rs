//! A checked building.

mod assemble;
mod doubts;
mod one_way;

use crate::{GateId, Plan, Portal, PortalId, Problem, Sheet, Stair, StairKind, rooms::Layout};
use glam::DVec2;

/// A plan that has been checked and cut into sheets.
pub struct Building {
    plan: Plan,
    surfaces: Vec<Surface>,
    gates: Vec<Gate>,
    sheets: Vec<Sheet>,
    portals: Vec<Portal>,
    warnings: Vec<String>,
    /// What the enclosures cover of each floor's sheet.
    pub(crate) enclosures: Vec<geo::MultiPolygon>,
    pub(crate) layout: Layout,
}

/// What a surface is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurfaceKind {
    /// A floor.
    Floor,
    /// A flight.
    Stair(StairKind),
}

/// A floor or a flight.
#[non_exhaustive]
pub struct Surface {
    /// The floor's or the stair's name.
    pub name: String,
    /// What it is.
    pub kind: SurfaceKind,
    /// Where people can be, in plan, obstacles taken out.
    pub outline: geo::MultiPolygon,
    /// Walls without thickness, in plan.
    pub thin_walls: Vec<[DVec2; 2]>,
    /// Square metres in plan, without what shafts have joined on.
    pub area: f64,
    /// Metres of height at the bottom and at the top; the same for a floor.
    pub elevation: [f64; 2],
}

/// What a gate is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GateKind {
    /// An exit.
    Exit,
    /// A door.
    Door,
    /// A stair.
    Stair,
}

/// Something that counts people and can close.
#[non_exhaustive]
pub struct Gate {
    /// Its name in results and messages.
    pub name: String,
    /// What it is.
    pub kind: GateKind,
    /// Its index among the plan's exits, doors or stairs.
    pub index: usize,
    /// The floor that it is on; a stair's lower floor.
    pub floor: usize,
    /// Its ends in plan; a stair's lower end.
    pub line: [DVec2; 2],
    /// Clear width in metres.
    pub width: f64,
    /// Whether its floor is on both sides of it, as for a door that is on no stair or exit.
    pub lies_across: bool,
    /// The doors that it meets end to end, with no post between.
    pub leaves: Vec<GateId>,
    /// Whether it is open at the start.
    pub open: bool,
    /// The most people a second that it lets through.
    pub max_flow: Option<f64>,
}

impl Building {
    /// Checks a plan whose numbers are finite and whose indices are valid.
    pub fn new(plan: Plan) -> Result<Self, Problem> {
        let stairwells = plan.stairwells.clone();
        let assembled = assemble::assemble(plan);
        let mut building = assembled.map_err(|problem| Plan::blame(&stairwells, problem))?;
        building.check_one_way_doors()?;
        building.layout = Layout::new(&building)?;
        Ok(building)
    }

    /// The plan with its exits and doors as they were fitted to the walls.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The floors in order, then the stairs.
    pub fn surfaces(&self) -> &[Surface] {
        &self.surfaces
    }

    /// The exits in order, then the doors, then the stairs.
    #[inline]
    pub fn gates(&self) -> &[Gate] {
        &self.gates
    }

    /// One gate.
    #[inline]
    pub fn gate(&self, id: GateId) -> &Gate {
        &self.gates[id.index()]
    }

    /// One portal.
    #[inline]
    pub fn portal(&self, id: PortalId) -> &Portal {
        &self.portals[id.index()]
    }

    /// The index of the exit that a portal belongs to, unless it is a stair's.
    #[inline]
    pub fn exit_of(&self, portal: &Portal) -> Option<u32> {
        let gate = self.gate(portal.gate);
        (gate.kind == GateKind::Exit).then_some(gate.index as u32)
    }

    /// The gates of one kind, each with its index among all.
    pub fn gates_of(&self, kind: GateKind) -> impl Iterator<Item = (usize, &Gate)> {
        (self.gates.iter().enumerate()).filter(move |(_, gate)| gate.kind == kind)
    }

    /// The stair that a gate stands for, if it does.
    pub fn stair(&self, gate: &Gate) -> Option<&Stair> {
        (gate.kind == GateKind::Stair).then(|| &self.plan.stairs[gate.index])
    }

    /// One sheet for each surface, then the ground beyond the exits.
    #[inline]
    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    /// The joins between sheets.
    #[inline]
    pub fn portals(&self) -> &[Portal] {
        &self.portals
    }

    /// What is doubtful but can be simulated.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
