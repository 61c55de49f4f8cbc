//! Finds the parts of the floors from which no exit can be reached.

use crate::{
    geometry::{Edges, Mesh, Segment, Spaces, sides},
    map::{Floor, Map},
    notes::{NoteKind, Notes, listed, place},
};
use petgraph::unionfind::UnionFind;
use std::collections::{BTreeMap, BTreeSet};

/// The narrowest gap that an ordinary body passes, in metres.
const BODY: f64 = 0.395;
/// Square metres below which a sealed nook is not worth a word.
const NOOK: f64 = 1.0;
/// The number of the outside among the spaces of all floors.
const OUTSIDE: usize = 0;

struct FloorSpaces {
    mesh: Mesh,
    spaces: Spaces,
    edges: Edges,
    /// The number of its first space among those of all floors.
    first: usize,
}

impl FloorSpaces {
    /// The spaces of the floor that a line touches.
    fn beside(&self, [a, b]: Segment) -> Vec<usize> {
        let thirds =
            [0.0, 1.0, 2.0].map(|third| [third, third + 1.0].map(|end| a.lerp(b, end / 3.0)));
        let points = thirds.into_iter().flat_map(|third| sides(third, 0.06));
        let inside = points.filter(|&point| self.edges.contain(point));
        Vec::from_iter(inside.map(|point| self.first + self.spaces.of[self.mesh.locate(point)]))
    }

    fn report(&self, linked: &UnionFind<usize>, floor: &mut Floor, notes: &mut Notes) {
        let spaces = &self.spaces.all;
        let is_sealed = |&space: &usize| {
            spaces[space].area >= NOOK
                && spaces[space].breadth() > 0.3
                && !linked.equiv(OUTSIDE, self.first + space)
                && self.edges.contain(spaces[space].inside)
        };
        let sealed: BTreeSet<_> = (0..spaces.len()).filter(is_sealed).collect();
        let is_cut_off = |triangle: usize| sealed.contains(&self.spaces.of[triangle]);
        floor.cut_off = self.mesh.area(is_cut_off);
        let mut sealed = Vec::from_iter(sealed);
        sealed.sort_by(|&a, &b| spaces[b].area.total_cmp(&spaces[a].area));
        let mut rooms = BTreeMap::<_, Vec<_>>::new();
        for room in floor
            .rooms
            .iter()
            .filter(|room| !sealed.is_empty() && !room.area.is_empty())
        {
            let title = room
                .source
                .clone()
                .unwrap_or_else(|| format!("\"{}\"", room.name));
            rooms
                .entry(self.spaces.of[self.mesh.locate(room.area.inside())])
                .or_default()
                .push(title);
        }
        let found = sealed.iter().map(|&number| {
            let space = spaces[number];
            let room = rooms
                .remove(&number)
                .map_or(String::new(), |titles| format!(" in {}", listed(titles, 3)));
            let part = format!("{:.1} m²{room} at {}", space.area, place(space.inside));
            let text = format!("{part} are sealed off: no exit can be reached from there");
            (space.inside, text)
        });
        notes.mark_each(NoteKind::Trouble, "parts are sealed off", found);
    }
}

pub(crate) fn report_cut_off(map: &mut Map, notes: &mut Notes) {
    if map.exits.is_empty() {
        let text = "the plan has no exit: give --exit X1,Y1,X2,Y2, add an [[exit]] to the map, or for an upper floor give --stair-exits";
        return notes.warn(text);
    }
    let mut count = OUTSIDE + 1;
    let spaces = |floor: &Floor| {
        let mesh = Mesh::new(&floor.lines(), BODY)?;
        let (spaces, first) = (mesh.spaces(BODY), count);
        count += spaces.all.len();
        Some(FloorSpaces {
            mesh,
            spaces,
            edges: Edges::new(floor.area.edges()),
            first,
        })
    };
    let Some(floors) = map.floors.iter().map(spaces).collect::<Option<Vec<_>>>() else {
        return;
    };
    let mut linked = UnionFind::new(count);
    let beside = |floor: usize, line| floors[floor].beside(line);
    let (exits, stairs) = (map.exits.iter(), map.stairs.iter());
    let exits = exits.map(|exit| [beside(exit.floor, exit.line), vec![OUTSIDE]]);
    let stairs = stairs.map(|own| [own.bottom, own.top].map(|end| beside(end.floor, end.line)));
    for spaces in exits.chain(stairs) {
        for pair in spaces.concat().windows(2) {
            linked.union(pair[0], pair[1]);
        }
    }
    for (number, spaces) in floors.iter().enumerate() {
        notes.turn_to(number, map.floor_name(number));
        spaces.report(&linked, &mut map.floors[number], notes);
    }
}
