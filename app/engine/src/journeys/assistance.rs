//! Forms the teams that strategies ask for, and lets a patient move only with a whole one.

use super::following::apart;
use crate::{
    behaviour::Decisions,
    people::{Progress, Share, Stage},
    walking::Mode,
    world::World,
};
use outflow_sdk::{Destination, Motion};

/// Seconds between looks at whether patients have a way, and at teams that nobody can complete.
const INTERVAL: f64 = 0.5;
/// Metres between their bodies within which staff who have stopped are at hand.
const AT_HAND: f32 = 1.6;
/// Metres that the last of the staff may lag: so many, and so many more for each of them.
const TRAIN: [f32; 2] = [0.8, 0.6];
/// The metres beyond that over which a team slows to its least pace. It never stops, since those
/// who have come between could not get by.
const SLOWING: f32 = 1.5;
const LEAST_PACE: f32 = 0.1;
/// The most seconds for which staff stay to park someone in a refuge.
const PARKING: f64 = 20.0;

#[derive(Default)]
pub(crate) struct Escorts {
    next_look: f64,
}

impl Escorts {
    pub fn update(&mut self, world: &mut World, decisions: &mut Decisions) {
        if world.teams.all.is_empty() {
            return;
        }
        let is_look = world.time >= self.next_look;
        if is_look {
            self.next_look = world.time + INTERVAL;
        }
        for at in 0..world.teams.staff.len() {
            let before = world.teams.staff[at].team;
            follow_decision(world, decisions, at);
            send_by_lift(world, at, world.teams.staff[at].team != before);
        }
        count_staff(world, decisions);
        for at in 0..world.teams.all.len() {
            if is_look {
                look_at_patient(world, decisions, at);
            }
            advance(world, decisions, at);
            hold_or_pace(world, decisions, at);
        }
        if is_look {
            break_deadlock(world, decisions);
        }
    }

    /// Whether anyone is being made ready, which a run has to wait for.
    pub fn is_busy(&self, world: &World) -> bool {
        (world.teams.all.iter()).any(|team| matches!(team.progress, Progress::Preparing { .. }))
    }
}

fn is_able(world: &World, index: usize) -> bool {
    matches!(
        world.life.stage(index),
        Stage::Inside | Stage::InLift { .. }
    )
}

/// Moves one of the staff to the team of the patient who is their destination, if it takes them.
fn follow_decision(world: &mut World, decisions: &mut Decisions, at: usize) {
    let (index, own) = (world.teams.staff[at].index, world.teams.staff[at].team);
    let wanted = match decisions.deciders[index].destination() {
        Some(Destination::Person(id)) if is_able(world, index) => {
            (world.teams.find(id as usize - 1)).filter(|_| world.assists(index, id as usize - 1))
        }
        _ => None,
    };
    if wanted == own {
        return;
    }
    if let Some(own) = world.teams.staff[at].team.take() {
        world.teams.all[own].staff.retain(|&it| it != index);
    }
    let Some(wanted) = wanted else { return };
    let teams = &world.teams.all;
    // Those who decide in the same step do not know of each other's teams.
    let has_missed =
        || (teams.iter()).any(|it| it.formed == world.time && world.counts_on(it, index));
    if teams[wanted].vacancies() == 0 || teams[wanted].staff.is_empty() && has_missed() {
        return decisions.drop_path(world, index);
    }
    let team = &mut world.teams.all[wanted];
    if team.staff.is_empty() {
        team.formed = world.time;
    }
    team.staff.push(index);
    world.teams.staff[at].team = Some(wanted);
}

/// Sees whether one of the staff is to ride to their patient: when they join, and when their way is lost.
fn send_by_lift(world: &mut World, at: usize, has_joined: bool) {
    let (index, team) = (world.teams.staff[at].index, world.teams.staff[at].team);
    let Some(team) = team.filter(|_| !world.lifts.cars.is_empty() && world.life.is_inside(index))
    else {
        return;
    };
    let (patient, awaited) = (
        world.teams.all[team].patient,
        world.lifts.waiter(index).map(|it| it.lift),
    );
    let is_lost = world.crowd.walker(index).mode == Mode::CutOff
        || awaited.is_some_and(|lift| world.places_in(lift, index).is_none());
    if !(has_joined || is_lost) {
        return;
    }
    if awaited.is_some() {
        world.lifts.forget(index);
        world.reroute(
            index,
            Destination::Person(patient as u32 + 1),
            Motion::FollowPath,
        );
        world.impose(index, Motion::FollowPath);
    }
    if let Some((lift, ride)) = world.ride_to(index, patient) {
        world.lifts.expect(index, lift, Some(ride));
    }
}

/// Staff are off duty once they are bound anywhere else.
fn count_staff(world: &mut World, decisions: &Decisions) {
    for at in 0..world.teams.staff.len() {
        let (index, team) = (world.teams.staff[at].index, world.teams.staff[at].team);
        let is_free =
            || decisions.deciders[index].destination().is_none() || world.is_in_pre_movement(index);
        let is_on_duty =
            team.is_some() || is_able(world, index) && is_free() && !world.alarms.stays(index);
        if std::mem::replace(&mut world.teams.staff[at].is_on_duty, is_on_duty) != is_on_duty {
            for &population in &world.people[index].population(&world.model).assists {
                let count = &mut world.teams.on_duty[population];
                *count = if is_on_duty { *count + 1 } else { *count - 1 };
            }
        }
    }
}

