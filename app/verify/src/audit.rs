//! Watches a run for what no real crowd can do.

use crate::walls::{self, Segment};
use outflow_building::DVec2;
use outflow_engine::{CATCHING_UP, Location, Model, PersonState, Population, Simulation, Status};

const DEFAULT_RADIUS: f64 = 0.2;
/// Metres from a lift's doorway within which the centre of the longest body is when it goes in.
const BOARDING: f64 = 2.2;

/// The worst that a run has shown so far. It knows the plan as drawn and people's positions, and
/// nothing of the engine's geometry. The parts of a floor must not touch each other.
#[non_exhaustive]
pub struct Audit {
    /// How many strides took a centre through a wall.
    pub walls_crossed: usize,
    /// The most metres by which a body went into a wall.
    pub deepest: f64,
    /// The fewest metres between two centres on one surface.
    pub closest: f64,
    /// The same, scaled as if the two had default bodies of radius 0.2 m.
    pub tightest: f64,
    /// The greatest stride on the level, as a multiple of what the person's own speed allows.
    pub fastest: f64,
    /// How many people were neither inside nor at an exit in the frame after they were last seen.
    pub vanished: usize,
    walls: Vec<Vec<Segment>>,
    exits: Vec<Segment>,
    /// Metres that each floor allows in a step at 1 m/s.
    strides: Vec<f64>,
    /// By population, the greatest speed of staff who keep up with a device.
    paces: Vec<f64>,
    /// Whether each person was in a lift in the last frame, and the doorways of the lifts.
    rode: Vec<bool>,
    doorways: Vec<Segment>,
    speeds: Vec<f64>,
    before: Vec<Option<Location>>,
}

impl Audit {
    /// An audit of a run of this model.
    pub fn new(model: &Model) -> Self {
        let (plan, step) = (&model.setup().plan, model.setup().settings.time_step);
        Self {
            walls_crossed: 0,
            deepest: 0.0,
            closest: f64::INFINITY,
            tightest: f64::INFINITY,
            fastest: 0.0,
            vanished: 0,
            walls: walls::of(plan),
            exits: plan.exits.iter().map(|exit| exit.line).collect(),
            strides: plan
                .floors
                .iter()
                .map(|floor| floor.speed_factor * step)
                .collect(),
            paces: (model.setup().populations.iter())
                .map(|it| pace(model, it))
                .collect(),
            rode: Vec::new(),
            doorways: plan.lifts.iter().map(|lift| lift.line).collect(),
            speeds: Vec::new(),
            before: Vec::new(),
        }
    }

    /// Call this at the start and after every step.
    pub fn see(&mut self, simulation: &Simulation) {
        if self.speeds.is_empty() {
            self.speeds = simulation
                .outcomes()
                .map(|person| self.paces[person.population].max(person.speed.into()))
                .collect();
            self.before = vec![None; self.speeds.len()];
            self.rode = vec![false; self.speeds.len()];
        }
        let mut people: Vec<_> = simulation.people().collect();
        let mut now = vec![None; self.before.len()];
        for person in &people {
            now[person.id as usize - 1] = Some(person.location);
            let rode = std::mem::replace(
                &mut self.rode[person.id as usize - 1],
                person.lift.is_some(),
            );
            match person.lift {
                Some(lift) if !rode => self.see_boarding(person, lift),
                None if !rode => self.see_stride(person),
                _ => {}
            }
        }
        if people.len() != self.before.iter().flatten().count() {
            self.see_leavers(simulation, &now);
        }
        self.before = now;
        people.retain(|person| person.lift.is_none());
        self.see_spacing(&mut people);
    }

    fn see_stride(&mut self, person: &PersonState) {
        let index = person.id as usize - 1;
        let now = person.location;
        let before = self.before[index].unwrap_or(now);
        let [from, to] = [plan(before), plan(now)];
        let (radius, length) = (f64::from(person.radius), from.distance(to));
        let near = |surface: usize| {
            let walls = self.walls[surface].iter();
            walls.filter(move |wall| walls::is_near(to, radius + length, **wall))
        };
        let mut passed = near(now.surface).chain(near(before.surface));
        let crossed = !to.is_finite() || passed.any(|wall| walls::crosses([from, to], *wall));
        let depths = near(now.surface).map(|wall| radius - walls::distance(to, *wall));
        self.deepest = depths.fold(self.deepest, f64::max);
        self.walls_crossed += usize::from(crossed);
        if let Some(stride) = self
            .strides
            .get(now.surface)
            .filter(|_| before.surface == now.surface)
        {
            self.fastest = self.fastest.max(length / (stride * self.speeds[index]));
        }
    }

    /// Whoever is taken into a lift from far off has vanished.
    fn see_boarding(&mut self, person: &PersonState, lift: usize) {
        let last = self.before[person.id as usize - 1];
        let is_near = |last| walls::distance(plan(last), self.doorways[lift]) < BOARDING;
        self.vanished += usize::from(!last.is_some_and(is_near));
    }

    fn see_leavers(&mut self, simulation: &Simulation, now: &[Option<Location>]) {
        for (index, person) in simulation.outcomes().enumerate() {
            let (Some(last), None) = (self.before[index], now[index]) else {
                continue;
            };
            let reach = self.strides.get(last.surface).unwrap_or(&0.2) * self.speeds[index] + 0.06;
            let left = matches!(person.status, Status::Out { exit, .. }
                if walls::distance(plan(last), self.exits[exit]) <= reach);
            self.vanished += usize::from(!left);
        }
    }

    fn see_spacing(&mut self, people: &mut [PersonState]) {
        people.sort_unstable_by(|a, b| a.location.position.x.total_cmp(&b.location.position.x));
        let widest = f64::from(people.iter().fold(0.0, |most, it| it.radius.max(most)));
        for (index, person) in people.iter().enumerate() {
            let at = plan(person.location);
            for other in &people[index + 1..] {
                if other.location.position.x - at.x
                    > self.closest.max(self.tightest * widest / DEFAULT_RADIUS)
                {
                    break;
                } else if other.location.surface == person.location.surface {
                    let apart = at.distance(plan(other.location));
                    let scale = 2.0 * DEFAULT_RADIUS / f64::from(person.radius + other.radius);
                    self.closest = self.closest.min(apart);
                    self.tightest = self.tightest.min(apart * scale);
                }
            }
        }
    }
}

fn plan(location: Location) -> DVec2 {
    location.position.truncate()
}

fn pace(model: &Model, staff: &Population) -> f64 {
    let speeds =
        (staff.assists.iter()).map(|&it| model.setup().populations[it].speed.quantile(0.5, 1.0));
    speeds.fold(0.0, f64::max) * f64::from(CATCHING_UP)
}
