//! The walls, doors and portals that each person of a block can see.

use super::{
    Scene,
    block::Block,
    slot::{NO_MARGIN, Slot, THRESHOLD_MARGIN, hides, nearest},
    state::{ExitRule, PRESSING},
};
use crate::environment::{Face, Kind};
use outflow_building::{GateId, SIGHT};
use outflow_routing::WALL_GIVE;
use outflow_simd::{Mask, Pair, Real, Simd, WIDTH, set_bits};

/// Metres by which anyone may brush a wall, so that a gap of exactly their width is a way.
const WALL_BRUSH: f32 = 0.0008;
/// Metres within which a door is looked at for being off someone's way, and by which their aim
/// must then be on their own side of it.
const SIDE_DOOR: [f32; 2] = [0.45, 0.1];
/// In place of a portal's number.
pub(super) const NO_PORTAL: f32 = f32::INFINITY;

pub(super) struct Buffers {
    slots: Vec<Slot>,
    portals: Vec<[f32; WIDTH]>,
}

impl Buffers {
    pub fn new() -> Self {
        Self {
            slots: Vec::with_capacity(128),
            portals: Vec::with_capacity(64),
        }
    }
}

pub(super) struct Walls<'a, L: Real> {
    pub slots: &'a [Slot],
    /// All that stops a body: those, and an open door that is not on the person's way.
    pub barriers: &'a [Slot],
    /// The numbers of the open portals that each sees, and [`NO_PORTAL`] in the gaps.
    pub portals: &'a [[f32; WIDTH]],
    /// Metres to the nearest line that may be crossed.
    pub to_gate: L,
    /// Where the end of a flight of steps is in sight, other than a foot that they make for.
    pub by_steps: L::Mask,
    /// Where only such a foot is.
    pub before_climb: L::Mask,
}

#[inline(always)]
pub(super) fn find<'a, L: Simd>(
    scene: &Scene,
    block: &Block<L>,
    Buffers { slots, portals }: &'a mut Buffers,
) -> Walls<'a, L> {
    slots.clear();
    portals.clear();
    let surroundings = scene.navigator.surroundings;
    let lists = surroundings.near(block.sheets, block.shape.position);
    let (at, nowhere, mut side_doors) = (block.shape.position, block.to_aim.under(0.0), None);
    let (mut to_gate, mut by_steps, mut before_climb) = (L::splat(SIGHT), nowhere, nowhere);
    let wall_margin = routed_radius(block.condition.radius) - WALL_BRUSH;
    for place in 0..lists.longest() {
        let [mut ends, mut seen_from, mut passing] = [[&[0.0; 4]; WIDTH]; 3];
        for (lane, face) in surroundings.faces(&lists, place).into_iter().enumerate() {
            (ends[lane], seen_from[lane], passing[lane]) =
                (&face.ends, &face.seen_from, &face.passing);
        }
        let ([ax, ay, bx, by], [x, y, east, north]) =
            (L::transpose_four(ends), L::transpose_four(seen_from));
        let [a, b] = [Pair::new(ax, ay) - at, Pair::new(bx, by) - at];
        let closest = nearest([a, b]);
        let squared = closest.dot(closest);
        let leftward = Pair::new(east, north).cross(at - Pair::new(x, y));
        let mut seen = squared.under(SIGHT * SIGHT) & a.cross(b).min(leftward).over(-1e-4);
        let [kind, portal, admits, gate] = L::transpose_four(passing);
        let (is_gate, mut margin) = (seen & kind.over(Kind::Wall.in_lane()), wall_margin);
        if is_gate.any() {
            let (is_open, is_refused) = states(scene, block, is_gate, gate);
            let is_portal = is_open & kind.over(Kind::BackOfDoor.in_lane());
            let is_door = is_open & !is_portal;
            let passable = is_door | (is_portal & lets_in(block, admits, is_refused));
            let is_barred = is_refused | kind.equals(L::splat(Kind::BackOfDoor.in_lane()));
            seen = seen & (is_barred | !is_door);
            margin = L::select(is_open, L::splat(THRESHOLD_MARGIN), margin);
            margin = L::select(is_portal & passable, L::splat(NO_MARGIN), margin);
            portals.push(L::select(is_portal, portal, L::splat(NO_PORTAL)).store());
            to_gate = L::select(passable, to_gate.min(squared.sqrt()), to_gate);

            let is_steps = passable & kind.over(Kind::Portal.in_lane());
            let climbs = kind.equals(L::splat(Kind::FootOfSteps.in_lane()))
                & hides([a, b], block.ahead * L::splat(4.0 * SIGHT));
            by_steps = by_steps | (is_steps & !climbs);
            before_climb = before_climb | (is_steps & climbs);
            let is_near = is_door & squared.under(SIDE_DOOR[0] * SIDE_DOOR[0]);
            if is_near.any() {
                note_side_door(block, [a, b], is_near, &mut side_doors);
            }
        }
        if seen.any() {
            slots.push(Slot::new([a, b], closest, margin, seen));
        }
    }
    // Whoever only gives way is not led there by a route, and would wedge in a gap that narrows.
    let presses =
        block.shape.stance.equals(L::splat(PRESSING)) & !block.condition.yielding.over(0.0);
    if presses.any() {
        ease_pinches::<L>(slots, presses);
    }
    let in_sight = slots.len();
    if let Some((ends, held)) = side_doors {
        let margin = L::splat(THRESHOLD_MARGIN);
        slots.push(Slot::new(ends, nearest(ends), margin, held));
    }
    Walls {
        slots: &slots[..in_sight],
        barriers: slots,
        portals,
        to_gate,
        by_steps,
        before_climb: before_climb & !by_steps,
    }
}

