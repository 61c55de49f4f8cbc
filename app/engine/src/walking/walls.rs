//! The walls, doors and portals that each person of a block can see.

use super::{
    Scene,
    block::Block,
    state::{ExitRule, PRESSING},
};
use outflow_building::{Edge, EdgeKind, GateId, Ground, PortalId, SIGHT, StairKind};
use outflow_routing::WALL_GIVE;
use outflow_simd::{Mask, Pair, Real, Simd, WIDTH, set_bits};

/// Metres that a centre keeps from an exit which the person is not taking.
const THRESHOLD_MARGIN: f32 = 0.02;
/// Metres by which anyone may brush a wall, so that a gap of exactly their width is a way.
const WALL_BRUSH: f32 = 0.0008;
/// Metres within which a door is looked at for being off someone's way, and by which their aim
/// must then be on their own side of it.
const SIDE_DOOR: [f32; 2] = [0.45, 0.1];
/// The margin of a line that may be crossed.
const NO_MARGIN: f32 = -1e3;

/// One edge for each lane, relative to that lane's person. Blank lanes hide and stop nothing.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    ends: [[f32; WIDTH]; 4],
    /// Metres that the centre keeps from it; negative if it may be crossed.
    margin: [f32; WIDTH],
}

const BLANK: Slot = Slot {
    ends: [[SIGHT * 4.0; WIDTH]; 4],
    margin: [NO_MARGIN; WIDTH],
};

impl Slot {
    /// From the person to the ends, anticlockwise.
    #[inline(always)]
    pub fn ends<L: Simd>(&self) -> [Pair<L>; 2] {
        let [ax, ay, bx, by] = &self.ends;
        [
            Pair::new(L::load(ax), L::load(ay)),
            Pair::new(L::load(bx), L::load(by)),
        ]
    }

    #[inline(always)]
    pub fn margin<L: Simd>(&self) -> L {
        L::load(&self.margin)
    }

    /// Where it is a wall, rather than the way to another sheet.
    #[inline(always)]
    pub fn is_solid<L: Simd>(&self) -> L::Mask {
        self.margin::<L>().over(THRESHOLD_MARGIN)
    }
}

pub(super) struct Buffers {
    pub edges: Vec<u32>,
    slots: Vec<Slot>,
    portals: Vec<PortalId>,
}

impl Buffers {
    pub fn new() -> Self {
        Self {
            edges: Vec::with_capacity(1024),
            slots: Vec::with_capacity(128),
            portals: Vec::with_capacity(64),
        }
    }
}

pub(super) struct Walls<'a, L: Real> {
    pub slots: &'a [Slot],
    /// All that stops a body: those, and an open door that is not on the person's way.
    pub barriers: &'a [Slot],
    /// The open portals that anyone of the block sees, rising.
    pub portals: &'a [PortalId],
    /// Metres to the nearest line that may be crossed.
    pub to_gate: L,
    /// Where the end of a flight of steps is in sight, other than a foot that they make for.
    pub by_steps: L::Mask,
    /// Where only such a foot is.
    pub before_climb: L::Mask,
}

/// From a person to the nearest point of an edge whose ends are given from the person.
#[inline(always)]
pub(super) fn nearest<L: Real>([a, b]: [Pair<L>; 2]) -> Pair<L> {
    let span = b - a;
    a + span
        * (-a.dot(span) / span.dot(span).at_least(1e-12))
            .at_least(0.0)
            .at_most(1.0)
}

/// Where the point `to` lies behind an edge. All three are given from the person.
#[inline(always)]
pub(super) fn hides<L: Real>([a, b]: [Pair<L>; 2], to: Pair<L>) -> L::Mask {
    let (first, second) = (a.cross(to), to.cross(b));
    !first.min(second).under(0.0) & (a.cross(b).at_least(0.0) + 1e-7).below(first + second)
}

