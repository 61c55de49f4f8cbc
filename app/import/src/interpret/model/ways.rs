//! Which thresholds are exits, and which parts of the floors belong to the building.
//!
//! Paving at ground level is where people are safe, so it is cut off. A balcony is a dead end, and
//! is cut off too. A gallery or an outside stair that leads on is a part of the way out.

use super::{
    Findings,
    ground::Ground,
    joints::Joint,
    levels::Level,
    parts::{Parts, Place, Threshold},
    section::Section,
};
use crate::{geometry::sides, model::Model, notes::decimal};
use petgraph::unionfind::UnionFind;

/// Where one end of a flight leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Part(usize),
    Ground,
    Nowhere,
}

/// What a threshold is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Exit,
    /// It leads to the ground, but is a bare gap where there are doors, or the user chose others.
    Spare,
    /// It leads on to floor outside.
    Onward,
    DeadEnd,
}

pub(super) struct Ways {
    pub(super) ground: Ground,
    /// For each part.
    pub(super) is_kept: Vec<bool>,
    /// For each threshold.
    pub(super) thresholds: Vec<Way>,
    /// For each flight.
    pub(super) ends: Vec<[End; 2]>,
}

impl Ways {
    fn lead_out(&self) -> bool {
        let is_kept = |end: &End| matches!(*end, End::Part(part) if self.is_kept[part]);
        let descends = |ends: &[End; 2]| ends.contains(&End::Ground) && ends.iter().any(is_kept);
        self.thresholds.contains(&Way::Exit) || self.ends.iter().any(descends)
    }
}

pub(super) struct Layout<'a, 'm> {
    pub(super) model: &'m Model,
    pub(super) levels: &'a [Level<'m>],
    pub(super) sections: &'a [Option<Section<'m>>],
    pub(super) joints: &'a [Joint<'m>],
    pub(super) parts: &'a Parts<'m>,
}

impl Layout<'_, '_> {
    pub(super) fn ways(&self, has_given_exits: bool, findings: &mut Findings) -> Ways {
        let ways = self.ways_to_ground(has_given_exits, true);
        if has_given_exits || ways.lead_out() {
            return ways;
        }
        // A building's zero may be its basement.
        let by_doors = self.ways_to_ground(false, false);
        if !by_doors.lead_out() {
            return ways;
        }
        findings.general.push(format!(
            "no door leads out near the model's ground storey, so the ground is taken to be at {} m, by the lowest outer door: check that it is",
            decimal(by_doors.ground.z, 2)
        ));
        by_doors
    }

    fn ways_to_ground(&self, has_given_exits: bool, by_storeys: bool) -> Ways {
        let Parts {
            all, thresholds, ..
        } = self.parts;
        let is_used = self.used();
        let indoors = (0..all.len()).filter(|&at| is_used[at] && all[at].place == Place::Indoors);
        let lowest = indoors
            .map(|at| self.levels[all[at].level].z)
            .reduce(f64::min);
        let before = |own: &Threshold| own.outside.extend(self.levels[own.level].z);
        let sills = Vec::from_iter(
            thresholds
                .iter()
                .filter(|own| own.door.is_some())
                .map(before),
        );
        let ground = Ground::new(
            self.model,
            lowest.unwrap_or(self.levels[0].z),
            &sills,
            by_storeys,
        );
        let leads_away = Vec::from_iter(thresholds.iter().map(|own| {
            let is_open = own.outer.is_none_or(|part| all[part].place == Place::Open);
            is_open && ground.holds(before(own), own.outer.is_some())
        }));
        let mut is_ground = Vec::from_iter(all.iter().map(|part| {
            part.place == Place::Open
                && lowest.is_some()
                && ground.holds(part.area.inside().extend(self.levels[part.level].z), true)
        }));
        for (own, _) in thresholds.iter().zip(&leads_away).filter(|own| *own.1) {
            own.outer
                .into_iter()
                .for_each(|part| is_ground[part] = true);
        }
        let ends = self
            .joints
            .iter()
            .map(|joint| [0, 1].map(|end| self.end(joint, end, &is_ground, &ground)));
        let ends = Vec::from_iter(ends);
        let (is_kept, linked) = self.kept(&is_used, &is_ground, &ends, lowest.is_none());

        let is_given = |own: &Threshold| own.door.is_some_and(|door| door.element.is_exit);
        let mut has_door = vec![false; all.len()];
        for (own, _) in thresholds
            .iter()
            .zip(&leads_away)
            .filter(|(own, away)| **away && own.door.is_some())
        {
            has_door[linked.find(own.inner)] = true;
        }
        let way = |(own, &leads_away): (&Threshold, &bool)| match () {
            _ if is_given(own) => Way::Exit,
            _ if !leads_away && own.outer.is_some_and(|part| is_kept[part]) => Way::Onward,
            _ if !leads_away => Way::DeadEnd,
            _ if has_given_exits || own.door.is_none() && has_door[linked.find(own.inner)] => {
                Way::Spare
            }
            _ => Way::Exit,
        };
        let thresholds = thresholds.iter().zip(&leads_away).map(way).collect();
        Ways {
            ground,
            is_kept,
            thresholds,
            ends,
        }
    }

