//! A* over states that are made as it goes. Unlike petgraph's, it keeps its buffers from one search
//! to the next, and can stop short with the nearest state so far.

use std::{cmp::Reverse, collections::BinaryHeap};

/// What a state turns out to be when its turn comes.
pub(super) enum Visit {
    /// Much like one that has been expanded.
    Closed,
    /// It was given with too low an estimate, and waits again with these metres.
    Later(f32),
    Open,
    /// Open, and the best to end on if no goal is found.
    Nearest,
    Goal,
}

pub(super) trait Space {
    type State: Copy;

    fn visit(&mut self, state: &mut Self::State) -> Visit;

    /// Gives `add` each state that follows, with the estimated metres of the whole way through it.
    fn expand(&mut self, state: &Self::State, add: impl FnMut(Self::State, f32));
}

#[derive(Default)]
pub(super) struct Search<S> {
    /// Each state, and the place of the one that it follows. The first is the start.
    tree: Vec<(S, u32)>,
    /// See [`entry`].
    open: BinaryHeap<Reverse<i64>>,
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
    pub fn run<T: Space<State = S>>(&mut self, space: &mut T, start: S, effort: usize) -> bool {
        self.tree.clear();
        self.open.clear();
        self.tree.push((start, 0));
        self.open.push(entry(0.0, 0));
        self.end = 0;
        self.go_on(space, effort)
    }

    /// Whether there are states that it has yet to try.
    pub fn has_more(&self) -> bool {
        !self.open.is_empty()
    }

    /// Expands at most `effort` more.
    pub fn go_on<T: Space<State = S>>(&mut self, space: &mut T, mut effort: usize) -> bool {
        while effort > 0
            && let Some(Reverse(next)) = self.open.pop()
        {
            let place = next as u32;
            match space.visit(&mut self.tree[place as usize].0) {
                Visit::Closed => continue,
                Visit::Later(metres) => {
                    self.open.push(entry(metres, place));
                    continue;
                }
                Visit::Open => {}
                Visit::Nearest => self.end = place,
                Visit::Goal => {
                    self.end = place;
                    break;
                }
            }
            effort -= 1;
            let state = self.tree[place as usize].0;
            space.expand(&state, |next, metres| {
                self.open.push(entry(metres, self.tree.len() as u32));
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

/// One number that sorts by millimetres, and then by a state's place in the tree.
#[inline]
fn entry(metres: f32, place: u32) -> Reverse<i64> {
    Reverse(i64::from((metres * 1000.0) as i32) << 32 | i64::from(place))
}
