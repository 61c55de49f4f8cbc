//! Judges text trajectories against the plan as it was drawn, with none of the engine's geometry.

use crate::common::{Row, Sandbox, number};
use outflow_building::{DVec2, Plan};
use outflow_scenario::Draft;
use std::collections::HashMap;

type Segment = [DVec2; 2];

/// Metres; the files have four decimals, and the tables three.
const ROUNDING: f64 = 3e-4;

#[derive(Clone, Copy, Debug)]
struct Sample {
    frame: usize,
    surface: usize,
    at: DVec2,
}

/// Checks run 1 of a result folder.
pub fn check(sandbox: &Sandbox, folder: &str, fps: f64) {
    let kept = sandbox.path(&format!("{folder}/scenario.toml"));
    let plan = Draft::from_path(&kept, &[], &outflow_behaviours::catalogue())
        .unwrap()
        .setup
        .plan;
    let people = sandbox.table(&format!("{folder}/people.csv"));
    let mut tracks = vec![Vec::new(); people.len()];
    let names = plan
        .floors
        .iter()
        .map(|floor| &floor.name)
        .chain(plan.stairs.iter().map(|stair| &stair.name));
    for (surface, name) in names.enumerate() {
        let rows = read(
            &sandbox.read(&format!("{folder}/trajectories/run-1/{name}.txt")),
            surface,
            fps,
        );
        rows.chunk_by(|a, b| a.1.frame == b.1.frame)
            .for_each(check_distances);
        rows.into_iter()
            .for_each(|(id, sample)| tracks[id - 1].push(sample));
    }
    let walls = Walls::new(&plan);
    for track in &mut tracks {
        track.sort_by_key(|sample| sample.frame);
    }
    for (person, track) in people.iter().zip(&tracks) {
        check_timing(person, track, fps);
        check_waiting(person, track, &tracks, fps);
        let exit = plan.exits.iter().find(|exit| exit.name == person["exit"]);
        let (inside, last) = (&track[..track.len() - 2], &track[track.len() - 3..]);
        assert!(
            cross([last[0].at, last[1].at], exit.unwrap().line, ROUNDING),
            "person {} does not end across their exit: {last:?}",
            person["id"]
        );
        for stride in inside.windows(2) {
            assert!(
                walls.allow(&plan, stride[0], stride[1]),
                "person {} crosses a wall: {stride:?}",
                person["id"]
            );
        }
    }
}

fn read(text: &str, surface: usize, fps: f64) -> Vec<(usize, Sample)> {
    let rows = text
        .strip_prefix(&format!("# framerate: {fps}\n# id frame x/m y/m z/m\n"))
        .unwrap();
    let row = |line: &str| {
        let mut fields = line.split(' ').map(|field| field.parse::<f64>().unwrap());
        let [id, frame, x, y, _] = [(); 5].map(|()| fields.next().unwrap());
        (
            id as usize,
            Sample {
                frame: frame as usize,
                surface,
                at: DVec2::new(x, y),
            },
        )
    };
    rows.lines().map(row).collect()
}

fn check_distances(frame: &[(usize, Sample)]) {
    let mut people = frame.to_vec();
    people.sort_by(|a, b| a.1.at.x.total_cmp(&b.1.at.x));
    for (index, one) in people.iter().enumerate() {
        for other in people[index + 1..]
            .iter()
            .take_while(|other| other.1.at.x - one.1.at.x < 0.2)
        {
            assert!(
                one.1.at.distance(other.1.at) >= 0.2,
                "too close: {one:?} and {other:?}"
            );
        }
    }
}

fn check_timing(person: &Row, track: &[Sample], fps: f64) {
    let id = &person["id"];
    assert!(
        track
            .iter()
            .enumerate()
            .all(|(frame, sample)| sample.frame == frame),
        "person {id} misses or repeats a frame"
    );
    // The frames before the exit, and two after it.
    let frames = number(person, "egress_time") * fps + 2.0;
    let slack = 0.001 * fps;
    assert!(
        (frames - slack..=frames + 1.0 + slack).contains(&(track.len() as f64)),
        "person {id} has {} frames for {frames}",
        track.len()
    );

    let longest = (number(person, "speed") + 0.001) / fps + ROUNDING;
    for stride in track.windows(2) {
        assert!(
            stride[0].at.distance(stride[1].at) <= longest,
            "person {id} is too fast: {stride:?}"
        );
    }
}

