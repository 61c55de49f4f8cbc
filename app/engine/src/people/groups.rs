//! Who belongs together. A group is a stretch of consecutive ids.

use crate::{model::Model, random::Key};
use std::ops::Range;

const ALONE: u32 = 0;

#[derive(Default)]
pub(crate) struct Groups {
    /// Each person's group from 1, as far as the last person who has one.
    numbers: Vec<u32>,
    members: Vec<Range<u32>>,
}

impl Groups {
    /// Splits each population by its `group_size`; the last group of a floor takes those who are left.
    pub fn draw(model: &Model, run: Key) -> Self {
        let mut groups = Self::default();
        let mut first = 0;
        for (index, population) in model.setup().populations.iter().enumerate() {
            let (key, site) = (run.named(&population.name), &model.sites[index]);
            let is_grouped =
                population.group_size.is_some() || model.controllers[index].has_group_strategy;
            let mut ends = site
                .parts()
                .map(|(_, members)| first + members.end)
                .peekable();
            let mut start = first;
            while let Some(&end) = ends.peek().filter(|_| is_grouped) {
                if start == end {
                    ends.next();
                    continue;
                }
                let key = key.named("group").with((start - first) as u64);
                let size = population.group_size.as_ref().map_or(end - start, |size| {
                    size.quantile(key.named("kind").draw(), key.draw()).round() as usize
                });
                let size = size.clamp(1, end - start);
                match groups.members.last_mut() {
                    Some(last) if population.joins_previous && last.end as usize == start => {
                        last.end += size as u32
                    }
                    _ => groups.members.push(start as u32..(start + size) as u32),
                }
                groups.numbers.resize(start, ALONE);
                groups
                    .numbers
                    .resize(start + size, groups.members.len() as u32);
                start += size;
            }
            first += site.count;
        }
        groups
    }

    /// Makes a group of one of the last person.
    pub fn add_alone(&mut self, index: usize) {
        self.members.push(index as u32..index as u32 + 1);
        self.numbers.resize(index, ALONE);
        self.numbers.push(self.members.len() as u32);
    }

    /// The number of a person's group, and the indices of its members.
    #[inline]
    pub fn of(&self, index: usize) -> Option<(u32, Range<usize>)> {
        let number = *self.numbers.get(index).filter(|&&number| number != ALONE)?;
        let members = &self.members[number as usize - 1];
        Some((number, members.start as usize..members.end as usize))
    }

    /// The index of the first member of a person's group, or their own.
    pub fn first_of(&self, index: usize) -> usize {
        self.of(index).map_or(index, |(_, members)| members.start)
    }

    pub fn all(&self) -> impl Iterator<Item = Range<usize>> {
        self.members
            .iter()
            .map(|members| members.start as usize..members.end as usize)
    }
}
