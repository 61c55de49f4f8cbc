//! Runs a scenario, and checks at every step that rigid bodies keep their limits and hit nothing.

use crate::common::Sandbox;
use outflow_building::{DVec2, EdgeKind};
use outflow_engine::{Footprint, Model, PersonOutcome, PersonState, Simulation, Status};
use outflow_sdk::Kinematics;
use std::{collections::BTreeMap, sync::Arc};

pub fn load(name: &str, text: &str, overrides: &[&str]) -> Arc<Model> {
    let overrides: Vec<String> = overrides.iter().map(|&set| set.to_owned()).collect();
    let (sandbox, catalogue) = (Sandbox::new(), outflow_behaviours::catalogue());
    let draft = outflow_import::open(
        &sandbox.write(name, text).path(name),
        &overrides,
        &catalogue,
    );
    let loaded = draft.and_then(|draft| draft.build(&catalogue));
    loaded.unwrap_or_else(|error| panic!("{error}")).model
}

pub struct Run {
    pub people: Vec<PersonOutcome>,
    pub time: f64,
    seed: u64,
}

impl Run {
    #[track_caller]
    pub fn assert_all(self, is_right: impl Fn(Status) -> bool) -> Self {
        for person in &self.people {
            let (seed, id, end) = (self.seed, person.id, person.end.position);
            assert!(
                is_right(person.status),
                "seed {seed}: person {id} is {:?} at {end}",
                person.status
            );
        }
        self
    }

    #[track_caller]
    pub fn assert_all_out(self) -> Self {
        self.assert_all(|status| matches!(status, Status::Out { .. }))
    }

    #[track_caller]
    pub fn assert_all_arrived(self) -> Self {
        self.assert_all(|status| matches!(status, Status::Arrived { .. } | Status::Obstacle))
    }
}

type Seen = (PersonState, Option<Footprint>);

pub fn run(model: &Arc<Model>, seed: u64) -> Run {
    let mut simulation = Simulation::new(model, seed, 1).unwrap();
    let mut before: BTreeMap<u32, Seen> = BTreeMap::new();
    loop {
        let now: Vec<Seen> = simulation
            .people()
            .filter(|state| state.lift.is_none())
            .map(|state| (state, simulation.footprint_of(state.id)))
            .collect();
        let when = || format!("seed {seed} at {} s", simulation.time());
        for one in now.iter().filter(|seen| seen.1.is_some()) {
            let id = one.0.id;
            assert_eq!(collision(model, one, &now), None, "{}: person {id}", when());
            let breach = before
                .get(&id)
                .and_then(|last| breach(model, &simulation, last, one));
            assert_eq!(breach, None, "{}: person {id}", when());
        }
        if simulation.is_over() {
            return Run {
                people: simulation.outcomes().collect(),
                time: simulation.time(),
                seed,
            };
        }
        before = now.into_iter().map(|seen| (seen.0.id, seen)).collect();
        simulation.step().unwrap();
    }
}

/// Points along a body's axis, at most 5 cm apart.
fn axis((state, footprint): &Seen) -> impl Iterator<Item = DVec2> {
    let half = footprint.map_or(DVec2::ZERO, |body| {
        (body.facing * (body.length / 2.0 - state.radius)).as_dvec2()
    });
    let count = (half.length() / 0.05 - 0.01).ceil() as i32;
    (-count..=count).map(move |at| {
        state.location.position.truncate() + half * f64::from(at) / f64::from(count.max(1))
    })
}

fn collision(model: &Model, one: &Seen, all: &[Seen]) -> Option<String> {
    let (me, reach) = (&one.0, |seen: &Seen| {
        seen.1.map_or(seen.0.radius, |body| body.length / 2.0)
    });
    for other in all.iter().filter(|other| other.0.id != me.id) {
        if other.0.location.position.distance(me.location.position)
            < (reach(one) + reach(other)).into()
        {
            let distances = axis(one).flat_map(|a| axis(other).map(move |b| a.distance(b)));
            let share = distances.fold(f64::MAX, f64::min) / f64::from(me.radius + other.0.radius);
            if share < 0.99 {
                return Some(format!(
                    "is at {share} of the radii from person {}",
                    other.0.id
                ));
            }
        }
    }
    let is_floor = me.location.surface < model.setup().plan.floors.len();
    let sheet = is_floor.then(|| &model.building().sheets()[me.location.surface])?;
    let walls = sheet
        .edges()
        .iter()
        .filter(|edge| edge.kind == EdgeKind::Wall);
    let distances =
        walls.flat_map(|wall| axis(one).map(|point| wall.distance(sheet.from_plan(point))));
    let depth = me.radius - distances.fold(f32::MAX, f32::min);
    (depth > 0.01).then(|| format!("is {depth} m into a wall"))
}

fn breach(model: &Model, simulation: &Simulation, before: &Seen, now: &Seen) -> Option<String> {
    let (setup, (from, to)) = (model.setup(), (before.1?, now.1?));
    let population = &setup.populations[simulation.population_of(now.0.id)];
    let chassis = setup.types[population.pedestrian_type].chassis?;
    let step = setup.settings.time_step as f32;
    let stride = (now.0.location.position - before.0.location.position)
        .truncate()
        .as_vec2();
    let turn = from
        .facing
        .perp_dot(to.facing)
        .atan2(from.facing.dot(to.facing))
        .abs();
    let signed = |seen: &Seen, body: Footprint| {
        seen.0
            .velocity
            .length()
            .copysign(seen.0.velocity.dot(body.facing))
    };
    let (has_wheels, is_long) = (
        to.kinematics != Kinematics::Omni,
        to.kinematics == Kinematics::Acker,
    );
    let change = match has_wheels {
        true => (signed(now, to) - signed(before, from)).abs(),
        false => now.0.velocity.distance(before.0.velocity),
    };
    let sideways = stride
        .perp_dot(if is_long {
            from.facing.midpoint(to.facing)
        } else {
            to.facing
        })
        .abs();
    let is_on_one_surface = before.0.location.surface == now.0.location.surface;
    let limits = [
        ("stride", stride.length(), chassis.speed * step, true),
        ("acceleration", change / step, chassis.acceleration, true),
        ("turn rate", turn / step, chassis.turn_rate, has_wheels),
        (
            "turn",
            turn,
            stride.length() / chassis.turning_radius,
            is_long && is_on_one_surface,
        ),
        ("slide", sideways, 0.0, has_wheels),
    ];
    let broken = limits
        .into_iter()
        .find(|&(_, value, limit, applies)| applies && value > limit * 1.001 + 1e-3);
    broken.map(|(what, value, limit, _)| format!("has a {what} of {value}, over {limit}"))
}
