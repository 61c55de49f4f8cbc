use crate::{
    Destination, Door, Doorway, Exit, Hazard, Kind, Lift, Member, Neighbour, Patient, Place, Room,
    Sign, Wall, Way,
};
use glam::{DVec2, Vec2};

/// Answers the questions of a [`Pedestrian`](crate::Pedestrian), whose id each method takes.
/// A list ends at the first index without an entry.
///
/// The simulator implements this. Behaviours use the pedestrian's methods instead.
#[allow(unused_variables, reason = "the defaults describe an empty world")]
pub trait Senses {
    /// One of those in sight within `metres`, nearest first.
    fn neighbour(&self, id: u32, index: u32, metres: f32) -> Option<Neighbour> {
        None
    }

    /// One of the others of the group.
    fn member(&self, id: u32, index: u32) -> Option<Member> {
        None
    }

    /// One of all the exits.
    fn exit(&self, id: u32, index: u32) -> Option<Exit> {
        None
    }

    /// One of all the places.
    fn place(&self, id: u32, index: u32) -> Option<Place> {
        None
    }

    /// One of all the hazards.
    fn hazard(&self, id: u32, index: u32) -> Option<Hazard> {
        None
    }

    /// One of all the rooms; for `u32::MAX`, the one that the person is in.
    fn room(&self, id: u32, index: u32) -> Option<Room> {
        None
    }

    /// One of the doorways of the room that the person is in.
    fn doorway(&self, id: u32, index: u32) -> Option<Doorway> {
        None
    }

    /// One of all the lifts.
    fn lift(&self, id: u32, index: u32) -> Option<Lift> {
        None
    }

    /// One of all who need assistance.
    fn patient(&self, id: u32, index: u32) -> Option<Patient> {
        None
    }

    /// One of the signs of the person's floor.
    fn sign(&self, id: u32, index: u32) -> Option<Sign> {
        None
    }

    /// One of all who are within `metres`, nearest first.
    fn other(&self, id: u32, index: u32, metres: f32) -> Option<Neighbour> {
        self.neighbour(id, index, metres)
    }

    /// One of the walls within `metres`.
    fn wall(&self, id: u32, index: u32, metres: f32) -> Option<Wall> {
        None
    }

    /// One of all the doors.
    fn door(&self, id: u32, index: u32) -> Option<Door> {
        None
    }

    /// The person with the id `other`.
    fn person(&self, id: u32, other: u32) -> Option<Member> {
        let mut members = (0..).map_while(|index| self.member(id, index));
        members.find(|member| member.id == other)
    }

    /// People a square metre within `metres`.
    fn density(&self, id: u32, metres: f32) -> f32 {
        let others = (0..).map_while(|index| self.other(id, index, metres));
        (others.count() + 1) as f32 / (std::f32::consts::PI * metres * metres)
    }

    /// Whether a point is in sight.
    fn sees(&self, id: u32, point: DVec2) -> bool {
        true
    }

    /// The index of a name.
    fn index_of(&self, kind: Kind, name: &str) -> Option<u32> {
        let names = (0..).map_while(|index| self.name_of(kind, index));
        names.zip(0..).find(|it| it.0 == name).map(|it| it.1)
    }

    /// The name of an index.
    fn name_of(&self, kind: Kind, index: u32) -> Option<String> {
        None
    }

    /// One of the values of the person with this id.
    fn value_of_person(&self, id: u32, name: &str) -> Option<f64> {
        None
    }

    /// One of the values of a part of the building.
    fn value_of(&self, kind: Kind, index: u32, name: &str) -> Option<f64> {
        None
    }

    /// The way to a destination.
    fn way(&self, id: u32, destination: Destination) -> Option<Way> {
        None
    }

    /// Metres to the first wall along a direction, at most `most`.
    fn clearance(&self, id: u32, direction: Vec2, most: f32) -> f32 {
        most
    }

    /// The person's even draw from 0..1 in one stream.
    fn draw(&self, id: u32, stream: u64) -> f64 {
        // SplitMix64
        let mut bits = stream.wrapping_add(u64::from(id).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((bits ^ (bits >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }
}

/// Made-up surroundings, to test a behaviour with no building.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Surroundings {
    /// Those in sight, nearest first, for someone who stands at the origin.
    pub neighbours: Vec<Neighbour>,
    /// The others of the group.
    pub members: Vec<Member>,
    /// The exits.
    pub exits: Vec<Exit>,
    /// The places.
    pub places: Vec<Place>,
    /// The hazards.
    pub hazards: Vec<Hazard>,
    /// The rooms; the person is in the first.
    pub rooms: Vec<Room>,
    /// The doorways of that one.
    pub doorways: Vec<Doorway>,
    /// The lifts.
    pub lifts: Vec<Lift>,
    /// Those whom the person is there to fetch.
    pub patients: Vec<Patient>,
    /// The signs.
    pub signs: Vec<Sign>,
    /// The doors.
    pub doors: Vec<Door>,
    /// The walls that are near. They hide nothing.
    pub walls: Vec<Wall>,
    /// The names of each kind, in their order.
    pub names: Vec<(Kind, String)>,
    /// Everyone's values, by name.
    pub values: Vec<(String, f64)>,
    /// The way to each destination that has one.
    pub ways: Vec<(Destination, Way)>,
}

impl Senses for Surroundings {
    fn neighbour(&self, _: u32, index: u32, metres: f32) -> Option<Neighbour> {
        let found = self.neighbours.get(index as usize).copied();
        found.filter(|neighbour| neighbour.position.length() <= f64::from(metres))
    }

    fn member(&self, _: u32, index: u32) -> Option<Member> {
        self.members.get(index as usize).copied()
    }

    fn exit(&self, _: u32, index: u32) -> Option<Exit> {
        self.exits.get(index as usize).copied()
    }

    fn place(&self, _: u32, index: u32) -> Option<Place> {
        self.places.get(index as usize).copied()
    }

    fn hazard(&self, _: u32, index: u32) -> Option<Hazard> {
        self.hazards.get(index as usize).copied()
    }

    fn room(&self, _: u32, index: u32) -> Option<Room> {
        (self
            .rooms
            .get(if index == u32::MAX { 0 } else { index as usize }))
        .copied()
    }

    fn doorway(&self, _: u32, index: u32) -> Option<Doorway> {
        self.doorways.get(index as usize).copied()
    }

    fn lift(&self, _: u32, index: u32) -> Option<Lift> {
        self.lifts.get(index as usize).copied()
    }

    fn patient(&self, _: u32, index: u32) -> Option<Patient> {
        self.patients.get(index as usize).copied()
    }

    fn sign(&self, _: u32, index: u32) -> Option<Sign> {
        self.signs.get(index as usize).copied()
    }

    fn door(&self, _: u32, index: u32) -> Option<Door> {
        self.doors.get(index as usize).copied()
    }

    fn wall(&self, _: u32, index: u32, _: f32) -> Option<Wall> {
        self.walls.get(index as usize).copied()
    }

    fn name_of(&self, kind: Kind, index: u32) -> Option<String> {
        let mut names = self.names.iter().filter(|it| it.0 == kind);
        Some(names.nth(index as usize)?.1.clone())
    }

    fn value_of_person(&self, _: u32, name: &str) -> Option<f64> {
        Some(self.values.iter().find(|it| it.0 == name)?.1)
    }

    fn way(&self, _: u32, destination: Destination) -> Option<Way> {
        let found = self.ways.iter().find(|(to, _)| *to == destination);
        found.map(|&(_, way)| way)
    }
}
