//! Who is making for which passage, by the metres that they have to it.

use super::{Crowd, Mode, Routes};
use outflow_building::{Building, PassageId};
use std::{
    ops::Range,
    sync::{PoisonError, RwLock, RwLockReadGuard},
};

/// Seconds for which a count holds.
pub(crate) const COUNT_INTERVAL: f64 = 0.5;

/// Someone under way. Those with the same passage, route and exit share the way on.
#[derive(Clone, Copy)]
pub(crate) struct Queuer {
    pub passage: PassageId,
    pub route: u32,
    pub exit: Option<u32>,
    /// In a straight line to the passage.
    pub metres: f32,
    /// To their destination.
    pub to_go: f32,
}

#[derive(Default)]
pub(crate) struct Count {
    period: Option<u64>,
    /// By passage, route, exit and metres.
    pub queuers: Vec<Queuer>,
    /// Where those of each passage begin among them, and where the last end.
    starts: Vec<u32>,
}

/// Counted in each period in which anyone asks.
#[derive(Default)]
pub(crate) struct Queues(RwLock<Count>);

impl Queues {
    /// For when the routes have new numbers.
    pub fn forget(&mut self) {
        self.0
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
            .period = None;
    }

    pub fn count(
        &self,
        building: &Building,
        crowd: &Crowd,
        routes: &Routes,
        time: f64,
    ) -> RwLockReadGuard<'_, Count> {
        let period = Some((time / COUNT_INTERVAL) as u64);
        let read = || self.0.read().unwrap_or_else(PoisonError::into_inner);
        if read().period != period {
            let mut count = self.0.write().unwrap_or_else(PoisonError::into_inner);
            if std::mem::replace(&mut count.period, period) != period {
                count.renew(building, crowd, routes);
            }
        }
        read()
    }
}

impl Count {
    fn renew(&mut self, building: &Building, crowd: &Crowd, routes: &Routes) {
        self.queuers.clear();
        self.queuers.reserve(crowd.slots.len());
        let under_way = (crowd.bodies.iter().zip(&crowd.walkers))
            .filter(|(_, walker)| walker.mode == Mode::Following);
        self.queuers.extend(under_way.filter_map(|(body, walker)| {
            let way = routes
                .guide(walker.route)?
                .way_near(body.spot(), walker.node)?;
            let passage = way.passage?;
            Some(Queuer {
                passage,
                route: walker.route,
                exit: way.exit,
                metres: building
                    .passage(passage)
                    .line
                    .distance(body.position().as_dvec2()) as f32,
                to_go: way.distance,
            })
        }));
        (self.queuers)
            .sort_unstable_by_key(|one| (one.passage, one.route, one.exit, one.metres.to_bits()));
        self.starts.clear();
        self.starts.reserve(building.passages().len() + 1);
        for (at, one) in (0..).zip(&self.queuers) {
            self.starts.resize(one.passage.index() + 1, at);
        }
        (self.starts).resize(building.passages().len() + 1, self.queuers.len() as u32);
    }

    /// Where those whose next passage this is lie among all.
    #[inline]
    pub fn at(&self, passage: PassageId) -> Range<usize> {
        self.starts[passage.index()] as usize..self.starts[passage.index() + 1] as usize
    }

    /// The same for each stream of them that shares a way on, with the nearest first.
    pub fn streams(&self, passage: PassageId) -> impl Iterator<Item = Range<usize>> {
        let mut rest = self.at(passage);
        std::iter::from_fn(move || {
            let (all, start) = (&self.queuers[rest.clone()], rest.start);
            let first = all.first()?;
            rest.start +=
                all.partition_point(|one| (one.route, one.exit) == (first.route, first.exit));
            Some(start..rest.start)
        })
    }
}
