//! What a program that steers a run has told people to do. Their strategies go on, but have no say
//! in where and how they move.

use super::{Decisions, Request};
use crate::{parallel::CHUNK, people::Stage, walking::Mode, world::World};
use glam::Vec2;
use outflow_sdk::{Destination, Motion};

/// Metres from a point within which someone is there.
const THERE: f32 = 0.3;
/// The same for someone who is held up, as by others who were sent there too.
const NEARLY_THERE: f32 = 1.0;
/// Metres a second below which they are.
const HELD_UP: f32 = 0.05;

/// What someone is told to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Walk somewhere. Whoever finds no way is released.
    Go {
        /// Where to.
        destination: Destination,
        /// Whether they wait there, instead of being released.
        stays: bool,
    },
    /// Move at this velocity in plan, in metres a second.
    Steer(Vec2),
    /// Stand still.
    Wait,
}

impl Decisions {
    /// Gives someone a command, or with none lets them decide for themselves again.
    pub fn command(&mut self, world: &mut World, index: usize, command: Option<Command>) {
        match command {
            Some(command) => _ = self.commands.insert(index, command),
            // What their strategies chose before may be out of date.
            None if self.commands.remove(&index).is_some() => self.drop_path(world, index),
            None => {}
        }
    }

    /// Comes between the decisions of a step and their commitment.
    pub fn obey(&mut self, world: &mut World) {
        if self.commands.is_empty() {
            return;
        }
        let mut commands = std::mem::take(&mut self.commands);
        for &chunk in &self.live {
            self.outboxes[chunk].requests.retain(|(index, request)| {
                !(matches!(request, Request::Detour { .. }) && commands.contains_key(index))
            });
        }
        commands.retain(|&index, command| match world.life.stage(index) {
            Stage::InLift { .. } => true,
            Stage::Inside | Stage::Roaming | Stage::InRefuge { .. } => {
                self.enforce(world, index, command)
            }
            _ => false,
        });
        self.commands = commands;
    }

    /// Says whether the command still holds.
    fn enforce(&mut self, world: &mut World, index: usize, command: &mut Command) -> bool {
        if let Command::Go { destination, stays } = *command {
            let walker = world.crowd.walker(index);
            let is_under_way = world.routes.destination(walker.route) == Some(destination);
            let is_cut_off = is_under_way && walker.mode == Mode::CutOff;
            let is_there = is_under_way && has_reached(world, index, destination);
            if is_there && stays {
                *command = Command::Wait;
            } else if is_there || is_cut_off {
                self.drop_path(world, index);
                return false;
            }
        }
        let decider = &mut self.deciders[index];
        let wanted = match *command {
            Command::Go { destination, .. } => (Some(destination), Motion::FollowPath),
            Command::Steer(velocity) => (decider.destination(), Motion::Steer(velocity)),
            Command::Wait => (decider.destination(), Motion::Wait),
        };
        if wanted.1 != Motion::Wait && world.is_evacuating(index) {
            world.life.alert(index);
        }
        if decider.intend(wanted.0, wanted.1) {
            self.outboxes[index / CHUNK].note_changed(index);
        }
        true
    }
}

fn has_reached(world: &World, index: usize, destination: Destination) -> bool {
    let (here, walker) = (world.spot(index), world.crowd.walker(index));
    match destination {
        Destination::Place(place) => {
            let region = &world.model.places.areas[place as usize].region;
            // Whoever stopped on its edge would bar the way of those behind.
            let is_in = here.sheet as usize == region.floor() && region.contains(here.at);
            is_in && (is_held_up(world, index) || is_near(world, index, THERE))
        }
        Destination::Point { .. } | Destination::Room(_) | Destination::Door(_) => {
            let is_late = walker.mode == Mode::Following && is_held_up(world, index);
            is_near(world, index, if is_late { NEARLY_THERE } else { THERE })
        }
        _ => false,
    }
}

fn is_held_up(world: &World, index: usize) -> bool {
    world.crowd.body(index).velocity().length() < HELD_UP
}

/// Whether the end of their route is within so many metres, or under their body.
fn is_near(world: &World, index: usize, metres: f32) -> bool {
    let walker = world.crowd.walker(index);
    (world.routes.guide(walker.route))
        .and_then(|route| route.way_near(world.spot(index), walker.node))
        .is_some_and(|way| way.distance < metres.max(world.people[index].radius))
}
