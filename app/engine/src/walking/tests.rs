use super::{
    Cell, ExitRule, Grid, Walker,
    aside::{Buffers, Move, next_move},
};
use crate::{environment::Spot, random::Key, tests::room};
use glam::Vec2;
use rand::Rng;

#[test]
fn the_grid_finds_everyone_in_a_box_while_people_move_come_and_go() {
    let (mut grid, mut random) = (Grid::new(&room(), 0), Key::of_run(1, 1).generator());
    let mut point = |size: f32| (Vec2::from(random.random::<[f32; 2]>()) - 0.5) * size;
    let mut people: Vec<Vec2> = (0..200).map(|_| point(10.0)).collect();
    for round in 0..50 {
        people.iter_mut().for_each(|at| *at += point(0.4));
        let mut cells: Vec<_> = people.iter().map(|&at| grid.cell(0, at)).collect();
        cells[round] = Cell::GONE;
        grid.sort(&cells);
        people = grid
            .entries()
            .iter()
            .map(|entry| people[entry.slot()])
            .collect();
        let newcomer = point(10.0);
        people.insert(grid.insert(grid.cell(0, newcomer)), newcomer);
        assert!(people.len() == 200 && grid.entries().is_sorted());

        let (low, high) = (newcomer - 1.5, newcomer + 1.5);
        let found: Vec<_> = grid.in_box(0, low, high).flatten().collect();
        for (slot, at) in people.iter().enumerate() {
            assert!(at.clamp(low, high) != *at || found.contains(&slot));
        }
    }
}

#[test]
fn an_exit_rule_comes_back_from_its_lane() {
    for rule in [
        ExitRule::None,
        ExitRule::Any,
        ExitRule::Only(0),
        ExitRule::Only(99_999),
    ] {
        let mut walker = Walker::default();
        walker.change(|_, condition| condition.exit = rule.in_lane());
        assert_eq!(walker.exit_rule(), rule);
    }
}

#[test]
fn a_bystander_steps_across_the_flow_but_first_clear_of_an_exit() {
    let next = |x, y| {
        next_move(
            &room(),
            Spot::new(0, Vec2::new(x, y)),
            0.2,
            Vec2::X,
            &mut Buffers::new(),
        )
    };
    // Into the open, unless a wall is close enough to stand against.
    assert_eq!(next(0.0, -4.1), Some(Move::Aside(Vec2::new(0.0, 0.8))));
    assert_eq!(next(0.0, -4.5), Some(Move::Aside(Vec2::new(0.0, -0.3))));
    assert_eq!(next(4.8, 0.0), Some(Move::Along(Vec2::new(-0.8, 0.0))));
}
