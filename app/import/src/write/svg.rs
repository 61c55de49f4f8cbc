//! SVG elements in pixels.

use glam::DVec2;

#[derive(Default)]
pub(super) struct Svg(pub(super) String);

impl Svg {
    /// One element for many lines; rings if `closed`.
    pub(super) fn path<P: IntoIterator<Item = DVec2>>(
        &mut self,
        style: &str,
        paths: impl IntoIterator<Item = P>,
        closed: bool,
    ) {
        let mut data = String::new();
        for path in paths {
            let mut last = None::<DVec2>;
            for point in path {
                // Detail below a pixel would only make the file large.
                if last.is_none_or(|last| last.distance(point) > 0.25) {
                    data += &format!(
                        "{}{:.1} {:.1}",
                        if last.is_some() { "L" } else { "M" },
                        point.x,
                        point.y
                    );
                    last = Some(point);
                }
            }
            data += if closed && last.is_some() { "Z" } else { "" };
        }
        if !data.is_empty() {
            self.0 += &format!("<path {style} d=\"{data}\"/>\n");
        }
    }

    /// `at` is on the baseline.
    pub(super) fn text(&mut self, style: &str, at: DVec2, text: &str) {
        let text = text
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        let text = text.replace(['\u{fffe}', '\u{ffff}'], " ");
        self.0 += &format!(
            "<text x=\"{:.1}\" y=\"{:.1}\" {style}>{text}</text>\n",
            at.x, at.y
        );
    }

    pub(super) fn rectangle(&mut self, style: &str, [low, high]: [DVec2; 2]) {
        let size = high - low;
        self.0 += &format!(
            "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{:.1}\" {style}/>\n",
            low.x, low.y, size.x, size.y
        );
    }

    pub(super) fn circle(&mut self, style: &str, at: DVec2, radius: f64) {
        self.0 += &format!(
            "<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"{radius}\" {style}/>\n",
            at.x, at.y
        );
    }
}
