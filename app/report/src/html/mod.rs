//! Pieces of self-contained pages. Every `&str` that they take is text, and is escaped.
//!
//! ```
//! use outflow_report::html::{Chart, Colour, Page, Table};
//!
//! let chart = Chart::new("Width (m)", "People a second")
//!     .line("Expected", Colour::GREY, &[[0.8, 1.5], [2.0, 3.7]])
//!     .points("Measured", Colour::BLUE, &[[1.0, 1.9]]);
//! let mut table = Table::new(&["Test"], &["Flow"]);
//! table.row(["<door>", "1.9"]);
//!
//! let mut page = Page::new("Verification", "Doors", "Flow against width");
//! page.section("Results").figures([chart.figure("Flow", "Mean of three seeds.")]).table(&table);
//! assert!(page.finish().contains("&lt;door&gt;"));
//! ```

mod axis;
mod chart;
mod page;
mod table;

pub(crate) use axis::round_step;
pub use chart::Chart;
pub use page::{GENERATOR, Page, Tone};
pub use table::{Cell, Table};

use std::fmt;

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        let _ = write!($out, $($format)*);
    }};
}
pub(crate) use put;

/// Shows text so that it stays text, between tags or in a quoted attribute.
pub(crate) struct Text<'a>(pub &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '"' => out.write_str("&quot;"),
            '\'' => out.write_str("&#39;"),
            c if c.is_control() && !c.is_whitespace() => out.write_str(" "),
            c => fmt::Write::write_char(out, c),
        })
    }
}

/// A picture with its title, legend and caption.
pub struct Figure(pub(crate) String);

impl Figure {
    /// `picture` is markup.
    pub(crate) fn new(
        wide: bool,
        title: &str,
        picture: &str,
        legend: &[(String, Swatch)],
        caption: &str,
    ) -> Self {
        let class = if wide { " class=\"wide\"" } else { "" };
        let mut out = format!(
            "<figure{class}><h4>{}</h4>{picture}<ul class=\"legend\">",
            Text(title)
        );
        for (label, Swatch(class, Colour(colour))) in legend {
            put!(
                out,
                "<li><i class=\"{class}\" style=\"color:{colour}\"></i>{}</li>",
                Text(label)
            );
        }
        put!(
            out,
            "</ul><figcaption>{}</figcaption></figure>",
            Text(caption)
        );
        Self(out)
    }
}

/// The class and the colour of an entry in a legend.
#[derive(Clone, Copy)]
pub(crate) struct Swatch(pub &'static str, pub Colour);

/// A colour of a chart. Those named here stay apart for colour-blind readers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub(crate) &'static str);

impl Colour {
    /// For the main result.
    pub const BLUE: Self = Self("#0072b2");
    /// For a second result.
    pub const ORANGE: Self = Self("#e69f00");
    /// For a third.
    pub const GREEN: Self = Self("#009e73");
    /// For a limit or a failure.
    pub const RED: Self = Self("#c8401a");
    /// For what is only a reference.
    pub const GREY: Self = Self("#6b7683");

    /// The colour of one of several series; they repeat after seven.
    pub fn nth(index: usize) -> Self {
        let more = ["#cc79a7", "#56b4e9", "#222b35", "#8c6d31"].map(Self);
        let first = [Self::BLUE, Self::ORANGE, Self::GREEN];
        first
            .into_iter()
            .chain(more)
            .nth(index % 7)
            .unwrap_or(Self::BLUE)
    }
}
