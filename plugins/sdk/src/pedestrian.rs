use crate::{
    Destination, Door, Doorway, Exit, Hazard, Kind, Lift, Member, Motion, Neighbour, Patient,
    Place, Room, Senses, Sign, Wall, Way,
};
use glam::{DVec2, Vec2};
use std::fmt;

/// How a body can move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kinematics {
    /// In any direction, as a walker does.
    #[default]
    Omni,
    /// Forwards and turning on the spot, as a wheelchair does.
    Diff,
    /// Forwards within a turning circle, as a bed does.
    Acker,
}

impl Kinematics {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Omni, Self::Diff, Self::Acker];

    /// Its name in scenarios.
    pub fn name(self) -> &'static str {
        match self {
            Self::Omni => "omni",
            Self::Diff => "diff",
            Self::Acker => "acker",
        }
    }
}

/// What a person knows of themselves when they decide, and their senses.
///
/// Nothing is looked for until a method asks. For a test, start from [`Pedestrian::default`], or
/// from [`Pedestrian::new`] with [`Surroundings`](crate::Surroundings), and set the fields.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Pedestrian<'a> {
    /// The person's number in the results, from 1.
    pub id: u32,
    /// Their population's place in the scenario, from 0.
    pub population: u32,
    /// Seconds since the start of the run.
    pub time: f64,
    /// Seconds a step.
    pub time_step: f64,
    /// When the alarm sounds, in seconds since the start of the run.
    pub alarm: f64,
    /// Seconds from the alarm until they would set off.
    pub pre_movement: f64,
    /// Whether they have been alerted, which ends their pre-movement.
    pub alerted: bool,
    /// What they stand on: an index among the scenario's floors, then its stairs.
    pub floor: u32,
    /// Where they are in plan, in metres.
    pub position: DVec2,
    /// How they are moving in plan, in metres a second.
    pub velocity: Vec2,
    /// The unit vector that they face; zero for a walker who stands and so looks all round.
    pub heading: Vec2,
    /// The body's radius in metres.
    pub radius: f32,
    /// Free speed on the level, in metres a second. Only an [exact velocity](crate::Intent::move_at) beats it.
    pub speed: f32,
    /// How the body can move.
    pub kinematics: Kinematics,
    /// The fastest turn in radians a second; infinite for a walker.
    pub max_turn_rate: f32,
    /// The greatest acceleration in metres a second squared; infinite for a walker.
    pub max_acceleration: f32,
    /// The point that the scenario sends them to instead of an exit, in plan.
    pub goal: Option<DVec2>,
    /// Metres from the goal within which they have arrived.
    pub goal_threshold: f32,
    /// Where their path leads, once a strategy has made one.
    pub destination: Option<Destination>,
    /// How they were last told to move.
    pub motion: Motion,
    /// Whether they were told to follow their path and it has no way.
    pub cut_off: bool,
    /// Their group's number in the results, from 1.
    pub group: Option<u32>,
    /// How many the group had at the start; 1 without one.
    pub group_size: u32,
    /// The id of the group's first member who is inside and not cut off; their own without one.
    pub leader: u32,
    /// How many people the run has in all.
    pub people: u32,
    /// The extinction coefficient of the air that they breathe, in 1/m.
    pub extinction: f32,
    /// If someone has told them of smoke on a way out: the metres further that the teller would
    /// walk to avoid it. It stays until they [heed it](crate::Intent::avoid_smoke).
    pub warning: Option<f32>,
    /// The next stop of their journey, while they are on one. It moves on once a path has taken them there.
    pub waypoint: Option<Destination>,
    /// Whether they have reached that stop, and their time there is not yet over.
    pub at_waypoint: bool,
    /// Their free speed in plan where they are, with their pace, the smoke and a stair counted.
    pub free_speed: f32,
    pub(crate) senses: &'a dyn Senses,
}

