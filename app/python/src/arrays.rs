//! Arrays cross the boundary as the bytes of doubles, row by row.

use pyo3::{prelude::*, types::PyByteArray};

pub(crate) type Array<'py> = Bound<'py, PyByteArray>;

pub(crate) fn pack<const N: usize>(
    py: Python<'_>,
    rows: impl Iterator<Item = [f64; N]>,
) -> Array<'_> {
    let rows = Vec::from_iter(rows.map(|row| row.map(f64::to_ne_bytes)));
    PyByteArray::new(py, rows.as_flattened().as_flattened())
}

pub(crate) fn unpack<const N: usize>(bytes: &[u8]) -> impl Iterator<Item = [f64; N]> {
    let rows = bytes.as_chunks::<8>().0.as_chunks::<N>().0;
    rows.iter().map(|row| row.map(f64::from_ne_bytes))
}
