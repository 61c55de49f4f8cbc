//! The picture of what was understood: a panel for each floor, with a grid to read coordinates
//! from, and the notes below.

use super::{labels::Labels, svg::Svg, wrap};
use crate::{
    geometry::{Area, Segment, bounds, length},
    map::Map,
    notes::{Note, NoteKind, decimal},
};
use glam::DVec2;

/// How every picture starts.
pub(crate) const SIGNATURE: &str = "<svg class=\"outflow-import\"";

/// In pixels.
const WIDTH: f64 = 1500.0;
const MARGIN: f64 = 70.0;
const TALLEST: f64 = 1100.0;
const LINE: f64 = 19.0;

const FLOOR: &str = "#e3edf7";
const WALL: &str = "#1c2530";
const EXIT: &str = "#08803c";
const SPARE: &str = "#7f7a1a";
const STAIR: &str = "#7a35b8";
const DOOR: &str = "#1f6fd0";
const START: &str = "#f3d77c";
const CUT_OFF: &str = "#f6b3ad";
const TROUBLE: &str = "#c81e1e";
const REPAIR: &str = "#a85d00";
const FAINT: &str = "#b4b9bf";

const LEGEND: [(&str, &str); 9] = [
    (FLOOR, "walkable"),
    (WALL, "wall"),
    (EXIT, "exit"),
    (SPARE, "not yet an exit"),
    (DOOR, "door"),
    (STAIR, "stair"),
    (START, "starting area"),
    (CUT_OFF, "no way out"),
    (FAINT, "the drawing"),
];

fn colour(kind: NoteKind) -> &'static str {
    match kind {
        NoteKind::Assumed => WALL,
        NoteKind::Repaired => REPAIR,
        NoteKind::Trouble => TROUBLE,
    }
}

fn stroke(colour: &str, width: f64) -> String {
    format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" stroke-linejoin=\"round\"")
}

pub(crate) fn picture(map: &Map, source: &str, notes: &[Note]) -> String {
    let mut svg = Svg::default();
    svg.text(
        "font-size=\"20\" font-weight=\"bold\"",
        DVec2::new(MARGIN, 36.0),
        source,
    );
    for ((colour, name), column) in LEGEND.into_iter().zip(0..) {
        let at = DVec2::new(MARGIN + 140.0 * f64::from(column), 50.0);
        svg.rectangle(
            &format!("fill=\"{colour}\""),
            [at, at + DVec2::new(18.0, 13.0)],
        );
        svg.text("", at + DVec2::new(24.0, 11.0), name);
    }
    // Landings are many and small, so they get narrow panels, three to a row.
    let largest = map
        .floors
        .iter()
        .map(|floor| floor.area.size())
        .fold(0.0, f64::max);
    let (small, large): (Vec<_>, Vec<_>) =
        (0..map.floors.len()).partition(|&floor| map.floors[floor].area.size() < largest / 20.0);
    let mut top = 80.0;
    for (floors, columns) in [(large, 1), (small, 3)] {
        for row in floors.chunks(columns) {
            let width = WIDTH / columns as f64;
            let panels = row.iter().zip(0..).map(|(&floor, column)| {
                let panel = Panel::new(
                    map,
                    floor,
                    DVec2::new(width * f64::from(column), top),
                    width,
                );
                panel.draw(&mut svg, notes);
                panel.frame[1].y
            });
            top = panels.fold(top, f64::max) + 30.0;
        }
    }
    for note in notes {
        for (line, number) in wrap(&note.to_string(), 190).iter().zip(0..) {
            top += LINE;
            let indent = if number > 0 { 30.0 } else { 0.0 };
            svg.text(
                &format!("fill=\"{}\"", colour(note.kind())),
                DVec2::new(MARGIN + indent, top),
                line,
            );
        }
    }
    let height = (top + 30.0).ceil();
    format!(
        "{SIGNATURE} xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
         font-family=\"Helvetica, Arial, sans-serif\" font-size=\"13\">\n<rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
        svg.0
    )
}

struct Panel<'a> {
    map: &'a Map,
    floor: usize,
    /// In pixels.
    frame: Segment,
    /// What the frame shows, in metres.
    view: Segment,
    scale: f64,
}

impl<'a> Panel<'a> {
    fn new(map: &'a Map, floor: usize, corner: DVec2, width: f64) -> Self {
        let [low, high] = bounds(map.floors[floor].area.points()).unwrap_or_default();
        let size = high - low + (high - low).max_element() * 0.1 + 2.0;
        let room = DVec2::new(width - MARGIN - 20.0, TALLEST * width / WIDTH);
        let scale = (room / size).min_element();
        let pixels = DVec2::new(room.x, (size.y * scale).max(160.0));
        let (start, half) = (corner + DVec2::new(MARGIN, 34.0), pixels / scale / 2.0);
        let centre = low.midpoint(high);
        Self {
            map,
            floor,
            frame: [start, start + pixels],
            view: [centre - half, centre + half],
            scale,
        }
    }

