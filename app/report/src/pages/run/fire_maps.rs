//! For each storey that the fire reaches: the smoke at some times, and the maps of the time that is
//! available (ASET), the time that is required (RSET) and the margin between them, after Schröder,
//! Arnold and Seyfried (2020).

use super::{
    Batch,
    plan::{Map, Plan},
    storeys::shortened,
};
use crate::html::{Colour, Page, Table};
use outflow_draw::canvas::round_up;
use outflow_engine::AirGrid;
use outflow_fire::{Air, NOTICED};
use outflow_results::{Tenability, text::seconds};
use std::ops::Range;

/// The most storeys that are mapped, those with the least margin first.
const MOST_STOREYS: usize = 6;
/// How many of those come before the appendix.
const MOST_HERE: usize = 2;
/// How many of the worst exposed are marked. They tend to be in one place.
const MARKED: usize = 3;
/// The shares of the evacuation at which the smoke is shown.
const MOMENTS: [f64; 3] = [1.0 / 3.0, 2.0 / 3.0, 1.0];
/// The extinction coefficient in 1/m from which each colour of smoke holds.
const SMOKE: [(f32, u32); 4] = [
    (NOTICED, 0xdcd8d4),
    (0.3, 0xb0a9a2),
    (0.6, 0x7d746c),
    (1.5, 0x453c35),
];
/// From early to late.
const AVAILABLE: [u32; 6] = [0x7a0c2e, 0xc0262d, 0xee7a3b, 0xfdc171, 0xfdf0b0, 0xf4f6dc];
const REQUIRED: [u32; 6] = [0xe6f1f9, 0xb9d9ec, 0x82b7da, 0x4f8fc4, 0x2b62a3, 0x15356e];
const NEVER: u32 = 0xdcefdf;
/// The least margin in seconds, the label and the colour.
const MARGINS: [(f64, &str, u32); 6] = [
    (f64::NEG_INFINITY, "under −30", 0x7a0c2e),
    (-30.0, "−30 to 0", 0xd6453d),
    (0.0, "0 to 15", 0xfdf0b0),
    (15.0, "15 to 60", 0xb9d9ec),
    (60.0, "over 60", 0x4f8fc4),
    (f64::MAX, "never untenable", NEVER),
];
/// A value that has no colour and takes none from its neighbours.
const BLANK: f64 = f64::NEG_INFINITY;

/// For each cell of the batch's grid, in seconds from the alarm. None in a wall.
struct Times {
    /// Infinite for never, and blank where nothing is known.
    available: Vec<Option<f64>>,
    /// Blank where nobody was.
    required: Vec<Option<f64>>,
    margin: Vec<Option<f64>>,
}

/// Of one storey.
struct Figures {
    storey: usize,
    first_untenable: Option<f64>,
    last_occupied: Option<f64>,
    least_margin: Option<f64>,
    /// The square metres with a negative margin, and the sum of margin times area over them.
    overrun: (f64, f64),
}

