//! What must hold of any building.

use super::means;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

const BUILDINGS: u64 = 60;

/// A wall of one of six rooms, and the middle and the width of its opening, in metres.
#[derive(Clone, Copy)]
struct Wall {
    ends: [[f64; 2]; 2],
    is_outer: bool,
    middle: f64,
    width: f64,
}

fn walls(random: &mut impl Rng) -> Vec<Wall> {
    let inner = [
        [7, 0, 7, 7],
        [14, 0, 14, 7],
        [0, 7, 7, 7],
        [7, 7, 14, 7],
        [14, 7, 21, 7],
        [7, 7, 7, 14],
        [14, 7, 14, 14],
    ];
    let outer = [
        [21, 0, 21, 7],
        [0, 7, 0, 14],
        [7, 0, 14, 0],
        [14, 14, 21, 14],
    ];
    let wall = |(index, [a, b, c, d]): (usize, [u8; 4])| {
        // The first five join all the rooms, and the first of the outer ones is always an exit.
        let is_open = index < 5 || index == inner.len() || random.random_bool(0.4);
        Wall {
            ends: [[a, b], [c, d]].map(|end| end.map(f64::from)),
            is_outer: index >= inner.len(),
            middle: random.random_range(1.6..5.4),
            width: if is_open {
                random.random_range(0.8..1.5)
            } else {
                0.0
            },
        }
    };
    inner
        .into_iter()
        .chain(outer)
        .enumerate()
        .map(wall)
        .collect()
}

fn scenario(walls: &[Wall], [x, y]: [u32; 2]) -> String {
    let (mut partitions, mut exits) = (Vec::new(), String::new());
    for wall in walls {
        let [from, to] = wall.ends;
        let at =
            |metres: f64| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * metres / 7.0);
        let opening = [-0.5, 0.5].map(|side| at(wall.middle + side * wall.width));
        match wall.is_outer {
            false => partitions.extend([[from, opening[0]], [opening[1], to]]),
            true if wall.width > 0.0 => exits += &format!("[[exit]]\nline = {opening:?}\n"),
            true => {}
        }
    }
    let (east, north) = (x + 7, y + 7);
    format!(
        "[[floor]]\nwalkable = [[0, 0], [21, 0], [21, 14], [0, 14]]\nwalls = {partitions:?}\n{exits}
        [[population]]\ncount = 70\narea = [[{x}, {y}], [{east}, {y}], [{east}, {north}], [{x}, {north}]]
        speed = 1.3\nexit_choice = 'quickest'\nroute_choice = 'quickest'
        [[population]]\ncount = 50\nspeed = 1.3\nexit_choice = 'quickest'\nroute_choice = 'quickest'"
    )
}

#[test]
fn more_or_wider_openings_hardly_ever_slow_a_building_and_nobody_dithers() {
    let pair = |seed| {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let (mut walls, crowded) = (
            walls(&mut random),
            [3, 2].map(|rooms| 7 * random.random_range(0..rooms)),
        );
        let before = means(&scenario(&walls, crowded), 3);
        let changed = random.random_range(0..walls.len());
        walls[changed].width += random.random_range(0.8..1.4);
        (seed, before, means(&scenario(&walls, crowded), 3))
    };
    let pairs: Vec<_> = (0..BUILDINGS).into_par_iter().map(pair).collect();
    let ratios = pairs
        .iter()
        .map(|(seed, before, after)| (seed, after.seconds / before.seconds));
    let slower: Vec<_> = ratios.filter(|pair| pair.1 > 1.1).collect();
    let all = || pairs.iter().flat_map(|(_, before, after)| [before, after]);
    let dithering =
        all().map(|it| it.ditherers).sum::<f64>() / all().map(|it| it.people).sum::<f64>();
    println!("slower: {slower:?}; dithering: {dithering}");
    assert!(50 * slower.len() < pairs.len() && dithering < 0.01);
}
