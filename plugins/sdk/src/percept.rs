//! What the senses report. Positions are in plan, in metres.

use crate::Destination;
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

/// Someone in sight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Neighbour {
    /// Their number in the results, from 1.
    pub id: u32,
    /// Their population's place in the scenario, from 0.
    pub population: u32,
    /// Where they are.
    pub position: DVec2,
    /// Metres a second.
    pub velocity: Vec2,
    /// The body's radius in metres.
    pub radius: f32,
    /// The exit that they are walking to.
    pub exit: Option<u32>,
    /// Whether they have yet to respond to the alarm.
    pub in_pre_movement: bool,
    /// Whether they stay where they are, whoever comes.
    pub holds_ground: bool,
    /// Whether their population has the role of an obstacle.
    pub is_obstacle: bool,
}

/// Someone of the same group, or anyone who is asked for by their id.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// Their number in the results, from 1.
    pub id: u32,
    /// Where they are.
    pub position: DVec2,
    /// Metres a second.
    pub velocity: Vec2,
    /// Their free speed on the level, in metres a second.
    pub speed: f32,
    /// Where their path leads.
    pub destination: Option<Destination>,
    /// The exit at the end of their path.
    pub exit: Option<u32>,
    /// Metres further that they have to walk to the observer's destination, as it was in the
    /// last step, than the observer; negative for those ahead. None if either has no way there.
    pub behind: Option<f32>,
    /// Whether they have yet to respond to the alarm.
    pub in_pre_movement: bool,
    /// Whether the observer sees them.
    pub in_sight: bool,
    /// What they stand on: an index among the scenario's floors, then its stairs.
    pub floor: u32,
    /// Their population's place in the scenario, from 0.
    pub population: u32,
    /// Whether their body is a rigid one, such as a wheelchair.
    pub on_wheels: bool,
    /// Whether they are in a refuge, or at their goal.
    pub has_arrived: bool,
    /// Whether they want to follow their path and it has no way.
    pub cut_off: bool,
}

/// A way out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Exit {
    /// Its place in the scenario, from 0.
    pub index: u32,
    /// Its middle.
    pub position: DVec2,
    /// Clear width in metres.
    pub width: f32,
    /// Metres to walk; infinite if the person cannot or may not use it.
    pub distance: f32,
    /// People who are ahead on their way to it, along the part of that way which is in sight.
    pub queue: f32,
    /// Metres of that part which lie in smoke.
    pub smoke: f32,
    /// Whether the exit itself is in sight.
    pub in_sight: bool,
    /// Whether the person knows it from everyday use.
    pub familiar: bool,
    /// Seconds that the queues in sight add to the walk, by the narrowest places and the flow
    /// limits on the way. Infinite if that way would miss the person's `via`.
    pub delay: f32,
}

/// A room, as the simulator found it or the scenario declared it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Room {
    /// Its place among the rooms that `outflow check` lists, from 0.
    pub index: u32,
    /// A point well inside it.
    pub position: DVec2,
    /// Its floor's place in the scenario, from 0.
    pub floor: u32,
    /// Square metres.
    pub area: f32,
}

/// A door or an unmarked doorway of the room that the person is in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Doorway {
    /// Its place among the doorways that `outflow check --json` lists, from 0.
    pub index: u32,
    /// Its middle.
    pub position: DVec2,
    /// Clear width in metres.
    pub width: f32,
    /// People a second that it is expected to let through.
    pub capacity: f32,
    /// People on this side who are making for it, if it is in sight.
    pub queue: Option<f32>,
    /// The index of the room behind it, if there is one.
    pub beyond: Option<u32>,
    /// Whether it can be passed from this side now.
    pub open: bool,
}

/// What people do at a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlaceKind {
    /// Desks, counters, classrooms.
    #[default]
    Work,
    /// Cafés and canteens.
    Hospitality,
    /// Lounges, galleries, gyms.
    Recreation,
    /// Shops and stalls.
    Shopping,
    /// Where people who cannot take stairs wait for help. Nobody visits it in ordinary life.
    Refuge,
}

