//! Statistics of written lists of events. The alarm is at 10 s.

use super::{Cause, RunRecord, Stranded, census::Census, gates::Passages};
use outflow_engine::{Crossing, Event, Location, PersonOutcome, Status};

fn crossed(id: u32, time: f64, direction: i8) -> Event {
    Event::Crossed(Crossing {
        id,
        gate: 0,
        time,
        direction,
    })
}

fn out(egress_time: f64) -> Status {
    Status::Out {
        exit: 0,
        egress_time,
    }
}

/// Everyone sets off after 0.25 s, and queues for 0.125 s.
fn record(events: &[Event], statuses: &[Status]) -> RunRecord {
    let mut census = Census::new(
        1,
        vec!["staff".into()],
        vec!["hall".into()],
        Passages::new(1, 10.0),
    );
    events.iter().for_each(|event| census.add_event(event));
    let here = Location {
        surface: 0,
        position: [1.0, 2.0, 0.0].into(),
    };
    for (id, &status) in (1..).zip(statuses) {
        census.add_person(&PersonOutcome {
            id,
            population: 0,
            group: None,
            start: here,
            end: here,
            room: None,
            radius: 0.2,
            speed: 1.0,
            pre_movement: 0.25,
            alarm: Some(0.0),
            exposure: None,
            lift: None,
            assisted_by: Vec::new(),
            status,
            barrier: None,
            fled: status == out(0.0),
            distance: 5.0,
            set_off: Some(0.25),
            queueing: 0.125,
        });
    }
    census.finish()
}

#[test]
fn someone_pushed_back_counts_once_and_a_straggler_does_not_lower_the_flow() {
    let mut events = Vec::from_iter((1..20).map(|id| crossed(id, 10.0 + f64::from(id) / 2.0, 1)));
    events.extend([
        crossed(19, 19.6, -1),
        crossed(19, 19.7, 1),
        crossed(20, 300.0, 1),
    ]);
    let used = &record(&events, &[out(290.0); 20]).gates[0];
    assert_eq!(
        (used.people, used.first, used.last, used.flow),
        (20, Some(0.5), Some(290.0), Some(2.0))
    );
}

#[test]
fn whoever_went_home_before_the_alarm_is_in_no_figure() {
    let events = [crossed(1, 4.0, 1), crossed(2, 13.0, 1), crossed(3, 17.0, 1)];
    let record = record(&events, &[Status::Left { exit: 0 }, out(3.0), out(7.0)]);
    assert_eq!((record.people, record.egress_time), (2, Some(7.0)));
    assert_eq!(
        (record.gates[0].people, record.gates[0].first),
        (2, Some(3.0))
    );
    let sums = &record.populations[0];
    assert_eq!(
        [sums.pre_movement, sums.queueing, sums.walking],
        [0.5, 0.25, 9.25]
    );
    assert_eq!([record.curve[50], record.curve[51]], [3.0, 7.0]);
}

#[test]
fn one_person_left_inside_takes_the_egress_time_away() {
    let record = record(&[crossed(1, 13.0, 1)], &[out(3.0), Status::Stuck]);
    assert_eq!(
        (record.people, record.remaining, record.egress_time),
        (2, 1, None)
    );
    assert_eq!(record.left, [Stranded(Cause::Stuck, 0, 1, None)]);
    assert_eq!((record.listed[0].id, record.curve.len()), (2, 51));
}

#[test]
fn whoever_fled_counts_at_their_exit_and_a_refuge_in_the_safe_time() {
    let sheltered = Status::InRefuge {
        place: 0,
        time: 40.0,
    };
    let record = record(
        &[crossed(1, 4.0, 1), crossed(2, 13.0, 1)],
        &[out(0.0), out(3.0), sheltered],
    );
    assert_eq!(
        (
            record.people,
            record.others.unwrap().fled,
            record.gates[0].people
        ),
        (3, 1, 2)
    );
    assert_eq!(
        (record.egress_time, record.safe_time()),
        (Some(3.0), Some(40.0))
    );
}
