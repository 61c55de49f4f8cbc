//! What the engine reports. Positions are the user's, in metres.

use crate::events::LiftStop;
use glam::{DVec3, Vec2};

/// A place in the building.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Location {
    /// Index among the floors, then the stairs.
    pub surface: usize,
    /// East, north and height, in metres.
    pub position: DVec3,
}

/// Someone who is inside now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PersonState {
    /// The person, from 1.
    pub id: u32,
    /// Where they are.
    pub location: Location,
    /// Metres a second in plan, over the last step.
    pub velocity: Vec2,
    /// The velocity that they asked for, before avoidance.
    pub wanted_velocity: Vec2,
    /// Their free speed in plan where they are, in metres a second; 0 while they wait.
    pub free_speed: f32,
    /// The body's radius in metres.
    pub radius: f32,
    /// People a square metre ahead of them; 0 while they wait.
    pub density: f32,
    /// The index of the exit that they are making for.
    pub exit: Option<usize>,
    /// Whether they want to leave and have no way.
    pub cut_off: bool,
    /// Whether they lie where they fell.
    pub has_fallen: bool,
    /// The index of the lift that they are in. Their surface is then the floor that it is nearest to.
    pub lift: Option<usize>,
}

/// A lift's car now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CarState {
    /// The index of the floor that it is nearest to, among those that it stops at.
    pub floor: usize,
    /// Metres, at its floor.
    pub elevation: f64,
    /// Whether it answers calls.
    pub in_service: bool,
    /// The stop that it is making, while its doors are not shut.
    pub stop: Option<LiftStop>,
}

/// A rigid body in plan: a rectangle with round ends, twice its radius wide, about its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    /// How it moves.
    pub kinematics: outflow_sdk::Kinematics,
    /// The unit vector that it faces.
    pub facing: Vec2,
    /// Metres from end to end; for a round body, its width.
    pub length: f32,
}

/// How a person's run ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// They left.
    Out {
        /// The exit's index.
        exit: usize,
        /// Seconds from the alarm; 0 for someone who fled and was out by then.
        egress_time: f64,
    },
    /// They went home in peace before the alarm, and so have no egress time.
    Left {
        /// The exit's index.
        exit: usize,
    },
    /// They had not yet come in when the alarm sounded.
    Absent,
    /// They reached their goal.
    Arrived {
        /// Seconds from the alarm.
        time: f64,
    },
    /// They had no way out, and wait in a refuge.
    InRefuge {
        /// The place's index.
        place: usize,
        /// Seconds from the alarm until they were in it.
        time: f64,
    },
    /// No alarm sounded where they are, and they stayed put.
    Stayed,
    /// They go from goal to goal without end.
    Roaming,
    /// They are only there to be avoided.
    Obstacle,
    /// They were cut off.
    NoRoute,
    /// They had no way out, and every refuge that they could reach was full.
    RefugeFull,
    /// They had a route and made no progress.
    Stuck,
    /// Time ran out.
    TimeLimit,
    /// Their dose of gases or of heat passed their own limit, and they fell.
    Incapacitated,
}

/// How many people there are in each part of the building.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Occupants {
    /// On each floor, landings included.
    pub floors: Vec<u32>,
    /// In each room.
    pub rooms: Vec<u32>,
}

/// Why someone has no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    /// They cannot reach their goal, or where a strategy sent them.
    Destination,
    /// A strategy sent them to a point that is not on its floor or stair.
    OffPlan,
    /// They could reach an exit, but none of their population's.
    OwnExits,
    /// They could reach an exit, but for the doors and stairs that they avoid.
    Avoided,
    /// Every way out has steps, which they cannot take.
    Steps,
    /// Every way out is too narrow for their body.
    Width,
    /// Every way out has a turn that their body is too long for.
    Length,
    /// Too few staff could come for them.
    Staff,
}

/// One person's run.
#[derive(Clone, Debug, PartialEq)]
pub struct PersonOutcome {
    /// The person, from 1.
    pub id: u32,
    /// The population's index.
    pub population: usize,
    /// Their group's number, from 1.
    pub group: Option<u32>,
    /// Where they started.
    pub start: Location,
    /// Where they crossed the exit, or were at the end.
    pub end: Location,
    /// The index of the room that they are in at the end.
    pub room: Option<usize>,
    /// The body's radius in metres.
    pub radius: f32,
    /// Free walking speed on the level, in metres a second.
    pub speed: f32,
    /// The pre-movement time that they drew, in seconds.
    pub pre_movement: f64,
    /// Seconds from the first alarm to their own, unless they were to stay put.
    pub alarm: Option<f64>,
    /// How it ended.
    pub status: Status,
    /// What cut them off, if that is not simply the lack of any way out.
    pub barrier: Option<Barrier>,
    /// Whether they took flight before the alarm.
    pub fled: bool,
    /// Metres walked since the alarm, along the slope on stairs.
    pub distance: f32,
    /// Seconds from the alarm until they first set off, if they did.
    pub set_off: Option<f64>,
    /// Seconds after the alarm in which they wanted to walk and made under half their free speed.
    pub queueing: f32,
    /// What the fire did to them, if there is one.
    pub exposure: Option<Exposure>,
    /// The index of the last lift that they rode.
    pub lift: Option<usize>,
    /// The ids of the staff who moved them, rising.
    pub assisted_by: Vec<u32>,
}

/// What one person breathed and felt. Whoever is still inside when the run ends is taken to stay
/// where they are for as long as the air is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exposure {
    /// Their fractional effective dose of gases.
    pub fed: f64,
    /// That of heat.
    pub fed_heat: f64,
    /// Metres, up to 30.
    pub least_visibility: f32,
    /// °C.
    pub highest_temperature: f32,
    /// kW/m².
    pub highest_radiation: f32,
    /// Whether they passed each [`outflow_fire::Limit`].
    pub over: [bool; 5],
    /// The least seconds by which they were somewhere before it became untenable; negative for after.
    pub margin: Option<f64>,
    /// The greatest share of a limit that their air came to.
    pub severity: f32,
    /// Where that was.
    pub worst_place: Location,
    /// When, in seconds from the alarm.
    pub worst_time: f64,
    /// Seconds from the alarm at which they fell, if they did.
    pub fell: Option<f64>,
    /// Seconds by which they set off early, on seeing smoke or being alerted.
    pub pre_movement_cut: f64,
}

/// Someone's collection or strategy changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision<'a> {
    /// The person, from 1.
    pub id: u32,
    /// Seconds from the start.
    pub time: f64,
    /// The active collection, if their type has it.
    pub collection: Option<&'a str>,
    /// The behaviour that triggered, if any did.
    pub behaviour: Option<&'a str>,
    /// Where the step took them.
    pub location: Location,
}

/// How one population's source has fared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SourceOutcome {
    /// The population's index.
    pub population: usize,
    /// How many it was to bring in.
    pub due: usize,
    /// How many it has.
    pub placed: usize,
    /// The most seconds that one of those had to wait for room.
    pub longest_wait: f64,
}

/// A value that a behaviour wrote down.
#[derive(Clone, Debug, PartialEq)]
pub struct Recorded {
    /// The person, from 1.
    pub id: u32,
    /// Seconds from the start.
    pub time: f64,
    /// What the behaviour calls it.
    pub name: String,
    /// It is finite.
    pub value: f64,
}
