//! A person in motion. The numbers are kept in records of eight, which turn into lanes at once.

use crate::environment::Spot;
use glam::Vec2;
use outflow_routing::Hint;
use outflow_simd::{Pair, WIDTH};

/// [`Disc::stance`] of someone who holds their ground.
pub(crate) const HOLDING: f32 = 1.0;
/// [`Disc::stance`] of someone who has been blocked, and now asks those in the way to move.
pub(crate) const PRESSING: f32 = -1.0;
/// The rank of someone who has no way to go, and so gives way to everyone.
pub(crate) const LAST_RANK: f32 = 1e5;
/// How a lane holds [`ExitRule::None`] and [`ExitRule::Any`].
const NO_EXIT: f32 = -1.0;
const ANY_EXIT: f32 = -2.0;

/// Square metres that [`Walker::density`] is counted over, so that it fits in a byte.
pub(crate) const DENSITY_AREA: f32 = 25.0;

// With two bodies, most of what a person costs in memory.
const _: () = assert!(size_of::<Walker>() == 88);

/// What others see of a person.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Body {
    /// The same for those who are bound for the same place, and so merge rather than meet.
    pub stream: f32,
    /// The fields of a [`Disc`].
    pub fields: [f32; WIDTH],
    /// The unit vector along which they want to go; zero while they hold their ground.
    pub heading: Vec2,
    pub sheet: u32,
    /// One less than their id.
    pub index: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Disc<T> {
    pub position: Pair<T>,
    pub velocity: Pair<T>,
    /// Metres that others keep clear, which shrinks when the person squeezes through.
    pub radius: T,
    /// Metres that nobody ever enters.
    pub core: T,
    /// Lower ranks have the right of way: metres to go, or a little over the rank of whoever presses them.
    pub rank: T,
    /// [`HOLDING`], [`PRESSING`] or 0.
    pub stance: T,
}

/// What only the person themselves needs.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Walker {
    /// The fields of a [`Course`].
    pub course: [f32; WIDTH],
    /// The fields of a [`Condition`].
    pub condition: [f32; WIDTH],
    pub node: Hint,
    /// The number of their route in the run.
    pub route: u32,
    /// The fewest metres to go that a check on progress has seen.
    pub nearest_yet: f32,
    /// The metres walked up to which they cannot have left their room.
    pub clear_until: f32,
    /// Centimetres to the left of their next corner at which they would pass it in company.
    pub lane: i16,
    /// Centimetres over which their turn wears off, if their last bend was a broad one.
    pub bend_length: u16,
    /// People in [`DENSITY_AREA`], at the density that they last saw ahead.
    pub density: u8,
    pub mode: Mode,
    /// Whether `vehicles` moves them instead.
    pub is_rigid: bool,
    /// Whether they hold their ground because they are where they wanted to be.
    pub is_settled: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Holding,
    /// Waits too, and steps aside for others.
    MakingWay,
    Following,
    /// Wants to follow a path, and there is none.
    CutOff,
    Steering,
    /// Out, and walking clear of the exit.
    Leaving,
}

impl Mode {
    /// Whether they are going nowhere, by their own choice.
    #[inline(always)]
    pub fn waits(self) -> bool {
        matches!(self, Self::Holding | Self::MakingWay)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Course<T> {
    /// The point that they walk towards.
    pub aim: Pair<T>,
    /// Metres that they may walk before they look at the route again.
    pub leeway: T,
    /// Metres to their destination.
    pub to_go: T,
    /// Horizontal metres a second when nobody is near.
    pub free_speed: T,
    /// Multiplies the speed that a crowd allows.
    pub crowd_factor: T,
    /// The speed that they want at present.
    pub speed: T,
    /// The tangent of the angle by which they want to go left of their aim.
    pub turn: T,
}

#[derive(Clone, Copy)]
pub(crate) struct Condition<T> {
    /// Seconds for which they have been blocked, wearing off once they move.
    pub blocked: T,
    /// Seconds for which they will still give way.
    pub yielding: T,
    /// Their own radius in metres.
    pub radius: T,
    /// Metres walked.
    pub distance: T,
    /// Seconds spent queueing.
    pub queueing: T,
    /// The turn that keeps their lane round a corner. It wears off behind the corner.
    pub swing: T,
    /// Metres along the ground for each horizontal metre.
    pub slope: T,
    /// Their [`ExitRule`].
    pub exit: T,
}

/// The exits that someone will pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExitRule {
    None,
    Any,
    Only(u32),
}

impl ExitRule {
    /// As [`Condition::exit`] holds it.
    #[inline(always)]
    pub fn in_lane(self) -> f32 {
        match self {
            Self::None => NO_EXIT,
            Self::Any => ANY_EXIT,
            Self::Only(exit) => exit as f32,
        }
    }

