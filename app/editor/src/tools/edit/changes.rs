//! New points for some figures of a sketch, and how they are written.

use crate::{
    Document, EntryId, Floor,
    tools::{
        Item, Outcome, Tools,
        geometry::{SAME, tidied, tidy},
        sketch::{Role, Sketch, number, width_key},
    },
};
use glam::DVec2;
use outflow_building::geometry::Segment;
use outflow_formats::Geometry;
use std::collections::{BTreeMap, BTreeSet};

/// A storey as it was before an edit.
pub(super) struct Before {
    pub sketch: Sketch,
    /// The entries that are also on floors written elsewhere, and so cannot follow this one.
    pub shared: BTreeSet<EntryId>,
    pub loose: BTreeSet<(&'static str, String)>,
}

impl Tools {
    /// Its figures have the places of those in sight.
    pub(super) fn before(&self, document: &Document) -> Before {
        let mut sketch = self.read_sketch(document);
        sketch.add_copies(document, &self.floors);
        let is_shared = |&(entry, floor): &(EntryId, usize)| {
            let is_elsewhere = |it: &&Floor| it.id != sketch.floors[floor].floor.id;
            !matches!(entry.kind, "floor" | "stair")
                && self
                    .floors
                    .iter()
                    .filter(is_elsewhere)
                    .any(|it| document.is_on(entry, &it.name))
        };
        let entries =
            BTreeSet::from_iter(sketch.figures.iter().map(|it| (it.item.entry, it.floor)));
        Before {
            shared: entries
                .into_iter()
                .filter(is_shared)
                .map(|it| it.0)
                .collect(),
            loose: self.sketch.loose_openings(document),
            sketch,
        }
    }
}

pub(super) struct Changes<'a> {
    pub before: &'a Before,
    /// By the figure's index.
    pub points: BTreeMap<usize, Vec<DVec2>>,
}

impl Before {
    pub fn unchanged(&self) -> Changes<'_> {
        Changes {
            before: self,
            points: BTreeMap::new(),
        }
    }

    /// Whether each figure moves with some items. A floor takes along all that is on it alone.
    pub fn moving_with(&self, items: &[Item]) -> Vec<bool> {
        let Sketch {
            floors, figures, ..
        } = &self.sketch;
        let floors = Vec::from_iter(floors.iter().map(|it| items.contains(&it.floor.id.into())));
        Vec::from_iter(figures.iter().map(|figure| {
            let is_far_end = figure.item.entry.kind == "stair" && figure.role != Role::Opening;
            let is_carried =
                floors[figure.floor] && !is_far_end && !self.shared.contains(&figure.item.entry);
            // People who are moved keep their goals.
            is_carried || figure.is_among(items) && figure.role != Role::Target
        }))
    }
}

impl Changes<'_> {
    pub fn set(&mut self, figure: usize, points: Vec<DVec2>) {
        if points != self.before.sketch.figures[figure].points {
            self.points.insert(figure, points);
        }
    }

    pub fn shift(&mut self, moving: &[bool], by: DVec2) {
        let figures = self.before.sketch.figures.iter().enumerate();
        for (index, figure) in figures.filter(|it| moving[it.0] && by.length() > 1e-9) {
            self.set(
                index,
                figure
                    .points
                    .iter()
                    .map(|&point| tidied(point + by))
                    .collect(),
            );
        }
    }

    /// Gives an opening a new line that runs the way of the old, as its counts do.
    pub fn set_line(&mut self, figure: usize, line: Segment) {
        let old = self.before.sketch.figures[figure].line();
        let line = if old.direction().dot(line.direction()) < -1e-9 {
            line.reversed()
        } else {
            line
        };
        if old.a.distance(line.a).max(old.b.distance(line.b)) > SAME {
            self.set(figure, vec![line.a, line.b]);
        }
    }

    /// Writes them, with all that they carry along.
    pub fn write(mut self, document: &mut Document) -> Outcome {
        self.carry();
        let sketch = &self.before.sketch;
        let mut lists = BTreeMap::new();
        for (index, points) in self.points {
            let figure = &sketch.figures[index];
            let Some(source) = figure.source else {
                continue;
            };
            let length = Segment::new(points[0], points[points.len() - 1]).length();
            // Or else the key would undo the new length.
            if let Some(key) = width_key(figure.item.entry)
                && figure.role == Role::Opening
                && (length - figure.line().length()).abs() > SAME
                && number(document, figure.item.entry, key).is_some()
            {
                document.set(figure.item.entry, key, tidy(length))?;
            }
            let shapes = lists
                .entry(source.list)
                .or_insert_with(|| sketch.lists[source.list].shapes.clone());
            match &mut shapes[source.shape] {
                Geometry::Point(point) => *point = points[0],
                Geometry::Line(line) => *line = points,
                Geometry::Polygon(rings) => rings[source.ring] = points,
            }
        }
        for (list, shapes) in lists {
            let list = &sketch.lists[list];
            document.set_shapes(list.entry, list.key.clone(), &shapes)?;
        }
        Ok(())
    }
}
