use super::{order::order, *};
use crate::{
    canvas::{Polygons, Rect},
    record::{Details, Frame, History, Playback, Run},
    scene::{Look, Scene},
    theme,
};
use glam::{Vec2, Vec3, vec2};
use outflow_scenario::Draft;
use std::sync::Arc;

const VIEW: Rect = Rect {
    min: Vec2::ZERO,
    max: vec2(900.0, 700.0),
};

fn block() -> Run {
    let (catalogue, text) = (outflow_behaviours::catalogue(), include_str!("block.toml"));
    let draft = Draft::from_text(text, "block.toml".as_ref(), &[], &catalogue);
    let scenario = draft.unwrap().build(&catalogue).unwrap();
    Run {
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
    }
}

/// One a second, to the end.
fn frames(run: &Run) -> impl Iterator<Item = Frame> {
    let mut playback = Playback::new(run).unwrap();
    std::iter::from_fn(move || {
        for _ in 0..run.tick_at(1.0) {
            (!playback.is_over()).then(|| playback.step().unwrap())?;
        }
        Some(playback.frame())
    })
}

fn looking(drawing: &Drawing, [azimuth, tilt, spread]: [f32; 3]) -> Projection {
    let mut camera = Camera::looking(drawing, None, Some(azimuth), Some(tilt));
    camera.spread = spread;
    Projection::new(drawing, camera, VIEW)
}

/// The peer is a depth buffer: at each pixel, the highest of all that covers it.
#[test]
fn what_is_painted_last_is_nearest_from_every_side() {
    let run = block();
    let (drawing, frame) = (&*run.drawing, frames(&run).nth(19).unwrap());
    for side in 0..12_u8 {
        let (tilt, spread) = ([8.0, 25.0, 45.0, 75.0][usize::from(side % 4)], side % 3 + 1);
        let camera = [f32::from(side) * 31.0, tilt, spread.into()];
        let projection = looking(drawing, camera);
        let mut painter = Painter::new(drawing, &projection, None);
        painter.add_building(&frame.open, &frame.cars, None);
        for dot in &frame.people {
            painter.add_body(Body {
                foot: projection.foot(dot).unwrap(),
                radius: dot.radius,
                colour: theme::INK,
                pose: Pose::Standing,
                facing: Vec2::X,
                chassis: None,
                halo: None,
            });
        }
        // For every third pixel: the height of what was painted last, and the greatest.
        let mut heights = vec![[f32::NEG_INFINITY; 2]; 300 * 234];
        let mut paint = |area: &Polygons, height: &dyn Fn(Vec2) -> f32| {
            let Rect { min, max } = area.bounds();
            for y in (min.y / 3.0) as usize..=((max.y / 3.0) as usize).min(233) {
                for x in (min.x / 3.0) as usize..=((max.x / 3.0) as usize).min(299) {
                    let pixel = vec2(x as f32, y as f32) * 3.0 + 0.37;
                    if area.contains(pixel) {
                        let [last, most] = &mut heights[y * 300 + x];
                        *last = height(pixel);
                        *most = most.max(*last);
                    }
                }
            }
        };
        for layer in &mut painter.layers {
            for &floor in &layer.floors {
                let height = drawing.surfaces[floor].elevation * projection.spread;
                let slab = &drawing.relief().floors[floor].slab;
                paint(
                    &slab.mapped(|at| projection.pixel(at.extend(height))),
                    &|_| height,
                );
            }
            for index in order(&mut layer.marks, &projection) {
                let face = layer.marks[index].0;
                paint(&Polygons::ring(face.corners.into()), &|pixel| {
                    face.at(pixel)
                });
            }
        }
        let covered = heights.iter().filter(|it| it[1].is_finite()).count();
        let wrong = heights.iter().filter(|it| it[0] < it[1] - 0.05).count();
        // People's feet are partly in the slope that they stand on.
        assert!(
            covered > 5000 && wrong * 500 < covered,
            "{camera:?}: {wrong} of {covered}"
        );
    }
}

/// Stored trajectories need this, since not all have heights.
#[test]
fn the_height_on_every_kind_of_flight_follows_from_the_place_in_plan() {
    let run = block();
    let mut seen = vec![false; run.drawing.surfaces.len()];
    for frame in frames(&run) {
        for dot in frame.people.iter().filter(|dot| !dot.is_in_lift) {
            let (surface, at) = run.drawing.spot(dot.surface as usize, dot.at);
            assert!((at.z - dot.elevation).abs() < 0.02, "{at} for {dot:?}");
            seen[surface] = true;
        }
    }
    let flights = &seen[run.drawing.relief().floors.len()..];
    assert!(flights.iter().filter(|&&it| it).count() >= 9, "{flights:?}");
}

