//! Up to eight people who move, one in each lane.

use super::{
    Cell, Scene,
    parameters::{RAMP_GRADIENTS, WALK_OUT},
    state::{Body, Condition, Course, DENSITY_AREA, Disc, Mode, Walker},
    urgency::Urgency,
};
use crate::setup::Parameters;
use glam::Vec2;
use outflow_building::Ground;
use outflow_simd::{Mask, Pair, Simd, WIDTH, set_bits};
use std::ops::Range;

pub(super) struct Block<'a, L> {
    pub model: &'a Parameters,
    pub urgency: Urgency<L>,
    pub slots: &'a [usize],
    pub bodies: [&'a Body; WIDTH],
    /// One bit for each lane that ends one of the [`Self::runs`].
    run_ends: u32,
    pub sheets: [u32; WIDTH],
    pub stream: L,
    /// The number of each one's route.
    pub routes: [u32; WIDTH],
    pub shape: Disc<L>,
    pub course: Course<L>,
    pub condition: Condition<L>,
    /// The unit vector towards the aim, and the metres to it.
    pub ahead: Pair<L>,
    pub to_aim: L,
    /// [`Walker::lane`] and [`Walker::bend_length`], in metres.
    pub lane: L,
    pub bend_length: L,
    /// From 0 on the level to 1 on steps, or on a ramp as steep.
    pub on_steps: L,
    /// The same for those who go up, and 0 for the rest.
    pub climbing: L,
    /// The unit vector along which they judge the crowd: towards the aim, with their turn.
    pub facing: Pair<L>,
    /// The heading that others see.
    pub heading: Pair<L>,
    /// People a square metre ahead.
    pub density: L,
}

impl<'a, L: Simd> Block<'a, L> {
    /// Spare lanes repeat the last person, and are not stored.
    #[inline(always)]
    pub fn load(scene: &'a Scene, slots: &'a [usize], walkers: &[Walker], first: usize) -> Self {
        let blank = &[0.0; WIDTH];
        let [mut shapes, mut courses, mut conditions] = [[blank; WIDTH]; 3];
        let [mut east, mut north] = [[0.0; WIDTH]; 2];
        let [mut stream, mut lanes, mut bends] = [[0.0; WIDTH]; 3];
        let [mut routes, mut sheets] = [[0; WIDTH]; 2];
        let mut bodies = [&scene.bodies[slots[0]]; WIDTH];
        for lane in 0..WIDTH {
            let slot = slots[lane.min(slots.len() - 1)];
            let (body, walker) = (&scene.bodies[slot], &walkers[slot - first]);
            (shapes[lane], courses[lane], conditions[lane]) =
                (&body.fields, &walker.course, &walker.condition);
            (bodies[lane], east[lane], north[lane]) = (body, body.heading.x, body.heading.y);
            sheets[lane] = body.sheet;
            (stream[lane], routes[lane]) = (walker.stream(body), walker.route);
            (lanes[lane], bends[lane]) = (f32::from(walker.lane), f32::from(walker.bend_length));
        }
        let (shape, course) = (
            Disc::from_fields(L::transpose(shapes)),
            Course::from_fields(L::transpose(courses)),
        );
        let condition = Condition::from_fields(L::transpose(conditions));
        let towards = course.aim - shape.position;
        let to_aim = towards.length();
        let ahead = towards * to_aim.at_least(1e-6).inverse();
        let on_steps = on_steps(condition.slope);
        let mut climbing = L::splat(0.0);
        if on_steps.over(0.0).any() {
            let [mut up_x, mut up_y] = [[0.0; WIDTH]; 2];
            for (lane, body) in bodies.iter().enumerate() {
                let ground = &scene.building.sheets()[body.sheet as usize].ground;
                if let Ground::Slope(flight) = ground {
                    (up_x[lane], up_y[lane]) = (flight.up.x, flight.up.y);
                }
            }
            let up = Pair::new(L::load(&up_x), L::load(&up_y));
            climbing = on_steps.only(ahead.dot(up).over(0.0));
        }
        Self {
            model: &scene.navigator.movements.common,
            urgency: Urgency::load(scene, slots),
            lane: L::load(&lanes) * 0.01,
            bend_length: L::load(&bends) * 0.01,
            on_steps,
            climbing,
            slots,
            bodies,
            run_ends: run_ends(scene, slots),
            sheets,
            stream: L::load(&stream),
            routes,
            shape,
            course,
            condition,
            ahead,
            facing: (ahead + ahead.left() * course.turn).unit(),
            to_aim,
            density: L::splat(0.0),
            heading: Pair::new(L::load(&east), L::load(&north)),
        }
    }

