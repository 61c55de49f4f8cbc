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

pub use chart::Chart;
pub use outflow_draw::canvas::Colour;
pub use page::{GENERATOR, Page, Tone};
pub use table::{Cell, Table};

use outflow_draw::canvas::Escaped as Text;

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        let _ = write!($out, $($format)*);
    }};
}
pub(crate) use put;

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
        for (label, Swatch(class, colour)) in legend {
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
