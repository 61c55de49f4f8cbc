//! Points from a table, as spreadsheets save it.

use crate::{Error, Result, limits::Limit};
use csv::{ReaderBuilder, StringRecord, Trim};

/// How many rows of titles and notes may come before the header.
const PREAMBLE: usize = 50;
const DELIMITERS: [u8; 5] = [b';', b'\t', b',', b'|', b' '];

/// The points of a table.
#[derive(Debug)]
pub struct Points {
    /// Each point in metres, with the byte at which its row starts.
    pub rows: Vec<(usize, [f64; 2])>,
    /// What the column `floor` says, if there is one. It is the same in every row.
    pub floor: Option<String>,
}

/// Reads a table of no more points than `limit`.
pub fn points(text: &str, limit: Limit) -> Result<Points> {
    let layout = Layout::find(text).ok_or_else(|| {
        let message = "cannot tell which columns hold the positions: head them `x` and `y`";
        Error::at(0, message)
    })?;
    // Counting lines is many times quicker than reading them.
    let lines = text.as_bytes()[layout.start..].split(|&byte| byte == b'\n');
    let filled = lines.filter(|line| line.iter().any(u8::is_ascii_digit));
    limit.check(filled.take(limit.most + 1).count())?;
    layout.check_units()?;
    let mark = layout.decimal_mark(text);
    let mut floor = None;
    let mut rows = Vec::new();
    for (offset, row) in layout.data(text) {
        let fail = |message: &str| Error::at(offset, message);
        if width(&row) > layout.width {
            return Err(fail(
                "this row has more cells than the first: with decimal commas, save the file \
                 with `;` between the cells",
            ));
        }
        if let Some(name) = layout.floor.and_then(|column| row.get(column))
            && floor.get_or_insert_with(|| name.to_owned()) != name
        {
            return Err(fail(
                "the rows name several floors: give each its own population",
            ));
        }
        let [x, y] = layout.cells(&row).map(|cell| number(cell, mark));
        rows.push((offset, [x.map_err(|e| fail(&e))?, y.map_err(|e| fail(&e))?]));
    }
    Ok(Points { rows, floor })
}

/// The rows that hold anything but a comment, each with its first byte.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(Trim::All);
    let reader = builder.delimiter(delimiter).from_reader(text.as_bytes());
    // Valid text in memory, with rows of any length, leaves the reader nothing to fail on.
    let records = reader.into_records().flatten().map(move |row| {
        let offset = row.position().map_or(0, |at| at.byte() as usize);
        match delimiter {
            b' ' => (offset, row.iter().filter(|cell| !cell.is_empty()).collect()),
            _ => (offset, row),
        }
    });
    records.filter(|(_, row)| width(row) > 0 && !is_comment(row))
}

fn is_comment(row: &StringRecord) -> bool {
    // A spreadsheet's `#N/A` or `#DIV/0!` stands where somebody's position should.
    let is_error =
        ["#N/A", "#NV"].contains(&&row[0]) || row[0].ends_with(['!', '?']) && !row[0].contains(' ');
    row[0].starts_with('#') && !is_error && !row.iter().any(|cell| heading(cell).0 == "y")
}

fn width(row: &StringRecord) -> usize {
    row.len() - row.iter().rev().take_while(|cell| cell.is_empty()).count()
}

/// A column's name and its unit: `X (m)` gives `x` and `m`.
fn heading(cell: &str) -> (String, String) {
    let cell = cell.to_lowercase();
    let filler = ["", "pos", "position", "coord", "coordinate", "start", "in"];
    let words = cell.split(|c: char| !c.is_alphanumeric());
    let mut words = words.filter(|word| !filler.contains(word));
    let name = match words.next().unwrap_or_default() {
        "easting" => "x",
        "northing" => "y",
        "level" | "storey" => "floor",
        name => name,
    };
    (name.to_owned(), words.collect::<Vec<_>>().join(" "))
}

struct Layout {
    delimiter: u8,
    header: Option<(usize, StringRecord)>,
    /// The byte at which the data start.
    start: usize,
    columns: [usize; 2],
    floor: Option<usize>,
    width: usize,
}