impl<'a> Pedestrian<'a> {
    /// A walker of average size and speed who stands at the origin as the alarm sounds.
    #[inline]
    pub fn new(senses: &'a dyn Senses) -> Self {
        Self {
            id: 1,
            population: 0,
            time: 0.0,
            time_step: 0.1,
            alarm: 0.0,
            pre_movement: 0.0,
            alerted: false,
            floor: 0,
            position: DVec2::ZERO,
            velocity: Vec2::ZERO,
            heading: Vec2::ZERO,
            radius: 0.2,
            speed: 1.34,
            kinematics: Kinematics::Omni,
            max_turn_rate: f32::INFINITY,
            max_acceleration: f32::INFINITY,
            goal: None,
            goal_threshold: 0.1,
            destination: None,
            motion: Motion::Wait,
            cut_off: false,
            group: None,
            group_size: 1,
            leader: 1,
            people: 1,
            extinction: 0.0,
            warning: None,
            waypoint: None,
            at_waypoint: false,
            free_speed: 1.34,
            senses,
        }
    }

    /// Whether they have yet to respond to the alarm.
    #[inline]
    pub fn is_in_pre_movement(&self) -> bool {
        !self.alerted && self.time < self.alarm + self.pre_movement
    }

    /// Whether they choose their own way: a group's leader does, and so does someone alone.
    pub fn leads(&self) -> bool {
        self.leader == self.id
    }

    /// The vector from them to a point in plan, in metres.
    pub fn offset_to(&self, point: DVec2) -> Vec2 {
        (point - self.position).as_vec2()
    }

    /// The people whom they see within `metres`, nearest first.
    pub fn neighbours(&self, metres: f32) -> impl Iterator<Item = Neighbour> {
        (0..).map_while(move |index| self.senses.neighbour(self.id, index, metres))
    }

    /// Everyone within `metres` whom no wall parts from them, nearest first: all round, in any
    /// smoke, and also over the end of a stair or just outside an exit. Movement models need these.
    pub fn others(&self, metres: f32) -> impl Iterator<Item = Neighbour> {
        (0..).map_while(move |index| self.senses.other(self.id, index, metres))
    }

    /// The walls and the closed doors within `metres` that face them.
    pub fn walls(&self, metres: f32) -> impl Iterator<Item = Wall> {
        (0..).map_while(move |index| self.senses.wall(self.id, index, metres))
    }

    /// People a square metre, themselves included, on the floor within `metres` that no wall hides.
    pub fn density(&self, metres: f32) -> f32 {
        self.senses.density(self.id, metres)
    }

    /// Whether they see a point in plan of what they stand on, given walls, smoke and their field of view.
    pub fn can_see(&self, point: DVec2) -> bool {
        self.senses.sees(self.id, point)
    }

    /// Anyone who is inside and in no lift, by their id.
    pub fn person(&self, id: u32) -> Option<Member> {
        self.senses.person(self.id, id)
    }

    /// The index of what has this name in the scenario.
    pub fn index_of(&self, kind: Kind, name: &str) -> Option<u32> {
        self.senses.index_of(kind, name)
    }

    /// The name of what has this index.
    pub fn name_of(&self, kind: Kind, index: u32) -> Option<String> {
        self.senses.name_of(kind, index)
    }

    /// What they were last [told](crate::Intent::tell) under this name, or else their draw from
    /// their population's `values`.
    pub fn value(&self, name: &str) -> Option<f64> {
        self.value_of_person(self.id, name)
    }

    /// The same for anyone, by their id.
    pub fn value_of_person(&self, id: u32, name: &str) -> Option<f64> {
        self.senses.value_of_person(id, name)
    }

    /// One of the `values` that the scenario gives an exit, a door, a room, a place or a floor.
    pub fn value_of(&self, kind: Kind, index: u32, name: &str) -> Option<f64> {
        self.senses.value_of(kind, index, name)
    }

    /// All the doors that the scenario names, open or closed.
    pub fn doors(&self) -> impl Iterator<Item = Door> {
        (0..).map_while(|index| self.door(index))
    }

    /// One door, by its place in the scenario, from 0.
    pub fn door(&self, index: u32) -> Option<Door> {
        self.senses.door(self.id, index)
    }

    /// The others of their group who are inside, in sight or not, in the order of their ids.
    pub fn members(&self) -> impl Iterator<Item = Member> {
        (0..).map_while(|index| self.senses.member(self.id, index))
    }

    /// The open exits that they may use and can reach.
    pub fn exits(&self) -> impl Iterator<Item = Exit> {
        (0..)
            .map_while(|index| self.senses.exit(self.id, index))
            .filter(|exit| exit.distance.is_finite())
    }