    /// For each part, whether it has a door, a flight or a room. The rest are ledges, ducts and lofts.
    fn used(&self) -> Vec<bool> {
        let parts = self.parts;
        let outer = parts
            .thresholds
            .iter()
            .filter(|own| own.door.is_some())
            .map(|own| Some(own.inner));
        let inner = parts
            .inner_doors
            .iter()
            .map(|(level, door)| parts.left_of(*level, door.line, 0.02));
        let ends = self
            .joints
            .iter()
            .flat_map(|joint| [0, 1].map(|end| self.part_at(joint, end)));
        let mut is_used = vec![false; parts.all.len()];
        outer
            .chain(inner)
            .chain(ends)
            .flatten()
            .for_each(|part| is_used[part] = true);
        for (part, is_used) in parts.all.iter().zip(&mut is_used).filter(|own| !*own.1) {
            let (inside, mut spaces) = (part.area.inside(), self.levels[part.level].spaces.iter());
            *is_used = part.area.size() > 2.0
                && spaces
                    .any(|(space, area)| space.used_as.holds_people() && area.contains(inside));
        }
        is_used
    }

    fn part_at(&self, joint: &Joint, end: usize) -> Option<usize> {
        self.parts
            .left_of(joint.levels[end]?, joint.flight.ends()[end], 0.05)
    }

    fn end(&self, joint: &Joint, end: usize, is_ground: &[bool], ground: &Ground) -> End {
        let place = sides(joint.flight.ends()[end], 0.3)[0].extend(joint.flight.heights[end]);
        let near = self
            .levels
            .iter()
            .zip(self.sections)
            .filter(|(level, _)| (level.z - place.z).abs() < 3.0);
        let mut indoors = near.filter_map(|(_, section)| section.as_ref()?.indoors.as_ref());
        match self.part_at(joint, end) {
            Some(part) if is_ground[part] => End::Ground,
            Some(part) => End::Part(part),
            None if joint.levels[end].is_some()
                || indoors.any(|area| area.contains(place.truncate())) =>
            {
                End::Nowhere
            }
            None if ground.holds(place, end == 0) => End::Ground,
            None => End::Nowhere,
        }
    }

    /// For each part, whether it stays; and which parts are linked.
    fn kept(
        &self,
        is_used: &[bool],
        is_ground: &[bool],
        ends: &[[End; 2]],
        has_no_walls: bool,
    ) -> (Vec<bool>, UnionFind<usize>) {
        let Parts {
            all, thresholds, ..
        } = self.parts;
        let (mut linked, mut ways_on) = (UnionFind::new(all.len()), vec![0; all.len()]);
        for own in thresholds {
            if let Some(outer) = own.outer.filter(|&part| !is_ground[part]) {
                linked.union(own.inner, outer);
                ways_on[outer] += 1;
            }
        }
        for &pair in ends {
            match pair {
                [End::Part(foot), End::Part(head)] => {
                    linked.union(foot, head);
                    [foot, head].into_iter().for_each(|part| ways_on[part] += 2);
                }
                [End::Part(part), End::Ground] | [End::Ground, End::Part(part)] => {
                    ways_on[part] += 2
                }
                _ => {}
            }
        }
        let mut is_building = vec![has_no_walls; all.len()];
        for at in (0..all.len()).filter(|&at| is_used[at] && all[at].place == Place::Indoors) {
            is_building[linked.find(at)] = true;
        }
        let stays = |at: usize| {
            let is_needed = ways_on[at] >= 2 || has_no_walls || all[at].place == Place::Indoors;
            is_needed && !is_ground[at] && is_building[linked.find(at)]
        };
        ((0..all.len()).map(stays).collect(), linked)
    }
}