impl Layout {
    fn find(text: &str) -> Option<Self> {
        let each = |find: fn(&str, u8) -> _| DELIMITERS.iter().find_map(|&mark| find(text, mark));
        each(Self::headed).or_else(|| each(Self::bare))
    }

    fn headed(text: &str, delimiter: u8) -> Option<Self> {
        rows(text, delimiter).take(PREAMBLE).find_map(|(at, row)| {
            let column = |name| row.iter().position(|cell| heading(cell).0 == name);
            Some(Self {
                delimiter,
                start: at + 1,
                columns: [column("x")?, column("y")?],
                floor: column("floor"),
                width: width(&row),
                header: Some((at, row)),
            })
        })
    }

    /// Without a header, only a file of exactly two columns of numbers is unambiguous.
    fn bare(text: &str, delimiter: u8) -> Option<Self> {
        let (start, row) = rows(text, delimiter).next()?;
        let numeric = |cell| ['.', ','].iter().any(|&m| number(cell, Some(m)).is_ok());
        (width(&row) == 2 && numeric(&row[0]) && numeric(&row[1])).then_some(Self {
            delimiter,
            header: None,
            start,
            columns: [0, 1],
            floor: None,
            width: 2,
        })
    }

    fn check_units(&self) -> Result {
        let Some((offset, header)) = &self.header else {
            return Ok(());
        };
        let metres = ["", "m", "metre", "metres", "meter", "meters"];
        for cell in self.cells(header) {
            let (name, unit) = heading(cell);
            let namesakes = header.iter().filter(|own| heading(own) == heading(cell));
            let message = if !metres.contains(&unit.as_str()) {
                format!("positions are in metres: convert the column `{cell}` and head it `{name}`")
            } else if namesakes.count() > 1 {
                format!("two columns are headed `{cell}`")
            } else {
                continue;
            };
            return Err(Error::at(*offset, message));
        }
        Ok(())
    }

    fn data<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (usize, StringRecord)> {
        rows(text, self.delimiter).filter(|(offset, row)| {
            let repeated = matches!(&self.header, Some((_, header)) if header == row);
            *offset >= self.start && !repeated
        })
    }

    fn cells<'a>(&self, row: &'a StringRecord) -> [&'a str; 2] {
        self.columns.map(|column| row.get(column).unwrap_or(""))
    }

    /// The decimal mark, from the first cell that can be read in only one way. Failing that,
    /// semicolons between cells mean decimal commas.
    fn decimal_mark(&self, text: &str) -> Option<char> {
        let mut commas = false;
        let telling = self.data(text).find_map(|(_, row)| {
            self.cells(&row).into_iter().find_map(|cell| {
                commas |= cell.contains(',');
                match (number(cell, Some('.')), number(cell, Some(','))) {
                    (Ok(_), Err(_)) => Some('.'),
                    (Err(_), Ok(_)) => Some(','),
                    _ => None,
                }
            })
        });
        telling.or((commas && self.delimiter == b';').then_some(','))
    }
}

/// A number whose whole part may be grouped in thousands.
fn number(cell: &str, decimal: Option<char>) -> Result<f64, String> {
    if decimal.is_none() && cell.contains(',') {
        return Err(format!(
            "the comma in `{cell}` may be a decimal mark or may part thousands: use decimal points"
        ));
    }
    let plain = cell.replace('\u{2212}', "-");
    let plain = plain.trim_start_matches('\'').trim_end_matches('m').trim();
    let (whole, fraction) = plain.split_once(decimal.unwrap_or('.')).unzip();
    let separators = ['.', ',', ' ', '\'', '\u{2019}', '\u{a0}', '\u{202f}'];
    let groups: Vec<_> = whole.unwrap_or(plain).split(separators).collect();
    let first = groups[0].trim_start_matches(['-', '+']);
    let grouped = groups.len() == 1
        || (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
    let digits = groups.concat() + &fraction.map_or(String::new(), |part| format!(".{part}"));
    match digits.parse::<f64>() {
        Ok(number) if grouped && number.is_finite() => Ok(number),
        _ if cell.is_empty() => Err("this row lacks its x or its y".to_owned()),
        _ => Err(format!("`{cell}` is not a number like those before it")),
    }
}

#[cfg(test)]
mod tests;
