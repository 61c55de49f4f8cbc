//! A canvas that writes SVG. Text stays text, so that it can be edited and searched.

use super::{Canvas, Colour, Disc, Font, Polygons, Rect, Transform};
use glam::Vec2;
use std::fmt::{self, Write};

const STYLE: &str = "fill-rule=\"evenodd\" stroke-linecap=\"round\" stroke-linejoin=\"round\" \
                     font-family=\"'DejaVu Sans Condensed', Arial, Helvetica, sans-serif\"";

/// The marks of a picture, whose size is given when it is finished.
pub struct Svg {
    marks: String,
    /// Coordinates are rounded to a pixel over this.
    fineness: f32,
}

impl Svg {
    /// Keeps coordinates to so many decimals of a pixel.
    pub fn new(decimals: i32) -> Self {
        Self {
            marks: String::new(),
            fineness: 10_f32.powi(decimals),
        }
    }

    /// How every file of a class starts.
    pub fn signature(class: &str) -> String {
        format!("<svg class=\"{class}\"")
    }

    /// A file of `size` pixels on white, in which the marks are `zoom` times as large.
    pub fn file(self, class: &str, size: Vec2, zoom: f32) -> String {
        let ([x, y], [width, height]) = (size.to_array(), (size / zoom).to_array());
        format!(
            "{} xmlns=\"http://www.w3.org/2000/svg\" width=\"{x}\" height=\"{y}\" \
             viewBox=\"0 0 {width} {height}\" {STYLE}>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
            Self::signature(class),
            self.marks
        )
    }

    /// An element of a page, which screen readers call `title`.
    pub fn element(self, title: &str, Vec2 { x, y }: Vec2) -> String {
        let (title, marks) = (Escaped(title), self.marks);
        format!(
            "<svg viewBox=\"0 0 {x} {y}\" role=\"img\" aria-label=\"{title}\" {STYLE}>{marks}</svg>"
        )
    }

    /// Keeps what `paint` draws within an area. No other on the page may have this `id`.
    pub(crate) fn clipped(
        &mut self,
        id: &str,
        (area, transform): (&Polygons, Transform),
        paint: impl FnOnce(&mut Self),
    ) {
        self.marks += &format!("<clipPath id=\"{id}\">");
        self.path(&self.outline(area, transform), "clip-rule=\"evenodd\"");
        self.marks += &format!("</clipPath><g clip-path=\"url(#{id})\">");
        paint(self);
        self.marks += "</g>";
    }

    /// Writes text from the bottom up, with its middle at `centre`.
    pub fn upright(&mut self, centre: Vec2, text: &str, font: Font) {
        self.marks += &format!("<g transform=\"rotate(-90 {})\">", self.point(centre));
        self.centred(Rect::around([centre]), text, font);
        self.marks += "</g>";
    }

    fn path(&mut self, data: &str, attributes: &str) {
        if !data.is_empty() {
            self.marks += &format!("<path {attributes} d=\"{data}\"/>\n");
        }
    }

    fn round(&self, point: Vec2) -> [f32; 2] {
        ((point * self.fineness).round() / self.fineness).to_array()
    }

    fn point(&self, point: Vec2) -> String {
        let [x, y] = self.round(point);
        format!("{x} {y}")
    }

    /// The way through some points, without detail that would only make the file large.
    fn through(&self, points: impl IntoIterator<Item = Vec2>) -> String {
        let mut points = Vec::from_iter(points);
        let last = points.pop();
        points.dedup_by(|next, kept| next.distance(*kept) * self.fineness < 3.0);
        let points = points.into_iter().chain(last).map(|at| self.point(at));
        format!("M{}", Vec::from_iter(points).join(" "))
    }

    fn outline(&self, area: &Polygons, transform: Transform) -> String {
        let ring = |ring: &[Vec2]| self.through(ring.iter().map(|&at| transform.apply(at))) + "Z";
        area.rings().map(ring).collect()
    }

    fn boxes(&self, rects: &[Rect]) -> String {
        let outline = |rect: &Rect| {
            let ([left, top], [right, foot]) = (self.round(rect.min), self.round(rect.max));
            format!("M{left} {top}H{right}V{foot}H{left}Z")
        };
        rects.iter().map(outline).collect()
    }
}

fn ink(attribute: &str, colour: Colour) -> String {
    match f32::from(colour.0[3]) / 255.0 {
        1.0 => format!("{attribute}=\"{colour}\""),
        opacity => format!("{attribute}=\"{colour}\" {attribute}-opacity=\"{opacity:.2}\""),
    }
}

impl Canvas for Svg {
    fn fill(&mut self, area: &Polygons, transform: Transform, colour: Colour) {
        self.path(&self.outline(area, transform), &ink("fill", colour));
    }

    fn rects(&mut self, rects: &[Rect], colour: Colour) {
        let attributes = ink("fill", colour) + " shape-rendering=\"crispEdges\"";
        self.path(&self.boxes(rects), &attributes);
    }

    fn lines(&mut self, lines: &[[Vec2; 2]], width: f32, colour: Colour) {
        let chain = |chain: &[[Vec2; 2]]| {
            self.through(std::iter::once(chain[0][0]).chain(chain.iter().map(|line| line[1])))
        };
        let data: String = lines.chunk_by(|a, b| a[1] == b[0]).map(chain).collect();
        let stroke = ink("stroke", colour);
        let attributes = format!("fill=\"none\" {stroke} stroke-width=\"{width:.2}\"");
        self.path(&data, &attributes);
    }

    fn discs(&mut self, discs: &[Disc]) {
        for disc in discs {
            let ([x, y], fill) = (self.round(disc.centre), ink("fill", disc.colour));
            let radius = disc.radius;
            self.marks += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius:.2}\" {fill}/>\n");
        }
    }

    fn text(&mut self, Vec2 { x, y }: Vec2, text: &str, font: Font) {
        let weight = if font.is_bold { "bold" } else { "normal" };
        // The length holds the layout where another font stands in.
        self.marks += &format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{}\" font-weight=\"{weight}\" \
             textLength=\"{:.1}\" lengthAdjust=\"spacingAndGlyphs\" {}>{}</text>\n",
            font.size,
            font.width(text),
            ink("fill", font.colour),
            Escaped(text)
        );
    }

    fn tooltip(&mut self, area: Rect, text: &str) {
        let (data, text) = (self.boxes(&[area]), Escaped(text));
        self.marks += &format!("<path opacity=\"0\" d=\"{data}\"><title>{text}</title></path>\n");
    }
}

/// Shows text so that it stays text, between tags or in a quoted attribute.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '"' => out.write_str("&quot;"),
            '\'' => out.write_str("&#39;"),
            '\t' | '\n' | '\r' => out.write_char(c),
            c if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => out.write_str(" "),
            c => out.write_char(c),
        })
    }
}
