//! Reads a stored table by the names of its columns, also after a spreadsheet saved it.

use crate::{Error, Result};
use csv::{ByteRecord, ReaderBuilder, Trim};
use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::Path,
};

/// One row. Its fields go by their place among the names that were asked for.
pub(super) struct Row<'a> {
    record: &'a ByteRecord,
    columns: &'a [(usize, &'a str)],
}

impl Row<'_> {
    fn field(&self, column: usize) -> &[u8] {
        let field = self.record.get(self.columns[column].0);
        field.unwrap_or_default().trim_ascii()
    }

    /// In UTF-8, or else in the code page in which a spreadsheet saved it.
    pub(super) fn text(&self, column: usize) -> String {
        outflow_formats::text::decode(self.field(column)).unwrap_or_default()
    }

    /// The ASCII letters and digits of a field, which every way of saving keeps.
    pub(super) fn plain(&self, column: usize) -> impl Iterator<Item = u8> {
        let kept = (self.field(column).iter()).filter(|byte| byte.is_ascii_alphanumeric());
        kept.map(u8::to_ascii_lowercase)
    }

    /// None if the field is empty. The error is left without words, as it is often no error.
    pub(super) fn number(&self, column: usize) -> Result<Option<f64>, usize> {
        let text = str::from_utf8(self.field(column)).or(Err(column))?;
        let number = match text.contains(',') {
            true => text.replace(',', ".").parse::<f64>(),
            false => text.parse(),
        };
        let number = number.ok().filter(|number| number.is_finite());
        (number.is_some() || text.is_empty())
            .then_some(number)
            .ok_or(column)
    }

    pub(super) fn whole(&self, column: usize) -> Result<u64, usize> {
        let number = self.number(column)?.ok_or(column)?;
        let whole = u64::from(number as u32);
        (whole as f64 == number).then_some(whole).ok_or(column)
    }

    pub(super) fn width(&self) -> usize {
        self.record.len()
    }
}

/// Shows `each` every row that is not blank. Its error is the column that holds no fit value.
pub(super) fn read(
    path: &Path,
    names: &[&str],
    mut each: impl FnMut(&Row) -> Result<(), usize>,
) -> Result {
    let unreadable = |error: csv::Error| Error::in_file(path, error);
    let mut file = BufReader::new(File::open(path).map_err(|error| unreadable(error.into()))?);
    let start = file.fill_buf().map_err(|error| unreadable(error.into()))?;
    let separator = start.iter().copied().find(|byte| b",;\t".contains(byte));
    let mut reader = ReaderBuilder::new()
        .delimiter(separator.unwrap_or(b','))
        .flexible(true)
        .trim(Trim::Headers)
        .from_reader(file);
    let header = reader.byte_headers().map_err(unreadable)?;
    let mut columns = Vec::new();
    for &name in names {
        let found = (header.iter()).position(|field| field.eq_ignore_ascii_case(name.as_bytes()));
        let absent = || Error::in_file(path, format!("its first line has no column `{name}`"));
        columns.push((found.ok_or_else(absent)?, name));
    }
    let mut record = ByteRecord::new();
    while reader.read_byte_record(&mut record).map_err(unreadable)? {
        if record.as_slice().trim_ascii().is_empty() {
            continue;
        }
        let (record, columns) = (&record, &columns);
        let row = Row { record, columns };
        each(&row).map_err(|column| {
            let line = record.position().map_or(0, csv::Position::line);
            let (name, text) = (
                columns[column].1,
                String::from_utf8_lossy(row.field(column)),
            );
            Error::in_file(
                path,
                format!("line {line}: the {name} {text:?} is no fit value"),
            )
        })?;
    }
    Ok(())
}

/// Each row's run and egress time, in the order of the runs.
pub(super) fn egress_times(path: &Path, last_run: u64) -> Result<Vec<(u64, Option<f64>)>> {
    let mut times = Vec::new();
    read(path, &["run", "egress_time"], |row| {
        times.extend(Some((row.whole(0)?, row.number(1)?)).filter(|row| row.0 <= last_run));
        Ok(())
    })?;
    times.sort_by_key(|row| row.0);
    Ok(times)
}
