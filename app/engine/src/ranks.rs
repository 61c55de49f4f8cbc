//! A group merges into a queue as one. Right of way goes by the metres left to walk, so without
//! this strangers would slip in between its members, and a queue would draw it far apart.

use crate::{Model, crowd::Crowd, groups::Groups, movement::Mode, person::Person};
use std::ops::Range;

/// The most metres by which someone shares the right of way of those ahead of them.
const REACH: f32 = 3.0;

#[derive(Default)]
pub(crate) struct Ranks {
    /// The groups that walk together.
    groups: Vec<Range<usize>>,
    /// For each person, as far as the last in those groups, the metres taken off their rank.
    head_starts: Vec<f32>,
}

impl Ranks {
    pub fn new(model: &Model, people: &[Person], groups: &Groups) -> Self {
        let population =
            |index: usize| &model.setup().populations[people[index].population as usize];
        let walks_together =
            |members: &Range<usize>| population(members.start).group_size.is_some();
        let groups: Vec<_> = groups.all().filter(walks_together).collect();
        Self {
            head_starts: vec![0.0; groups.last().map_or(0, |last| last.end)],
            groups,
        }
    }

    #[inline]
    pub fn head_start(&self, index: u32) -> f32 {
        self.head_starts.get(index as usize).copied().unwrap_or(0.0)
    }

    /// Gives everyone the rank of the foremost of their group, who may be out already.
    pub fn update(&mut self, crowd: &mut Crowd, is_out: impl Fn(usize) -> bool) {
        for members in &self.groups {
            let to_go = |crowd: &Crowd, head_starts: &[f32], index: usize| {
                if is_out(index) {
                    return Some(0.0);
                }
                let walker = &crowd.walkers[crowd.slots[index] as usize];
                (walker.mode == Mode::Following).then(|| walker.course().to_go + head_starts[index])
            };
            let all = members
                .clone()
                .filter_map(|index| to_go(crowd, &self.head_starts, index));
            let first = all.fold(f32::MAX, f32::min);
            for index in members.clone().filter(|&index| !is_out(index)) {
                let Some(own) = to_go(crowd, &self.head_starts, index) else {
                    continue;
                };
                // A little more than the distance, so that those behind can close up.
                let head_start = ((own - first) * 1.02).min(REACH);
                self.head_starts[index] = head_start;
                crowd.walkers[crowd.slots[index] as usize]
                    .change(|course, _| course.to_go = own - head_start);
            }
        }
    }
}
