//! A* over states that are made as it goes. Unlike petgraph's, it keeps its buffers from one search
//! to the next, and can stop short with the nearest state so far.

use std::{cmp::Reverse, collections::BinaryHeap};

/// What a state turns out to be when its turn comes.
pub(super) enum Visit {
    /// Much like one that has been expanded.
    Closed,
    Open,
    /// Open, and the best to end on if no goal is found.
    Nearest,
    Goal,
}

pub(super) trait Space {
    type State: Copy;

    fn visit(&mut self, state: &Self::State) -> Visit;

    /// Gives `add` each state that follows, with the estimated metres of the whole way through it.
    fn expand(&mut self, state: &Self::State, add: impl FnMut(Self::State, f32));
}

#[derive(Default)]
pub(super) struct Search<S> {
    /// Each state, and the place of the one that it follows. The first is the start.
    tree: Vec<(S, u32)>,
    open: BinaryHeap<Reverse<(i32, u32)>>,
    end: u32,
}

impl<S: Copy> Search<S> {
    pub fn with_capacity(states: usize) -> Self {
        Self {
            tree: Vec::with_capacity(states),
            open: BinaryHeap::with_capacity(states),
            end: 0,
        }
    }

    /// Expands at most `effort` states, and says whether it found one to end on.
    pub fn run<T: Space<State = S>>(&mut self, space: &mut T, start: S, mut effort: usize) -> bool {
        self.tree.clear();
        self.open.clear();
        self.tree.push((start, 0));
        self.open.push(Reverse((0, 0)));
        self.end = 0;
        while let Some(Reverse((_, place))) = self.open.pop().filter(|_| effort > 0) {
            let state = self.tree[place as usize].0;
            match space.visit(&state) {
                Visit::Closed => continue,
                Visit::Open => {}
                Visit::Nearest => self.end = place,
                Visit::Goal => {
                    self.end = place;
                    break;
                }
            }
            effort -= 1;
            space.expand(&state, |next, metres| {
                let millimetres = (metres * 1000.0) as i32;
                (self.open).push(Reverse((millimetres, self.tree.len() as u32)));
                self.tree.push((next, place));
            });
        }
        self.end != 0
    }

    /// The way that the last search found, backwards and without its start.
    pub fn way(&self) -> impl Iterator<Item = &S> {
        let places = std::iter::successors(Some(self.end), |&at| Some(self.tree[at as usize].1));
        (places.take_while(|&at| at != 0)).map(|at| &self.tree[at as usize].0)
    }
}
