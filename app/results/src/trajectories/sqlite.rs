//! Trajectories in JuPedSim's SQLite schema, version 2.

use super::{Row, Sample, read::ROWS_A_READ};
use geo::{BoundingRect, MultiPolygon};
use outflow_building::DVec2;
use rusqlite::{Connection, OpenFlags, params};
use std::{io, path::Path};
use wkt::ToWkt;

const SCHEMA: &str = "
    CREATE TABLE trajectory_data (frame INTEGER NOT NULL, id INTEGER NOT NULL,
        pos_x REAL NOT NULL, pos_y REAL NOT NULL, ori_x REAL NOT NULL, ori_y REAL NOT NULL);
    CREATE INDEX frame_id_idx ON trajectory_data (frame, id);
    CREATE TABLE metadata (key TEXT NOT NULL PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE geometry (hash INTEGER NOT NULL PRIMARY KEY, wkt TEXT NOT NULL);
    CREATE TABLE frame_data (frame INTEGER NOT NULL, geometry_hash INTEGER NOT NULL);";

/// The schema lets the geometry change from frame to frame; a surface has only this one.
const GEOMETRY: i64 = 1;

/// One transaction, without a journal: a run that is cut short is written again from its start.
fn write(path: &Path, work: impl FnOnce(&Connection) -> rusqlite::Result<()>) -> io::Result<()> {
    let attempt = || {
        let database = Connection::open(path)?;
        database.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN")?;
        work(&database)?;
        database.execute_batch("COMMIT")
    };
    attempt().map_err(io::Error::other)
}

pub(super) fn create(path: &Path) -> io::Result<()> {
    write(path, |database| database.execute_batch(SCHEMA))
}

pub(super) fn append(path: &Path, rows: &[Row]) -> io::Result<()> {
    write(path, |database| {
        let mut insert =
            database.prepare("INSERT INTO trajectory_data VALUES (?, ?, ?, ?, ?, ?)")?;
        for row in rows {
            let (at, facing) = (row.position, row.velocity.normalize_or_zero());
            insert.execute(params![
                row.frame as i64,
                row.id,
                at.x,
                at.y,
                facing.x,
                facing.y
            ])?;
        }
        Ok(())
    })
}

pub(super) fn finish(path: &Path, fps: f64, frames: u64, area: &MultiPolygon) -> io::Result<()> {
    let mut metadata = vec![("version", 2.0), ("fps", fps)];
    if let Some((min, max)) = area.bounding_rect().map(|it| (it.min(), it.max())) {
        metadata.extend([
            ("xmin", min.x),
            ("xmax", max.x),
            ("ymin", min.y),
            ("ymax", max.y),
        ]);
    }
    let outline = match area.0.as_slice() {
        [single] => single.wkt_string(),
        _ => area.wkt_string(),
    };
    write(path, |database| {
        for (key, value) in metadata {
            database.execute(
                "INSERT INTO metadata VALUES (?, ?)",
                params![key, value.to_string()],
            )?;
        }
        database.execute(
            "INSERT INTO geometry VALUES (?, ?)",
            params![GEOMETRY, outline],
        )?;
        let mut insert = database.prepare("INSERT INTO frame_data VALUES (?, ?)")?;
        (0..frames as i64).try_for_each(|frame| insert.execute([frame, GEOMETRY]).map(drop))
    })
}

/// The next rows after the one whose number is `done`.
pub(super) fn read(path: &Path, done: &mut u64) -> io::Result<Vec<Sample>> {
    const QUERY: &str = "SELECT rowid, id, frame, pos_x, pos_y FROM trajectory_data
        WHERE rowid > ? ORDER BY rowid LIMIT ?";
    const SIZE: &str = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    let mut attempt = || -> rusqlite::Result<_> {
        let database = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let size: u64 = database.query_row(SIZE, [], |row| row.get(0))?;
        let mut query = database.prepare(QUERY)?;
        let rows = query.query_map([*done, ROWS_A_READ as u64], |row| {
            *done = row.get(0)?;
            let (id, frame, at) = (
                row.get(1)?,
                row.get(2)?,
                DVec2::new(row.get(3)?, row.get(4)?),
            );
            Ok(Sample { id, frame, at })
        });
        Ok((size, rows?.collect::<Result<_, _>>()?))
    };
    match attempt().map_err(io::Error::other)? {
        (size, rows) if size == path.metadata()?.len() => Ok(rows),
        _ => Err(io::Error::other("it is cut short")),
    }
}