pub(super) fn write(page: &mut Page, batch: Batch, air: &Tenability) {
    let (model, grid) = (&*batch.subject.model, batch.grid);
    let grids = Vec::from_iter((0..batch.building().surfaces().len()).map(|surface| {
        let sheet = grid.sheet(surface);
        AirGrid::new(
            model,
            surface,
            sheet.origin,
            grid.size(),
            [sheet.columns, sheet.rows],
        )
    }));
    let (times, drawing) = (Times::new(batch, &grids), batch.drawing);
    let cells = |storey: usize| {
        drawing.storeys[storey]
            .shown()
            .map(|it| grid.sheet(it).cells())
    };
    let moments = moments(batch);
    let smoke = Vec::from_iter(moments.iter().map(|&time| smoke(batch, &grids, time)));
    let has_smoke = |storey: usize| {
        let is_smoky = |cell: usize| {
            smoke
                .iter()
                .any(|map| map.values[cell] > Some(map.scale[0].0))
        };
        cells(storey).flatten().any(is_smoky)
    };
    let mut storeys =
        Vec::from_iter((0..drawing.storeys.len()).map(|it| times.of(batch, it, cells(it))));
    storeys.retain(|it| it.first_untenable.is_some() || has_smoke(it.storey));
    page.subsection("Smoke, and the time available against the time required");
    if storeys.is_empty() {
        page.paragraph("No floor has smoke that people would notice, or air that is untenable.");
        return;
    }
    let name = |it: &Figures| super::storeys::named(batch, &drawing.storeys[it.storey].floors);
    page.paragraph(
        "ASET is when the air at a place first passes the limit of visibility, temperature or \
         radiation. RSET is when the last person was there, in any run. The margin is ASET less RSET: \
         where it is negative, people were there too late. Times are from the alarm. Floor that is \
         left blank has no data, or had nobody on it.",
    )
    ;
    let badness = |it: &Figures| it.least_margin.unwrap_or(f64::MAX);
    let headings = ["All floors' margins", "worst"];
    page.long_table(headings, &table(&storeys, name), |row| {
        -badness(&storeys[row])
    });

    storeys.sort_by(|a, b| badness(a).total_cmp(&badness(b)));
    let left_out = storeys.split_off(storeys.len().min(MOST_STOREYS));
    let marks = (air.worst_exposed.iter().zip(1..=MARKED)).filter_map(|(person, number)| {
        let surface = batch
            .building()
            .surfaces()
            .iter()
            .position(|it| it.name == person.floor)?;
        Some((surface, [person.x, person.y].into(), format!("W{number}")))
    });
    let (marks, [available, required, margin]) = (Vec::from_iter(marks), times.into_maps());
    let maps = |page: &mut Page, storeys: &mut [Figures]| {
        storeys.sort_by_key(|it| it.storey);
        for figures in &*storeys {
            let plan = Plan::new(batch, figures.storey);
            let plain = smoke.iter().chain([&available, &required]);
            let plain = plain.map(|map| plan.with_marks(map, &[]));
            page.figures(plain.chain([plan.with_marks(&margin, &marks)]));
        }
    };
    let mut rest = storeys.split_off(storeys.len().min(MOST_HERE));
    maps(page, &mut storeys);
    if !rest.is_empty() {
        let number = page.appendix("More maps of the fire", |page| maps(page, &mut rest));
        page.note(&format!(
            "These have the least margins. Appendix {number} has the next."
        ));
    }
    if !left_out.is_empty() {
        let names = shortened(left_out.iter().map(name).collect());
        page.note(&format!(
            "These have greater margins, and are not mapped: {names}."
        ));
    }
}

/// Seconds from the alarm, up to the end of the longest run.
fn moments(batch: Batch) -> Vec<f64> {
    let (model, summary) = (&batch.subject.model, batch.summary);
    let known = model.fire_horizon() - model.setup().settings.alarm;
    let last_seen = batch
        .tally
        .cells()
        .iter()
        .filter_map(|cell| cell.last_occupied());
    let last_seen = last_seen.fold(0.0, f64::max) - model.setup().settings.alarm;
    let safe = summary.safe_time.as_ref().and_then(|time| time.max);
    let end = safe
        .filter(|&it| it > 0.0)
        .unwrap_or(last_seen)
        .min(known)
        .max(0.0);
    let mut moments = Vec::from(MOMENTS.map(|share| (share * end).round()));
    moments.dedup();
    moments
}

fn smoke(batch: Batch, grids: &[AirGrid], time: f64) -> Map {
    let (model, alarm) = (
        &*batch.subject.model,
        batch.subject.model.setup().settings.alarm,
    );
    let values = grids
        .iter()
        .flat_map(|grid| grid.extinction(model, alarm + time));
    let level = |(least, colour): (f32, u32)| {
        let label = format!("under {:.0}", Air::visibility(least));
        (f64::from(least.next_down()), label, Colour::hex(colour))
    };
    Map {
        id: format!("smoke-{time}"),
        title: format!("visibility at {time} s (m)"),
        values: values.map(|value| value.map(f64::from)).collect(),
        scale: SMOKE.map(level).into(),
    }
}

