//! What belongs to a person for the whole run. These records stay in the order of their ids.

use crate::{
    environment::Spot,
    model::{ControllerSpec, Model, Size},
    random::Key,
    setup::{Population, Quantity},
};
use glam::Vec2;
use outflow_routing::Access;
use outflow_sdk::{Kinematics, PedestrianType};

/// Where someone goes instead of an exit, and the metres within which they are there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub spot: Spot,
    pub threshold: f32,
}

/// A share from 0 to 1, in two bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Share(u16);

impl Share {
    pub const WHOLE: Self = Self(1 << 15);

    pub fn new(share: f32) -> Self {
        Self((share.clamp(0.0, 1.0) * f32::from(Self::WHOLE.0) + 0.5) as u16)
    }

    #[inline]
    pub fn get(self) -> f32 {
        f32::from(self.0) / f32::from(Self::WHOLE.0)
    }

    pub fn of(self, other: Self) -> Self {
        Self::new(self.get() * other.get())
    }
}

impl Default for Share {
    fn default() -> Self {
        Self::WHOLE
    }
}

/// What most people do not have.
#[derive(Default)]
pub(crate) struct Extras {
    /// The kinematics of a rigid body, and the way that it faces at the start.
    wheels: Option<Kinematics>,
    pub facing: Vec2,
    pub goal: Option<Goal>,
    /// The exit by which they come in during ordinary life.
    pub entrance: Option<u32>,
    /// Where the turns of a long body's route were last tried from, if not from its start.
    pub planned_from: Option<Spot>,
}

pub(crate) struct Person {
    pub key: Key,
    pub pre_movement: f64,
    pub population: u32,
    pub start: Spot,
    extras: Option<Box<Extras>>,
    pub radius: f32,
    pub speed: f32,
}

// One of these is kept for everyone.
const _: () = assert!(size_of::<Person>() <= 48);

impl Person {
    /// Draws member `number` of a population; their place is chosen later.
    pub fn draw(run: Key, model: &Model, index: usize, number: usize) -> Self {
        let population = &model.setup().populations[index];
        let kind = &model.setup().types[population.pedestrian_type];
        let key = run.named(&population.name).with(number as u64);
        let part = key.named("kind").draw();
        let pace = key.named("speed").draw();
        let speed = population.speed.quantile(part, pace) as f32;
        let draw =
            |quantity: &Quantity, purpose| quantity.quantile(part, key.named(purpose).draw());
        Self {
            key,
            pre_movement: draw(&population.pre_movement, "pre-movement").max(0.0),
            population: index as u32,
            start: Spot::default(),
            extras: kind.chassis.map(|_| {
                Box::new(Extras {
                    wheels: Some(kind.kinematics),
                    ..Extras::default()
                })
            }),
            radius: draw(&population.radius, "radius") as f32,
            speed,
        }
    }

    pub fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    #[inline]
    pub fn wheels(&self) -> Option<Kinematics> {
        self.extras.as_ref()?.wheels
    }

    pub fn facing(&self) -> Vec2 {
        self.extras.as_ref().map_or(Vec2::X, |extras| extras.facing)
    }

    #[inline]
    pub fn goal(&self) -> Option<Goal> {
        self.extras.as_ref()?.goal
    }

    pub fn entrance(&self) -> Option<u32> {
        self.extras.as_ref()?.entrance
    }

    pub fn planned_from(&self) -> Spot {
        (self.extras.as_ref().and_then(|extras| extras.planned_from)).unwrap_or(self.start)
    }

    /// The seconds that their staff take to make them ready.
    pub fn preparation(&self, model: &Model) -> f64 {
        let [part, share] = ["kind", "preparation"].map(|purpose| self.key.named(purpose).draw());
        (self.population(model).assistance.as_ref())
            .map_or(0.0, |it| it.preparation.quantile(part, share))
    }

    /// Whether refuges are for them: they are on wheels, or need staff.
    pub fn takes_refuge(&self, model: &Model) -> bool {
        self.wheels().is_some() || self.population(model).assistance.is_some()
    }

    /// Whether their device, if they have one, goes up stairs.
    pub fn climbs(&self, model: &Model) -> bool {
        (self.population(model).assistance.as_ref()).is_none_or(|it| it.device.climbs())
    }

    pub fn population<'a>(&self, model: &'a Model) -> &'a Population {
        &model.setup().populations[self.population as usize]
    }

    /// Gives them somewhere to go instead of an exit.
    pub fn set_goal(&mut self, model: &Model, spot: Spot) {
        let given = self.population(model).journey.goal_threshold;
        let threshold = given.map_or(self.radius, |metres| metres as f32);
        self.extras().goal = Some(Goal { spot, threshold });
    }

    pub fn kind<'a>(&self, model: &'a Model) -> &'a PedestrianType {
        &model.setup().types[self.population(model).pedestrian_type]
    }

    pub fn size(&self, model: &Model) -> Size {
        Size::of(self.kind(model), self.radius)
    }

    /// Whether a run neither waits for them nor counts them.
    pub fn is_obstacle(&self, model: &Model) -> bool {
        self.population(model).journey.is_obstacle
    }

    /// The ways that their body can take while every gate is open.
    pub fn access(&self) -> Access {
        crate::model::access(self.wheels(), self.radius)
    }

    pub fn spec<'a>(&self, model: &'a Model) -> &'a ControllerSpec {
        &model.controllers[self.population as usize]
    }
}
