//! Trajectories as PedPy's text.

use super::{Row, Sample, read::ROWS_A_READ};
use crate::text::{push_fixed, push_integer};
use outflow_building::DVec3;
use std::{
    fs,
    io::{self, BufRead, BufReader, Seek, SeekFrom, Write},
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

/// The next rows after `done` bytes.
pub(super) fn read(path: &Path, done: &mut u64) -> io::Result<Vec<Sample>> {
    let mut file = BufReader::new(fs::File::open(path)?);
    file.seek(SeekFrom::Start(*done))?;
    let (mut rows, mut line) = (Vec::new(), String::new());
    while rows.len() < ROWS_A_READ && file.read_line(&mut line)? > 0 {
        let text = line.trim_start_matches('\u{feff}').trim();
        let fault = || io::Error::other(format!("the line `{text:.60}` is cut short or damaged"));
        if !line.ends_with('\n') {
            return Err(fault());
        } else if !text.is_empty() && !text.starts_with('#') {
            rows.push(parse(text).ok_or_else(fault)?);
        }
        *done += line.len() as u64;
        line.clear();
    }
    match done {
        0 => Err(io::Error::other("it is empty")),
        _ => Ok(rows),
    }
}

fn parse(line: &str) -> Option<Sample> {
    let mut fields = line.split_whitespace();
    let (id, frame) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    let mut metres = || fields.next()?.parse().ok().filter(|x: &f64| x.is_finite());
    let at = DVec3::new(metres()?, metres()?, metres()?).truncate();
    Some(Sample { id, frame, at })
}
