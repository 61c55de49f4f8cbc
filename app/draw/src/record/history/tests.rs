use super::*;
use crate::record::Dot;

#[test]
fn a_long_run_stays_within_the_budget_and_covered_from_end_to_end() {
    let mut history = History::new(1 << 20);
    for tick in 0..5000 {
        history.keep(&Arc::new(Frame {
            tick,
            people: vec![Dot::default(); 100],
            ..Frame::default()
        }));
        let held: usize = history.frames.values().map(|frame| frame.bytes()).sum();
        assert!(held <= 1 << 20);
    }
    assert!(history.frames.len() > 80);
    assert!((0..5000).all(|tick| tick - history.before(tick).unwrap().tick < 64));
}
