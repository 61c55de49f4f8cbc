//! The limits on any input. Past one of them the answer is a prompt refusal that names it.

/// The most bytes in one file.
pub const MAX_FILE_BYTES: u64 = 256_000_000;
/// Levels of brackets, collections, blocks or inheritance.
pub const NESTING: Limit = Limit::new(64, "nested too deeply: the limit is {} levels of nesting");
/// Vertices in a plan.
pub const VERTICES: Limit = Limit::new(2_000_000, "too many vertices: the limit is 2 million ({})");

/// The most of something. It displays as the refusal of more.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("{}", refusal.replace("{}", &most.to_string()))]
pub struct Limit {
    /// The greatest number that is allowed.
    pub most: usize,
    refusal: &'static str,
}

impl Limit {
    /// In `refusal`, `{}` stands for `most`.
    pub const fn new(most: usize, refusal: &'static str) -> Self {
        Self { most, refusal }
    }

    /// Refuses a count that is past the limit.
    pub fn check(self, count: usize) -> Result<(), Self> {
        (count <= self.most).then_some(()).ok_or(self)
    }
}
