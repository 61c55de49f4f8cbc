//! The selected person's state and controller.

use glam::Vec2;
use outflow_draw::{
    canvas::Colour,
    record::{Collection, Dot},
    scene::{Column, Scene},
    theme,
};

pub(super) fn paint(column: &mut Column, scene: &Scene, id: u32) {
    column.heading(&format!("Person {id}"));
    if let Some(dot) = scene.frame.person(id) {
        facts(column, scene, dot);
        let Some(inspection) = scene.inspection() else {
            let why = match scene.run.recording {
                Some(_) => "Trajectories hold no more",
                None => "Simulating up to here…",
            };
            return column.line(why, theme::SMALL);
        };
        velocity(column, "wanted", inspection.wanted_velocity, theme::WANTED);
        velocity(column, "actual", dot.velocity, theme::INK);
        let active = inspection.collections.iter().filter(|it| it.active);
        for collection in active.chain(inspection.collections.iter().filter(|it| !it.active)) {
            strategies(column, collection);
        }
    } else {
        column.line("No longer inside", theme::BODY);
    }
    column.take(6.0);
    column.line("Esc goes back to the curve", theme::SMALL);
}

fn facts(column: &mut Column, scene: &Scene, dot: &Dot) {
    let (model, setup) = (&scene.run.model, scene.run.model.setup());
    let population = &setup.populations[dot.population as usize];
    column.entry(0.0, "population", &population.name);
    column.entry(0.0, "type", &setup.types[population.pedestrian_type].name);
    if let Some(group) = dot.group {
        column.entry(0.0, "group", &group.to_string());
    }
    let surface = &model.building().surfaces()[dot.surface as usize];
    column.entry(0.0, "on", &surface.name);
    let exit = (dot.exit).map(|exit| setup.plan.exits[usize::from(exit)].name.as_str());
    column.entry(0.0, "making for", exit.unwrap_or("no exit"));
    let state = dot.trouble.map(|trouble| trouble.name());
    match state.or(dot.is_waiting.then_some("waiting")) {
        Some(state) => column.entry(0.0, "state", state),
        None if dot.density.is_nan() => return,
        None => column.entry(0.0, "density ahead", &format!("{:.1} /m²", dot.density)),
    };
}

/// A speed, after a stroke in the colour and the direction of its arrow.
fn velocity(column: &mut Column, name: &str, velocity: Vec2, colour: Colour) {
    let mark = column.entry(18.0, name, &format!("{:.2} m/s", velocity.length()));
    let half = velocity.normalize_or_zero() * Vec2::new(5.0, -5.0);
    column
        .canvas
        .lines(&[[mark - half, mark + half]], 2.0, colour);
    column.canvas.disc(mark + half, 2.5, colour);
}

fn strategies(column: &mut Column, collection: &Collection) {
    let (state, style) = match collection.active {
        true => (" (active)", theme::BODY),
        false => ("", theme::BODY.coloured(theme::MUTED)),
    };
    column.heading(&format!("{}{state}", collection.name));
    for (place, (name, fired)) in (1..).zip(&collection.strategies) {
        let row = column.take(18.0);
        let (mut style, mut note) = (style, "");
        if *fired {
            column.canvas.pill(row, theme::ACCENT);
            (style, note) = (style.coloured(theme::WHITE), "fired  ");
        }
        column.pair(
            row,
            6.0,
            (&format!("{place}  {name}"), style),
            (note, style),
        );
    }
}
