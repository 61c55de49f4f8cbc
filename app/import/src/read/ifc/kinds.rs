//! What a product is, by its class, its predefined type, the whole that it is part of, and its name.

use crate::{
    model::Kind,
    occupancy::names_lift,
    role::{Role, mentions},
};
use ifc_lite_core::IfcType::{self, *};

/// What the file says of a product.
pub(super) struct Product<'a> {
    pub(super) class: &'a IfcType,
    pub(super) name: &'a str,
    /// The enumerated values of the product and of its type, such as `ROOF`.
    pub(super) values: Vec<String>,
    /// The classes of the elements that it is a part of.
    pub(super) wholes: Vec<&'a IfcType>,
}

const ESCALATOR: &str = "escalator* rolltreppe* fahrtreppe* roltrap* эскалатор*";

impl Product<'_> {
    fn is(&self, classes: &[IfcType]) -> bool {
        (classes.iter()).any(|class| self.class.is_subtype_of(class.clone()))
    }

    fn is_in(&self, class: IfcType) -> bool {
        (self.wholes.iter()).any(|whole| whole.is_subtype_of(class.clone()))
    }

    pub(super) fn says(&self, value: &str) -> bool {
        self.values
            .iter()
            .any(|own| own.eq_ignore_ascii_case(value))
    }

    pub(super) fn kind(&self) -> Kind {
        match () {
            _ if self.is(&[IfcOpeningElement]) => Kind::Passage,
            _ if self.is(&[IfcSpace]) && !self.says("GFA") => Kind::Space,
            _ if self.is(&[IfcSite]) || self.says("TERRAIN") => Kind::Terrain,
            _ if self.is(&[IfcDoor]) && !self.says("TRAPDOOR") => Kind::Door,
            _ if self.is(&[IfcWindow]) => Kind::Window,
            _ if self.is(&[IfcRailing]) || self.is_in(IfcRailing) => Kind::Railing,
            _ if self.is(&[IfcStair, IfcStairFlight]) || self.is_in(IfcStair) => Kind::Stair,
            _ if self.is(&[IfcRamp, IfcRampFlight]) || self.is_in(IfcRamp) => Kind::Ramp,
            _ if self.is(&[IfcRoof]) || self.is_in(IfcRoof) => Kind::Roof,
            _ if self.is(&[IfcSlab]) && self.says("LANDING") => Kind::Stair,
            _ if self.is(&[IfcSlab]) && self.says("ROOF") => Kind::Roof,
            _ if self.is(&[IfcWall, IfcCurtainWall, IfcColumn, IfcChimney]) => Kind::Wall,
            _ if self.is_in(IfcWall) || self.is_in(IfcCurtainWall) || self.is_in(IfcColumn) => {
                Kind::Wall
            }
            _ if self.is(&[IfcBeam, IfcMember]) => Kind::Beam,
            _ if self.is(&[IfcSlab, IfcPavement]) || self.is_in(IfcSlab) => Kind::Slab,
            _ if self.is(&[IfcCovering]) && self.says("FLOORING") => Kind::Slab,
            _ if self.is(&[IfcPlate]) => Kind::Wall,
            _ if self.is(&[IfcTransportElement]) => self.transport(),
            _ if self.is(&[IfcFurnishingElement]) => Kind::Furniture,
            _ if self.is(&[IfcBuildingElementProxy]) => self.by_name(),
            _ if self.is(&[IfcFlowTerminal]) && names_lift(self.name) => Kind::Lift,
            _ => Kind::Ignored,
        }
    }

    fn transport(&self) -> Kind {
        let others = ["MOVINGWALKWAY", "CRANEWAY", "LIFTINGGEAR", "HAULINGGEAR"];
        if self.says("ESCALATOR") || mentions(self.name, ESCALATOR) {
            Kind::Escalator
        } else if others.iter().any(|other| self.says(other)) {
            Kind::Unknown
        } else {
            Kind::Lift
        }
    }

    /// A proxy may be anything: a wall, a tree, or the room that a machine needs.
    fn by_name(&self) -> Kind {
        match Role::guess(self.name) {
            _ if self.says("PROVISIONFORVOID") || self.says("PROVISIONFORSPACE") => Kind::Ignored,
            _ if mentions(self.name, "void* hole* opening* clearance*") => Kind::Ignored,
            _ if names_lift(self.name) => Kind::Lift,
            _ if mentions(self.name, ESCALATOR) => Kind::Escalator,
            _ if mentions(self.name, "ramp ramps rampe* rampa* пандус*") => Kind::Ramp,
            Role::Wall | Role::Obstacle => Kind::Wall,
            Role::Stair => Kind::Stair,
            Role::Furniture => Kind::Furniture,
            _ => Kind::Unknown,
        }
    }
}

/// What an element of some kind is once the user has given it a role.
pub(super) fn overruled(kind: Kind, role: Role) -> Kind {
    match (role, kind) {
        (Role::Ignored | Role::Wall, Kind::Door) | (Role::Window, _) => Kind::Window,
        (Role::Exit | Role::Door, Kind::Passage) => Kind::Passage,
        (Role::Exit | Role::Door, _) => Kind::Door,
        (Role::Wall, _) => Kind::Wall,
        (Role::Walkable, _) => Kind::Slab,
        (Role::Obstacle, _) => Kind::Obstacle,
        (Role::Stair, _) => Kind::Stair,
        (Role::Start, _) => Kind::Space,
        _ => Kind::Ignored,
    }
}
