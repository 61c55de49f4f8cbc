//! The air at head height over a building, frame by frame.

use crate::{Air, Cells, Channel, Lattice, Provenance, lattice::Place};
use glam::Vec2;
use std::sync::Arc;

/// A fire as a fire model computed it, which all runs share.
pub struct Field {
    /// The rising times of the frames, in seconds from the start of a run. There is at least one.
    /// Before the first and after the last the air stays as it is.
    pub times: Vec<f64>,
    /// Seconds from the start of a run at which the fire model stopped.
    pub end: f64,
    /// For each floor and then each stair, unless the fire model left it out.
    pub surfaces: Vec<Option<SurfaceField>>,
    /// What it was made from.
    pub provenance: Provenance,
}

/// The air over one floor or flight.
pub struct SurfaceField {
    /// Its cells.
    pub lattice: Lattice,
    /// For each [`Channel`] that is known.
    pub layers: [Option<Layer>; 4],
}

/// One channel over one surface.
pub struct Layer {
    /// Its points, and which cell has which.
    pub cells: Arc<Cells>,
    /// Those of all points in the first frame, then in the second, and so on.
    pub values: Vec<f32>,
}

/// A time, as the two frames about it and the share of the way between them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    frames: [usize; 2],
    share: f32,
}

/// When one channel first passes a value, for each point of each surface. Seconds from the start
/// of a run, and infinite where it never does.
pub struct Onsets {
    channel: Channel,
    times: Vec<Vec<f32>>,
}

impl Layer {
    #[inline]
    fn value(&self, place: Place, moment: Moment) -> Option<f32> {
        let [before, after] = moment.frames.map(|frame| frame * self.cells.points);
        self.cells.value(place, |point| {
            let (before, after) = (self.values[before + point], self.values[after + point]);
            before + (after - before) * moment.share
        })
    }

    fn onsets(&self, times: &[f64], threshold: f32) -> Vec<f32> {
        let mut onsets = vec![f32::INFINITY; self.cells.points];
        let frame = |index: usize| &self.values[index * self.cells.points..][..self.cells.points];
        for (index, &time) in times.iter().enumerate() {
            let earlier = index.saturating_sub(1);
            for ((onset, &now), &before) in onsets.iter_mut().zip(frame(index)).zip(frame(earlier))
            {
                if now > threshold && *onset == f32::INFINITY {
                    let rest = (now - threshold) / (now - before);
                    *onset = match index {
                        0 => 0.0,
                        _ => (time as f32 - rest * (time - times[earlier]) as f32).max(0.0),
                    };
                }
            }
        }
        onsets
    }
}

impl Field {
    /// So many seconds from the start of a run.
    pub fn moment(&self, time: f64) -> Moment {
        let next = self.times.partition_point(|&frame| frame <= time);
        let frames = [next.saturating_sub(1), next.min(self.times.len() - 1)];
        let [before, after] = frames.map(|frame| self.times[frame]);
        let share = if after > before {
            ((time - before) / (after - before)) as f32
        } else {
            0.0
        };
        Moment { frames, share }
    }

    /// Whether any surface has a channel.
    pub fn has(&self, channel: Channel) -> bool {
        (0..self.surfaces.len()).any(|surface| self.layer(surface, channel).is_some())
    }

    #[inline]
    fn layer(&self, surface: usize, channel: Channel) -> Option<(&Lattice, &Layer)> {
        let field = self.surfaces.get(surface)?.as_ref()?;
        Some((&field.lattice, field.layers[channel as usize].as_ref()?))
    }

    /// One channel at a point of a surface's sheet, if it is known there.
    #[inline]
    pub fn value(&self, channel: Channel, surface: usize, at: Vec2, when: Moment) -> Option<f32> {
        let (lattice, layer) = self.layer(surface, channel)?;
        layer.value(lattice.locate(at)?, when)
    }

    /// Whether any channel is.
    pub fn covers(&self, surface: usize, at: Vec2) -> bool {
        (Channel::ALL.iter()).any(|&it| self.value(it, surface, at, Moment::default()).is_some())
    }

