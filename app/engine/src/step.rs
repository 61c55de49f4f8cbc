//! The time step, as the list of its systems.

use crate::{
    behaviour::Fault,
    events,
    journeys::{Affected, queue_for_lifts},
    simulation::Simulation,
    vehicles::Fleet,
    walking::{Bystanders, Crossings, Escalators, HoldUps, Occupancy, Reprieves, Walking},
    world::{Moving, World},
};

impl Simulation {
    /// Advances by one time step.
    pub fn step(&mut self) -> Result<(), Fault> {
        let (span, world) = (self.world.span(), &mut self.world);
        self.person_steps += world.life.inside() as u64;
        world.life.events.clear();

        // The building.
        let gates_changed = world.change_gates();
        for gate in self.escalators.stop(world.time) {
            (world.gates).stop_escalator(world.model.setup(), world.model.building(), gate);
        }
        let alarm_sounds = world.sound_alarm();
        if alarm_sounds {
            (self.occupancy).sound_alarm(&world.model, &world.people, &mut world.crowd);
        }
        let phase_sounds = world.sound_phases();

        // What people want.
        self.waypoints.update(world, &mut self.decisions);
        (self.decisions).decide(world, alarm_sounds, gates_changed || phase_sounds)?;
        self.decisions.act(world);
        self.decisions.spread_alerts(world);
        self.decisions.obey(world);
        self.decisions.commit_intents(world);
        self.goals.update(world, &self.decisions);
        self.refuges.update(world, &self.decisions);
        self.escorts.update(world, &mut self.decisions);
        queue_for_lifts(world, &self.decisions);
        self.following.update(world, &self.decisions);
        self.detours.update(world, &mut self.decisions);
        self.route_choices.update(world, gates_changed);
        self.arrivals.pick(world);

        // What their bodies do.
        (world.ranks).update(&mut world.crowd, span.length as f32, &world.life);
        let (walking, crossings) = (&mut self.walking, &mut self.crossings);
        move_everyone(
            world,
            walking,
            &mut self.escalators,
            crossings,
            &mut self.occupancy,
        );
        self.falls.update(world);
        world.crowd.sort();
        self.arrivals.admit(world);
        self.sources.admit(world, &mut self.occupancy);
        let (decisions, occupancy) = (&mut self.decisions, &mut self.occupancy);
        self.lifts.run(Affected {
            world,
            decisions,
            occupancy,
        });
        if self.hold_ups.find(&world.crowd, span.start) {
            unblock(
                world,
                &self.hold_ups,
                &mut self.reprieves,
                &mut self.bystanders,
            );
        }

        // What came of it.
        events::sort(&mut world.life.events);
        self.decisions.note_flight(world);
        self.decisions.follow(&world.life.events);
        self.route_choices.follow(world);
        self.waypoints.follow(world);
        self.stall
            .follow(&world.life.events, gates_changed.then_some(span.start));
        if world.alarm_has_sounded {
            let (ranks, gates, alarms) = (&world.ranks, &world.gates, &world.alarms);
            (self.stall).look(&mut world.crowd, ranks, gates, alarms, span.end());
        }
        if self.lifts.is_busy(world)
            || self.escorts.is_busy(world)
            || self.sources.are_running(span.end())
        {
            self.stall.wait(span.end());
        }
        world.advance_clock();
        match self.is_over() {
            true => self.decisions.end_run(&self.world),
            false => Ok(()),
        }
    }
}

/// Vehicles go first, then the walkers, then the riders of escalators.
/// Strides through gates are committed last, in turn.
fn move_everyone(
    world: &mut World,
    walking: &mut Walking,
    escalators: &mut Escalators,
    crossings: &mut Crossings,
    occupancy: &mut Occupancy,
) {
    let (span, (navigator, moving)) = (world.span(), world.split());
    let Moving {
        crowd,
        exact,
        mut fleet,
        gates,
        life,
    } = moving;
    let time_step = span.length as f32;
    let discs =
        (fleet.as_mut()).map(|fleet| fleet.drive(crowd, &navigator, &gates.open, time_step));
    escalators.take_riders(crowd);
    exact.take(crowd);
    walking.advance(crowd, &navigator, &gates.open, discs, time_step);
    exact.advance(crowd, &navigator, &gates.open, time_step);
    fleet.iter_mut().for_each(|fleet| fleet.place(crowd));
    escalators.carry(crowd, &navigator, &gates.open, span);
    let at_gates = (walking
        .at_gates()
        .chain(escalators.at_gates())
        .chain(exact.at_gates()))
    .chain(fleet.as_deref().into_iter().flat_map(Fleet::at_gates));
    // Only design flows hold people up where there is no gate.
    let has_limits = !navigator.boundaries.headways.is_empty();
    let at_boundaries = occupancy.find_near(crowd).filter(|_| has_limits);
    let slots = at_gates.chain(at_boundaries);
    crossings.commit(slots, crowd, gates, life, &navigator, span);
    let (model, people) = (&world.model, &world.people);
    occupancy.update(model, people, &mut world.crowd, &mut world.life, span);
}

/// The cornered get the right of way, and those who wait in the way step aside.
fn unblock(
    world: &mut World,
    hold_ups: &HoldUps,
    reprieves: &mut Reprieves,
    bystanders: &mut Bystanders,
) {
    let (building, life) = (world.model.building(), &world.life);
    reprieves.update(hold_ups, building, life, &mut world.crowd, &mut world.ranks);
    let (navigator, moving) = world.split();
    bystanders.update(hold_ups, &navigator, moving.life, moving.crowd);
}
