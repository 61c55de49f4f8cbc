//! A table as TOML in the layout that people write: sections, with their values inline.

use toml::{Table, Value};

pub(super) fn text(table: &Table) -> String {
    let (mut top, mut sections) = (String::new(), String::new());
    for (key, value) in table {
        match value {
            Value::Table(section) => sections += &format!("\n[{key}]\n{}", fields(section)),
            Value::Array(entries) => {
                for entry in entries.iter().filter_map(Value::as_table) {
                    sections += &format!("\n[[{key}]]\n{}", fields(entry));
                }
            }
            _ => top += &format!("{key} = {value}\n"),
        }
    }
    top + &sections
}

/// The keys have been checked, so none needs quotes.
fn fields(table: &Table) -> String {
    let field = |(key, value): (&String, &Value)| match value {
        Value::Array(items) if items.len() > 4 => {
            let lines: String = items.iter().map(|item| format!("  {item},\n")).collect();
            format!("{key} = [\n{lines}]\n")
        }
        _ => format!("{key} = {value}\n"),
    };
    table.iter().map(field).collect()
}