/// Where people go in ordinary life.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// Its position in the scenario, from 0.
    pub index: u32,
    /// What people do there.
    pub kind: PlaceKind,
    /// The floor's place in the scenario, from 0.
    pub floor: u32,
    /// The person's own spot in it.
    pub spot: DVec2,
    /// Square metres.
    pub area: f32,
    /// Seconds that they would stay if they came now.
    pub dwell: f64,
    /// Whether they are in it.
    pub inside: bool,
}

/// Smoke that is thick enough to notice: from 0.1 /m, or 30 m of visibility.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Hazard {
    /// Its place in the scenario, from 0. The smoke of a computed fire comes after the last.
    pub index: u32,
    /// Metres to its nearest edge: 0 inside it, and infinite if it is out of sight.
    pub distance: f32,
    /// The unit vector towards that edge; zero inside it.
    pub direction: Vec2,
    /// Its extinction coefficient in 1/m.
    pub extinction: f32,
}

/// The way to a destination.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Way {
    /// The unit vector to set off along.
    pub heading: Vec2,
    /// Metres for which it is straight.
    pub straight: f32,
    /// Metres to walk.
    pub distance: f32,
    /// Metres of the part in sight that lie in smoke.
    pub smoke: f32,
    /// The exit at its end.
    pub exit: Option<u32>,
    /// Metres to the first of that smoke.
    pub smoke_distance: f32,
    /// The thickest of it, in 1/m.
    pub extinction: f32,
    /// Its extinction summed over those metres. Nothing is seen beyond 3.
    pub obscuration: f32,
}

/// A lift, as a way out for the person.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lift {
    /// Its place in the scenario, from 0.
    pub index: u32,
    /// The middle of its doorway.
    pub position: DVec2,
    /// Metres to walk to its nearest landing. Infinite if it is out of service, too small for the
    /// person or barred to them, or if it brings them to no exit and no refuge.
    pub distance: f32,
    /// How many rides it takes to get there, this one included.
    pub rides: u32,
    /// Whether they would take it although they could walk: their `lift_share` or `via` says so,
    /// it calls at their floor, and their way out does not stay on that floor.
    pub is_preferred: bool,
    /// Seconds for which they will wait for it if they could walk.
    pub patience: f32,
    /// Seconds for which they have waited in a lobby.
    pub waited: f32,
    /// Whether a car stands open with a place for them.
    pub is_boarding: bool,
}

/// Someone whom the person is there to fetch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Patient {
    /// Their number in the results, from 1.
    pub id: u32,
    /// Where they are.
    pub position: DVec2,
    /// Metres by which they are higher than the person.
    pub height: f32,
    /// Their population's place in the person's `assists`, from 0.
    pub priority: u32,
    /// How many more staff their team needs. None are wanted for someone who has no way to safety,
    /// or who needs more than there are.
    pub vacancies: u32,
    /// Whether staff have gone to them already, and count on the person to join.
    pub is_awaiting: bool,
    /// Whether they have heard the alarm, and their pre-movement is over.
    pub is_ready: bool,
}

/// A sign that points to an exit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sign {
    /// Its place in the scenario, from 0.
    pub index: u32,
    /// Where it hangs.
    pub position: DVec2,
    /// Metres to it; infinite if the person cannot read it.
    pub distance: f32,
    /// The exit's place in the scenario, from 0.
    pub exit: u32,
    /// The chance that someone who reads it follows it, from 0 to 1.
    pub compliance: f32,
}

/// A door that the scenario names.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Door {
    /// Its place in the scenario, from 0.
    pub index: u32,
    /// Its middle.
    pub position: DVec2,
    /// Its floor's place in the scenario, from 0.
    pub floor: u32,
    /// Clear width in metres.
    pub width: f32,
    /// Whether it is open.
    pub open: bool,
    /// Whether the person sees its middle.
    pub in_sight: bool,
}

/// A straight piece of wall, or a closed door or exit, that faces the person.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// One end. The person is on the left of the line from it to the other.
    pub from: DVec2,
    /// The other end.
    pub to: DVec2,
    /// Its point that is nearest to the person.
    pub nearest: DVec2,
}
