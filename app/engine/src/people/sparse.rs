//! A value for some of the people.

/// Those who have none cost four bytes. People are named by their index.
pub(crate) struct Sparse<T> {
    /// One more than the place of each person's value; 0 for none.
    places: Vec<u32>,
    values: Vec<T>,
}

impl<T: Default> Sparse<T> {
    /// There is room for all, so that a step allocates nothing. What is never written takes no memory.
    pub fn new(people: usize) -> Self {
        Self {
            places: vec![0; people],
            values: Vec::with_capacity(people),
        }
    }

    /// Makes room for so many people in all.
    pub fn grow(&mut self, people: usize) {
        self.places.resize(people, 0);
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        self.values
            .get((self.places[index] as usize).wrapping_sub(1))
    }

    /// Someone's value, which is the default if they had none.
    pub fn entry(&mut self, index: usize) -> &mut T {
        if self.places[index] == 0 {
            self.values.push(T::default());
            self.places[index] = self.values.len() as u32;
        }
        &mut self.values[self.places[index] as usize - 1]
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }
}
