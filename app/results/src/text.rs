//! Numbers and users' names as text: for tables, file names, terminals and sentences.

use std::{borrow::Cow, collections::HashSet};

/// Appends a whole number.
pub(crate) fn push_integer(out: &mut Vec<u8>, value: u64) {
    out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}

/// Appends a number with a fixed count of decimals, several times as fast as `write!`.
pub(crate) fn push_fixed(out: &mut Vec<u8>, value: f64, decimals: u32) {
    let scale = 10_u64.pow(decimals);
    let scaled = (value.abs() * scale as f64).round() as u64;
    if value < 0.0 && scaled > 0 {
        out.push(b'-');
    }
    push_integer(out, scaled / scale);
    // The leading 1 keeps the fraction's zeros, and then makes way for the point.
    let point = out.len();
    push_integer(out, scale + scaled % scale);
    out[point] = b'.';
}

/// A number as the tables hold it, so that statistics agree with the tables exactly.
pub(crate) fn to_thousandth(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}

/// A CSV field that a spreadsheet shows as it stands, and never takes for a formula.
pub fn csv_field(text: &str) -> String {
    let formula = text.trim_start().starts_with(['=', '+', '-', '@'])
        && !text.parse::<f64>().is_ok_and(f64::is_finite);
    let guard = if formula || text.starts_with(['\t', '\r']) {
        "'"
    } else {
        ""
    };
    if text.contains([',', ';', '"', '\n', '\r', '\t']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

/// Text that cannot steer a terminal or break a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.contains(char::is_control) {
        text.replace(char::is_control, " ").into()
    } else {
        text.into()
    }
}

/// A file name for each name, valid on every system and distinct whatever the letter case.
pub fn file_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let unique = |name| {
        let stem = file_name(name);
        let mut candidate = stem.clone();
        let mut copy = 1;
        while !taken.insert(candidate.to_lowercase()) {
            copy += 1;
            candidate = format!("{stem}-{copy}");
        }
        candidate
    };
    names.into_iter().map(unique).collect()
}

fn file_name(name: &str) -> String {
    const LONGEST: usize = 120;
    let mut safe = String::new();
    for c in name.trim().chars() {
        if safe.len() > LONGEST {
            break;
        }
        let hides = c == '.' && (safe.is_empty() || safe.ends_with(['.', '_']));
        let refused = c.is_control() || r#"/\:*?"<>|"#.contains(c);
        safe.push(if hides || refused { '_' } else { c });
    }
    let device = safe.split('.').next().unwrap_or("").to_lowercase();
    let numbered = device.len() == 4 && device.ends_with(|c: char| c.is_ascii_digit());
    let reserved = ["con", "prn", "aux", "nul"].contains(&device.as_str())
        || (numbered && (device.starts_with("com") || device.starts_with("lpt")));
    if reserved {
        safe.insert(0, '_');
    }
    if safe.is_empty() || safe.ends_with(['.', ' ']) {
        safe.push('_');
    }
    safe
}

/// A whole number with its thousands set apart.
pub fn thousands(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}

/// "1 run" or "20 runs".
pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!(
        "{} {}",
        thousands(count),
        if count == 1 { one } else { many }
    )
}

/// A mean head count: whole where it is whole or large.
pub fn head_count(mean: f64) -> String {
    if mean.fract() == 0.0 || mean >= 10.0 {
        thousands(mean.round() as u64)
    } else {
        format!("{mean:.1}")
    }
}

/// "83.2 s", or a dash for what is unknown.
pub fn seconds(time: impl Into<Option<f64>>) -> String {
    time.into()
        .map_or("–".into(), |time| format!("{time:.1} s"))
}

/// "2 min 04 s", rounded up.
pub fn clock(time: f64) -> String {
    let whole = time.ceil() as u64;
    format!("{} min {:02} s", whole / 60, whole % 60)
}

/// "80.1 to 86.3 s", or a dash for what is unknown.
pub fn interval(range: Option<[f64; 2]>) -> String {
    range.map_or("–".into(), |[low, high]| {
        format!("{low:.1} to {high:.1} s")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fixed_numbers_round_and_keep_their_zeros() {
        for (value, expected) in [
            (0.05, "0.050"),
            (-0.0004, "0.000"),
            (-1.9996, "-2.000"),
            (5_700_000.123_4, "5700000.123"),
        ] {
            let mut out = Vec::new();
            push_fixed(&mut out, value, 3);
            assert_eq!(out, expected.as_bytes());
        }
    }

    #[test]
    fn formulas_are_disarmed_and_numbers_left_alone() {
        assert_eq!(csv_field("=1+1"), "'=1+1");
        assert_eq!(csv_field(" @a,\"b\""), "\"' @a,\"\"b\"\"\"");
        assert_eq!(csv_field("-1"), "-1");
    }

    #[test]
    fn file_names_stay_in_their_folder_and_apart() {
        let names = file_names(["../up", "a/b", "A:b", "NUL", "", "étage 1.5", "end."]);
        assert_eq!(
            names,
            ["___up", "a_b", "A_b-2", "_NUL", "_", "étage 1.5", "end._"]
        );
        assert!(file_names(["é".repeat(300).as_str()])[0].len() < 200);
    }
}
