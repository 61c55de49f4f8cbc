use super::*;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

/// A Gumbel variable, skewed as the longest of many times is.
fn gumbel(share: f64) -> f64 {
    100.0 - 10.0 * libm::log(-libm::log(share))
}
const GUMBEL_MEAN: f64 = 105.772_156_649;

fn sample(random: &mut Pcg64, n: usize) -> Vec<Option<f64>> {
    (0..n).map(|_| Some(gumbel(random.random()))).collect()
}

/// The share of 2,000 trials in which the interval holds the truth.
fn coverage(truth: f64, mut interval: impl FnMut(&mut Pcg64) -> Option<[f64; 2]>) -> f64 {
    let mut random = Pcg64::seed_from_u64(1);
    let hits = (0..2000).filter(|_| {
        let [low, high] = interval(&mut random).unwrap();
        (low..=high).contains(&truth)
    });
    hits.count() as f64 / 2000.0
}

#[test]
fn critical_values_match_the_tables() {
    let table = [
        (1, 12.706_205),
        (2, 4.302_653),
        (5, 2.570_582),
        (30, 2.042_272),
        (200, 1.971_896),
        (1000, 1.962_339),
        (20_000, 1.960_083),
    ];
    for (freedom, expected) in table {
        assert!(
            (critical_value(freedom) - expected).abs() < 1e-6,
            "{freedom}"
        );
    }
}

#[test]
fn the_interval_of_the_mean_covers_the_truth_95_times_in_100() {
    for n in [20, 100] {
        let share = coverage(GUMBEL_MEAN, |random| {
            Estimates::of(&sample(random, n)).mean_ci
        });
        println!("mean, {n} runs: {share}");
        assert!((0.93..0.965).contains(&share), "{n}: {share}");
    }
}

#[test]
fn the_interval_of_the_95th_percentile_covers_the_truth_95_times_in_100() {
    for n in [59, 100, 400] {
        let share = coverage(gumbel(0.95), |random| {
            Estimates::of(&sample(random, n)).p95_ci
        });
        println!("p95, {n} runs: {share}");
        assert!((0.938..0.975).contains(&share), "{n}: {share}");
    }
}

#[test]
fn the_interval_of_a_difference_covers_the_truth_95_times_in_100() {
    for (paired, n) in [(true, 20), (false, 35)] {
        let share = coverage(0.0, |random| {
            Difference::between(&sample(random, 20), &sample(random, n), paired).mean_ci
        });
        println!("difference, paired {paired}: {share}");
        assert!((0.935..0.965).contains(&share), "{paired}: {share}");
    }
}

#[test]
fn the_longest_of_59_runs_is_the_first_upper_bound() {
    assert_eq!(ranks::p95_interval(58), None);
    assert_eq!(ranks::p95_interval(59), Some([50, 59]));
    assert_eq!(ranks::p95_interval(100), Some([91, 100]));
    let [low, high] = ranks::p95_interval(1_000_000).unwrap();
    assert!(low.abs_diff(949_573) < 3 && high.abs_diff(950_428) < 3);
}

#[test]
fn an_incomplete_run_is_longer_than_all_and_never_averaged_away() {
    let mut times: Vec<_> = (1..20).map(|time| Some(f64::from(time))).collect();
    times.insert(0, None);
    let expected = Estimates {
        min: Some(1.0),
        median: Some(10.5),
        p95: Some(19.0),
        ..Estimates::default()
    };
    assert_eq!(Estimates::of(&times), expected);
    times[1] = None;
    assert_eq!(Estimates::of(&times).p95, None);
    assert_eq!(
        Difference::between(&[Some(1.0)], &[Some(2.0), None], true).mean,
        None
    );
}

#[test]
fn one_run_has_no_spread() {
    let one = Estimates::of(&[Some(7.0)]);
    assert_eq!(
        (one.mean, one.p95, one.sd, one.mean_ci),
        (Some(7.0), Some(7.0), None, None)
    );
}

#[test]
fn pairing_finds_a_change_that_the_spread_hides() {
    let before = sample(&mut Pcg64::seed_from_u64(2), 20);
    let after: Vec<_> = before
        .iter()
        .map(|time| time.map(|time| time * 0.99))
        .collect();
    assert_eq!(
        Difference::between(&before, &after, true).distinguishable,
        Some(true)
    );
    assert_eq!(
        Difference::between(&before, &after, false).distinguishable,
        Some(false)
    );
}
