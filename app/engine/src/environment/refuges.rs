//! The room that is left in the refuges.

/// By the index of the place.
pub(crate) struct RefugeRoom {
    /// The share of each that is taken.
    taken: Vec<f32>,
    /// Metres of the shortest body that could not get in, whatever the count says.
    shut_to: Vec<f32>,
    /// The indices of those who have a place, rising, each with its refuge and share.
    holders: Vec<(usize, u32, f32)>,
}

impl RefugeRoom {
    pub fn new(places: usize, vehicles: usize) -> Self {
        Self {
            taken: vec![0.0; places],
            shut_to: vec![f32::INFINITY; places],
            holders: Vec::with_capacity(vehicles),
        }
    }

    /// Whether someone has a place, or could have one for a body that takes `share` and is
    /// `length` metres long.
    pub fn admits(&self, index: usize, place: u32, share: f32, length: f32) -> bool {
        self.find(index).is_ok_and(|at| self.holders[at].1 == place)
            || (self.taken[place as usize] + share < 1.0 + share.min(1.0) / 100.0
                && length < self.shut_to[place as usize])
    }

    pub fn take(&mut self, index: usize, place: u32, share: f32) {
        if let Err(at) = self.find(index) {
            self.holders.insert(at, (index, place, share));
            self.taken[place as usize] += share;
        }
    }

    pub fn release(&mut self, index: usize) {
        if let Ok(at) = self.find(index) {
            let (_, place, share) = self.holders.remove(at);
            self.taken[place as usize] -= share;
        }
    }

    /// Notes that a body of `length` metres could not get in.
    pub fn shut(&mut self, place: u32, length: f32) {
        self.shut_to[place as usize] = self.shut_to[place as usize].min(length);
    }

    fn find(&self, index: usize) -> Result<usize, usize> {
        self.holders.binary_search_by_key(&index, |it| it.0)
    }
}