#[test]
fn the_counts_add_up_and_a_passenger_rides_at_the_height_of_the_car() {
    let (run, mut between_floors) = (block(), 0);
    let layout = crate::plan::Layout::new(&run.drawing, Default::default(), VIEW);
    for frame in frames(&run) {
        let counts = Scene {
            run: &run,
            frame: &frame,
            history: &History::new(0),
            details: &Details::default(),
            look: &Look::default(),
            layout: &layout,
            open: &frame.open,
            selected: None,
            ahead: 0.0,
            span: 1.0,
        }
        .floor_counts();
        let (names, counts): (Vec<_>, Vec<_>) = counts.into_iter().unzip();
        assert_eq!(names, ["L2", "L1", "L0", "yard", "on stairs", "in lifts"]);
        assert_eq!(counts.iter().sum::<usize>(), frame.total - frame.out);
        // On the top floor is whoever is as high, and neither in a stairwell nor in the car.
        let is_on_top = |dot: &&crate::record::Dot| {
            let at = run.drawing.in_plan(dot.at);
            let is_within = (0.005..19.995).contains(&at.x) && at.y < 9.995;
            dot.elevation == 6.0 && is_within && !dot.is_in_lift
        };
        assert_eq!(counts[0], frame.people.iter().filter(is_on_top).count());
        for dot in frame.people.iter().filter(|dot| dot.is_in_lift) {
            assert_eq!(
                (dot.elevation, counts[5]),
                (frame.cars[0].elevation as f32, 1)
            );
            assert!(
                run.drawing.is_in_shaft(dot.surface as usize, dot.at) || dot.elevation % 3.0 == 0.0
            );
            between_floors += usize::from(dot.elevation % 3.0 != 0.0);
        }
    }
    assert!(between_floors > 2);
}

#[test]
fn a_click_finds_who_is_seen_and_not_who_is_under_a_floor() {
    let run = block();
    let drawing = &*run.drawing;
    let dot = crate::record::Dot {
        id: 7,
        surface: 2,
        at: drawing.local([3.0, 8.0].into()),
        elevation: 3.0,
        radius: 0.2,
        ..Default::default()
    };
    let pick = |projection: &Projection| {
        let chest = projection.pixel(projection.point(dot.spot().1) + Vec3::Z);
        projection.pick(drawing, &[dot], chest)
    };
    assert_eq!(
        pick(&looking(drawing, [0.0, 40.0, 5.0])),
        Some(Target::Person(7))
    );
    assert_eq!(pick(&looking(drawing, [0.0, 40.0, 1.0])), None);
    let mut camera = Camera::looking(drawing, Some(2), Some(0.0), Some(40.0));
    camera.spread = 1.0;
    let cut = Projection::new(drawing, camera, VIEW);
    assert_eq!(pick(&cut), Some(Target::Person(7)));
    let sill = cut.pixel_of(drawing.local([5.0, -14.0].into()), -0.4);
    assert_eq!(cut.pick(drawing, &[dot], sill), Some(Target::Gate(0)));
}

#[test]
fn the_camera_fits_the_building_and_follows_the_pointer() {
    let drawing = block().drawing;
    let mut camera = Camera::fitting(&drawing, None);
    let pixels = |camera| {
        let projection = Projection::new(&drawing, camera, VIEW);
        let corners = drawing.relief().corners.iter().flatten();
        Vec::from_iter(corners.map(|at| projection.pixel_of(at.truncate(), at.z)))
    };
    let (first, extent) = (pixels(camera), Rect::around(pixels(camera)));
    assert!(VIEW.contains(extent.min) && VIEW.contains(extent.max));
    assert!((extent.size() / VIEW.size()).max_element() > 0.8);

    camera.zoom_by(3.0, first[0] - VIEW.centre());
    assert!(pixels(camera)[0].distance(first[0]) < 0.1);
    camera.pan_by(vec2(40.0, -25.0));
    assert!(pixels(camera)[0].distance(first[0] + vec2(40.0, -25.0)) < 0.1);
    let scale = Projection::new(&drawing, camera, VIEW).scale;
    camera.orbit(vec2(200.0, 1000.0));
    assert_eq!(Projection::new(&drawing, camera, VIEW).scale, scale);
    assert_eq!(camera.tilt, *Camera::TILTS.end());
}

#[test]
fn an_atrium_and_a_shaft_are_open_and_a_core_is_solid() {
    let drawing = block().drawing;
    let floor = &drawing.relief().floors[2];
    let holds =
        |at: [f64; 2]| [&floor.slab, &floor.blocks].map(|it| it.contains(drawing.local(at.into())));
    assert_eq!(holds([15.0, 5.0]), [false, false]);
    assert_eq!(holds([8.0, 4.5]), [false, false]);
    assert_eq!(holds([6.3, 6.5]), [true, true]);
    assert_eq!(holds([11.0, 8.0]), [true, false]);
}

/// As the editor has them.
#[test]
fn plans_that_make_no_building_can_be_painted() {
    let floor = |corners: &[(f64, f64)]| outflow_building::Floor {
        name: "half done".into(),
        elevation: corners.len() as f64,
        walkable: geo::Polygon::new(corners.to_vec().into(), Vec::new()).into(),
        obstacles: Vec::new(),
        walls: Vec::new(),
        speed_factor: 1.0,
    };
    let crossed = [(0.0, 0.0), (4.0, 4.0), (4.0, 0.0), (0.0, 4.0)];
    for sides in [&[][..], &[0], &[1], &[2], &[4], &[0, 2, 3, 4]] {
        let drawing = Drawing::unchecked(&outflow_building::Plan {
            floors: sides.iter().map(|&it| floor(&crossed[..it])).collect(),
            ..Default::default()
        });
        let projection = Projection::new(&drawing, Camera::fitting(&drawing, None), VIEW);
        let mut svg = crate::canvas::Svg::new(1);
        drawing.paint_axonometric(&mut svg, &projection, &[], None);
        let text = svg.file("it", VIEW.size(), 1.0);
        assert!(text.contains(">N<") && !text.contains("NaN"), "{sides:?}");
    }
}