fn look_at_patient(world: &mut World, decisions: &mut Decisions, at: usize) {
    let index = world.teams.all[at].patient;
    if world.life.stage(index) != Stage::Inside {
        return;
    }
    let walker = world.crowd.walker(index);
    let route = (world.routes.guide(walker.route)).filter(|_| !world.is_in_pre_movement(index));
    let way = route.map(|route| route.way_near(world.spot(index), walker.node));
    let team = &mut world.teams.all[at];
    let had_way = std::mem::replace(&mut team.has_way, way.is_none_or(|way| way.is_some()));
    team.is_ready = way.is_some();
    // Between two looks the patient has chosen another way, if there is one.
    if !(had_way || team.has_way || world.way_may_open()) {
        world.teams.all[at].progress = Progress::Gathering;
        disband(world, decisions, at);
    }
}

fn advance(world: &mut World, decisions: &mut Decisions, at: usize) {
    let (team, now) = (&world.teams.all[at], world.time);
    let (index, is_whole) = (team.patient, team.staff.len() == team.size);
    let progress = match (team.progress, world.life.stage(index)) {
        (Progress::Done, _) => return,
        (progress, Stage::InLift { .. }) => progress,
        (Progress::Moving { sheltered }, Stage::InRefuge { .. }) => {
            let since = sheltered.unwrap_or(now);
            match world.crowd.walker(index).mode.waits() || now - since > PARKING {
                true => Progress::Done,
                false => Progress::Moving {
                    sheltered: Some(since),
                },
            }
        }
        (_, Stage::Inside) if !is_whole => Progress::Gathering,
        (Progress::Gathering, Stage::Inside) if team.is_ready && are_at_hand(world, at) => {
            let seconds = match team.helpers.is_empty() {
                true => world.people[index].preparation(&world.model),
                false => 0.0,
            };
            Progress::Preparing {
                until: now + seconds,
            }
        }
        (Progress::Preparing { until }, Stage::Inside) if now >= until => {
            set_off(world, decisions, at);
            Progress::Moving { sheltered: None }
        }
        (progress, Stage::Inside) => progress,
        _ => Progress::Done,
    };
    world.teams.all[at].progress = progress;
    if progress == Progress::Done {
        disband(world, decisions, at);
        decisions.retire(index);
    }
}

fn are_at_hand(world: &World, at: usize) -> bool {
    let team = &world.teams.all[at];
    let gap = |helper: usize| {
        let [theirs, patients] = [helper, team.patient].map(|index| world.spot(index));
        match theirs.sheet == patients.sheet {
            true => world.capsule(helper).gap(&world.capsule(team.patient)),
            // One stands on a flight and the other on its landing.
            false => {
                let radii = world.people[helper].radius + world.people[team.patient].radius;
                apart(world, theirs, patients) - radii
            }
        }
    };
    team.staff.iter().all(|&helper| {
        world.life.is_inside(helper)
            && world.crowd.walker(helper).is_settled
            && gap(helper) < AT_HAND
    })
}

fn set_off(world: &mut World, decisions: &Decisions, at: usize) {
    let team = &mut world.teams.all[at];
    team.helpers.extend(&team.staff);
    team.helpers.sort_unstable();
    team.helpers.dedup();
    let (index, alarm) = (team.patient, world.model.setup().settings.alarm);
    if world.alarm_has_sounded {
        world.life.set_off(index, world.time, alarm);
    }
    world.impose(index, decisions.deciders[index].motion());
    world.crowd.get_mut(index).1.reconsider();
}

fn hold_or_pace(world: &mut World, decisions: &Decisions, at: usize) {
    let (team, index) = (&world.teams.all[at], world.teams.all[at].patient);
    if !matches!(
        world.life.stage(index),
        Stage::Inside | Stage::InRefuge { .. }
    ) {
        return;
    }
    let (mode, decider) = (world.crowd.walker(index).mode, &decisions.deciders[index]);
    if world.teams.holds(index) {
        let is_ready = team.is_ready || team.progress == Progress::Done;
        if !mode.waits() {
            world.impose(index, Motion::Wait);
        }
        world.crowd.get_mut(index).1.is_settled = is_ready;
        return;
    }
    let (building, reach) = (
        world.model.building(),
        world.people[index].size(&world.model).half_length(),
    );
    let here = world.spot(index).to_plan(building);
    let spots = team
        .staff
        .iter()
        .filter_map(|&helper| world.whereabouts(helper));
    let lag = spots.fold(0.0, |most, spot| {
        (spot.to_plan(building).distance(here) as f32).max(most)
    });
    let excess = lag - reach - TRAIN[0] - TRAIN[1] * team.size as f32;
    let share = ((1.0 - excess / SLOWING) * 10.0).ceil() / 10.0;
    let pace = (decider.pace.of(decider.in_smoke)).of(Share::new(share.max(LEAST_PACE)));
    if world.speeds.set_pace(index, pace) && mode == Mode::Following {
        world.set_motion(index, Motion::FollowPath);
    }
}

fn disband(world: &mut World, decisions: &mut Decisions, at: usize) {
    while let Some(index) = world.teams.all[at].staff.pop() {
        if let Ok(helper) = (world.teams.staff).binary_search_by_key(&index, |it| it.index) {
            world.teams.staff[helper].team = None;
        }
        decisions.drop_path(world, index);
    }
}

/// Frees the staff of the newest team that the others cannot make whole, for an older one.
fn break_deadlock(world: &mut World, decisions: &mut Decisions) {
    let teams = &world.teams.all;
    let hopeless = (0..teams.len()).filter(|&at| {
        teams[at].is_short() && world.reserves(&teams[at]).count() < teams[at].vacancies()
    });
    if let Some(at) = hopeless.max_by(|&a, &b| teams[a].formed.total_cmp(&teams[b].formed)) {
        disband(world, decisions, at);
    }
}
