//! What must hold for every scenario, tried on seeded random ones.

#[path = "../common/mod.rs"]
mod common;
mod head_count;
mod scenarios;
mod symmetry;

/// The seeds of the scenarios to try: `usual` of them, or as many as `OUTFLOW_CASES` says.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("OUTFLOW_CASES").map_or(usual, |count| count.parse().unwrap())
}
