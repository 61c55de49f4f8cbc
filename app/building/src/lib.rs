//! Floors, stairs and the node network of the outflow evacuation simulator.

mod plan;
mod problem;

pub use glam::{DVec2, DVec3, Vec2};
pub use plan::{Floor, Opening, Plan, Stair, StairEnd, StairKind};
pub use problem::{Item, Problem};

/// A checked building. Surfaces are the floors in order, then the stairs; gates are the exits, then the doors, then the stairs.
pub struct Building {}

/// What a surface is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurfaceKind {
    /// A floor.
    Floor,
    /// A flight.
    Stair(StairKind),
}

/// A floor or a flight.
pub struct Surface {
    /// The floor's or the stair's name.
    pub name: String,
    /// What it is.
    pub kind: SurfaceKind,
    /// Where people can be, in plan, obstacles taken out.
    pub outline: geo::MultiPolygon,
    /// Walls without thickness, in plan.
    pub thin_walls: Vec<[DVec2; 2]>,
    /// Square metres in plan.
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
pub struct Gate {
    /// Its name in results and messages.
    pub name: String,
    /// What it is.
    pub kind: GateKind,
    /// The floor that it is on; a stair's lower floor.
    pub floor: usize,
    /// Its ends in plan; a stair's lower end.
    pub line: [DVec2; 2],
    /// Clear width in metres.
    pub width: f64,
    /// Whether it is open at the start.
    pub open: bool,
    /// The most people a second that it lets through.
    pub max_flow: Option<f64>,
}

impl Building {
    /// Checks a plan.
    pub fn new(_plan: Plan) -> Result<Self, Problem> {
        unimplemented!()
    }
    /// The plan as it was given.
    pub fn plan(&self) -> &Plan {
        unimplemented!()
    }
    /// The floors in order, then the stairs.
    pub fn surfaces(&self) -> &[Surface] {
        unimplemented!()
    }
    /// The exits in order, then the doors, then the stairs.
    pub fn gates(&self) -> &[Gate] {
        unimplemented!()
    }
    /// What is doubtful but can be simulated.
    pub fn warnings(&self) -> &[String] {
        unimplemented!()
    }
}
