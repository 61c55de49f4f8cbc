//! One person's decisions in one step.

use super::{Decider, Fault, MOST_AT_ONCE, Outbox, Perception};
use crate::{
    environment::speed_share, parallel::CHUNK, people::Share, walking::Mode, world::World,
};
use outflow_sdk::{Destination, EVACUATION, Intent, NORMAL, Pedestrian};

/// The share of their speed by which smoke must change someone's before they take it up.
const LEAST_CHANGE: f32 = 0.002;

/// What a decision reads.
pub(super) struct Context<'a> {
    pub world: &'a World,
    /// Those decide who have asked for this tick or an earlier one.
    pub due: u32,
    pub alarm_sounds: bool,
    /// Whether that or anything else has changed for everyone.
    pub is_news: bool,
    pub keeps_changes: bool,
}

impl Outbox {
    pub(super) fn note_changed(&mut self, index: usize) {
        if !self.has_just_changed(index) {
            self.changed.push((index % CHUNK) as u8);
        }
    }

    fn has_just_changed(&self, index: usize) -> bool {
        self.changed.last() == Some(&((index % CHUNK) as u8))
    }
}

impl Context<'_> {
    pub fn decide_chunk(
        &self,
        senses: &Perception,
        first: usize,
        deciders: &mut [Decider],
        next: &mut [u32],
        outbox: &mut Outbox,
    ) -> Result<(), Fault> {
        let is_due = |decider: &Decider, next: u32| {
            let is_known = decider.is_steady && next > self.world.tick && !self.is_news;
            next <= self.due && !is_known
        };
        let all = (first..).zip(deciders.iter().zip(&*next));
        (self.world).prefetch(all.filter_map(|(index, it)| is_due(it.0, *it.1).then_some(index)));
        for (index, (decider, next)) in (first..).zip(deciders.iter_mut().zip(next)) {
            if is_due(decider, *next)
                && (self.world.people[index].spec(&self.world.model)).is_individual()
            {
                *next = self.decide_for(senses, index, decider, outbox)?;
            }
        }
        Ok(())
    }

    /// Returns the tick at which the person asks to decide again.
    #[inline]
    fn decide_for(
        &self,
        senses: &Perception,
        index: usize,
        decider: &mut Decider,
        outbox: &mut Outbox,
    ) -> Result<u32, Fault> {
        self.prepare(index, decider, outbox);
        let spec = self.world.people[index].spec(&self.world.model);
        decider.is_steady = false;
        for _ in 0..MOST_AT_ONCE {
            let mut intent = Intent::default();
            let me = self.perceive(senses, index, decider);
            let unsound = |intent: &Intent| self.check_actions(&intent.actions).is_err();
            let place = decider
                .controller
                .perform_behaviours(spec, &me, &mut intent, unsound);
            if let Some(tick) = self.adopt(index, decider, place, &intent, outbox)? {
                decider.is_steady = decider.controller.asked_only_steady(spec)
                    && self.is_calm(index, decider, outbox);
                return Ok(tick);
            }
        }
        Ok(self.world.tick + 1)
    }

    /// Whether someone has just changed nothing, and all that steady strategies go by stays as it
    /// is until they are alerted or given another intent.
    #[inline]
    fn is_calm(&self, index: usize, decider: &Decider, outbox: &Outbox) -> bool {
        !outbox.has_just_changed(index)
            && matches!(decider.destination(), None | Some(Destination::NearestExit))
            && self.world.breathing.is_empty()
            && self.world.alarms.is_fixed(index)
    }

    /// What happens to a person whatever they decide: the start, the alarm and smoke.
    #[inline]
    pub fn prepare(&self, index: usize, decider: &mut Decider, outbox: &mut Outbox) {
        let (model, people) = (&self.world.model, &self.world.people);
        let hears = (self.world.alarms).hears(index, self.world.tick, self.alarm_sounds);
        if hears {
            decider.restart(model, &people[index], EVACUATION);
        } else if decider.controller.is_new() {
            decider.restart(model, &people[index], NORMAL);
        }
        if hears || self.alarm_sounds {
            outbox.note_changed(index);
        }
        let share = speed_share(self.world.extinction(index));
        if (share - decider.in_smoke.get()).abs() > LEAST_CHANGE {
            decider.in_smoke = Share::new(share);
            outbox.note_changed(index);
        }
    }

    #[inline]
    pub fn perceive<'a>(
        &self,
        senses: &'a Perception,
        index: usize,
        decider: &Decider,
    ) -> Pedestrian<'a> {
        let world = self.world;
        let (person, settings) = (&world.people[index], &world.model.setup().settings);
        let body = world.crowd.body(index);
        let (sheet, at) = (
            &world.model.building().sheets()[body.sheet as usize],
            body.position(),
        );
        let mut me = Pedestrian::new(senses);
        (me.id, me.population) = (index as u32 + 1, person.population);
        (me.time, me.time_step, me.alarm) = (world.time, settings.time_step, world.alarm_of(index));
        (me.pre_movement, me.alerted) = (person.pre_movement, world.life.is_alerted(index));
        (me.floor, me.position) = (body.sheet, sheet.to_plan(at).truncate());
        me.velocity = sheet.direction_to_plan(at, body.velocity());
        me.heading = sheet.direction_to_plan(at, body.heading);
        (me.radius, me.speed) = (person.radius, person.speed);
        (me.destination, me.motion) = (decider.destination(), decider.motion());
        let walker = world.crowd.walker(index);
        me.free_speed =
            match walker.mode == Mode::Following || world.exact.velocity(index).is_some() {
                true => walker.course().free_speed,
                false => person.speed * decider.pace.of(decider.in_smoke).get(),
            };
        me.cut_off = walker.mode == Mode::CutOff
            && world.routes.destination(walker.route) == decider.destination();
        if let Some(memory) = world.smoke_memories.get(index) {
            (me.extinction, me.warning) =
                (world.extinction(index), memory.warning.map(|it| it.metres));
        }
        if let Some(own) = world.itineraries.get(index) {
            me.waypoint = own.waypoint.map(Destination::Waypoint);
            me.at_waypoint = own.leaves_at.is_some();
        }
        me.people = world.people.len() as u32;
        if let Some(goal) = person.goal() {
            (me.goal, me.goal_threshold) = (Some(world.position(goal.spot)), goal.threshold);
        }
        if let Some(kinematics) = person.wheels()
            && let Some(chassis) = &person.kind(&world.model).chassis
        {
            me.kinematics = kinematics;
            (me.max_turn_rate, me.max_acceleration) = (chassis.turn_rate, chassis.acceleration);
        }
        me.leader = me.id;
        if let Some((number, members)) = world.groups.of(index) {
            (me.group, me.group_size) = (Some(number), members.len() as u32);
            me.leader = world.leader(members).unwrap_or(index) as u32 + 1;
        }
        me
    }
}