fn table(storeys: &[Figures], name: impl Fn(&Figures) -> String) -> Table {
    let numbers = [
        "Least ASET",
        "Greatest RSET",
        "Least margin",
        "Negative margin",
        "Margin × area",
    ];
    let mut table = Table::new(&["Floor, with its stairs"], &numbers);
    for own in storeys {
        table.row([
            name(own),
            own.first_untenable.map_or("never".into(), seconds),
            seconds(own.last_occupied),
            seconds(own.least_margin),
            format!("{:.1} m²", own.overrun.0),
            format!("{:.0} m²·s", own.overrun.1),
        ]);
    }
    table
}

impl Times {
    fn new(batch: Batch, grids: &[AirGrid]) -> Self {
        let (model, alarm) = (
            &*batch.subject.model,
            batch.subject.model.setup().settings.alarm,
        );
        let onsets = grids
            .iter()
            .flat_map(|grid| grid.untenable_from(model).zip(grid.is_known(model)));
        let available = |(time, is_known): (Option<f64>, bool)| {
            let time = Some(time?).filter(|&time| time <= model.setup().settings.max_time);
            Some(if is_known {
                time.unwrap_or(f64::INFINITY) - alarm
            } else {
                BLANK
            })
        };
        let available = Vec::from_iter(onsets.map(available));
        let required = (available.iter().zip(batch.tally.cells())).map(|(own, cell)| {
            own.map(|_| cell.last_occupied().map_or(BLANK, |last| last - alarm))
        });
        let required = Vec::from_iter(required);
        let margin = |(available, required): (&Option<f64>, &Option<f64>)| {
            let (available, required) = available.zip(*required)?;
            Some(if required == BLANK {
                BLANK
            } else {
                available - required
            })
        };
        Self {
            margin: available.iter().zip(&required).map(margin).collect(),
            available,
            required,
        }
    }

    fn of(
        &self,
        batch: Batch,
        storey: usize,
        cells: impl Iterator<Item = Range<usize>>,
    ) -> Figures {
        let cells = Vec::from_iter(cells.flatten());
        let finite = |all: &[Option<f64>]| {
            Vec::from_iter(
                cells
                    .iter()
                    .filter_map(|&cell| all[cell])
                    .filter(|it| it.is_finite()),
            )
        };
        let (margins, area) = (finite(&self.margin), batch.grid.size().powi(2));
        let negative = margins.iter().filter(|&&margin| margin < 0.0);
        Figures {
            storey,
            first_untenable: finite(&self.available).into_iter().reduce(f64::min),
            last_occupied: finite(&self.required).into_iter().reduce(f64::max),
            least_margin: margins.iter().copied().reduce(f64::min),
            overrun: negative.fold((0.0, 0.0), |sums, margin| {
                (sums.0 + area, sums.1 + margin * area)
            }),
        }
    }

    /// The first two share their steps, so that they can be read against each other.
    fn into_maps(self) -> [Map; 3] {
        let latest = |all: &[Option<f64>]| {
            all.iter()
                .flatten()
                .filter(|it| it.is_finite())
                .fold(6.0, |most, &it| it.max(most))
        };
        let span =
            latest(&self.required).max(latest(&self.available).min(2.0 * latest(&self.required)));
        let step = round_up(span / AVAILABLE.len() as f64).round();
        let scale = |colours: [u32; 6]| {
            let level = |(colour, index): (u32, u32)| match f64::from(index) * step {
                0.0 => (f64::MIN, format!("under {step}"), Colour::hex(colour)),
                least => (least, format!("over {least}"), Colour::hex(colour)),
            };
            Vec::from_iter(colours.into_iter().zip(0..).map(level))
        };
        let map = |id: &str, title: &str, values, scale| Map {
            id: id.into(),
            title: title.into(),
            values,
            scale,
        };
        let never = (f64::MAX, "never".to_owned(), Colour::hex(NEVER));
        let margins =
            MARGINS.map(|(least, label, colour)| (least, label.to_owned(), Colour::hex(colour)));
        [
            map(
                "aset",
                "ASET, until untenable (s)",
                self.available,
                [scale(AVAILABLE), vec![never]].concat(),
            ),
            map(
                "rset",
                "RSET, until the last person (s)",
                self.required,
                scale(REQUIRED),
            ),
            map(
                "margin",
                "margin, ASET − RSET (s)",
                self.margin,
                margins.into(),
            ),
        ]
    }
}
