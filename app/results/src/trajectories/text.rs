//! Trajectories as PedPy's text.

use super::Row;
use crate::text::{push_fixed, push_integer};
use std::{
    fs,
    io::{self, BufRead, Write},
    path::Path,
};

/// PedPy guesses the unit from the comments, so there are no others.
pub(super) fn create(path: &Path, fps: f64) -> io::Result<()> {
    fs::write(
        path,
        format!("# framerate: {fps}\n# id frame x/m y/m z/m\n"),
    )
}

pub(super) fn append(path: &Path, rows: &[Row]) -> io::Result<()> {
    let mut text = Vec::with_capacity(rows.len() * 40);
    for row in rows {
        push_integer(&mut text, row.id.into());
        text.push(b' ');
        push_integer(&mut text, row.frame);
        for coordinate in row.position.to_array() {
            text.push(b' ');
            push_fixed(&mut text, coordinate, 4);
        }
        text.push(b'\n');
    }
    fs::OpenOptions::new()
        .append(true)
        .open(path)?
        .write_all(&text)
}

pub(super) fn read_frames(path: &Path, mut each: impl FnMut(u32, u64)) -> io::Result<()> {
    let (mut file, mut line) = (io::BufReader::new(fs::File::open(path)?), String::new());
    for number in 1.. {
        line.clear();
        if file.read_line(&mut line)? == 0 && number > 2 {
            break;
        }
        let mut fields = line.split_whitespace();
        let mut row = || {
            Some((
                fields.next()?.parse().ok()?,
                fields.next()?.parse().ok()?,
                fields.nth(2)?,
            ))
        };
        match (line.ends_with('\n'), row()) {
            (true, Some((id, frame, _))) => each(id, frame),
            (true, None) if line.starts_with('#') => {}
            _ => {
                return Err(io::Error::other(format!(
                    "line {number} is cut short or damaged"
                )));
            }
        }
    }
    Ok(())
}
