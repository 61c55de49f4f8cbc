use super::{Departure, LifeCycles, Share, Stage};
use crate::events::{self, Crossing, Event};

#[test]
fn a_life_cycle_reports_each_change_once() {
    let mut life = LifeCycles::new([false, true].into_iter());
    assert_eq!(
        (life.inside(), life.is_inside(1), life.is_inside(2)),
        (1, false, false)
    );
    life.enter(1, 2.0);
    life.set_off(1, 12.5, 10.0);
    life.set_off(1, 14.0, 10.0);
    assert_eq!(
        [0, 1].map(|index| life.set_off_after(index)),
        [None, Some(2.5)]
    );
    let (id, exit, time, at) = (2, 3, 20.0, glam::Vec2::ZERO);
    life.leave(
        1,
        Departure {
            time,
            exit,
            at,
            distance: 9.0,
            queueing: 0.0,
        },
    );
    assert_eq!((life.inside(), life.is_inside(1)), (1, false));
    life.roam(0);
    life.set_off(0, 11.0, 10.0);
    assert_eq!(
        [0, 1].map(|index| life.set_off_after(index)),
        [Some(1.0), Some(2.5)]
    );
    let expected = [
        Event::Entered { id, time: 2.0 },
        Event::Left { id, exit, time },
    ];
    assert_eq!(life.events, expected);
}

#[test]
fn people_arrive_once_unless_they_roam_and_may_leave_a_refuge() {
    let mut life = LifeCycles::new([false; 3].into_iter());
    life.roam(1);
    assert_eq!(
        [0, 0, 1].map(|index| life.arrive(index, 5.0)),
        [true, false, false]
    );
    life.shelter(2, Some((4, 6.0)));
    assert_eq!(
        life.stage(2),
        Stage::InRefuge {
            place: 4,
            since: 6.0
        }
    );
    life.shelter(2, None);
    assert_eq!((life.stage(2), life.inside()), (Stage::Inside, 3));
}

#[test]
fn events_go_by_time_and_a_crossing_comes_before_the_leaving() {
    let left = |id, time| Event::Left { id, exit: 0, time };
    let crossed = Event::Crossed(Crossing {
        id: 2,
        gate: 7,
        time: 1.0,
        direction: 1,
    });
    let mut all = [left(1, 1.05), left(2, 1.0), crossed, left(1, 1.0)];
    events::sort(&mut all);
    assert_eq!(all, [left(1, 1.0), crossed, left(2, 1.0), left(1, 1.05)]);
}

#[test]
fn shares_stay_between_nothing_and_the_whole() {
    assert_eq!(
        [-1.0, 0.25, 7.0].map(|share| Share::new(share).get()),
        [0.0, 0.25, 1.0]
    );
    assert_eq!(Share::new(0.5).of(Share::new(0.5)).get(), 0.25);
}
