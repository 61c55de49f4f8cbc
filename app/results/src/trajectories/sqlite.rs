//! Trajectories in JuPedSim's SQLite schema, version 2.

use super::Row;
use geo::BoundingRect;
use outflow_building::Surface;
use rusqlite::{Connection, params};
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

pub(super) fn create(path: &Path, fps: f64, surface: &Surface) -> io::Result<()> {
    let mut metadata = vec![("version", 2.0), ("fps", fps)];
    if let Some(bounds) = surface.outline.bounding_rect() {
        let (min, max) = (bounds.min(), bounds.max());
        metadata.extend([
            ("xmin", min.x),
            ("xmax", max.x),
            ("ymin", min.y),
            ("ymax", max.y),
        ]);
    }
    let outline = match surface.outline.0.as_slice() {
        [single] => single.wkt_string(),
        _ => surface.outline.wkt_string(),
    };
    write(path, |database| {
        database.execute_batch(SCHEMA)?;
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
        Ok(())
    })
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

pub(super) fn finish(path: &Path, frames: u64) -> io::Result<()> {
    write(path, |database| {
        let mut insert = database.prepare("INSERT INTO frame_data VALUES (?, ?)")?;
        (0..frames as i64).try_for_each(|frame| insert.execute([frame, GEOMETRY]).map(drop))
    })
}

pub(super) fn read_frames(path: &Path, mut each: impl FnMut(u32, u64)) -> io::Result<()> {
    let size = path.metadata()?.len();
    let mut attempt = || {
        let database =
            Connection::open_with_flags(path, rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let mut select = database.prepare("SELECT id, frame FROM trajectory_data NOT INDEXED")?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            each(row.get(0)?, row.get::<_, i64>(1)? as u64);
        }
        let pages = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        database.query_row(pages, [], |row| row.get::<_, i64>(0))
    };
    match attempt().map_err(io::Error::other)? as u64 == size {
        true => Ok(()),
        false => Err(io::Error::other("it is cut short")),
    }
}
