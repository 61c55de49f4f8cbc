//! Reads egress times back from `runs.csv` or `people.csv`, also after a spreadsheet saved them.

use crate::{Error, Result};
use csv::{ByteRecord, ReaderBuilder, Trim};
use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::Path,
};

pub(super) struct Row {
    pub run: u64,
    pub egress_time: Option<f64>,
}

pub(super) fn rows(path: &Path) -> Result<impl Iterator<Item = Result<Row>>> {
    let mut file = BufReader::new(File::open(path).map_err(|error| Error::in_file(path, error))?);
    let start = file
        .fill_buf()
        .map_err(|error| Error::in_file(path, error))?;
    let separator = start
        .iter()
        .copied()
        .find(|byte| b",;\t".contains(byte))
        .unwrap_or(b',');
    let mut reader = ReaderBuilder::new()
        .delimiter(separator)
        .flexible(true)
        .trim(Trim::Headers)
        .from_reader(file);
    let header = reader
        .byte_headers()
        .map_err(|error| Error::in_file(path, error))?;
    let column = |name: &str| {
        let found = header
            .iter()
            .position(|field| field.eq_ignore_ascii_case(name.as_bytes()));
        found.ok_or_else(|| Error::in_file(path, format!("its first line has no column `{name}`")))
    };
    let columns = [column("run")?, column("egress_time")?];
    let blank = |record: &ByteRecord| record.as_slice().trim_ascii().is_empty();
    let records = reader
        .into_byte_records()
        .filter(move |record| !record.as_ref().is_ok_and(blank));
    Ok(records.map(move |record| {
        let record = record.map_err(|error| Error::in_file(path, error))?;
        let line = record.position().map_or(0, csv::Position::line);
        parse(&record, columns)
            .map_err(|cause| Error::in_file(path, format!("line {line}: {cause}")))
    }))
}

fn parse(record: &ByteRecord, columns: [usize; 2]) -> Result<Row, String> {
    let [run, time] = columns
        .map(|column| String::from_utf8_lossy(record.get(column).unwrap_or_default().trim_ascii()));
    let egress_time = time
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|time: &f64| time.is_finite());
    if egress_time.is_none() && !time.is_empty() {
        return Err(format!("the egress time {time:?} is no number"));
    }
    let run = run
        .parse::<u32>()
        .map_err(|_| format!("the run {run:?} is no whole number"))?;
    Ok(Row {
        run: run.into(),
        egress_time,
    })
}
