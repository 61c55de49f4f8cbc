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

/// Steering `omni` and `diff` vehicles.
pub(super) mod round {
    /// Seconds for which a velocity must be clear of bodies, and of walls.
    pub const HORIZON: f32 = 0.6;
    pub const WALL_HORIZON: f32 = 0.4;
    /// Metres that avoidance tries to keep on top of the radii.
    pub const COMFORT: f32 = 0.03;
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
    /// What these cost in metres: a metre in reverse, a change of direction, and a metre for each
    /// metre out of its lane.
    pub const REVERSE_COST: f32 = 2.0;
    pub const CUSP_COST: f32 = 1.0;
    pub const LANE_COST: f32 = 2.0;
    /// How much more the distance to go counts than the cost so far.
    pub const GREED: f32 = 1.8;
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

/// Going round parked vehicles.
pub(super) mod bypass {
    /// Metres from one within which people look for a way round it, and seconds between looks.
    pub const NEAR: f32 = 1.2;
    pub const INTERVAL: f32 = 0.3;
    /// Metres of a cell, and the cells from the middle of the grid to its edge.
    pub const CELL: f32 = 0.1;
    pub const HALF: i32 = 50;
    /// Metres along the route at which a search ends, and the most cells that it goes on from.
    pub const HORIZON: f32 = 3.5;
    pub const EFFORT: usize = 6_000;
    /// How much more the distance to go counts than the cost so far.
    pub const GREED: f32 = 1.2;
    /// Metres that a way must add to the route to count: less is left to the body's own steering.
    pub const DETOUR: f32 = 0.4;
    /// Metres kept from parked vehicles.
    pub const BERTH: f32 = 0.05;
    /// The cells along the way at which the body aims.
    pub const AIM: usize = 5;
}
