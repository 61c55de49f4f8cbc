//! The footprint of a stair on one floor, and the part of it that is cut out.

use crate::{
    drawing::{Drawing, Feature},
    geometry::{
        Area, Edges, Mesh, Oblong, Segment, bounds, canonical, direction, hull, in_pieces, length,
        longest, middle, reading_order, sides, strip,
    },
    interpret::{carve::carve, outlines, treads},
    map::Floor,
    notes::Notes,
    role::Role,
};
use glam::DVec2;

/// A footprint that is broader than so many metres holds two flights side by side.
const TWO_FLIGHTS: f64 = 1.9;
const NARROWEST_FLIGHT: f64 = 0.6;
/// Square metres up to which the floor behind a stair's treads is its half landing.
const HALF_LANDING: f64 = 15.0;

pub(super) struct Well {
    pub(super) area: Area,
    pub(super) oblong: Oblong,
    /// The narrowest of its flights' treads, if they are drawn.
    tread: Option<Segment>,
    /// Whether it is only its treads, without landings.
    is_bare: bool,
    /// How many flights start here, and the lines that are still free for them.
    pub(super) flights: usize,
    pub(super) lines: Vec<Segment>,
    /// The same for the footprints above each other; from 1.
    pub(super) number: usize,
}

/// Treads are looked for on layers whose name says nothing too, if no layer has stairs and they `are_needed`.
pub(super) fn wells(drawing: &Drawing, are_needed: bool, notes: &mut Notes) -> Vec<Well> {
    let is_guess = are_needed && !drawing.has(Role::Stair);
    let lines = drawing.with(if is_guess { Role::Unknown } else { Role::Stair });
    let mut runs = treads::runs(lines.flat_map(Feature::segments));
    runs.truncate(2000);
    if is_guess && !runs.is_empty() {
        notes.warn("no layer is named for stairs, so even rows of lines are taken as treads (--stairs and --ignore overrule)");
    }
    let well = |area: Area, is_bare| {
        let own = Vec::from_iter(
            runs.iter()
                .map(|run| run.tread)
                .filter(|&tread| area.contains(middle(tread))),
        );
        // Of three flights round a well, the two that lie side by side lead to the floor.
        let rank = |tread: &&Segment| {
            let crossing = own
                .iter()
                .filter(|&&other| direction(other).dot(direction(**tread)).abs() < 0.9);
            (crossing.count(), (length(**tread) * 1e3) as i64)
        };
        Some(Well {
            oblong: Oblong::around(&Vec::from_iter(area.points()))?,
            tread: own.iter().min_by_key(rank).copied(),
            is_bare,
            area,
            flights: 0,
            lines: Vec::new(),
            number: 0,
        })
    };
    let outlines =
        outlines::collect(drawing, drawing.with(Role::Stair), &mut Notes::default()).areas;
    let all_runs = Area::union(runs.iter().map(|run| &run.area));
    // Single treads are drawn closed too, and so may a flight or a half landing be.
    let is_part = |own: &Well| match own.tread {
        Some(_) => own.area.minus(&all_runs).size() < 0.25 * own.area.size(),
        None => !all_runs.is_empty() && !own.area.grown(0.4).within(&all_runs).is_empty(),
    };
    let wells = outlines
        .into_iter()
        .filter_map(|outline| well(outline.area, false));
    let wells = wells.filter(|well| {
        well.breadth() > NARROWEST_FLIGHT && well.area.size() > 1.5 && !is_part(well)
    });
    let mut wells = Vec::from_iter(wells.take(500));
    let drawn = Area::union(wells.iter().map(|well| &well.area));
    let loose = all_runs.only(|run| !drawn.contains(run.inside()));
    let groups = loose.grown(0.75);
    let bare = groups
        .parts()
        .map(|group| Area::ring(hull(&Vec::from_iter(loose.within(&group).points()))));
    wells.extend(bare.filter_map(|area| well(area, true)).take(500));
    wells.sort_by(|a, b| reading_order(a.area.corner(), b.area.corner()));
    wells
}

