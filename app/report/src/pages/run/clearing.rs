//! When floors and rooms are clear, and how each floor emptied.

use super::{Batch, time_spent::BEFORE_ALARM};
use crate::html::{Cell, Chart, Colour, Page, Table};
use outflow_results::{
    ClearingSummary,
    text::{head_count, seconds},
    timeline::{Series, Zone},
};

/// A floor's index and its results.
type Floor<'a> = (usize, &'a ClearingSummary);

pub(super) fn write(page: &mut Page, batch: Batch) {
    let storeys = batch.drawing.storeys.iter().rev();
    let results = |&floor: &usize| {
        let mut all = batch.summary.floors.iter();
        Some((floor, all.find(|it| it.name == batch.surface_name(floor))?))
    };
    let floors = Vec::from_iter(storeys.flat_map(|it| &it.floors).filter_map(results));
    if floors.is_empty() {
        return;
    }
    let shown = page.section("Clearing times").long_table(
        ["All floors' clearing times", "last"],
        &floor_table(batch, &floors),
        |row| lateness(floors[row].1),
    );
    page.note(&format!(
        "{}A floor is clear when the last person has stepped off it, or into a stairwell, a lift or a \
         refuge; a dash means that someone never did. Those who pass through count, unless they keep \
         to a stair. “Its people safe” is when the last who started there was out or in a refuge. \
         Times are from the first alarm.",
        batch.means()
    ));
    charts(page, batch, &floors, &shown);
    rooms(page, batch);
}

fn lateness(times: &ClearingSummary) -> f64 {
    times.clear.p95.unwrap_or(f64::INFINITY)
}

fn headings(batch: Batch) -> &'static [&'static str] {
    match batch.summary.runs {
        1 => &["People", "Clear"],
        _ => &["People", "Clear, mean", "95th percentile", "Longest"],
    }
}

fn figures(batch: Batch, times: &ClearingSummary) -> impl Iterator<Item = String> + use<> {
    let clear = [times.clear.mean, times.clear.p95, times.clear.max].map(seconds);
    let all = [head_count(times.people)].into_iter().chain(clear);
    all.take(headings(batch).len())
}

fn floor_table(batch: Batch, floors: &[Floor]) -> Table {
    let is_phased = !batch.subject.model.setup().alarms.is_empty();
    let alarm = Some("Its alarm").filter(|_| is_phased);
    let more = ["Its people safe", "Peak density", ""];
    let numbers = [alarm.as_slice(), headings(batch), &more].concat();
    let mut table = Table::new(&["Floor"], &numbers);
    let last = (floors.iter().filter_map(|it| it.1.clear.mean)).fold(1e-9, f64::max);
    for &(floor, times) in floors {
        let (alarms, clear) = (batch.alarms_on(floor), times.clear.mean.unwrap_or(0.0));
        let heard = match alarms[..] {
            [] => "–".to_owned(),
            [only] => format!("{only} s"),
            [first, .., last] => format!("{first} to {last} s"),
        };
        let own = batch.timeline().and_then(|it| it.cohorts.floors.get(floor));
        let densities = (batch.grid.sheet(floor).cells()).filter_map(|it| batch.peak_density(it));
        let texts = [times.name.clone()].into_iter().chain(alarm.map(|_| heard));
        let texts = texts.chain(figures(batch, times)).chain([
            seconds(own.and_then(|it| it.last())),
            format!("{:.1} /m²", densities.fold(0.0, f64::max)),
        ]);
        let wait = alarms.first().map_or(0.0, |alarm| alarm.min(clear));
        let bar = [
            (BEFORE_ALARM, wait / last),
            (Colour::BLUE, (clear - wait) / last),
        ];
        table.row(texts.map(Cell::from).chain([Cell::bar(&bar)]));
    }
    table
}

/// The floors of the rows that are `shown` have theirs here, and the rest in the appendix.
fn charts(page: &mut Page, batch: Batch, floors: &[Floor], shown: &[usize]) {
    let count = |floor: usize| batch.head_count(Zone::Floor(floor));
    let all = || floors.iter().filter_map(|floor| count(floor.0));
    let (runs, is_small) = (batch.summary.runs, all().count() > 2);
    let end = all().map(Series::end).max().unwrap_or(0) as f64;
    let most = (all().flat_map(|it| it.means(runs))).fold(0.0, |most, point| point[1].max(most));
    let chart = |&(floor, times): &Floor| {
        let mut points = count(floor)?.means(runs);
        points.extend(
            points
                .last()
                .filter(|it| it[0] < end)
                .map(|it| [end, it[1]]),
        );
        let chart = Chart::new("Time (s)", "People")
            .including([0.0, 0.0])
            .including([end, most.ceil()]);
        let mut chart = match floors.len() {
            1 => chart.wide(),
            _ if is_small => chart.small(),
            _ => chart,
        };
        let alarms = batch.alarms_on(floor).into_iter().filter(|&it| it <= end);
        for (index, alarm) in alarms.enumerate() {
            chart = chart.rule_x(
                if index == 0 { "Its alarm" } else { "" },
                Colour::GREY,
                alarm,
            );
        }
        if let Some(clear) = times.clear.mean {
            chart = chart.rule_x(headings(batch)[1], Colour::ORANGE, clear);
        }
        Some((
            times.name.clone(),
            chart.line("People on the floor", Colour::BLUE, &points),
        ))
    };
    let (here, rest): (Vec<_>, Vec<_>) = (0..floors.len()).partition(|row| shown.contains(row));
    let [here, rest] = [here, rest]
        .map(|rows| Vec::from_iter(rows.into_iter().filter_map(|row| chart(&floors[row]))));
    let draw = |page: &mut Page, charts: &[(String, Chart)]| {
        if let Some((_, first)) = charts.first().filter(|_| is_small) {
            page.legend(first);
        }
        page.figures(charts.iter().map(|(name, chart)| chart.figure(name, "")));
    };
    if !here.is_empty() {
        draw(page.subsection("People on each floor"), &here);
    }
    if !rest.is_empty() {
        let number = page.appendix("People on the other floors", |page| draw(page, &rest));
        page.note(&format!("Appendix {number} has the other floors."));
    }
}

/// A room that is the whole of its floor would only repeat it.
fn rooms(page: &mut Page, batch: Batch) {
    let all = batch.building().rooms();
    let mut counts = vec![0; batch.building().surfaces().len()];
    all.iter().for_each(|room| counts[room.floor] += 1);
    let rooms = (all.iter().zip(&batch.summary.rooms))
        .filter(|(room, times)| counts[room.floor] > 1 && lateness(times) > 0.0);
    let rooms = Vec::from_iter(rooms);
    if rooms.is_empty() {
        return;
    }
    let mut table = Table::new(&["Room", "Floor"], headings(batch));
    for (room, times) in &rooms {
        // A room that nobody named is known by where it is.
        let name = match room.entry {
            Some(_) => room.name.clone(),
            None => format!(
                "{}, at ({:.0}, {:.0})",
                room.name, room.inside.x, room.inside.y
            ),
        };
        let names = [name, batch.surface_name(room.floor).to_owned()];
        table.row(names.into_iter().chain(figures(batch, times)));
    }
    page.subsection("Rooms");
    page.long_table(["All rooms in use", "last"], &table, |row| {
        lateness(rooms[row].1)
    });
}