    /// One exit, by its place in the scenario from 0, if the person can use it.
    pub fn exit(&self, index: u32) -> Option<Exit> {
        (self.senses.exit(self.id, index)).filter(|exit| exit.distance.is_finite())
    }

    /// The room that the person is in. A flight or a landing is none.
    pub fn room(&self) -> Option<Room> {
        self.senses.room(self.id, u32::MAX)
    }

    /// All the rooms of the building.
    pub fn rooms(&self) -> impl Iterator<Item = Room> {
        (0..u32::MAX).map_while(|index| self.senses.room(self.id, index))
    }

    /// The doorways of the room that the person is in, with their queues.
    pub fn doorways(&self) -> impl Iterator<Item = Doorway> {
        (0..).map_while(|index| self.senses.doorway(self.id, index))
    }

    /// The lifts that would bring them nearer to safety.
    pub fn lifts(&self) -> impl Iterator<Item = Lift> {
        (0..)
            .map_while(|index| self.senses.lift(self.id, index))
            .filter(|lift| lift.distance.is_finite())
    }

    /// One lift, by its place in the scenario from 0, if it would.
    pub fn lift(&self, index: u32) -> Option<Lift> {
        (self.senses.lift(self.id, index)).filter(|lift| lift.distance.is_finite())
    }

    /// Those of the populations that they assist whose teams have a vacancy, in the order of their ids.
    pub fn patients(&self) -> impl Iterator<Item = Patient> {
        (0..)
            .map_while(|index| self.senses.patient(self.id, index))
            .filter(|patient| patient.vacancies > 0)
    }

    /// The places of ordinary life.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        (0..).map_while(|index| self.place(index))
    }

    /// One place, by its position in the scenario, from 0.
    pub fn place(&self, index: u32) -> Option<Place> {
        self.senses.place(self.id, index)
    }

    /// The signs that they can read.
    pub fn signs(&self) -> impl Iterator<Item = Sign> {
        (0..)
            .map_while(|index| self.senses.sign(self.id, index))
            .filter(|sign| sign.distance.is_finite())
    }

    /// The hazards whose smoke they see or stand in.
    pub fn hazards(&self) -> impl Iterator<Item = Hazard> {
        (0..)
            .map_while(|index| self.senses.hazard(self.id, index))
            .filter(|hazard| hazard.distance.is_finite())
    }

    /// From 0 to 1: min(1, Σ min(D₀/d, 1)) over the hazards in sight, each `d` metres off, with
    /// D₀ = `fear_distance` metres (Tu and Terzopoulos, 1994).
    pub fn fear(&self, fear_distance: f32) -> f32 {
        let each = |hazard: Hazard| (fear_distance / hazard.distance.max(1e-6)).min(1.0);
        self.hazards().map(each).sum::<f32>().clamp(0.0, 1.0)
    }

    /// The way from here to `destination`, if there is one. There is none to a refuge that has no
    /// room for them.
    pub fn way_to(&self, destination: Destination) -> Option<Way> {
        self.senses.way(self.id, destination)
    }

    /// Metres from their centre to the first wall along `direction`, or `most` if none is nearer.
    pub fn clearance(&self, direction: Vec2, most: f32) -> f32 {
        self.senses.clearance(self.id, direction, most)
    }

    /// An even draw from 0..1 that depends on the seed, the run, the person and the arguments
    /// alone. The same arguments give the same number all their life.
    pub fn draw(&self, purpose: &str, number: u64) -> f64 {
        let bytes = purpose.bytes().chain(number.to_le_bytes());
        // FNV-1a
        let stream = bytes.fold(0xCBF2_9CE4_8422_2325, |hash: u64, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
        });
        self.senses.draw(self.id, stream)
    }

    /// A [`draw`](Self::draw) that is new in every step.
    pub fn random(&self, purpose: &str) -> f64 {
        self.draw(purpose, self.time.to_bits())
    }
}

impl Default for Pedestrian<'_> {
    /// Someone alone in an empty world.
    fn default() -> Self {
        struct Nothing;
        impl Senses for Nothing {}
        Self::new(&Nothing)
    }
}

impl fmt::Debug for Pedestrian<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (out.debug_struct("Pedestrian"))
            .field("id", &self.id)
            .field("time", &self.time)
            .field("position", &self.position)
            .field("destination", &self.destination)
            .field("motion", &self.motion)
            .finish_non_exhaustive()
    }
}
