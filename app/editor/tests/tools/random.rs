//! Any gestures, all undone, give the first file.

use crate::user::{User, VIEW};
use glam::vec2;
use outflow_editor::{
    Document, Geometry,
    tools::{Event, Modifiers, Side, Stroke, Tool},
};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;

/// A corner of something or a point on its side, as a rule, since that is where things happen.
fn somewhere(user: &User, random: &mut Pcg64) -> [f64; 2] {
    let document = &user.document;
    let mut entries = document.all();
    entries.retain(|&it| {
        user.tools
            .floor()
            .is_some_and(|floor| document.is_on(it, floor))
    });
    let shape = entries.choose(random).and_then(|&entry| {
        let key = document.geometry_keys(entry).choose(random)?.clone();
        document.shapes(entry, key).unwrap().choose(random).cloned()
    });
    let points = Vec::from_iter(shape.iter().flat_map(Geometry::points));
    let near = points
        .windows(2)
        .collect::<Vec<_>>()
        .choose(random)
        .map(|side| side[0].lerp(side[1], *[0.0, 0.3, 0.5].choose(random).unwrap()));
    let apart = if near.is_some() && random.random_bool(0.6) {
        0.05
    } else {
        5.0
    };
    near.unwrap_or_default()
        .to_array()
        .map(|at| at + random.random_range(-apart..apart))
}

fn gesture(user: &mut User, random: &mut Pcg64) {
    use Stroke::*;
    user.held = Modifiers {
        shift: random.random_bool(0.1),
        ctrl: random.random_bool(0.1),
    };
    let [from, to] = [(); 2].map(|()| somewhere(user, random));
    let strokes = [
        Enter, Escape, Backspace, Delete, Left, Up, Copy, Copy, Cut, Paste, Duplicate,
    ];
    match random.random_range(0..40) {
        0..4 => _ = user.take(*Tool::ALL.choose(random).unwrap()),
        4..7 => _ = user.take(Tool::Select),
        7..15 => _ = user.click(from),
        15..24 => _ = user.drag(from, to),
        24..26 => _ = user.double_click(from),
        26..28 => _ = user.press(from).point(to),
        28..33 => _ = user.key(*strokes.choose(random).unwrap()),
        33..35 => drop(
            user.enter(
                ["2", "0.001", "3x2", "4<45", "20000", "1x"]
                    .choose(random)
                    .unwrap(),
            ),
        ),
        35 => user
            .tools
            .step_floor(&user.document, *[-1, 1].choose(random).unwrap()),
        36 => user.tools.add_storey(
            &mut user.document,
            *[Side::Above, Side::Below].choose(random).unwrap(),
        ),
        37 => drop(user.send(Event::Zoom(
            VIEW.centre() + vec2(90.0, 40.0),
            random.random_range(0.4..2.5),
        ))),
        38 => _ = user.key(SelectAll),
        _ => {
            user.tools.cancel(&mut user.document);
            user.document.undo();
        }
    }
    user.tools.follow(&user.document, None);
    assert!(user.paint().marks > 0 && !user.tools.hint().is_empty());
}

#[test]
fn any_gestures_all_undone_give_the_first_file() {
    let starts = ["", "office", "theatre", "station", "hospital", "tower"];
    let mut steps = 0;
    for seed in 0..12 {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut user = match outflow_maps::find(starts[seed as usize % starts.len()]) {
            Some(example) => User::with(example.text),
            None => User::of(Document::new()),
        };
        let first = user.text();
        if user.tools.floor().is_none() {
            user.take(Tool::Floor).drag([0.0, 0.0], [20.0, 10.0]);
        }
        (0..100).for_each(|_| gesture(&mut user, &mut random));
        user.tools.cancel(&mut user.document);
        let last = user.text();
        let decimals = |number: &str| number.split_once('.').map_or(0, |it| it.1.len());
        assert!(
            last.split(|it: char| it != '.' && !it.is_ascii_digit())
                .all(|it| decimals(it) <= 6),
            "seed {seed}:\n{last}"
        );
        let undone = std::iter::from_fn(|| user.document.undo().then_some(())).count();
        assert_eq!(user.text(), first, "seed {seed}");
        (0..undone).for_each(|_| assert!(user.document.redo()));
        assert_eq!(user.text(), last, "seed {seed}");
        steps += undone;
    }
    assert!(steps > 120, "only {steps} gestures changed anything");
}
