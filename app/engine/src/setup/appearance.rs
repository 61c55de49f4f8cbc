//! What a scenario says of looks. It travels beside a setup, so that drawing needs no scenario file.

/// How a population is drawn. It has no effect on a run.
#[derive(Clone, Debug)]
pub struct Appearance {
    /// Red, green and blue, given to its members in turn; empty for the viewer's own choice.
    pub colours: Vec<[u8; 3]>,
    /// Seconds of each one's track to draw behind them.
    pub trail: f64,
    /// Whether to mark their goals.
    pub show_goal: bool,
}
