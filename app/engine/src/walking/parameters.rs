//! The movement model's constants. The values that were fitted are in [`Parameters`](crate::Parameters).

/// The speed that a crowd allows.
pub(super) mod crowd {
    /// Metres: the width of the lane in which a density is read as a headway.
    pub const LANE_WIDTH: f32 = 0.45;
    /// The free speed, in metres a second, of the people to whom the time gaps were fitted.
    pub const FITTED_SPEED: f32 = 1.44;
    /// The weight of someone who holds their ground.
    pub const HOLDING_WEIGHT: f32 = 0.5;
    /// The cosine of the angle to straight against someone beyond which others count as oncoming.
    pub const ONCOMING: f32 = 0.25;
    /// A leader makes this share of their speed along the follower's way, less these metres a second.
    pub const LEADING: [f32; 2] = [0.2, 0.1];
    /// Seconds in which a gap to a leader is closed.
    pub const FOLLOW_TIME: f32 = 0.15;
    /// The least share of the view that counts as open.
    pub const LEAST_OPEN: f32 = 0.25;
    /// Metres behind the shoulders from which people beside count.
    pub const BESIDE: f32 = 0.5;
    /// Metres of spacing beyond which a gap is kept between one's own body and a leader's.
    pub const CLOSE_SPACING: f32 = 0.435;
    /// The share of the view under which a passage is too narrow to stagger in, so that less of it is of use.
    pub const SINGLE_FILE: f32 = 0.58;
    /// The share of their spacing that people keep at the foot of a flight, where those ahead rise out of the way.
    pub const BEFORE_CLIMB: f32 = 0.75;
    /// Steps by which stepping itself delays a reaction, and which are taken off the relaxation.
    pub const STEP_LAG: f32 = 1.5;
}

/// Turning aside from the shortest way. Turns are tangents of the angle to the aim.
pub(super) mod turn {
    /// Metres of room half right within which someone is in their own lane, and dodges nobody.
    pub const OWN_LANE: f32 = 1.15;
    /// The sharpest turn for oncoming people.
    pub const SHARPEST_DODGE: f32 = 0.6;
    /// The share of a turn towards a corner that each unit of swing round it forbids.
    pub const NOT_INWARD: f32 = 1.1;
    /// Metres to a wall at which nobody turns towards it, and the turn allowed for each metre more.
    pub const WALL_CLEARANCE: f32 = 0.15;
    pub const A_METRE_OF_ROOM: f32 = 4.0;
    /// The turn away from a wall for each metre by which it is too near.
    pub const FROM_WALL: f32 = 3.5;
    /// One over the weight of people to the sides from which someone is not in single file.
    pub const OUT_OF_FILE: f32 = 1.5;
    /// The people a square metre from which nobody overtakes, how many of the nearest may be
    /// overtaken, and the metres a second from which they count as walking.
    pub const TOO_DENSE_TO_PASS: f32 = 2.0;
    pub const PASSED: usize = 4;
    pub const UNDER_WAY: f32 = 0.1;
    /// The least and the most of the mean distance from walls that someone likes.
    pub const PERSONAL: [f32; 2] = [0.25, 1.75];
    /// Seconds in which a turn adjusts.
    pub const RELAXATION: f32 = 0.3;
}

/// Keeping a lane round a corner. Lengths are in metres.
pub(super) mod bend {
    /// How far before a corner it begins.
    pub const REACH: f32 = 8.0;
    /// A lane is someone's gap to the corner's wall plus the first, times the second, up to the third.
    pub const LEAST_LANE: f32 = 1.0;
    pub const WIDENING: f32 = 1.5;
    pub const WIDEST_LANE: f32 = 4.0;
    /// At a broad bend a lane may take this share of the room, and begins so much sooner for each metre more.
    pub const OF_ROOM: f32 = 0.8;
    pub const SOONER: f32 = 6.0;
    /// The turn round a broad bend wears off over this share of someone's distance from its corner.
    pub const WEARING_OFF: f32 = 0.6;
    /// The greatest swing, and how many times their swing people may turn outwards for room.
    pub const SHARPEST: f32 = 1.6;
    pub const OUTWARD: f32 = 1.5;
}

