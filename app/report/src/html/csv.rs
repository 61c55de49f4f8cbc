//! The numbers of a figure, as a file that the page itself holds.

use super::{Text, put};
use outflow_results::text::{csv_field, file_names};

/// Rows under a heading.
pub(crate) struct Csv(String);

impl Csv {
    pub fn new(headings: &[&str]) -> Self {
        let mut csv = Self(String::new());
        csv.row(headings, &[]);
        csv
    }

    /// Numbers are kept to a thousandth, and are left empty unless finite.
    pub fn row(&mut self, names: &[&str], numbers: &[f64]) {
        let number = |&value: &f64| match value.is_finite() {
            true => ((value * 1000.0).round() / 1000.0 + 0.0).to_string(),
            false => String::new(),
        };
        let fields = names.iter().map(|name| csv_field(name));
        self.0 += &Vec::from_iter(fields.chain(numbers.iter().map(number))).join(",");
        self.0.push('\n');
    }

    /// A link that saves it under the figure's title.
    pub(super) fn link(&self, title: &str) -> String {
        let mut out = format!(
            "<a class=\"csv\" download=\"{}.csv\" href=\"data:text/csv;charset=utf-8,",
            Text(&file_names([title])[0])
        );
        for byte in self.0.bytes() {
            match byte.is_ascii_alphanumeric() || b",.-_".contains(&byte) {
                true => out.push(byte.into()),
                false => put!(out, "%{byte:02X}"),
            }
        }
        out + "\">CSV</a>"
    }
}

#[cfg(test)]
mod tests {
    use super::Csv;

    #[test]
    fn names_stay_text_in_the_file_and_in_its_link() {
        let mut csv = Csv::new(&["a"]);
        csv.row(&["=\"<#"], &[-0.0001, f64::NAN, 1.2346]);
        assert_eq!(csv.0, "a\n\"'=\"\"<#\",0,,1.235\n");
        assert_eq!(
            csv.link("a/'b'"),
            "<a class=\"csv\" download=\"a_&#39;b&#39;.csv\" href=\"data:text/csv;charset=utf-8,\
             a%0A%22%27%3D%22%22%3C%23%22,0,,1.235%0A\">CSV</a>"
        );
    }
}
