//! Finished runs wait on disk, one file each, until the batch is put together.
//!
//! A file holds the run's rows of `crossings.csv`, its rows of `people.csv`, its record, and then
//! where each of the three ends. It gets its name only once it is whole.

use crate::{At, Result, folder::files};
use outflow_results::RunRecord;
use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Seek, SeekFrom, Take, Write},
    path::{Path, PathBuf},
};

const FOOTER: usize = 3 * size_of::<u64>();

fn path_of(work: &Path, run: u64) -> PathBuf {
    work.join(format!("run-{run}"))
}

/// How many finished runs there are.
pub(super) fn count(work: &Path) -> u64 {
    let runs = files::names_in(work).filter_map(|name| files::number_in(&name, "run-", ""));
    runs.count() as u64
}

pub(super) struct Writer {
    pub path: PathBuf,
    pub rows: BufWriter<File>,
    ends: Vec<u8>,
}

impl Writer {
    pub(super) fn create(work: &Path, run: u64) -> Result<Self> {
        let path = path_of(work, run).with_extension("part");
        let rows = BufWriter::with_capacity(1 << 16, File::create(&path).at(&path)?);
        Ok(Self {
            path,
            rows,
            ends: Vec::new(),
        })
    }

    pub(super) fn end_section(&mut self) -> io::Result<()> {
        self.ends.extend(self.rows.stream_position()?.to_le_bytes());
        Ok(())
    }

    pub(super) fn finish(&mut self, record: &RunRecord) -> io::Result<()> {
        self.end_section()?;
        self.rows.write_all(&serde_json::to_vec(record)?)?;
        self.end_section()?;
        self.rows.write_all(&self.ends)?;
        self.rows.flush()?;
        fs::rename(&self.path, self.path.with_extension(""))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        // Gone already if the run was finished.
        let _ = fs::remove_file(&self.path);
    }
}

pub(super) struct Reader {
    file: File,
    ends: [u64; 3],
}

impl Reader {
    /// Fails unless the run is whole.
    pub(super) fn open(work: &Path, run: u64) -> io::Result<Self> {
        let mut file = File::open(path_of(work, run))?;
        let footer_at = file.seek(SeekFrom::End(-(FOOTER as i64)))?;
        let mut ends = [0; 3];
        for end in &mut ends {
            let mut bytes = [0; 8];
            file.read_exact(&mut bytes)?;
            *end = u64::from_le_bytes(bytes);
        }
        if !ends.is_sorted() || ends[2] != footer_at {
            return Err(io::ErrorKind::InvalidData.into());
        }
        Ok(Self { file, ends })
    }

    pub(super) fn crossings(&mut self) -> io::Result<Take<&File>> {
        self.section(0, self.ends[0])
    }

    pub(super) fn people(&mut self) -> io::Result<Take<&File>> {
        self.section(self.ends[0], self.ends[1])
    }

    pub(super) fn record(&mut self) -> io::Result<RunRecord> {
        let text = io::read_to_string(self.section(self.ends[1], self.ends[2])?)?;
        Ok(serde_json::from_slice(text.as_bytes())?)
    }

    fn section(&mut self, from: u64, to: u64) -> io::Result<Take<&File>> {
        self.file.seek(SeekFrom::Start(from))?;
        Ok((&self.file).take(to - from))
    }
}
