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
mod contents;
mod csv;
mod figure;
mod page;
mod table;

pub use chart::Chart;
pub use figure::Figure;
pub use outflow_draw::canvas::Colour;
pub use page::{GENERATOR, Page, Tone};
pub use table::{Cell, Table};

pub(crate) use axis::Axis;
pub(crate) use csv::Csv;
pub(crate) use figure::{Swatch, Width};

use outflow_draw::canvas::Escaped as Text;

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        let _ = write!($out, $($format)*);
    }};
}
pub(crate) use put;