pub(super) fn cut_wells(floor: &mut Floor, wells: &mut [Well]) {
    if wells.iter().all(|well| well.flights == 0) {
        return;
    }
    let (edges, walls) = (Edges::new(floor.area.edges()), Edges::new(floor.lines()));
    let mut cuts = cut_treads(floor, wells);
    for well in wells
        .iter_mut()
        .filter(|well| well.flights > 0 && !well.is_bare)
    {
        let room = well.area.within(&floor.area).tidied(0.01);
        let is_way_in = |edge: &Segment| {
            let beyond = sides(*edge, 0.15);
            length(*edge) > 0.3 && edges.contain(beyond[1]) && walls.hits(beyond).next().is_none()
        };
        // A door may take up any part of a long side.
        let pieces = room.edges().flat_map(|edge| in_pieces(edge, 0.35));
        let ways_in = Vec::from_iter(pieces.filter(is_way_in));
        let walled = room.edges().filter(|&edge| edges.cover(edge, 0.03));
        let on_wall = || longest(walled).map(|edge| (Area::default(), edge));
        let whole = || longest(room.edges().filter(is_way_in)).map(|edge| (room.clone(), edge));
        let wide_enough = |(_, line): &(Area, Segment)| {
            length(*line) >= well.flights as f64 * (NARROWEST_FLIGHT + 0.1)
        };
        let choice = well.behind_landing(&room, &ways_in).filter(wide_enough);
        let choice = choice.or_else(|| on_wall().filter(wide_enough));
        if let Some((cut, line)) = choice.or_else(|| whole().filter(wide_enough)) {
            well.lines = well.share(canonical(line), well.flights);
            cuts.push(cut);
        }
    }
    floor.area = floor.area.minus(&Area::union(&cuts));
    let walls = Vec::from_iter(floor.wall_segments());
    carve(floor, &walls);
}

/// Gives the wells that are only treads their lines, and returns the ground that they take.
fn cut_treads(floor: &Floor, wells: &mut [Well]) -> Vec<Area> {
    let bare = Vec::from_iter(
        wells
            .iter_mut()
            .filter(|well| well.flights > 0 && well.is_bare),
    );
    let mut cuts = Vec::from_iter(bare.iter().map(|well| Area::ring(well.box_of_treads())));
    let rest = floor.area.minus(&Area::union(&cuts));
    let lines = Vec::from_iter(rest.edges().chain(floor.wall_segments()));
    let Some(mesh) = (!bare.is_empty())
        .then(|| Mesh::new(&lines, NARROWEST_FLIGHT))
        .flatten()
    else {
        return cuts;
    };
    let spaces = mesh.spaces(NARROWEST_FLIGHT);
    for well in bare {
        let corners = well.box_of_treads();
        let ends = [[corners[0], corners[1]], [corners[2], corners[3]]].map(|end| {
            let before = end.map(|at| at - direction(end).perp() * 0.05);
            let edge =
                longest(rest.lines_inside(&[before]))?.map(|at| at + direction(end).perp() * 0.05);
            let space = spaces.of[mesh.locate(middle(edge) - direction(end).perp() * 0.2)];
            Some((spaces.all[space].area, space, edge))
        });
        let mut ends = Vec::from_iter(
            ends.into_iter()
                .flatten()
                .filter(|end| length(end.2) >= NARROWEST_FLIGHT),
        );
        ends.sort_by(|a, b| b.0.total_cmp(&a.0));
        let fit = |edge: Segment, flights: usize| {
            length(edge) >= flights as f64 * (NARROWEST_FLIGHT + 0.1)
        };
        match ends[..] {
            // One flight is drawn, and people come to it at one end and go on from the other.
            [(.., one), (size, _, other)]
                if well.flights == 2 && !well.turns() && size > HALF_LANDING =>
            {
                well.lines = [one, other]
                    .iter()
                    .flat_map(|&edge| well.share(canonical(edge), 1))
                    .collect();
            }
            [(_, first, edge), ..] if fit(edge, well.flights) => {
                well.lines = well.share(canonical(edge), well.flights);
                let behind = ends
                    .get(1)
                    .filter(|&&(size, space, _)| space != first && size < HALF_LANDING);
                cuts.extend(behind.map(|end| mesh.area(|triangle| spaces.of[triangle] == end.1)));
            }
            _ => {}
        }
    }
    cuts
}

