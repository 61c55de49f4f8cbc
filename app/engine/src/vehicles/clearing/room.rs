//! Finds room beside a way for those who stand on it.

use super::survey::Survey;
use crate::{
    model::Capsule,
    vehicles::{
        boxes::Bounds,
        grid::{Grid, Ground},
        parameters::clearing::*,
        planner::{Planner, Target},
        scene::Scene,
        vehicle::Role,
    },
};
use glam::Vec2;
use outflow_building::Region;

/// Who is to make way for whom.
#[derive(Clone, Copy)]
pub(super) struct Request {
    /// Their place among the bystanders.
    pub at: usize,
    /// The index of the one whose turn it is, and whether vehicles may drive them back.
    pub leader: usize,
    pub may_push: bool,
}

pub(super) struct Room {
    /// The ground that is wanted on one sheet.
    here: Vec<Capsule>,
    grid: Grid,
    planner: Planner,
}

impl Room {
    pub fn new() -> Self {
        Self {
            here: Vec::with_capacity(256),
            grid: Grid::new(),
            planner: Planner::default(),
        }
    }

    pub fn move_round(
        &mut self,
        scene: &mut Scene,
        survey: &mut Survey,
        request: Request,
        number: usize,
    ) -> Role {
        let it = survey.bystanders[request.at];
        let way = match self.aside(scene, survey, request) {
            Some(way) => way,
            None if request.may_push || scene.keeps_place(number, request.leader) => {
                return Role::Waits;
            }
            None => [it.on_ahead(); 4],
        };
        let starts = [it.spot.at].into_iter().chain(way);
        let parts = (starts.zip(way)).map(|(from, to)| Capsule::new(from, to, it.shape.radius));
        (survey.wanted).extend(parts.map(|part| (it.spot.sheet, part)));
        scene.vehicles[number].priority.retreat = way[0];
        Role::MakesWay
    }

    pub fn move_long(
        &mut self,
        scene: &mut Scene,
        survey: &mut Survey,
        request: Request,
        number: usize,
    ) -> Role {
        let Request {
            at,
            leader,
            may_push,
        } = request;
        let it = survey.bystanders[at];
        if scene.vehicles[number].manoeuvre.rest > 0.0 {
            return Role::Waits;
        }
        self.gather(scene, survey, request);
        let (terrain, keeps_place) = (scene.terrain(it.index), scene.keeps_place(number, leader));
        let refuge = scene.vehicles[number]
            .orders
            .refuge
            .map(|place| scene.region(place));
        let on_ahead =
            (scene.route(leader).filter(|_| !keeps_place && !may_push)).and_then(|route| {
                Some(Target::Route(
                    route,
                    route.way(it.spot)?.distance - ON_AHEAD,
                ))
            });
        let others = survey.bystanders[at + 1..].iter();
        let others =
            others.filter(|other| other.number.is_some() && other.spot.sheet == it.spot.sheet);
        let me = &mut scene.vehicles[number];
        let aside = |within| Target::Aside(&self.here, within);
        let targets = [
            refuge.map(|it| aside(Some(it))),
            (!keeps_place).then(|| aside(None)),
            on_ahead,
        ];
        (me.manoeuvre.rest, me.blocked) = (REST, 0.0);
        // It goes round the others if it can, and else they have to move too.
        for is_polite in [true, false] {
            self.planner.obstacles.clone_from(&self.grid.obstacles);
            (self.planner.obstacles)
                .extend(others.clone().filter(|_| is_polite).map(|it| it.shape));
            if (targets.into_iter().flatten()).any(|target| self.planner.plan(me, terrain, target))
            {
                return survey.want_reserved(&scene.vehicles[number]);
            }
        }
        Role::Waits
    }

    /// Lists the ground that a bystander has to leave, and the bodies that will not move for them.
    fn gather(&mut self, scene: &Scene, survey: &Survey, request: Request) {
        let Request {
            at,
            leader,
            may_push,
        } = request;
        let (sheet, size) = (survey.bystanders[at].spot.sheet, scene.terrain(leader).size);
        self.here.clear();
        let parts = survey.wanted.iter().filter(|part| part.0 == sheet);
        self.here.extend(parts.map(|part| part.1));
        let moves_none = may_push || survey.bystanders[at].number.is_none();
        let obstacles = &mut self.grid.obstacles;
        obstacles.clear();
        for (place, it) in survey.bystanders.iter().enumerate() {
            let stays = |number: usize| {
                place < at
                    || moves_none
                    || it.leads_the_way(size)
                    || !scene.vehicles[number].can_make_way
            };
            let stays = place != at && it.spot.sheet == sheet && it.number.is_some_and(stays);
            obstacles.extend(stays.then_some(it.shape));
        }
        let spot = scene.crowd.body(leader).spot();
        obstacles.extend(match scene.number_of(leader) {
            _ if spot.sheet != sheet => None,
            Some(number) => Some(scene.vehicles[number].envelope),
            None => (!may_push).then(|| Capsule::disc(spot.at, size.radius)),
        });
    }

    /// The way to the nearest room off the wanted ground, within their refuge if there is any.
    pub fn aside(&mut self, scene: &Scene, survey: &Survey, request: Request) -> Option<[Vec2; 4]> {
        let Request { at, leader, .. } = request;
        self.gather(scene, survey, request);
        let it = survey.bystanders[at];
        let terrain = scene.terrain(it.index);
        let others = survey.bystanders[at + 1..].iter();
        let others =
            others.filter(|other| other.number.is_some() && other.spot.sheet == it.spot.sheet);
        let aside = if it.number.is_some() {
            ASIDE
        } else {
            2.0 * ASIDE
        };
        let may_leave = !(it.number).is_some_and(|number| scene.keeps_place(number, leader));
        let mut find = |within: Option<&Region>| {
            let path = self.grid.find(terrain, it.spot, |body, walls| {
                let leaves = |&portal| Capsule::line(terrain.portal(portal).line).gap(&body) < 0.0;
                let bounds = Bounds::round(&body, aside);
                let near = self.here.iter().filter(|part| bounds.meets(part));
                let to_go = near.fold(0.0, |most, part| (aside - part.gap(&body)).max(most));
                let is_taken = (others.clone())
                    .any(|other| bounds.meets(&other.shape) && other.shape.gap(&body) < 0.0);
                let is_start = body.a.distance(it.spot.at) < body.radius;
                let is_at_portal = walls.portals.iter().any(leaves);
                let is_in = within.is_none_or(|it| it.contains(body.a));
                ((is_start || !is_at_portal) && (is_in || may_leave)).then_some(Ground {
                    to_go,
                    toll: if is_taken { TOLL } else { 1.0 },
                    is_goal: to_go == 0.0 && !is_at_portal && is_in,
                    is_nearest: false,
                })
            })?;
            // One that stays in its refuge gives what room it can.
            (path.end.is_goal || !may_leave).then_some(path.points)
        };
        let refuge = it
            .number
            .and_then(|number| scene.vehicles[number].orders.refuge);
        (refuge.and_then(|place| find(Some(scene.region(place)))))
            .or_else(|| may_leave.then(|| find(None))?)
    }
}