    /// All of them. What is not known is as in clean air.
    #[inline]
    pub fn air(&self, surface: usize, at: Vec2, when: Moment) -> Air {
        let field = self.surfaces.get(surface).and_then(Option::as_ref);
        let Some((field, place)) = field.and_then(|it| Some((it, it.lattice.locate(at)?))) else {
            return Air::CLEAN;
        };
        let value = |channel: Channel| {
            let layer = field.layers[channel as usize].as_ref();
            (layer.and_then(|layer| layer.value(place, when))).unwrap_or(channel.clean())
        };
        Air {
            extinction: value(Channel::Extinction),
            temperature: value(Channel::Temperature),
            radiation: value(Channel::Radiation),
            gas_rate: value(Channel::GasRate),
        }
    }

    /// When a channel first rises above `threshold`.
    pub fn onsets(&self, channel: Channel, threshold: f32) -> Onsets {
        let of_surface = |surface| {
            let layer = self.layer(surface, channel);
            layer.map_or(Vec::new(), |it| it.1.onsets(&self.times, threshold))
        };
        let times = (0..self.surfaces.len()).map(of_surface).collect();
        Onsets { channel, times }
    }

    /// The first of some onsets at a point of a surface's sheet.
    #[inline]
    pub fn onset(&self, all: &[&Onsets], surface: usize, at: Vec2) -> f32 {
        let field = self.surfaces.get(surface).and_then(Option::as_ref);
        let Some((field, place)) = field.and_then(|it| Some((it, it.lattice.locate(at)?))) else {
            return f32::INFINITY;
        };
        let time = |onsets: &&Onsets| {
            let layer = field.layers[onsets.channel as usize].as_ref()?;
            Some(onsets.times[surface][layer.cells.nearest(place)?])
        };
        all.iter().filter_map(time).fold(f32::INFINITY, f32::min)
    }

    /// No onset within an outline on a surface's sheet is earlier than this.
    pub fn first_onset_within(
        &self,
        onsets: &Onsets,
        surface: usize,
        outline: impl IntoIterator<Item = Vec2>,
    ) -> f32 {
        let Some((lattice, layer)) = self.layer(surface, onsets.channel) else {
            return f32::INFINITY;
        };
        let ([columns, rows], width) = (lattice.around(outline), lattice.counts()[0]);
        rows.flat_map(|row| columns.clone().map(move |column| row * width + column))
            .filter_map(|cell| layer.cells.points_of(cell))
            .flatten()
            .map(|point| onsets.times[surface][point as usize])
            .fold(f32::INFINITY, f32::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cell;

    /// A cell of 1 m with four corners, and one of 3 m that a wall parts. All double in 10 s.
    fn field() -> Field {
        let cells = Arc::new(Cells {
            cells: vec![Cell::Blended(0), Cell::Quartered(1)],
            corners: vec![[0, 1, 2, 3], [1, 0, 1, 0]],
            points: 4,
        });
        let values = vec![0.0, 1.0, 2.0, 3.0, 0.0, 2.0, 4.0, 6.0];
        let surface = SurfaceField {
            lattice: Lattice::new(Vec2::X, [vec![0.0, 1.0, 4.0], vec![0.0, 1.0]]),
            layers: [Some(Layer { cells, values }), None, None, None],
        };
        Field {
            times: vec![0.0, 10.0],
            end: 10.0,
            surfaces: vec![Some(surface)],
            provenance: Provenance::default(),
        }
    }

    #[test]
    fn values_are_interpolated_in_place_and_time_but_not_across_a_wall() {
        let field = field();
        let at = |x, time| {
            field
                .air(0, Vec2::new(x, 0.5), field.moment(time))
                .extinction
        };
        assert_eq!(
            [at(0.5, 0.0), at(0.5, 5.0), at(0.5, 99.0)],
            [1.5, 2.25, 3.0]
        );
        assert_eq!([at(2.4, 0.0), at(2.6, 0.0), at(4.5, 0.0)], [1.0, 0.0, 0.0]);
    }

    #[test]
    fn an_onset_lies_between_two_frames() {
        let field = field();
        let onsets = field.onsets(Channel::Extinction, 1.25);
        let at = |x, y| field.onset(&[&onsets], 0, Vec2::new(x, y));
        assert_eq!(
            [at(2.0, 0.5), at(3.0, 0.5), at(0.1, 0.9)],
            [2.5, f32::INFINITY, 0.0]
        );
    }
}