/// ORCA.
pub(super) mod orca {
    /// Seconds ahead that walls are avoided. It may not be under the longest time step.
    pub const WALL_HORIZON: f32 = 0.22;
    /// Metres kept clear on top of the radii.
    pub const COMFORT: f32 = 0.005;
    /// The share of the avoidance taken by the one without the right of way.
    pub const GIVE_WAY: f32 = 0.6;
    /// How many times faster than its bare projection someone may slide along a wall.
    pub const SLIDE: f32 = 3.0;
    /// Metres a second for each metre of overlap, out of a person and out of a wall.
    pub const PARTING: f32 = 1.0;
    pub const WALL_PARTING: f32 = 4.0;
}

/// Getting free.
pub(super) mod blocked {
    /// The share of their wanted speed under which the head of a queue is blocked.
    pub const BELOW: f32 = 0.65;
    /// Seconds of being blocked after which they squeeze fully, and after which they press.
    pub const SQUEEZE_AFTER: f32 = 0.2;
    pub const PRESS_AFTER: f32 = 0.35;
    /// Seconds for which they press on once they move again.
    pub const PRESS_FOR: f32 = 2.5;
    /// Seconds for which someone who was pressed steps back, and their metres a second.
    pub const YIELD_FOR: f32 = 0.6;
    pub const YIELD_SPEED: f32 = 0.4;
}

/// What pressing cannot clear. Times are counted in looks.
pub(super) mod unblock {
    /// Seconds between looks.
    pub const INTERVAL: f64 = 0.5;
    /// Metres a second: someone who wants more than the first and makes less than the second is held up.
    pub const TRYING: f32 = 0.4;
    pub const HEADWAY: f32 = 0.15;
    /// Looks in a row after which they ask those who wait for room.
    pub const HELD_UP: u8 = 2;
    /// Metres a second under which someone who gives way is pinned, and the looks after which they are cornered.
    pub const STILL: f32 = 0.03;
    pub const PINNED: u8 = 12;
    /// Metres from an exit that is not theirs within which someone who gives way is cornered at once.
    pub const AT_EXIT: f32 = 1.2;
    /// Metres of rank by which the cornered come before whoever pressed them.
    pub const PRECEDENCE: f32 = 10.0;
    /// Metres for which they do so the first time, and the most looks that each may take.
    pub const REPRIEVE: f32 = 2.0;
    pub const LOOKS_A_METRE: f32 = 20.0;
    /// How many times those metres double for someone who is cornered again.
    pub const MOST_DOUBLINGS: u8 = 4;
    /// Metres a second at which someone who waits makes way, and the most looks for which they do.
    pub const ASIDE_SPEED: f32 = 0.8;
    pub const LONGEST_ASIDE: u32 = 120;
    /// Looks without being pressed after which they stand again.
    pub const LINGER: u32 = 4;
}

/// The search for a place out of the way. Lengths are in metres.
pub(super) mod aside {
    /// How far it goes, and in what steps.
    pub const REACH: f32 = 10.0;
    pub const SPACING: f32 = 0.3;
    /// The cosines and sines of the angles to the flow that are tried: 0°, 15° and 35°.
    pub const TURNS: [[f32; 2]; 5] = [
        [1.0, 0.0],
        [0.966, 0.259],
        [0.966, -0.259],
        [0.819, 0.574],
        [0.819, -0.574],
    ];
    /// The width that must be left to the flow, and beyond which more is no better.
    pub const LEAST: f32 = 0.55;
    pub const AMPLE: f32 = 1.4;
    /// What a metre less than that, and a metre against the flow, count as in metres with the flow.
    pub const NARROWNESS: f32 = 4.0;
    pub const AGAINST: f32 = 2.0;
    /// How far from an exit the place must be.
    pub const CLEAR_OF_EXIT: f32 = 1.0;
    /// The longest step to the side.
    pub const STEP: f32 = 0.8;
}

/// The gradients between which a ramp goes from being walked like a floor to like a stair.
pub(super) const RAMP_GRADIENTS: [f32; 2] = [0.05, 0.5];
/// How many of the nearest people someone avoids.
pub(crate) const NEIGHBOURS: usize = 8;
/// The share of their radius that someone keeps when they turn sideways to squeeze through.
pub(crate) const CORE_SHARE: f32 = 0.6;
/// Metres that people walk on beyond an exit.
pub(crate) const WALK_OUT: f32 = 2.0;
/// Metres between bodies within which they are in touch.
pub(crate) const TOUCH: f32 = 0.12;