    /// The one exit that they are making for.
    #[inline(always)]
    pub fn only(self) -> Option<u32> {
        match self {
            Self::Only(exit) => Some(exit),
            _ => None,
        }
    }
}

/// Converts between a struct and its eight fields, in the order given.
macro_rules! record {
    ($type:ident [$($order:ident),*] { $($pair:ident: ($x:ident, $y:ident)),* ; $($field:ident),* }) => {
        impl<T: Copy> $type<T> {
            #[inline(always)]
            pub fn from_fields([$($order),*]: [T; WIDTH]) -> Self {
                Self { $($pair: Pair { x: $x, y: $y },)* $($field),* }
            }

            #[inline(always)]
            pub fn fields(&self) -> [T; WIDTH] {
                let Self { $($pair: Pair { x: $x, y: $y },)* $($field),* } = *self;
                [$($order),*]
            }
        }
    };
    ($type:ident { $($pair:ident: ($x:ident, $y:ident)),* ; $($field:ident),* }) => {
        record!($type [$($x, $y,)* $($field),*] { $($pair: ($x, $y)),* ; $($field),* });
    };
}
// The first three and the stream are all that is read of most people in sight.
record!(Disc [x, y, stance, rank, vx, vy, radius, core] {
    position: (x, y), velocity: (vx, vy); radius, core, rank, stance
});
record!(Course { aim: (x, y); leeway, to_go, free_speed, crowd_factor, speed, turn });
record!(Condition { ; blocked, yielding, radius, distance, queueing, swing, slope, exit });

#[inline(always)]
pub(crate) fn vector(pair: Pair<f32>) -> Vec2 {
    Vec2::new(pair.x, pair.y)
}

impl Body {
    #[inline(always)]
    pub fn shape(&self) -> Disc<f32> {
        Disc::from_fields(self.fields)
    }

    #[inline(always)]
    pub fn change(&mut self, change: impl FnOnce(&mut Disc<f32>)) {
        let mut shape = self.shape();
        change(&mut shape);
        self.fields = shape.fields();
    }

    #[inline(always)]
    pub fn position(&self) -> Vec2 {
        vector(self.shape().position)
    }

    #[inline(always)]
    pub fn spot(&self) -> Spot {
        Spot::new(self.sheet as usize, self.position())
    }

    #[inline(always)]
    pub fn velocity(&self) -> Vec2 {
        vector(self.shape().velocity)
    }

    #[inline]
    pub fn is_pressing(&self) -> bool {
        self.shape().stance == PRESSING
    }

    /// The same body on the sheet behind a portal.
    #[inline(always)]
    pub fn carried(mut self, portal: &outflow_building::Portal) -> Self {
        self.change(|shape| {
            shape.position = Pair::splat(portal.carry(vector(shape.position)));
            shape.velocity = Pair::splat(portal.turn(vector(shape.velocity)));
        });
        Self {
            heading: portal.turn(self.heading),
            sheet: portal.to,
            ..self
        }
    }
}

impl Walker {
    /// See [`Body::stream`]: their exit, or else their route, or else a number of their own.
    #[inline(always)]
    pub fn stream(&self, body: &Body) -> f32 {
        match self.exit_rule() {
            ExitRule::Only(exit) => exit as f32,
            _ if self.mode == Mode::Following => -1.5 - self.route as f32,
            _ => -1.0 - body.index as f32,
        }
    }

    #[inline(always)]
    pub fn exit_rule(&self) -> ExitRule {
        match self.condition().exit {
            exit if exit >= 0.0 => ExitRule::Only(exit as u32),
            ANY_EXIT => ExitRule::Any,
            _ => ExitRule::None,
        }
    }

    /// Has them look at their route before the next stride, and measures their progress afresh.
    pub fn reconsider(&mut self) {
        self.nearest_yet = f32::INFINITY;
        self.change(|course, _| course.leeway = 0.0);
    }

    #[inline(always)]
    pub fn course(&self) -> Course<f32> {
        Course::from_fields(self.course)
    }

    #[inline(always)]
    pub fn condition(&self) -> Condition<f32> {
        Condition::from_fields(self.condition)
    }

    #[inline(always)]
    pub fn change(&mut self, change: impl FnOnce(&mut Course<f32>, &mut Condition<f32>)) {
        let (mut course, mut condition) = (self.course(), self.condition());
        change(&mut course, &mut condition);
        (self.course, self.condition) = (course.fields(), condition.fields());
    }
}