    /// The lanes that lie close together in one row of the grid, and so share their searches.
    #[inline(always)]
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> + Clone + use<L> {
        set_bits(self.run_ends).scan(0, |start, last| {
            Some(std::mem::replace(start, last + 1)..last + 1)
        })
    }

    /// One bit for each lane on a sheet.
    #[inline(always)]
    pub fn lanes_on(&self, sheet: u32) -> u32 {
        let mut sheets = [0.0; WIDTH];
        for (to, from) in sheets.iter_mut().zip(self.sheets) {
            *to = from as i32 as f32;
        }
        L::load(&sheets)
            .equals(L::splat(sheet as i32 as f32))
            .bits()
            & self.occupied()
    }

    /// One bit for each lane that has a person of its own.
    #[inline(always)]
    pub fn occupied(&self) -> u32 {
        (1 << self.slots.len()) - 1
    }

    /// Moves the bodies, and keeps count of distance and queueing.
    #[inline(always)]
    pub fn take_stride(&mut self, velocity: Pair<L>, is_blocked: L::Mask, time_step: f32) {
        let (shape, course, condition) = (&mut self.shape, &mut self.course, &mut self.condition);
        shape.velocity = velocity;
        shape.position = shape.position + velocity * L::splat(time_step);

        let (progress, drift) = (self.ahead.dot(velocity), self.ahead.cross(velocity));
        let queues = self.to_aim.over(1e-3) & progress.below(course.free_speed * 0.5);
        course.to_go = course.to_go - progress * time_step;
        condition.distance = condition.distance + velocity.length() * condition.slope * time_step;
        condition.queueing = condition.queueing + L::splat(time_step).only(queues);

        // Drifting sideways changes the way more than walking along it does, and whoever is
        // blocked looks again before long.
        let wear = progress.abs() + drift.abs() * 3.0 + L::splat(0.3).only(is_blocked);
        course.leeway = course.leeway - wear * time_step;
    }

    #[inline(always)]
    pub fn store(
        &self,
        scene: &Scene,
        first: usize,
        walkers: &mut [Walker],
        moved: &mut [Body],
        cells: &mut [Cell],
    ) {
        let shapes = records(self.shape.fields());
        let (courses, conditions) = (
            records(self.course.fields()),
            records(self.condition.fields()),
        );
        let (east, north) = (self.heading.x.store(), self.heading.y.store());
        let (density, stream) = (
            (self.density * DENSITY_AREA + 0.5).store(),
            self.stream.store(),
        );
        let new_cells = scene.grid.cells(self.sheets, self.shape.position);
        for (lane, &slot) in self.slots.iter().enumerate() {
            let walker = &mut walkers[slot - first];
            let queueing = walker.condition().queueing;
            (walker.course, walker.condition) = (courses[lane].store(), conditions[lane].store());
            if walker.mode == Mode::MakingWay {
                walker.change(|_, condition| condition.queueing = queueing);
            }
            walker.density = density[lane] as u8;
            let heading = Vec2::new(east[lane], north[lane]);
            let body = Body {
                fields: shapes[lane].store(),
                heading,
                stream: stream[lane],
                ..*self.bodies[lane % WIDTH]
            };
            let is_clear = walker.mode == Mode::Leaving && walker.course().to_go < -WALK_OUT;
            cells[slot - first] = if is_clear {
                Cell::GONE
            } else {
                new_cells[lane % WIDTH]
            };
            moved[slot - first] = body;
        }
    }
}

#[inline(always)]
fn on_steps<L: Simd>(slope: L) -> L {
    let ([gentle, steep], gradient) = (RAMP_GRADIENTS, (slope * slope - 1.0).at_least(0.0).sqrt());
    ((gradient - gentle) * (1.0 / (steep - gentle)))
        .at_least(0.0)
        .at_most(1.0)
}

/// One vector a field back to one record a lane.
#[inline(always)]
fn records<L: Simd>(fields: [L; WIDTH]) -> [L; WIDTH] {
    let mut stored = [[0.0; WIDTH]; WIDTH];
    for (values, field) in stored.iter_mut().zip(fields) {
        *values = field.store();
    }
    L::transpose(stored.each_ref())
}

#[inline(always)]
fn run_ends(scene: &Scene, slots: &[usize]) -> u32 {
    let (cells, mut ends) = (scene.grid.entries(), 1 << (slots.len() - 1));
    for (lane, pair) in slots.windows(2).enumerate() {
        ends |= u32::from(!cells[pair[0]].runs_on_to(cells[pair[1]])) << lane;
    }
    ends
}
