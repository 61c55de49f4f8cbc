//! Where each storey goes in a picture.

use super::Drawing;
use crate::canvas::{Rect, Transform};
use glam::{Vec2, vec2};

/// Pixels around each storey, for its name and those of its exits.
const MARGIN: Vec2 = vec2(26.0, 34.0);
/// Pixels at the foot of the picture, for the scale bar.
const FOOT: f32 = 14.0;

/// What is looked at. The default fits all storeys side by side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The only storey that is shown.
    pub storey: Option<usize>,
    /// 1 fits the plan.
    pub zoom: f32,
    /// Pixels by which the plan's middle is moved.
    pub pan: Vec2,
}

impl Default for Camera {
    fn default() -> Self {
        Self::fitting(None)
    }
}

impl Camera {
    /// Fits one storey, or all.
    pub fn fitting(storey: Option<usize>) -> Self {
        Self {
            storey,
            zoom: 1.0,
            pan: Vec2::ZERO,
        }
    }

    /// Zooms about a pixel, given from the middle of the view.
    pub fn zoom_by(&mut self, factor: f32, about: Vec2) {
        let zoom = (self.zoom * factor).clamp(0.25, 2000.0);
        self.pan = about + (self.pan - about) * zoom / self.zoom;
        self.zoom = zoom;
    }
}

/// One storey in a picture.
#[derive(Clone, Copy, Debug)]
pub struct Panel {
    /// The storey's index.
    pub storey: usize,
    /// From the drawing to the picture.
    pub transform: Transform,
}

/// The storeys in a picture, all at one scale.
pub struct Layout {
    /// The pixels that the plan may use.
    pub view: Rect,
    /// Pixels a metre.
    pub scale: f32,
    /// The storeys that are shown.
    pub panels: Vec<Panel>,
    /// For each floor and flight, where the people on it are drawn.
    places: Vec<Option<Transform>>,
}

impl Layout {
    /// Takes the number of columns that draws the plan largest. Higher storeys come first.
    pub fn new(drawing: &Drawing, camera: Camera, view: Rect) -> Self {
        let shown: Vec<usize> = (0..drawing.storeys.len())
            .filter(|&storey| camera.storey.is_none_or(|only| only == storey))
            .rev()
            .collect();
        let bounds = |storey: usize| drawing.bounds(storey);
        let sizes: Vec<Vec2> = shown.iter().map(|&storey| bounds(storey).size()).collect();
        let room = view.size() - vec2(0.0, FOOT);
        let table = (1..=shown.len())
            .map(|columns| Table::new(&sizes, columns, room))
            .max_by(|a, b| a.scale.total_cmp(&b.scale))
            .unwrap_or_default();
        let scale = table.scale * camera.zoom;
        let panel = |(place, &storey): (usize, &usize)| {
            let centre = table.centre(place) - vec2(0.0, FOOT / 2.0);
            let centre = view.centre() + camera.pan + centre * camera.zoom;
            let transform = Transform::centring(bounds(storey).centre(), centre, scale);
            Panel { storey, transform }
        };
        Self::of(drawing, shown.iter().enumerate().map(panel).collect(), view)
    }

    /// Storeys in given places.
    pub fn of(drawing: &Drawing, panels: Vec<Panel>, view: Rect) -> Self {
        let mut places = vec![None; drawing.surfaces.len()];
        for panel in &panels {
            let storey = &drawing.storeys[panel.storey];
            for &surface in &storey.surfaces {
                places[surface] = Some(panel.transform);
            }
            for &surface in &storey.rising {
                places[surface].get_or_insert(panel.transform);
            }
        }
        Self {
            view,
            scale: panels.first().map_or(1.0, |panel| panel.transform.scale),
            panels,
            places,
        }
    }

    /// Where what is on a floor or a flight is drawn, if that is shown.
    #[inline]
    pub fn place(&self, surface: usize) -> Option<Transform> {
        *self.places.get(surface)?
    }
}

/// The widths of columns and the heights of rows, in metres.
#[derive(Default)]
struct Table {
    widths: Vec<f32>,
    heights: Vec<f32>,
    scale: f32,
    margin: Vec2,
}

impl Table {
    fn new(sizes: &[Vec2], columns: usize, room: Vec2) -> Self {
        let mut widths = vec![0.1_f32; columns];
        let mut heights = vec![0.1_f32; sizes.len().div_ceil(columns)];
        for (place, size) in sizes.iter().enumerate() {
            widths[place % columns] = widths[place % columns].max(size.x);
            heights[place / columns] = heights[place / columns].max(size.y);
        }
        let cells = vec2(columns as f32, heights.len() as f32);
        let room = room.max(Vec2::ONE);
        let margin = MARGIN.min(room / cells / 5.0);
        let metres = vec2(widths.iter().sum(), heights.iter().sum());
        Self {
            scale: ((room - 2.0 * margin * cells) / metres).min_element(),
            widths,
            heights,
            margin,
        }
    }

    /// Pixels from the middle of the table to that of a cell.
    fn centre(&self, place: usize) -> Vec2 {
        let along = |sizes: &[f32], at: usize, margin: f32| {
            let pixels = |sizes: &[f32]| -> f32 {
                (sizes.iter().map(|size| size * self.scale + 2.0 * margin)).sum()
            };
            (pixels(&sizes[..at]) - pixels(&sizes[at + 1..])) / 2.0
        };
        let columns = self.widths.len();
        vec2(
            along(&self.widths, place % columns, self.margin.x),
            along(&self.heights, place / columns, self.margin.y),
        )
    }
}