/// During their pre-movement people stand, or slowly make way for someone who is right beside them.
fn check_waiting(person: &Row, track: &[Sample], everyone: &[Vec<Sample>], fps: f64) {
    let (id, start) = (
        &person["id"],
        DVec2::new(number(person, "x"), number(person, "y")),
    );
    let waiting = &track[..=((number(person, "pre_movement") - 0.001).max(0.0) * fps) as usize];
    let Some(moved) = waiting
        .iter()
        .find(|sample| sample.at.distance(start) >= ROUNDING)
    else {
        return;
    };
    let near = (everyone.iter().filter_map(|track| track.get(moved.frame)))
        .filter(|other| other.at.distance(moved.at) < 0.6 + 2.0 / fps);
    assert!(near.count() > 1, "person {id} moves too early");
    for stride in waiting.windows(2) {
        let speed = (stride[0].at.distance(stride[1].at) - ROUNDING) * fps;
        assert!(speed <= 0.801, "person {id} hurries too early: {stride:?}");
    }
}

/// The walls of each surface, by the square metres that they come near.
struct Walls(HashMap<(usize, i64, i64), Vec<Segment>>);

impl Walls {
    fn new(plan: &Plan) -> Self {
        let floors = plan.floors.iter().map(|floor| {
            let areas = floor.walkable.iter().chain(&floor.obstacles);
            let rings = areas.flat_map(|area| area.interiors().iter().chain([area.exterior()]));
            let lines = rings.chain(&floor.walls).flat_map(|ring| ring.lines());
            lines
                .map(|line| [line.start.x_y().into(), line.end.x_y().into()])
                .collect()
        });
        let flights = plan.stairs.iter().map(|stair| {
            let ([a, b], [c, d]) = (stair.bottom.line, stair.top.line);
            if (b - a).dot(d - c) > 0.0 {
                vec![[a, c], [b, d]]
            } else {
                vec![[a, d], [b, c]]
            }
        });
        let mut near: HashMap<_, Vec<Segment>> = HashMap::new();
        for (surface, walls) in floors.chain(flights).enumerate() {
            for [a, b] in walls {
                let (min, max) = ((a.min(b) - 0.5).floor(), (a.max(b) + 0.5).floor());
                for x in min.x as i64..=max.x as i64 {
                    (min.y as i64..=max.y as i64)
                        .for_each(|y| near.entry((surface, x, y)).or_default().push([a, b]));
                }
            }
        }
        Self(near)
    }

    /// A stride crosses no wall, and changes surface only through the end of a flight.
    fn allow(&self, plan: &Plan, from: Sample, to: Sample) -> bool {
        let stride = [from.at, to.at];
        if from.surface == to.surface {
            let square = (
                from.surface,
                from.at.x.floor() as i64,
                from.at.y.floor() as i64,
            );
            return !self
                .0
                .get(&square)
                .into_iter()
                .flatten()
                .any(|&wall| cross(stride, wall, -ROUNDING));
        }
        let floor = from.surface.min(to.surface);
        let stair = &plan.stairs[from.surface.max(to.surface) - plan.floors.len()];
        [stair.bottom, stair.top]
            .iter()
            .any(|end| end.floor == floor && cross(stride, end.line, ROUNDING))
    }
}

/// Whether a stride crosses a line, if it may fall short by `slack` metres at either end.
fn cross([p, q]: Segment, [a, b]: Segment, slack: f64) -> bool {
    let side = |point: DVec2| (b - a).normalize_or_zero().perp_dot(point - a);
    let straddles = side(p).min(side(q)) < slack && side(p).max(side(q)) > -slack;
    straddles && (q - p).perp_dot(a - p) * (q - p).perp_dot(b - p) <= 0.0
}
