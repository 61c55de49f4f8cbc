//! Times pictures of 10,000 people on 60 storeys, in 3D and in plan. The two take turns, and the
//! medians are compared. The marks are only counted, as a window leaves them to its graphics card.

use glam::Vec2;
use outflow_draw::{
    axonometric::{Camera, Projection},
    canvas::{Canvas, Colour, Disc, Font, Polygons, Rect, Transform},
    plan::{Drawing, Layout},
    record::{Details, History, Playback, Run},
    scene::{Look, Scene},
};
use outflow_scenario::Draft;
use std::{error::Error, sync::Arc, time::Instant};

const ROUNDS: usize = 9;
/// Seconds from the start, by which the stairs are full.
const MOMENT: f64 = 20.0;
const TOWER: &str = "format = 1
[[floor]]
name = 'L{n}'
repeat = { first = 0, last = 59, height = 3.6 }
walkable = [[0, 0], [40, 0], [40, 20], [0, 20]]
obstacles = [[[16, 8], [24, 8], [24, 12], [16, 12]]]
[[stairwell]]
name = 'west'
floors = ['*']
line = [[0, 9.5], [0, 10.5]]
width = 1.1
exit_width = 1.8
[[stairwell]]
name = 'east'
floors = ['*']
line = [[40, 9.5], [40, 10.5]]
width = 1.1
exit_width = 1.8
[[lift]]
name = 'car'
floors = ['*']
line = [[17, 8], [18.1, 8]]
[[population]]
floor = 'L*'
count = 168
pre_movement = { distribution = 'uniform', min = 0, max = 30 }
";

struct Counter(usize);

impl Canvas for Counter {
    fn fill(&mut self, area: &Polygons, _: Transform, _: Colour) {
        self.0 += area.triangles().len();
    }

    fn convex(&mut self, _: &[Vec2], _: Colour) {
        self.0 += 1;
    }

    fn rects(&mut self, rects: &[Rect], _: Colour) {
        self.0 += rects.len();
    }

    fn lines(&mut self, lines: &[[Vec2; 2]], _: f32, _: Colour) {
        self.0 += lines.len();
    }

    fn discs(&mut self, discs: &[Disc]) {
        self.0 += discs.len();
    }

    fn text(&mut self, _: Vec2, text: &str, _: Font) {
        self.0 += text.len();
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let catalogue = outflow_behaviours::catalogue();
    let draft = Draft::from_text(TOWER, "tower.toml".as_ref(), &[], &catalogue)?;
    let scenario = draft.build(&catalogue)?;
    let run = Run {
        name: scenario.name,
        drawing: Arc::new(Drawing::new(scenario.model.building())),
        model: scenario.model,
        appearances: scenario.appearances,
        seed: 1,
        number: 1,
        available_time: None,
        recording: None,
        note: None,
        cancelled: Arc::default(),
    };
    let mut playback = Playback::new(&run)?;
    while playback.time() < MOMENT {
        playback.step()?;
    }
    let (frame, view) = (playback.frame(), Rect::new(0.0, 0.0, 1330.0, 900.0));
    let camera = Camera::fitting(&run.drawing, None);
    let (mut seconds, mut marks) = ([Vec::new(), Vec::new()], [0; 2]);
    for way in [0, 1].repeat(ROUNDS) {
        let (start, mut canvas) = (Instant::now(), Counter(0));
        let scene = Scene {
            run: &run,
            frame: &frame,
            history: &History::new(0),
            details: &Details::default(),
            look: &Look::default(),
            layout: &Layout::new(&run.drawing, Default::default(), view),
            open: &frame.open,
            selected: None,
            ahead: 0.0,
            span: MOMENT,
        };
        match way {
            0 => scene.plan(&mut canvas),
            _ => scene.axonometric(&mut canvas, &Projection::new(&run.drawing, camera, view)),
        }
        seconds[way].push(start.elapsed().as_secs_f64());
        marks[way] = canvas.0;
    }
    let [plan, stacked] = seconds.map(|mut seconds| {
        seconds.sort_by(f64::total_cmp);
        seconds[ROUNDS / 2] * 1000.0
    });
    println!("{} people", frame.people.len());
    println!("plan {plan:.1} ms for {} marks", marks[0]);
    println!("3D {stacked:.1} ms for {} marks", marks[1]);
    println!("{:.1} times as long", stacked / plan);
    Ok(())
}