    fn pixel(&self, point: DVec2) -> DVec2 {
        self.frame[0] + DVec2::new(point.x - self.view[0].x, self.view[1].y - point.y) * self.scale
    }

    fn shows(&self, path: &[DVec2]) -> bool {
        path.iter()
            .all(|point| point.cmpge(self.view[0]).all() && point.cmple(self.view[1]).all())
    }

    fn lines<P: AsRef<[DVec2]>>(
        &self,
        svg: &mut Svg,
        style: &str,
        paths: impl IntoIterator<Item = P>,
        closed: bool,
    ) {
        let pixels = |path: P| Vec::from_iter(path.as_ref().iter().map(|&point| self.pixel(point)));
        svg.path(
            style,
            paths
                .into_iter()
                .filter(|path| self.shows(path.as_ref()))
                .map(pixels),
            closed,
        );
    }

    fn fill(&self, svg: &mut Svg, colour: &str, area: &Area) {
        self.lines(
            svg,
            &format!("fill=\"{colour}\" fill-rule=\"evenodd\""),
            area.rings(),
            true,
        );
    }

    fn draw(&self, svg: &mut Svg, notes: &[Note]) {
        let floor = &self.map.floors[self.floor];
        let title = format!(
            "{}: {:.1} m², elevation {} m",
            floor.name,
            floor.area.size(),
            floor.elevation
        );
        svg.text(
            "font-size=\"15\" font-weight=\"bold\"",
            self.frame[0] - DVec2::Y * 8.0,
            &title,
        );
        self.fill(svg, FLOOR, &floor.area);
        if !floor.starts.is_empty() {
            self.fill(svg, START, &Area::union(&floor.starts).within(&floor.area));
        }
        self.fill(svg, CUT_OFF, &floor.cut_off);
        self.grid(svg);
        self.lines(svg, &stroke(FAINT, 0.7), &floor.background, false);
        self.lines(svg, &stroke(WALL, 1.3), floor.area.rings(), true);
        self.lines(svg, &stroke(WALL, 1.8), &floor.walls, false);
        self.lines(svg, &stroke(DOOR, 1.2), &floor.doorways, false);
        let mut labels = Labels::new(self.frame);
        self.gates(svg, &mut labels);
        for (note, mark) in notes.iter().filter_map(|note| Some((note, note.mark?))) {
            if mark.floor == self.floor {
                let at = self.pixel(mark.at.clamp(self.view[0], self.view[1]));
                svg.circle(&stroke(colour(note.kind()), 2.0), at, 8.0);
                labels.add(
                    [at - 6.0, at + 6.0],
                    format!("[{}]", mark.number),
                    colour(note.kind()),
                );
            }
        }
        labels.draw(svg);
    }

    fn gates(&self, svg: &mut Svg, labels: &mut Labels) {
        let mut gate = |line: Segment, name: String, colour| {
            self.lines(svg, &stroke(colour, 5.0), [line], false);
            labels.add(
                line.map(|end| self.pixel(end)),
                format!("{name} ({} m)", decimal(length(line), 2)),
                colour,
            );
        };
        for (openings, colour) in [
            (&self.map.exits, EXIT),
            (&self.map.spare_exits, SPARE),
            (&self.map.doors, DOOR),
        ] {
            for opening in openings
                .iter()
                .filter(|opening| opening.floor == self.floor)
            {
                gate(opening.line, opening.name.clone(), colour);
            }
        }
        for stair in &self.map.stairs {
            for (end, way) in [(stair.bottom, "↑"), (stair.top, "↓")] {
                if end.floor == self.floor {
                    gate(end.line, format!("{way} {}", stair.name), STAIR);
                }
            }
        }
    }

    fn grid(&self, svg: &mut Svg) {
        let steps = (0..5).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10_f64.powi(power)));
        let step = steps
            .into_iter()
            .find(|step| step * self.scale >= 70.0)
            .unwrap_or(1e5);
        let [low, high] = self.view;
        let ticks = |axis: usize| {
            ((low[axis] / step).ceil() as i64..=(high[axis] / step).floor() as i64)
                .map(move |tick| tick as f64 * step)
        };
        let style = "stroke=\"#5a7896\" stroke-opacity=\"0.18\"";
        for x in ticks(0) {
            self.lines(svg, style, [[low.with_x(x), high.with_x(x)]], false);
            svg.text(
                "text-anchor=\"middle\" font-size=\"11\"",
                self.pixel(low.with_x(x)) + DVec2::Y * 14.0,
                &x.to_string(),
            );
        }
        for y in ticks(1) {
            self.lines(svg, style, [[low.with_y(y), high.with_y(y)]], false);
            svg.text(
                "text-anchor=\"end\" font-size=\"11\"",
                self.pixel(low.with_y(y)) + DVec2::new(-5.0, 4.0),
                &y.to_string(),
            );
        }
        svg.rectangle(&stroke(FAINT, 1.0), self.frame);
    }
}
