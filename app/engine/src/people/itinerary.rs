//! How far someone has got with their journey.

#[derive(Clone, Copy, Default)]
pub(crate) struct Itinerary {
    /// The index of the stop that is next.
    pub stop: u32,
    /// The number of the waypoint that leads there, once they have set out for it.
    pub waypoint: Option<u32>,
    /// Seconds for which they have been close to it, without getting there.
    pub close_for: f32,
    /// Once they are there, the seconds from the start at which they go on.
    pub leaves_at: Option<f64>,
}
