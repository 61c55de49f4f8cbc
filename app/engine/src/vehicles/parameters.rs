//! The vehicles' one set of parameters. `docs/mobility.md` says what they bring about.

/// Metres that a vehicle goes on beyond an exit, and seconds that it may be blocked there.
pub(super) const ROLL_OUT: f32 = 1.2;
pub(super) const PATIENCE_OUTSIDE: f32 = 2.0;
/// Metres that a centre keeps from a closed line, so that routes can tell which side it is on.
pub(super) const KEEP_OFF: f32 = 0.05;
/// The shares of the change from braking to the wanted speed that are tried, until one is safe.
pub(super) const THROTTLES: [f32; 4] = [1.0, 0.5, 0.2, 0.0];
/// Metres a second under which a walker stands still.
pub(super) const STILL: f32 = 0.1;
/// The rank below which walkers stand while they make way in a gridlock, in place of metres to go.
pub(super) const MAKING_WAY: f32 = -500.0;
/// Seconds between looks for a way round parked vehicles, and for gridlocks.
pub(super) const LOOK_EVERY: f32 = 0.3;

/// Steering `omni` and `diff` vehicles.
pub(super) mod round {
    /// Seconds for which a velocity must be clear of bodies, and of walls.
    pub const HORIZON: f32 = 0.6;
    pub const WALL_HORIZON: f32 = 0.4;
    /// Metres that avoidance tries to keep on top of the radii.
    pub const COMFORT: f32 = 0.03;
    /// Metres that it may brush into a wall, and the radians by which it turns off what it touches.
    pub const BRUSH: f32 = 0.003;
    pub const PARTING: f32 = 0.06;
    /// Metres of free way that a detour must offer, at least.
    pub const LOOK: f32 = 0.6;
    /// The turns that a detour tries to either side, and the radians between them.
    pub const TURNS: u8 = 11;
    pub const TURN: f32 = 0.2;
    /// The directions in which it looks for room to make way, and the strides of 0.2 m along each.
    pub const ESCAPES: u8 = 16;
    pub const ESCAPE_STRIDES: u8 = 20;
    /// Metres from that room within which it is there.
    pub const NEAR: f32 = 0.08;
}

/// Steering `acker` vehicles.
pub(super) mod long {
    /// Metres that a plan looks ahead on top of the body's length, and after which it is renewed.
    pub const LOOK_AHEAD: f32 = 4.0;
    pub const RENEW_AFTER: f32 = 2.5;
    /// Metres round a body within which it takes notice of others.
    pub const NOTICE: f32 = 4.0;
    /// How many poses a search may try among walls alone, and among bodies.
    pub const EFFORT: [usize; 2] = [20_000, 2_500];
    /// The share of its speed that it makes in reverse, and where it only just fits.
    pub const CAREFUL: f32 = 0.5;
    /// Seconds of being blocked after which it looks for another way, and between such looks.
    pub const RETHINK_AFTER: f32 = 1.5;
    pub const RETHINK_EVERY: f32 = 4.0;
}

