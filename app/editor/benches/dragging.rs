//! The time of one event of a drag, from the edit to the painted view, while the checker runs.

#[allow(dead_code)]
#[path = "../tests/tools/user.rs"]
mod user;

use glam::DVec2;
use outflow_editor::{
    Checker, Document,
    tools::{Event, Stroke},
};
use outflow_study::Plugins;
use std::{
    fmt::Write,
    path::Path,
    time::{Duration, Instant},
};
use user::User;

const FRAME: Duration = Duration::from_micros(16_667);
const EVENTS: u32 = 40;
const STOREYS: u32 = 60;

fn main() {
    println!("| One event of a drag, edit and paint | Frames of 1/60 s | Bar |\n|---|---|---|");
    let university =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/scenarios/university.toml");
    if university.exists() {
        let mut user = User::of(Document::open(&university, &Plugins::default()).unwrap());
        let holds = [[38.6, 11.56], [8.48, 40.51], [10.0, 39.0]];
        drag_each(&mut user, "the university floor", ["ground"; 3], holds);
    }
    for (what, is_repeated) in [
        ("60 repeated storeys", true),
        ("60 storeys written out", false),
    ] {
        let holds = [[20.0, 0.0], [8.0, 7.0], [20.0, 10.0]];
        drag_each(
            &mut User::with(&tower(is_repeated)),
            what,
            ["ground", "L30", "L30"],
            holds,
        );
    }
}

/// Takes the floor and the point by which an exit, a corner and a floor are held.
fn drag_each(user: &mut User, plan: &str, floors: [&str; 3], holds: [[f64; 2]; 3]) {
    let mut checker = Checker::new(Plugins::default());
    assert!(
        checker.wait(&user.document).study.is_some(),
        "{plan} fails its check"
    );
    let things = [
        ("an exit", "Move exit"),
        ("a wall's corner", "Reshape"),
        ("a whole floor", "Move floor"),
    ];
    for (((thing, step), floor), hold) in things.into_iter().zip(floors).zip(holds) {
        user.tools.set_floor(&user.document, floor);
        user.key(Stroke::Escape).click(hold).press(hold);
        let mut times = Vec::from_iter((1..=EVENTS).map(|event| {
            let pixel = user
                .pixel((DVec2::from(hold) + DVec2::new(0.5, 0.1) * f64::from(event).sqrt()).into());
            let start = Instant::now();
            user.tools
                .handle(&mut user.document, Event::Move(pixel, user.held));
            checker.update(&user.document);
            user.tools.follow(&user.document, checker.latest());
            std::hint::black_box((user.paint().marks, user.tools.hint()));
            let time = start.elapsed();
            // The checker has the rest of the frame, as it has beside a window.
            std::thread::sleep(FRAME.saturating_sub(time));
            time.div_duration_f64(FRAME)
        }));
        user.release([hold[0] + 3.0, hold[1] + 0.5]);
        assert!(
            user.document
                .undo_label()
                .is_some_and(|it| it.starts_with(step)),
            "{thing} did not move"
        );
        user.document.undo();
        times.sort_by(f64::total_cmp);
        let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
        println!(
            "| Dragging {thing}, {plan} | {median:.2} frames, the slowest {slowest:.2} | at most 2 frames |"
        );
    }
}

/// Twenty offices with their doors on each storey, along a corridor with a stairwell at each end.
fn tower(is_repeated: bool) -> String {
    let outline = "walkable = [[0, 0], [40, 0], [40, 20], [0, 20]]";
    let mut text =
        format!("[simulation]\nmovement = \"design\"\n\n[[floor]]\nname = \"ground\"\n{outline}\n");
    text += "\n[[exit]]\nfloor = \"ground\"\nline = [[19, 0], [21, 0]]\n";
    for x in [0, 40] {
        text += &format!(
            "\n[[stairwell]]\nfloors = [\"*\"]\nline = [[{x}, 9.5], [{x}, 10.5]]\nwidth = 1.2\n"
        );
    }
    let partitions =
        (1..10).map(|at| format!("[[{0}, 0], [{0}, 7]], [[{0}, 13], [{0}, 20]],\n", at * 4));
    let walls = format!(
        "walls = [\n[[0, 7], [40, 7]], [[0, 13], [40, 13]],\n{}]",
        String::from_iter(partitions)
    );
    for storey in 1..if is_repeated { 2 } else { STOREYS } {
        let (name, on, repeat) = match is_repeated {
            true => (
                "L{n}".into(),
                "L*".into(),
                format!(
                    "repeat = {{ first = 1, last = {}, height = 4 }}\n",
                    STOREYS - 1
                ),
            ),
            false => (format!("L{storey}"), format!("L{storey}"), String::new()),
        };
        write!(
            text,
            "\n[[floor]]\nname = \"{name}\"\n{repeat}elevation = {}\n{outline}\n{walls}\n",
            storey * 4
        )
        .unwrap();
        for (x, y) in (0..10).flat_map(|at| [(at * 4 + 1, 7), (at * 4 + 1, 13)]) {
            write!(
                text,
                "\n[[door]]\nfloor = \"{on}\"\nline = [[{x}, {y}], [{}, {y}]]\n",
                x + 1
            )
            .unwrap();
        }
        write!(
            text,
            "\n[[population]]\nfloor = \"{on}\"\ncount = 60\npre_movement = 30\n"
        )
        .unwrap();
    }
    text
}
