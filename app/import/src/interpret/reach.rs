//! Finds the parts of the floors from which no exit can be reached.

use crate::{
    geometry::{Cells, Edges, Mesh, Segment, sides},
    map::{Floor, Map},
    notes::{NoteKind, Notes, place},
};
use petgraph::unionfind::UnionFind;
use std::collections::BTreeSet;

/// The narrowest gap that an ordinary body passes, in metres.
const BODY: f64 = 0.395;
/// Square metres below which a sealed nook is not worth a word.
const NOOK: f64 = 1.0;
/// The number of the outside among the cells of all floors.
const OUTSIDE: usize = 0;

struct Spaces {
    mesh: Mesh,
    cells: Cells,
    edges: Edges,
    /// The number of its first cell among those of all floors.
    first: usize,
}

impl Spaces {
    /// The cells of the floor that a line touches.
    fn beside(&self, [a, b]: Segment) -> Vec<usize> {
        let thirds =
            [0.0, 1.0, 2.0].map(|third| [third, third + 1.0].map(|end| a.lerp(b, end / 3.0)));
        let points = thirds
            .into_iter()
            .flat_map(|third| sides(third, 0.06))
            .filter(|&point| self.edges.contain(point));
        points
            .map(|point| self.first + self.cells.of[self.mesh.locate(point)])
            .collect()
    }

    fn report(&self, linked: &UnionFind<usize>, floor: &mut Floor, notes: &mut Notes) {
        let cells = &self.cells.cells;
        let is_sealed = |&cell: &usize| {
            cells[cell].area >= NOOK
                && cells[cell].breadth() > 0.3
                && !linked.equiv(OUTSIDE, self.first + cell)
                && self.edges.contain(cells[cell].inside)
        };
        let sealed: BTreeSet<_> = (0..cells.len()).filter(is_sealed).collect();
        floor.cut_off = self
            .mesh
            .area(|triangle| sealed.contains(&self.cells.of[triangle]));
        let mut sealed = Vec::from_iter(sealed.into_iter().map(|cell| cells[cell]));
        sealed.sort_by(|a, b| b.area.total_cmp(&a.area));
        let found = sealed.iter().enumerate().map(|(rank, cell)| {
            let mut rooms = floor.rooms.iter().take_while(|_| rank < 20);
            let room = rooms
                .find(|(_, area)| Edges::new(area.edges()).contain(cell.inside))
                .map(|(title, _)| format!(" in {title}"));
            let text = format!(
                "{:.1} m²{} at {} are sealed off: no exit can be reached from there",
                cell.area,
                room.unwrap_or_default(),
                place(cell.inside)
            );
            (cell.inside, text)
        });
        notes.mark_each(NoteKind::Trouble, "parts are sealed off", found);
    }
}

pub(crate) fn report_cut_off(map: &mut Map, notes: &mut Notes) {
    if map.exits.is_empty() {
        let text = "the plan has no exit: give --exit X1,Y1,X2,Y2, or add an [[exit]] to the map";
        return notes.add(NoteKind::Trouble, text);
    }
    let mut count = OUTSIDE + 1;
    let spaces = |floor: &Floor| {
        let mesh = Mesh::new(&floor.lines(), BODY)?;
        let (cells, first) = (mesh.cells(BODY), count);
        count += cells.cells.len();
        Some(Spaces {
            mesh,
            cells,
            edges: Edges::new(floor.area.edges()),
            first,
        })
    };
    let Some(floors) = map.floors.iter().map(spaces).collect::<Option<Vec<_>>>() else {
        return;
    };
    let mut linked = UnionFind::new(count);
    let exits = map
        .exits
        .iter()
        .map(|exit| [floors[exit.floor].beside(exit.line), vec![OUTSIDE]]);
    let stairs = map
        .stairs
        .iter()
        .map(|stair| [stair.bottom, stair.top].map(|end| floors[end.floor].beside(end.line)));
    for cells in exits.chain(stairs) {
        for pair in cells.concat().windows(2) {
            linked.union(pair[0], pair[1]);
        }
    }
    for (number, spaces) in floors.iter().enumerate() {
        notes.turn_to(number, map.floor_name(number));
        spaces.report(&linked, &mut map.floors[number], notes);
    }
}
