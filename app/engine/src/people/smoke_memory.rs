//! What one person knows of the smoke on the ways out.

use glam::Vec2;
use outflow_building::PassageId;

/// The most smoky passages that someone keeps in mind. The least bad is forgotten first.
const MOST_KNOWN: usize = 6;

/// Smoke behind a passage, that someone saw or was told of.
#[derive(Clone, Copy)]
pub(crate) struct SmokeReport {
    pub passage: PassageId,
    /// How much further they would walk to avoid it.
    pub metres: f32,
    /// The thickest of it, in 1/m.
    pub extinction: f32,
}

#[derive(Clone, Default)]
pub(crate) struct SmokeMemory {
    known: [Option<SmokeReport>; MOST_KNOWN],
    /// What they have been told and have not yet heeded.
    pub warning: Option<SmokeReport>,
    /// How often they have left their way because of smoke.
    pub turns: u8,
    /// Seconds from the start before which only news makes them think about their way again.
    pub settled_until: f64,
}

impl SmokeMemory {
    /// The metres that a passage counts for, beyond its own.
    pub fn toll(&self, passage: PassageId) -> f32 {
        let mut known = self.known.iter().flatten();
        (known.find(|it| it.passage == passage)).map_or(0.0, |it| it.metres)
    }

    /// Whether a report is clearly worse than what they know.
    pub fn is_news(&self, report: &SmokeReport) -> bool {
        report.metres > 1.5 * self.toll(report.passage)
    }

    pub fn learn(&mut self, report: SmokeReport) {
        let worth = |slot: &Option<SmokeReport>| match slot {
            Some(known) if known.passage == report.passage => -1.0,
            Some(known) => known.metres,
            None => 0.0,
        };
        if let Some(slot) = (self.known.iter_mut()).min_by(|a, b| worth(a).total_cmp(&worth(b))) {
            *slot = Some(report);
        }
    }
}

/// Metres to the rings on which someone looks round for the smoke of a computed fire.
pub(crate) const RINGS: [f32; 18] = [
    1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 10.0, 12.0, 14.0, 16.0, 18.0, 20.0, 22.5, 25.0, 27.5,
    30.0,
];

/// When smoke first comes into someone's sight on each ring. It saves those who stand from looking
/// again and again, and changes nothing that they see.
#[derive(Clone, Default)]
pub(crate) struct Lookout {
    /// The sheet, the place and the heading that it holds for, while no gate changes.
    pub from: Option<(u32, Vec2, Vec2)>,
    /// Seconds from the start, and the number of the ray.
    pub rings: [(f32, u8); RINGS.len()],
}