#[inline(always)]
pub(super) fn find<'a, L: Simd>(
    scene: &Scene,
    block: &Block<L>,
    buffers: &'a mut Buffers,
) -> Walls<'a, L> {
    let Buffers {
        edges,
        slots,
        portals,
    } = buffers;
    slots.clear();
    portals.clear();
    let (mut counts, mut side_doors) = ([0; WIDTH], None);
    let nowhere = block.sheet.under(0.0);
    let (mut to_gate, mut by_steps, mut before_climb) = (L::splat(SIGHT), nowhere, nowhere);
    let wall_margin = routed_radius(block.condition.radius) - WALL_BRUSH;
    for run in block.runs() {
        let sheet = &scene.building.sheets()[run.sheet as usize];
        sheet.edges_near(run.bounds[0] - SIGHT, run.bounds[1] + SIGHT, edges);
        let on_sheet = block.sheet.equals(L::splat(run.sheet as f32));
        for &index in edges.iter() {
            let edge = &sheet.edges()[index as usize];
            let [a, b] = [
                Pair::splat(edge.a) - block.shape.position,
                Pair::splat(edge.b) - block.shape.position,
            ];
            let closest = nearest([a, b]);
            let squared = closest.dot(closest);
            let mut seen = on_sheet & squared.under(SIGHT * SIGHT) & a.cross(b).over(-1e-4);
            if seen.bits() & run.lanes == 0 {
                continue;
            }
            let mut margin = wall_margin;
            if edge.kind != EdgeKind::Wall {
                let passable;
                (margin, seen, passable) = judge(scene, block, edge, margin, seen, portals);
                to_gate = L::select(passable, to_gate.min(squared.sqrt()), to_gate);
                if let Some(rise) = steps_rise(scene, edge) {
                    let heads_in = hides([a, b], block.ahead * L::splat(4.0 * SIGHT));
                    let climbs = if rise { heads_in } else { nowhere };
                    by_steps = by_steps | (passable & !climbs);
                    before_climb = before_climb | (passable & climbs);
                }
                if matches!(edge.kind, EdgeKind::Door { .. }) {
                    let near = passable & squared.under(SIDE_DOOR[0] * SIDE_DOOR[0]);
                    if near.any() {
                        note_side_door(block, [a, b], near, &mut side_doors);
                    }
                }
            }
            let (ends, margin) = (
                [a.x.store(), a.y.store(), b.x.store(), b.y.store()],
                margin.store(),
            );
            for lane in set_bits(seen.bits() & run.lanes) {
                if counts[lane] == slots.len() {
                    slots.push(BLANK);
                }
                let slot = &mut slots[counts[lane]];
                counts[lane] += 1;
                for (to, from) in slot.ends.iter_mut().zip(&ends) {
                    to[lane] = from[lane];
                }
                slot.margin[lane] = margin[lane];
            }
        }
    }
    // Whoever only gives way is not led there by a route, and would wedge in a gap that narrows.
    let presses =
        block.shape.stance.equals(L::splat(PRESSING)) & !block.condition.yielding.over(0.0);
    if presses.any() {
        ease_pinches::<L>(slots, presses);
    }
    portals.sort_unstable();
    portals.dedup();
    let in_sight = slots.len();
    slots.extend(side_doors);
    Walls {
        slots: &slots[..in_sight],
        barriers: slots,
        portals,
        to_gate,
        by_steps,
        before_climb: before_climb & !by_steps,
    }
}

/// Nobody is jostled through a door that their way does not lead through, unless they give way.
#[inline(always)]
fn note_side_door<L: Simd>(
    block: &Block<L>,
    [a, b]: [Pair<L>; 2],
    near: L::Mask,
    side_doors: &mut Option<Slot>,
) {
    let (aim, width) = (block.course.aim - block.shape.position, (b - a).length());
    // Whoever stands on the line sees both its faces, and is not held by either.
    let passes_by = near
        & (width * (THRESHOLD_MARGIN / 2.0)).below(a.cross(b))
        & (width * SIDE_DOOR[1]).below((b - a).cross(aim - a))
        & !block.condition.yielding.over(0.0);
    if passes_by.any() {
        let slot = side_doors.get_or_insert(BLANK);
        for (to, from) in slot.ends.iter_mut().zip([a.x, a.y, b.x, b.y]) {
            *to = L::select(passes_by, from, L::load(to)).store();
        }
        slot.margin = L::select(passes_by, L::splat(THRESHOLD_MARGIN), slot.margin()).store();
    }
}