impl Well {
    fn breadth(&self) -> f64 {
        self.area.size() / length(self.oblong.axis)
    }

    /// Metres along its treads, or else its breadth.
    fn across(&self) -> f64 {
        match self.tread.filter(|_| self.is_bare) {
            Some(_) => self.box_of_treads()[0].distance(self.box_of_treads()[1]),
            None => self.breadth(),
        }
    }

    /// Whether it holds two flights side by side.
    pub(super) fn turns(&self) -> bool {
        self.across() > TWO_FLIGHTS
            || self
                .tread
                .is_some_and(|tread| self.across() > 1.7 * length(tread))
    }

    /// One line may be drawn across the treads of both flights.
    fn flight_width(&self) -> f64 {
        let whole = self.across() / if self.turns() { 2.0 } else { 1.0 };
        match self.tread {
            Some(tread) if length(tread) < whole + 0.05 => length(tread),
            _ => whole - 0.1,
        }
    }

    /// The corners of the rectangle round it, anticlockwise from a side that lies along the treads.
    fn box_of_treads(&self) -> Vec<DVec2> {
        let (origin, along) = self
            .tread
            .map_or((DVec2::ZERO, DVec2::X), |own| (own[0], direction(own)));
        let local = self
            .area
            .points()
            .map(|at| DVec2::new((at - origin).dot(along), along.perp_dot(at - origin)));
        let [low, high] = bounds(local).unwrap_or_default();
        strip(
            [origin + along * low.x, origin + along * high.x],
            low.y,
            high.y,
        )
    }

    /// The largest end of the room that leaves a landing by every way in, and its edge.
    fn behind_landing(&self, room: &Area, ways_in: &[Segment]) -> Option<(Area, Segment)> {
        let (centre, along) = (middle(self.oblong.axis), direction(self.oblong.axis));
        let reach = length(self.oblong.axis) + 1.0;
        let cut = |ahead: DVec2| {
            let project = |point: DVec2| DVec2::splat((point - centre).dot(ahead));
            let [near, far] = bounds(room.points().map(project))?.map(|end| end.x);
            let last_door = bounds(ways_in.as_flattened().iter().copied().map(project))
                .map_or(near, |ends| ends[1].x);
            let landing = (near + self.flight_width().max(1.2)).max(last_door + 0.3);
            let line = [reach, -reach].map(|side| centre + ahead * landing + ahead.perp() * side);
            let edge = longest(room.lines_inside(&[line]))?;
            (landing < far - 0.2).then(|| (room.within(&Area::ring(strip(line, 0.0, reach))), edge))
        };
        let aheads = [along, -along, along.perp(), -along.perp()];
        let cuts = aheads.into_iter().filter_map(cut);
        cuts.max_by(|a, b| a.0.size().total_cmp(&b.0.size()))
    }

    /// A line for each flight, at the two ends of an edge.
    fn share(&self, edge: Segment, flights: usize) -> Vec<Segment> {
        let margin = if self.is_bare { 0.0 } else { 0.05 };
        let room = length(edge) / flights as f64 - 2.0 * margin;
        let width = self.flight_width().min(room);
        let from = |[start, end]: Segment| {
            [margin, margin + width].map(|offset| start + direction([start, end]) * offset)
        };
        [edge, [edge[1], edge[0]]].map(from)[..flights].to_vec()
    }
}
