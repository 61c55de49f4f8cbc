//! Who has the right of way other than by the metres left to walk.
//!
//! A group merges into a queue as one: otherwise strangers would slip in between its members, and
//! a queue would draw it far apart. And someone who is cornered has a reprieve.

use super::{Crowd, Mode, Walker};
use crate::{
    model::Model,
    people::{Groups, LifeCycles, Person, Stage},
};
use std::ops::Range;

/// The most metres by which someone shares the right of way of those ahead of them.
const REACH: f32 = 3.0;
/// Seconds for which someone may press in vain before they lose their head start, and the metres
/// that they must then gain to have it back. Pressing from behind would wedge a narrow door.
const PATIENCE: f32 = 2.0;
const HEADWAY: f32 = 0.3;

#[derive(Clone, Copy, Default)]
struct Member {
    /// Metres taken off their rank.
    head_start: f32,
    /// The metres that they had to go when they last got anywhere, and the seconds pressed since.
    mark: f32,
    pressed: f32,
}

pub(crate) struct Ranks {
    /// The groups that walk together, from when they come in until all of one are out.
    groups: Vec<Range<usize>>,
    /// Each person, as far as the last in those groups.
    members: Vec<Member>,
    /// The rising indices of those who have a reprieve, with the metres that it takes off their rank.
    reprieves: Vec<(u32, f32)>,
}

#[inline]
fn find(reprieves: &[(u32, f32)], index: usize) -> Result<usize, usize> {
    reprieves.binary_search_by_key(&(index as u32), |it| it.0)
}

impl Ranks {
    pub fn new(model: &Model, people: &[Person], groups: &Groups) -> Self {
        let walks_together =
            |members: &Range<usize>| people[members.start].population(model).group_size.is_some();
        let mut groups: Vec<_> = groups.all().filter(walks_together).collect();
        let members = vec![Member::default(); groups.last().map_or(0, |last| last.end)];
        groups.retain(|it| people[it.start].population(model).source.is_none());
        Self {
            members,
            groups,
            reprieves: Vec::with_capacity(people.len()),
        }
    }

    /// A group that walks together comes from a source.
    pub fn admit(&mut self, members: Range<usize>) {
        self.groups.push(members);
    }

    /// The metres taken off someone's rank.
    #[inline]
    pub fn head_start(&self, index: u32) -> f32 {
        let of_group = (self.members.get(index as usize)).map_or(0.0, |member| member.head_start);
        find(&self.reprieves, index as usize).map_or(of_group, |at| of_group + self.reprieves[at].1)
    }

    /// Replaces someone's reprieve; 0 metres ends it.
    pub fn reprieve(&mut self, index: usize, walker: &mut Walker, metres: f32) {
        let before = self.forget_reprieve(index);
        if metres != 0.0 {
            let (Ok(at) | Err(at)) = find(&self.reprieves, index);
            self.reprieves.insert(at, (index as u32, metres));
        }
        if walker.mode == Mode::Following {
            walker.change(|course, _| course.to_go += before - metres);
        }
    }

    pub fn forget_reprieve(&mut self, index: usize) -> f32 {
        find(&self.reprieves, index).map_or(0.0, |at| self.reprieves.remove(at).1)
    }

    /// Gives everyone the rank of the foremost of their group, who may be out already.
    pub fn update(&mut self, crowd: &mut Crowd, time_step: f32, life: &LifeCycles) {
        let is_out = |index: usize| matches!(life.stage(index), Stage::Out(_));
        self.groups.retain(|members| !members.clone().all(is_out));
        for members in &self.groups {
            let to_go = |crowd: &Crowd, known: &[Member], index: usize| {
                let walker = match life.stage(index) {
                    Stage::Out(_) => return Some(0.0),
                    _ if !life.is_inside(index) => return None,
                    _ => crowd.walker(index),
                };
                (walker.mode == Mode::Following && find(&self.reprieves, index).is_err())
                    .then(|| walker.course().to_go + known[index].head_start)
            };
            let all = members
                .clone()
                .filter_map(|index| to_go(crowd, &self.members, index));
            let first = all.fold(f32::MAX, f32::min);
            for index in members.clone().filter(|&index| life.is_inside(index)) {
                let Some(own) = to_go(crowd, &self.members, index) else {
                    continue;
                };
                let (slot, member) = (crowd.slots[index] as usize, &mut self.members[index]);
                if (own - member.mark).abs() > HEADWAY {
                    (member.mark, member.pressed) = (own, 0.0);
                } else if crowd.bodies[slot].is_pressing() {
                    member.pressed += time_step;
                }
                // A little more than the distance, so that those behind can close up.
                let head_start = if member.pressed < PATIENCE {
                    ((own - first) * 1.02).min(REACH)
                } else {
                    0.0
                };
                member.head_start = head_start;
                crowd.walkers[slot].change(|course, _| course.to_go = own - head_start);
            }
        }
    }
}