/// Whether the steps that end at an edge, if any do, rise from it.
#[inline(always)]
fn steps_rise(scene: &Scene, edge: &Edge) -> Option<bool> {
    let (EdgeKind::Portal { portal }, building) = (edge.kind, scene.building) else {
        return None;
    };
    let portal = building.portal(portal);
    let inward = portal.turn((portal.line[0] - portal.line[1]).perp());
    match &building.sheets()[portal.to as usize].ground {
        Ground::Slope(flight) if flight.kind != StairKind::Ramp => {
            Some(flight.up.dot(inward) > 0.0)
        }
        _ => None,
    }
}

/// A radius rounded up to a centimetre, as routes take it. Nearer to the walls than that, a body
/// could be driven far into a narrowing gap, where its routes do not reach.
#[inline(always)]
fn routed_radius<L: Simd>(radius: L) -> L {
    // A sum as large as this has no fraction.
    const WHOLE: f32 = 12_582_912.0;
    (radius * 100.0 + 0.49 + WHOLE - WHOLE) / L::splat(100.0)
}

/// Lets someone who presses into a gap between two walls through, if it is a hair too narrow:
/// the network's rounded corners are not exact, and a route may lead there.
#[inline(always)]
fn ease_pinches<L: Simd>(slots: &mut [Slot], presses: L::Mask) {
    let (mut first, mut pinched) = (Pair::<L>::splat([0.0; 2]), presses & !presses);
    for slot in slots.iter() {
        let closest = nearest::<L>(slot.ends());
        let reach = slot.margin::<L>() + WALL_GIVE;
        let touches = presses & slot.is_solid::<L>() & closest.dot(closest).below(reach * reach);
        pinched = pinched | (touches & first.dot(closest).below(reach * reach * -0.7));
        first = Pair::select(touches & first.dot(first).under(1e-9), closest, first);
    }
    for slot in slots {
        let give = L::splat(WALL_GIVE - WALL_BRUSH).only(pinched & slot.is_solid::<L>());
        slot.margin = (slot.margin::<L>() - give).store();
    }
}

/// The lanes of those whose route keeps them from an open gate.
#[inline(always)]
fn refusing<L: Simd>(scene: &Scene, block: &Block<L>, gate: GateId) -> L::Mask {
    let (routes, mut flags) = (scene.navigator.routes, [0.0; WIDTH]);
    if routes.bars_any() {
        flags = block
            .routes
            .map(|route| f32::from(routes.bars(route, gate)));
    }
    L::load(&flags).over(0.5)
}

/// For an edge that is more than a wall: its margin, where it counts, and where it may be crossed.
#[inline(always)]
fn judge<L: Simd>(
    scene: &Scene,
    block: &Block<L>,
    edge: &Edge,
    solid: L,
    seen: L::Mask,
    portals: &mut Vec<PortalId>,
) -> (L, L::Mask, L::Mask) {
    let nowhere = seen & !seen;
    match edge.kind {
        EdgeKind::WallBehind { portal } => {
            let [a, b] = scene.building.portal(portal).line;
            let before = Pair::splat(b - a)
                .cross(block.shape.position - Pair::splat(a))
                .over(-1e-4);
            (solid, seen & before, nowhere)
        }
        EdgeKind::Door { gate, forward } if scene.open[gate.index()] => {
            let barred = match scene.building.bars(gate, forward) {
                true => seen,
                false => seen & refusing(scene, block, gate),
            };
            (L::splat(THRESHOLD_MARGIN), barred, seen)
        }
        EdgeKind::Portal { portal: id } => {
            let portal = scene.building.portal(id);
            // Whoever is on a stair when it closes may still step off it.
            if portal.leaves_floor && !scene.open[portal.gate.index()] {
                return (solid, seen, nowhere);
            }
            portals.push(id);
            let passable = match scene.building.exit_of(portal) {
                Some(exit) if portal.leaves_floor => {
                    let [own, any] = [ExitRule::Only(exit).in_lane(), ExitRule::Any.in_lane()];
                    let rule = block.condition.exit;
                    seen & (rule.equals(L::splat(own)) | rule.equals(L::splat(any)))
                }
                Some(_) => nowhere,
                None if scene.building.is_wrong_end(portal) => nowhere,
                None if portal.leaves_floor => seen & !refusing(scene, block, portal.gate),
                None => seen,
            };
            (
                L::select(passable, L::splat(NO_MARGIN), L::splat(THRESHOLD_MARGIN)),
                seen,
                passable,
            )
        }
        _ => (solid, seen, nowhere),
    }
}