/// Planning arcs.
pub(super) mod planner {
    /// Metres of one arc.
    pub const ARC: f32 = 0.3;
    /// The shares of the tightest curve that are tried to either side: forwards, in reverse, and
    /// forwards close beside a wall, which the tail would hit in any sharper turn.
    pub const FORWARD: &[f32] = &[0.0, 0.2, 0.5, 1.0];
    pub const REVERSE: &[f32] = &[0.0, 0.3, 1.0];
    pub const GENTLE: &[f32] = &[0.015, 0.06];
    /// The share of an arc with which it turns to and fro in a space little longer than itself.
    pub const SHORT: f32 = 0.4;
    /// Metres from a wall that a plan must keep, that touch, that are close, and that it likes to keep.
    pub const CLEARANCE: f32 = -0.004;
    pub const TOUCHING: f32 = 0.01;
    pub const CLOSE: f32 = 0.08;
    pub const ROOMY: f32 = 0.3;
    /// Metres more that it keeps from bodies, which do not give as walls do.
    pub const BODY_BERTH: f32 = 0.02;
    /// Metres by which a centre may be nearer to a wall than its route goes.
    pub const OFF_ROUTE: f32 = 0.06;
    /// What these cost in metres: a metre in reverse, a change of direction, a metre for each
    /// metre out of its lane, and each metre by which it is in someone's way.
    pub const REVERSE_COST: f32 = 2.0;
    pub const CUSP_COST: f32 = 1.0;
    pub const LANE_COST: f32 = 2.0;
    pub const ASIDE_COST: f32 = 2.0;
    /// How much more the distance to go counts than the cost so far.
    pub const GREED: f32 = 1.8;
    /// The poses after which a search asks whether bodies have shut the way.
    pub const DOUBT_AFTER: usize = 100;
    /// Metres back along the route from which a way out of sight may still lead round them.
    pub const WAY_BACK: f32 = 2.0;
}

/// Keeping right.
pub(super) mod lane {
    /// Metres within which a vehicle notices one that comes the other way.
    pub const FORESIGHT: f32 = 12.0;
    /// Seconds for which it keeps right after that.
    pub const KEEP_RIGHT_FOR: f32 = 3.0;
    /// Metres from its centre within which a wall on the right marks a lane.
    pub const REACH: f32 = 3.0;
    /// Metres of that wall, ahead and behind, that are looked at, so that a doorway is no lane.
    pub const STRETCH: f32 = 1.2;
    /// The least and the most metres that it leaves to the wall: a quarter of what two bodies leave.
    pub const MARGIN: [f32; 2] = [0.04, 0.16];
    /// Metres that it leaves to the middle of a wide corridor.
    pub const MIDDLE: f32 = 0.4;
    /// The most radians by which a round vehicle turns towards its lane.
    pub const TURN: f32 = 0.6;
}

/// Right of way.
pub(super) mod priority {
    /// Metres by which a long vehicle counts as further on, since it is the worst at backing out.
    pub const HEAD_START: f32 = 1.0;
    /// Metres that those behind it leave for its turns, and that it asks for all round when held up.
    pub const ELBOW_ROOM: f32 = 0.7;
    pub const SWING: f32 = 0.1;
    /// Seconds of being blocked after which a vehicle asks for its way, and its reservation lapses.
    pub const ASK_AFTER: f32 = 1.0;
    pub const LAPSES_AFTER: f32 = 30.0;
    /// Seconds of being blocked by a walker after which it leaves them so many metres.
    pub const PINS_AFTER: f32 = 7.0;
    pub const SLIP_ROOM: f32 = 0.6;
    /// Seconds that it stays aside, tries to get there, and counts as cornered.
    pub const STAY_FOR: f32 = 2.0;
    pub const TRY_FOR: f32 = 6.0;
    pub const CORNERED_FOR: f32 = 8.0;
    /// Seconds that the head of a jam may be blocked before it drops back by so many metres of rank.
    pub const TURN_LASTS: f32 = 15.0;
    pub const HANDICAP: f32 = 2.0;
}

/// How walkers meet vehicles.
pub(super) mod walkers {
    /// Metres that they keep from one, which is what they lose by turning sideways.
    pub const BERTH: f32 = 0.09;
    /// The most metres between the discs that stand for it.
    pub const SPACING: f32 = 0.4;
    /// Metres that no walker's stride exceeds.
    pub const STRIDE: f32 = 0.6;
    /// Seconds of being blocked after which it asks them to make way: first those who are not
    /// ahead of it in the queue, and then all.
    pub const PRESS_AFTER: [f32; 2] = [0.3, 2.5];
    /// It asks for this many seconds in every so many, so that someone who is cornered can slip out.
    pub const PULSE: [f32; 2] = [2.0, 3.2];
    /// Metres before its front at which they start to step aside, and by which they have.
    pub const ASIDE_FROM: f32 = 3.0;
    pub const ASIDE_BY: f32 = 0.4;
    /// Metres that they leave as they pass.
    pub const PASSING_GAP: f32 = 0.12;
}

