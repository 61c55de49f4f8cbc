use super::{
    boxes::{Bounds, Boxes},
    lane::{out_of_lane, room_on_right},
    parameters::lane::REACH,
    search::{Search, Space, Visit},
    traffic::Sweep,
    vehicle::Vehicle,
};
use crate::model::{Capsule, Pose, Size};
use glam::{IVec2, Vec2, vec2};
use outflow_sdk::{Chassis, Kinematics};
use std::collections::HashSet;

fn vehicle(kinematics: Kinematics, half_axis: f32, pose: Pose) -> Vehicle {
    let chassis = Chassis {
        width: 1.0,
        length: 2.2,
        speed: 1.0,
        acceleration: 0.7,
        turn_rate: 0.7,
        turning_radius: 0.8,
    };
    let radius = 0.5;
    Vehicle::new(0, kinematics, chassis, Size { radius, half_axis }, pose)
}

#[test]
fn braking_stays_within_the_envelope() {
    let pose = Pose::new(0, vec2(3.0, -2.0), Vec2::from_angle(0.7));
    for (kinematics, half_axis) in [
        (Kinematics::Omni, 0.0),
        (Kinematics::Diff, 0.0),
        (Kinematics::Acker, 0.6),
    ] {
        for speed in [1.0, -0.4] {
            let mut me = vehicle(kinematics, half_axis, pose);
            me.velocity = pose.facing * speed;
            let envelope = me.envelope_at(pose, me.velocity, 0.0);
            for _ in 0..20 {
                me.take_stride(me.braking(0.1), 0.1);
                let body = me.size.at(me.pose);
                for end in [body.a, body.b] {
                    assert!(envelope.nearest(end).distance(end) < 1e-4, "{kinematics:?}");
                }
            }
            assert_eq!(me.velocity, Vec2::ZERO);
        }
    }
}

#[test]
fn it_can_stop_from_the_speed_that_it_allows_itself() {
    let me = vehicle(Kinematics::Diff, 0.0, Pose::default());
    for metres in [0.01, 0.3, 2.0] {
        let speed = me.stopping_within(metres, 0.1);
        let needed = speed * (0.1 + me.braking_time(Vec2::X * speed));
        assert!((needed - metres).abs() < 1e-4, "{needed} m for {metres} m");
    }
}

#[test]
fn the_sweep_finds_those_in_reach_on_one_sheet() {
    let places = [(0, 2.0), (1, 0.0), (0, -1.0), (0, 0.5), (0, -4.0), (0, 0.0)];
    let at = |(sheet, x)| Pose::new(sheet, vec2(x, 0.0), Vec2::X);
    let mut vehicles = places.map(|place| vehicle(Kinematics::Diff, 0.0, at(place)));
    vehicles[5].is_gone = true;
    let mut sweep = Sweep::new(vehicles.len());
    sweep.update(&vehicles);
    assert_eq!(sweep.near(at((0, 0.0)), 2.0).collect::<Vec<_>>(), [2, 3, 0]);
}

#[test]
fn a_lane_runs_by_the_wall_on_the_right_and_past_its_doorways() {
    let wall = |from, to, y| Capsule::line([vec2(from, y), vec2(to, y)]);
    let walls = [
        wall(-9.0, -0.5, 0.0),
        wall(0.5, 9.0, 0.0),
        wall(-9.0, 9.0, 2.6),
    ];
    let at = vec2(0.0, 1.5);
    assert!((room_on_right(&walls, at, Vec2::X) - 1.5).abs() < 1e-6);
    assert!((out_of_lane(&walls, at, Vec2::X, 0.5) - 0.85).abs() < 1e-6);
    assert!((out_of_lane(&walls, at, -Vec2::X, 0.5) - 0.45).abs() < 1e-6);
    assert_eq!(room_on_right(&[], at, Vec2::X), REACH);
}

