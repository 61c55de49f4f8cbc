//! A canvas that writes SVG. Text stays text, so that it can be edited and searched.

use super::{Canvas, Colour, Disc, Rect, Polygons, Transform, Font};
use glam::{UVec2, Vec2};

pub(crate) struct Svg(String);

impl Svg {
    pub fn new(size: UVec2, zoom: f32) -> Self {
        let view = size.as_vec2() / zoom;
        Self(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" \
             viewBox=\"0 0 {} {}\" fill-rule=\"evenodd\" stroke-linecap=\"round\" \
             font-family=\"'DejaVu Sans Condensed', Arial, Helvetica, sans-serif\">\n",
            size.x, size.y, view.x, view.y
        ))
    }

    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }

    fn path(&mut self, data: &str, attributes: &str) {
        if !data.is_empty() {
            self.0 += &format!("<path {attributes} d=\"{data}\"/>\n");
        }
    }
}

fn ink(attribute: &str, Colour([red, green, blue, opacity]): Colour) -> String {
    let solid = format!("{attribute}=\"#{red:02x}{green:02x}{blue:02x}\"");
    match opacity {
        255 => solid,
        _ => format!(
            "{solid} {attribute}-opacity=\"{:.2}\"",
            f32::from(opacity) / 255.0
        ),
    }
}

fn through(points: impl IntoIterator<Item = Vec2>) -> String {
    let points = points.into_iter();
    let pairs: Vec<_> = points
        .map(|at| format!("{:.2} {:.2}", at.x, at.y))
        .collect();
    format!("M{}", pairs.join(" "))
}

fn escape(text: &str) -> String {
    let is_illegal = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    (text.replace('&', "&amp;").replace('<', "&lt;"))
        .replace('>', "&gt;")
        .replace(is_illegal, " ")
}

impl Canvas for Svg {
    fn fill(&mut self, shape: &Polygons, transform: Transform, colour: Colour) {
        let ring = |ring: &[Vec2]| through(ring.iter().map(|&at| transform.apply(at))) + "Z";
        let data: String = shape.rings().map(ring).collect();
        self.path(&data, &ink("fill", colour));
    }

    fn rects(&mut self, rects: &[Rect], colour: Colour) {
        let outline =
            |&Rect { min, max }| through([min, min.with_x(max.x), max, min.with_y(max.y)]) + "Z";
        let data: String = rects.iter().map(outline).collect();
        self.path(&data, &ink("fill", colour));
    }

    fn lines(&mut self, lines: &[[Vec2; 2]], width: f32, colour: Colour) {
        let data: String = lines.iter().map(|&line| through(line)).collect();
        let stroke = ink("stroke", colour);
        self.path(
            &data,
            &format!("fill=\"none\" {stroke} stroke-width=\"{width:.2}\""),
        );
    }

    fn discs(&mut self, discs: &[Disc]) {
        for disc in discs {
            let (Vec2 { x, y }, radius, fill) =
                (disc.centre, disc.radius, ink("fill", disc.colour));
            self.0 += &format!("<circle cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"{radius:.2}\" {fill}/>\n");
        }
    }

    fn text(&mut self, Vec2 { x, y }: Vec2, text: &str, style: Font) {
        let weight = if style.is_bold { "bold" } else { "normal" };
        // The length holds the layout where another font stands in.
        self.0 += &format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{}\" font-weight=\"{weight}\" \
             textLength=\"{:.1}\" lengthAdjust=\"spacingAndGlyphs\" {}>{}</text>\n",
            style.size,
            style.width(text),
            ink("fill", style.colour),
            escape(text)
        );
    }
}