/// Searching the grid.
pub(super) mod grid {
    /// Metres of a cell, and the cells from the middle of the grid to its edge.
    pub const CELL: f32 = 0.1;
    pub const HALF: i32 = 50;
    /// The most cells that a search goes on from.
    pub const EFFORT: usize = 4_000;
    /// How much more the distance to go counts than the cost so far.
    pub const GREED: f32 = 1.2;
    /// Metres kept from other bodies.
    pub const BERTH: f32 = 0.05;
    /// The cells along the way at which the body aims.
    pub const AIM: usize = 5;
}

/// Going round parked vehicles.
pub(super) mod bypass {
    /// Metres from one within which people look for a way round it.
    pub const NEAR: f32 = 1.2;
    /// Metres along the route at which that way ends.
    pub const HORIZON: f32 = 3.5;
    /// Metres that it must add to the route to count: less is left to the body's own steering.
    pub const DETOUR: f32 = 0.4;
    /// Metres from one beyond which a route needs no way round.
    pub const WELL_CLEAR: f32 = 0.15;
}

/// Taking turns in a gridlock.
pub(super) mod gridlock {
    /// Metres that count as headway, and the seconds without it after which someone gets a turn:
    /// against parked or round vehicles, if they have no way round the parked, and otherwise.
    pub const HEADWAY: f32 = 1.0;
    pub const PATIENCE: f32 = 8.0;
    pub const PATIENCE_SHUT_IN: f32 = 2.0;
    pub const PATIENCE_IN_CRUSH: f32 = 20.0;
    /// Metres from a vehicle within which a walker may get one.
    pub const BESIDE: f32 = 0.8;
    /// Seconds between looks at someone who is in a queue, and for which nobody at all must have
    /// made headway before they get one too.
    pub const QUEUE_LOOK: f32 = 2.0;
    pub const STANDSTILL: f32 = 20.0;
    /// Metres between two who have a turn at the same time: in plan, or in height.
    pub const APART: [f32; 2] = [10.0, 2.0];
    /// A turn fails unless it gains so many metres in so many seconds: among round bodies, and long.
    pub const GAIN: f32 = 0.3;
    pub const IDLE: [f32; 2] = [8.0, 18.0];
    /// Seconds more for each who has to make way.
    pub const IDLE_EACH: f32 = 1.0;
    /// Metres a second by which the way is widened while it gains nothing, and the most metres.
    pub const WIDENING: f32 = 0.06;
    pub const WIDEST: f32 = 0.3;
    /// Metres after which it ends, unless someone is still coming the other way.
    pub const PAST: f32 = 3.0;
}

/// Clearing a way in a gridlock.
pub(super) mod clearing {
    /// Metres of the way that are cleared, and that are added to either side of a round body and a long.
    pub const LENGTH: f32 = 7.0;
    pub const MARGIN: [f32; 2] = [0.03, 0.12];
    /// Metres off it that a round body makes for. This exceeds `round::NEAR`.
    pub const ASIDE: f32 = 0.1;
    /// Metres from it within which those wait who come the other way, and all others.
    pub const NEAR: f32 = 1.5;
    pub const ELBOW_ROOM: f32 = 0.3;
    /// Metres behind which someone has been passed, and before which they head a queue.
    pub const PASSED: f32 = 0.8;
    pub const QUEUE_GAP: f32 = 0.8;
    /// The cosine of the widest angle between two who go the same way.
    pub const ALONG: f32 = 0.5;
    /// The share of its speed at which a vehicle makes way.
    pub const PACE: f32 = 0.8;
    /// What a metre costs where another vehicle has to move too.
    pub const TOLL: f32 = 8.0;
    /// Metres that a long body plans on ahead where there is no room, and seconds between its plans.
    pub const ON_AHEAD: f32 = 3.0;
    pub const REST: f32 = 3.0;
}
