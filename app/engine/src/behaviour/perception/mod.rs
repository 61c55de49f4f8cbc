//! What strategies perceive. Nothing is worked out until one of them asks.

mod around;
mod lifts;
mod passages;
mod patients;
mod people;
mod queues;
mod rooms;
mod sight;
mod signs;
mod smoke;
mod ways;

pub(super) use queues::{HORIZON, Survey};

use crate::{environment::Spot, world::World};
use glam::{DVec2, Vec2};
use outflow_sdk::{
    Destination, Door, Doorway, Exit, Hazard, Kind, Lift, Member, Neighbour, Patient, Place, Room,
    Senses, Sign, Wall, Way,
};
use std::cell::RefCell;

/// One thread's buffers.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Scratch {
    nearby: people::Nearby,
    lists: around::Lists,
    queues: queues::Buffers,
}

/// The senses of whoever decides on this thread.
pub(crate) struct Perception<'a> {
    world: &'a World,
    nearby: RefCell<&'a mut people::Nearby>,
    lists: RefCell<&'a mut around::Lists>,
    queues: RefCell<&'a mut queues::Buffers>,
}

impl<'a> Perception<'a> {
    pub fn new(world: &'a World, scratch: &'a mut Scratch) -> Self {
        scratch.nearby.forget();
        scratch.lists.forget();
        scratch.queues.forget();
        Self {
            world,
            nearby: RefCell::new(&mut scratch.nearby),
            lists: RefCell::new(&mut scratch.lists),
            queues: RefCell::new(&mut scratch.queues),
        }
    }
}

impl Senses for Perception<'_> {
    fn neighbour(&self, id: u32, index: u32, metres: f32) -> Option<Neighbour> {
        self.nth_neighbour(self.world.index_of(id)?, index as usize, metres)
    }

    fn member(&self, id: u32, index: u32) -> Option<Member> {
        self.nth_member(self.world.index_of(id)?, index as usize)
    }

    fn exit(&self, id: u32, index: u32) -> Option<Exit> {
        self.weigh_exit(self.world.index_of(id)?, index)
    }

    fn place(&self, id: u32, index: u32) -> Option<Place> {
        let (world, who) = (self.world, self.world.index_of(id)?);
        let given = world.model.setup().places.get(index as usize)?;
        let area = &world.model.places.areas[index as usize];
        let (key, here) = (world.people[who].key.named(&given.name), world.spot(who));
        let visit = key.with(world.tick.into());
        let mut place = Place::default();
        (place.index, place.kind, place.floor) = (index, given.kind, given.floor as u32);
        place.spot = world.model.building().sheets()[given.floor]
            .to_plan(area.spot(key))
            .truncate();
        place.area = area.region.area() as f32;
        place.dwell = given
            .dwell
            .quantile(visit.named("kind").draw(), visit.draw());
        place.inside = here.sheet == place.floor && area.region.contains(here.at);
        Some(place)
    }

    fn hazard(&self, id: u32, index: u32) -> Option<Hazard> {
        self.nth_hazard(self.world.index_of(id)?, index)
    }

    fn room(&self, id: u32, index: u32) -> Option<Room> {
        self.nth_room(self.world.index_of(id)?, index)
    }

    fn doorway(&self, id: u32, index: u32) -> Option<Doorway> {
        self.nth_doorway(self.world.index_of(id)?, index as usize)
    }

    fn lift(&self, id: u32, index: u32) -> Option<Lift> {
        self.weigh_lift(self.world.index_of(id)?, index)
    }

    fn patient(&self, id: u32, index: u32) -> Option<Patient> {
        self.nth_patient(self.world.index_of(id)?, index as usize)
    }

    fn sign(&self, id: u32, index: u32) -> Option<Sign> {
        self.nth_sign(self.world.index_of(id)?, index as usize)
    }

    fn other(&self, id: u32, index: u32, metres: f32) -> Option<Neighbour> {
        self.nth_other(self.world.index_of(id)?, index as usize, metres)
    }

    fn wall(&self, id: u32, index: u32, metres: f32) -> Option<Wall> {
        self.nth_wall(self.world.index_of(id)?, index as usize, metres)
    }

    fn door(&self, id: u32, index: u32) -> Option<Door> {
        self.nth_door(self.world.index_of(id)?, index)
    }

    fn person(&self, id: u32, other: u32) -> Option<Member> {
        Some(self.relate(self.world.index_of(id)?, self.world.index_of(other)?))
    }

    fn density(&self, id: u32, metres: f32) -> f32 {
        (self.world.index_of(id)).map_or(0.0, |index| self.density_round(index, metres))
    }

    fn sees(&self, id: u32, point: DVec2) -> bool {
        let who = self.world.index_of(id).filter(|_| point.is_finite());
        who.map(|index| self.eye(index)).is_some_and(|eye| {
            let target =
                Spot::from_plan(self.world.model.building(), eye.spot.sheet as usize, point);
            self.sees_up_to(&eye, target)
        })
    }

    fn index_of(&self, kind: Kind, name: &str) -> Option<u32> {
        self.world.model.directory.index(kind, name)
    }

    fn name_of(&self, kind: Kind, index: u32) -> Option<String> {
        self.world
            .model
            .directory
            .names(kind)
            .get(index as usize)
            .cloned()
    }

    fn value_of_person(&self, id: u32, name: &str) -> Option<f64> {
        self.world.value((id as usize).checked_sub(1)?, name)
    }

    fn value_of(&self, kind: Kind, index: u32, name: &str) -> Option<f64> {
        self.world.model.directory.value(kind, index, name)
    }

    fn way(&self, id: u32, destination: Destination) -> Option<Way> {
        self.find_way(self.world.index_of(id)?, destination)
    }

    fn clearance(&self, id: u32, direction: Vec2, most: f32) -> f32 {
        let Some(who) = self.world.index_of(id).filter(|_| most > 0.0) else {
            return 0.0;
        };
        let spot = self.world.spot(who);
        let sheet = self.world.sheet(spot);
        let reach = most.min(sheet.bounds()[0].distance(sheet.bounds()[1]));
        let along = sheet.direction_from_plan(spot.at, direction.normalize_or_zero());
        let to = spot.at + along * reach;
        (self.first_wall_here_or_beyond(spot, to)).map_or(most, |share| share * reach)
    }

    fn draw(&self, id: u32, stream: u64) -> f64 {
        let key = |index: usize| self.world.people[index].key.named("behaviour").with(stream);
        self.world
            .index_of(id)
            .map_or(0.0, |index| key(index).draw())
    }
}
