//! Keeps the eight least of many keys in every lane, with no branch.

use outflow_simd::Real;

macro_rules! put_in_order {
    ($keys:ident: $($low:literal $high:literal),*) => {$(
        ($keys[$low], $keys[$high]) = ($keys[$low].min($keys[$high]), $keys[$low].max($keys[$high]));
    )*};
}

/// Batcher's odd-even merge sort, in every lane.
#[inline(always)]
pub(super) fn sort<L: Real>(keys: &mut [L; 8]) {
    put_in_order!(keys: 0 1, 2 3, 4 5, 6 7, 0 2, 1 3, 4 6, 5 7, 1 2, 5 6);
    put_in_order!(keys: 0 4, 1 5, 2 6, 3 7, 2 4, 3 5, 1 2, 3 4, 5 6);
}

/// The lower half of a bitonic merge of two rising rows.
#[inline(always)]
pub(super) fn keep_least<L: Real>(least: &mut [L; 8], more: [L; 8]) {
    for (least, more) in least.iter_mut().zip(more.into_iter().rev()) {
        *least = least.min(more);
    }
    put_in_order!(least: 0 4, 1 5, 2 6, 3 7, 0 2, 1 3, 4 6, 5 7, 0 1, 2 3, 4 5, 6 7);
}

#[cfg(test)]
#[test]
fn the_networks_put_all_zeros_before_all_ones() {
    // A network that does so puts any keys in order.
    let keys = |bits: u32| {
        let mut keys = std::array::from_fn(|at| (bits >> at & 1) as f32);
        sort(&mut keys);
        keys
    };
    for bits in 0..=u16::MAX {
        let mut least = keys(bits.into());
        keep_least(&mut least, keys(u32::from(bits) >> 8));
        let expected = (0..8).map(|at| f32::from(at >= bits.count_zeros()));
        assert!(least.into_iter().eq(expected), "{bits:016b}");
    }
}
