//! Sums by a key.

use serde::{Deserialize, Serialize};
use std::ops::AddAssign;

/// A sorted list. It stands for a map, whose keys JSON would want to be text.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sums<K, V>(Vec<(K, V)>);

impl<K, V> Default for Sums<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Ord, V> Sums<K, V> {
    /// In the order of the keys.
    pub fn iter(&self) -> std::slice::Iter<'_, (K, V)> {
        self.0.iter()
    }

    /// The sum of one key.
    pub fn get(&self, key: K) -> Option<&V> {
        Some(&self.0[self.search(&key).ok()?].1)
    }

    fn search(&self, key: &K) -> Result<usize, usize> {
        self.0.binary_search_by(|it| it.0.cmp(key))
    }
}

impl<K: Ord, V: Default> Sums<K, V> {
    pub(super) fn entry(&mut self, key: K) -> &mut V {
        let index = self.search(&key).unwrap_or_else(|index| {
            self.0.insert(index, (key, V::default()));
            index
        });
        &mut self.0[index].1
    }
}

impl<K: Ord, V: Default + AddAssign> AddAssign for Sums<K, V> {
    fn add_assign(&mut self, other: Self) {
        for (key, value) in other.0 {
            *self.entry(key) += value;
        }
    }
}

impl<K: Ord, V: Default + AddAssign> FromIterator<(K, V)> for Sums<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(parts: I) -> Self {
        let mut sums = Self::default();
        for (key, value) in parts {
            *sums.entry(key) += value;
        }
        sums
    }
}