/// Where the gates of some lanes are open, and where the person's route keeps them from it.
#[inline(always)]
fn states<L: Simd>(scene: &Scene, block: &Block<L>, lanes: L::Mask, gate: L) -> (L::Mask, L::Mask) {
    let routes = scene.navigator.routes;
    if scene.is_all_open && !routes.bars_any() {
        return (lanes, lanes & !lanes);
    }
    let (gates, [mut shut, mut refused]) = (gate.store(), [[0.0; WIDTH]; 2]);
    for lane in set_bits((lanes & gate.over(Face::NO_GATE)).bits()) {
        let gate = gates[lane] as usize;
        shut[lane] = f32::from(!scene.open[gate]);
        refused[lane] =
            f32::from(routes.bars_any() && routes.bars(block.routes[lane], GateId::new(gate)));
    }
    (
        lanes & L::load(&shut).under(0.5),
        L::load(&refused).over(0.5),
    )
}

/// Where people may pass an open portal, by whom its [`Face`] admits.
#[inline(always)]
fn lets_in<L: Simd>(block: &Block<L>, admits: L, is_refused: L::Mask) -> L::Mask {
    let rule = block.condition.exit;
    let takes_exit = rule.equals(admits) | rule.equals(L::splat(ExitRule::Any.in_lane()));
    (takes_exit & !admits.under(0.0)) | (admits.equals(L::splat(Face::ANYONE)) & !is_refused)
}

/// Nobody is jostled through a door that their way does not lead through, unless they give way.
#[inline(always)]
fn note_side_door<L: Simd>(
    block: &Block<L>,
    [a, b]: [Pair<L>; 2],
    near: L::Mask,
    side_doors: &mut Option<([Pair<L>; 2], L::Mask)>,
) {
    let (aim, width) = (block.course.aim - block.shape.position, (b - a).length());
    // Whoever stands on the line sees both its faces, and is not held by either.
    let passes_by = near
        & (width * (THRESHOLD_MARGIN / 2.0)).below(a.cross(b))
        & (width * SIDE_DOOR[1]).below((b - a).cross(aim - a))
        & !block.condition.yielding.over(0.0);
    if passes_by.any() {
        let (ends, held) = side_doors.get_or_insert(([a, b], passes_by));
        *ends = [
            Pair::select(passes_by, a, ends[0]),
            Pair::select(passes_by, b, ends[1]),
        ];
        *held = *held | passes_by;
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
        let closest = slot.closest::<L>();
        let reach = slot.margin::<L>() + WALL_GIVE;
        let touches = presses & slot.is_solid::<L>() & closest.dot(closest).below(reach * reach);
        pinched = pinched | (touches & first.dot(closest).below(reach * reach * -0.7));
        first = Pair::select(touches & first.dot(first).under(1e-9), closest, first);
    }
    for slot in slots {
        let give = L::splat(WALL_GIVE - WALL_BRUSH).only(pinched & slot.is_solid::<L>());
        slot.lower_margin(give);
    }
}
