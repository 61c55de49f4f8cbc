//! The movement model's one set of parameters. `docs/model.md` gives the reason for each.

macro_rules! tunable { ($($name:ident = $value:expr;)*) => {
    #[allow(non_snake_case)] pub(crate) struct T { $(pub $name: f32,)* }
    pub(crate) static P: std::sync::LazyLock<T> = std::sync::LazyLock::new(|| T { $($name: std::env::var(stringify!($name)).map_or($value, |v| v.parse().unwrap()),)* });
}}
tunable! {
    HORIZON = 0.6;
    WALL_HORIZON = 0.22;
    COMFORT = 0.01;
    GIVE_WAY = 0.6;
    RELAXATION = 0.55;
    TURN_RELAXATION = 0.3;
    SPREAD = 3.0;
    MAX_TURN = 1.5;
    KEEP_RIGHT = 3.0;
    DODGE = 2.0;
    ONCOMING_WEIGHT = 0.2;
    HOLDING_WEIGHT = 0.5;
    OWN_DENSITY = 0.14;
    MIN_SHARE = 0.25;
    V0 = 1.865;
    V1 = 1.4;
    V2 = 0.935;
    V3 = 0.47;
    V4 = 0.42;
    V5 = 0.37;
    V6 = 0.22;
    STAIR_DOWN = 0.56;
    STAIR_UP = 0.46;
    DESIGN = 0.85;
    BLOCKED_SHARE = 0.65;
    SQUEEZE_AFTER = 0.0;
    SQUEEZE_TIME = 0.2;
    PRESS_AFTER = 0.35;
    PRESS_FOR = 2.5;
    YIELD_FOR = 0.6;
    YIELD_SPEED = 0.4;
    PARTING = 1.0;
    TURN_REACH = 0.45;
    TURN_FROM = 0.3;
    BACK = 0.0;
    LAG = 1.5;
    EAGER = 1.25;
    FACE = 1.0;
    SIDE = 0.5;
    WALL_FULL = 1.6;
    FAR_TURN = 0.6;
    TOP_TURN = 2.5;
    REGAIN = 3.0;
    WARY = 4.0;
    WARY_FOR = 10.0;
    LANE_KEEP = 0.8;
    WARY_RIGHT = 0.0;
    LANE = 1.15;
    GAP = 0.05;
    TIME_GAP = 0.22;
    FOLLOW = 0.87;
}

/// How many of the nearest people someone avoids.
pub(crate) const NEIGHBOURS: usize = 8;
/// The share of their radius that someone keeps when they turn sideways to squeeze through.
pub(crate) const CORE_SHARE: f32 = 0.6;
/// The free speed, in metres a second, of the people whom the crowd speeds were fitted to.
pub(crate) const FITTED_SPEED: f32 = 1.44;
/// Metres that people walk on beyond an exit.
pub(crate) const WALK_OUT: f32 = 2.0;
/// Metres between bodies within which they are in touch.
pub(crate) const TOUCH: f32 = 0.12;
