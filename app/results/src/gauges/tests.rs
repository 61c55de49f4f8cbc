use super::*;

fn pass(id: u32, time: f64, direction: i8) -> Pass {
    Pass {
        id,
        time,
        direction,
        speed: 1.25,
    }
}

#[test]
fn a_line_counts_only_between_its_ends_and_by_its_direction() {
    let meter = Line::new([DVec2::ZERO, DVec2::new(0.0, 2.0)]);
    let across = |y, from, to| meter.cut(DVec2::new(from, y), DVec2::new(to, y));
    assert_eq!(across(1.0, -1.0, 3.0), Some((0.25, 1)));
    assert_eq!(across(1.0, 1.0, -1.0), Some((0.5, -1)));
    assert_eq!(across(2.1, -1.0, 1.0), None);
    assert_eq!(across(1.0, -1.0, 0.0), None);
}

#[test]
fn stragglers_and_jostling_leave_the_steady_flow_alone() {
    let mut passes = Vec::from_iter((1..=96).map(|id| pass(id, 100.0 + f64::from(id) / 2.0, 1)));
    passes.extend(
        [(200, 3.0), (201, 40.0), (202, 400.0), (203, 900.0)].map(|it| pass(it.0, it.1, 1)),
    );
    passes.extend([pass(300, 120.1, -1), pass(300, 120.4, 1)]);
    let reading = Reading::of_line(passes, 2.0);
    assert_eq!(
        (reading.forward, reading.backward),
        (Some(100.0), Some(0.0))
    );
    assert_eq!(
        (reading.flow, reading.specific_flow),
        (Some(2.0), Some(1.0))
    );
    assert_eq!(reading.drift, Some(0.0));
}

#[test]
fn two_streams_that_meet_add_up() {
    let passes = (0..100).map(|id| pass(id, f64::from(id), [1, -1][id as usize % 2]));
    let reading = Reading::of_line(passes.collect(), 1.0);
    assert_eq!((reading.backward, reading.flow), (Some(50.0), Some(1.0)));
}

#[test]
fn an_area_leaves_out_the_time_in_which_it_is_empty() {
    let sample = |people: u32| {
        let mut sample = Sample::default();
        (0..people).for_each(|_| sample.add(0.5));
        sample
    };
    let samples = [[0; 20], [8; 20], [0; 20]].concat().into_iter().map(sample);
    let reading = Reading::of_area(&Vec::from_iter(samples), 4.0);
    assert_eq!((reading.density, reading.speed), (Some(2.0), Some(0.5)));
    assert_eq!(Reading::of_area(&[sample(0)], 4.0), Reading::default());
}
