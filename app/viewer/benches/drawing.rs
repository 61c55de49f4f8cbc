//! Times frames of 100,000 people in a window: batched as the viewer does it, and with one
//! `draw_circle` each. The two take turns, and the medians are compared.

use glam::{uvec2, vec2};
use macroquad::{color::Color, shapes::draw_circle, texture::get_screen_data, window::next_frame};
use outflow_draw::{
    canvas::{Canvas, Disc},
    theme,
};
use outflow_viewer::{Gpu, NoWindow, open};
use std::time::Instant;

const PEOPLE: u32 = 100_000;
const ROUNDS: usize = 7;

fn main() -> Result<(), NoWindow> {
    open(uvec2(1280, 800), async {
        let disc = |index: u32| Disc {
            centre: vec2((index % 400) as f32, (index / 400) as f32) * 3.2,
            radius: 1.3,
            colour: theme::SCALE[index as usize % theme::SCALE.len()],
        };
        let crowd: Vec<Disc> = (0..PEOPLE).map(disc).collect();
        let mut canvas = Gpu::new();
        let mut seconds = [Vec::new(), Vec::new()];
        for way in [0, 1].repeat(ROUNDS) {
            let start = Instant::now();
            if way == 0 {
                canvas.discs(&crowd);
                canvas.flush();
            } else {
                for disc in &crowd {
                    let colour = Color::from(disc.colour.0);
                    draw_circle(disc.centre.x, disc.centre.y, disc.radius, colour);
                }
            }
            // Reading the pixels back waits until they have been drawn.
            get_screen_data();
            seconds[way].push(start.elapsed().as_secs_f64());
            next_frame().await;
        }
        let [batched, singly] = seconds.map(|mut seconds| {
            seconds.sort_by(f64::total_cmp);
            seconds[ROUNDS / 2] * 1000.0
        });
        println!("batched {batched:.0} ms, draw_circle {singly:.0} ms a frame");
        println!("{:.1} times as fast", singly / batched);
    })
}