#[test]
fn capsules_that_cross_overlap_by_both_radii() {
    let across = Capsule::new(vec2(0.0, -5.0), vec2(0.0, 5.0), 0.25);
    let along = |from| Capsule::new(vec2(from, 0.0), vec2(5.0, 0.0), 0.5);
    assert_eq!(
        [-5.0, 2.0].map(|from| across.gap(&along(from))),
        [-0.75, 1.25]
    );
}

/// A grid with a wall at x = 2 up to |y| = 3, and the goal at (4, 0).
#[derive(Default)]
struct Maze {
    closed: HashSet<IVec2>,
    furthest: i32,
}

impl Space for Maze {
    type State = (IVec2, f32);

    fn visit(&mut self, &mut (at, _): &mut Self::State) -> Visit {
        let before = self.furthest;
        self.furthest = before.max(at.x);
        match self.closed.insert(at) {
            _ if at == IVec2::new(4, 0) => Visit::Goal,
            true if at.x > before => Visit::Nearest,
            true => Visit::Open,
            false => Visit::Closed,
        }
    }

    fn expand(&mut self, &(at, cost): &Self::State, mut add: impl FnMut(Self::State, f32)) {
        for next in [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y].map(|step| at + step) {
            if next.x != 2 || next.y.abs() > 3 {
                add(
                    (next, cost + 1.0),
                    cost + 1.0 + next.manhattan_distance(IVec2::new(4, 0)) as f32,
                );
            }
        }
    }
}

#[test]
fn the_search_finds_the_shortest_way_or_the_nearest_that_its_effort_allows() {
    let mut search = Search::default();
    for (effort, end, steps) in [(500, IVec2::new(4, 0), 12), (5, IVec2::X, 1)] {
        assert!(search.run(&mut Maze::default(), (IVec2::ZERO, 0.0), effort));
        let way: Vec<_> = search.way().collect();
        assert_eq!((way[0].0, way.len()), (end, steps));
    }
    assert!(!search.run(&mut Maze::default(), (IVec2::ZERO, 0.0), 1));
}

/// Three ends of one start, each of which is first given as nearer than it is.
struct Hasty(Vec<u8>);

impl Space for Hasty {
    /// The true metres, and whether they have been asked for.
    type State = (u8, bool);

    fn visit(&mut self, (metres, is_known): &mut Self::State) -> Visit {
        match std::mem::replace(is_known, true) {
            _ if *metres == 0 => Visit::Open,
            true => Visit::Goal,
            false => {
                self.0.push(*metres);
                Visit::Later(f32::from(*metres))
            }
        }
    }

    fn expand(&mut self, _: &Self::State, mut add: impl FnMut(Self::State, f32)) {
        for (metres, least) in [(4, 1.0), (2, 1.5), (3, 2.5)] {
            add((metres, false), least);
        }
    }
}

#[test]
fn a_state_is_worked_out_only_if_it_may_be_the_best() {
    let (mut search, mut space) = (Search::default(), Hasty(Vec::new()));
    assert!(search.run(&mut space, (0, true), 10));
    assert_eq!(
        (search.way().next(), space.0),
        (Some(&(2, true)), vec![4, 2])
    );
}

#[test]
fn boxes_give_the_shapes_that_meet_one_in_their_order() {
    let mut boxes = Boxes::with_capacity(0);
    boxes.fill((0..40).map(|at| Capsule::disc(vec2(at as f32, (at % 2) as f32), 0.25)));
    let meeting = |low, high| Vec::from_iter(boxes.meeting(Bounds(low, high)));
    assert_eq!(meeting(vec2(13.2, 0.5), vec2(18.8, 0.8)), [13, 15, 17, 19]);
    assert_eq!(meeting(vec2(37.5, -9.0), vec2(1e9, 1e9)), [38, 39]);
    assert!(meeting(vec2(0.0, 0.3), vec2(40.0, 0.7)).is_empty());
}
