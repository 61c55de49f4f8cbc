//! Well-known text, as GIS programs and JuPedSim write it.
//!
//! The `wkt` crate would not do: it names no place in its errors, has no limit on nesting, and
//! refuses the untagged z that PostGIS writes.

use crate::{
    Error, Geometry, Result,
    limits::{NESTING, VERTICES},
    text::comma_separated,
};
use glam::DVec2;

/// All that a text holds, with collections flattened.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Wkt {
    /// The coordinate system, if the text starts with `SRID=…;`.
    pub srid: Option<u32>,
    /// The points, lines and polygons in the order of the text.
    pub parts: Vec<Part>,
    /// How many vertices they have together.
    pub vertices: usize,
}

/// One point, line string or polygon.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// It in plan. Coordinates are finite and rings are closed.
    pub geometry: Geometry,
    /// The lowest and the highest z, if it has any.
    pub z: Option<[f64; 2]>,
}

/// Reads one geometry or several in a row: any letter case, with or without z, m and an SRID.
pub fn read(text: &str) -> Result<Wkt> {
    Parser::run(text).or_else(|error| {
        // Decimal commas always leave a vertex with one number, so they cannot be misread above.
        if error.message != ONE_NUMBER || text.contains('.') {
            return Err(error);
        }
        let mut bytes = text.as_bytes().to_vec();
        for at in 1..bytes.len() - 1 {
            if bytes[at] == b',' && bytes[at - 1].is_ascii_digit() && bytes[at + 1].is_ascii_digit()
            {
                bytes[at] = b'.';
            }
        }
        Parser::run(&String::from_utf8_lossy(&bytes)).map_err(|_| error)
    })
}

/// Polygons of rings that need not be closed, as a multipolygon on lines of a readable length.
pub fn write(polygons: &[Vec<Vec<DVec2>>]) -> String {
    let ring = |ring: &Vec<DVec2>| {
        let closed = ring.iter().chain(ring.first());
        let vertices = closed.map(|point| format!("{} {}", point.x + 0.0, point.y + 0.0));
        format!("({})", comma_separated(vertices, "     "))
    };
    let rings = |rings: &Vec<_>| Vec::from_iter(rings.iter().map(ring)).join(",\n   ");
    let polygons = Vec::from_iter(polygons.iter().map(rings)).join("),\n  (");
    format!("MULTIPOLYGON (\n  ({polygons})\n)")
}

const ONE_NUMBER: &str = "a vertex needs an x and a y with a space between them, as in `2.5 4`";

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    at: usize,
    wkt: Wkt,
    /// Whether the third number of a vertex is a measure and not a height.
    measured: bool,
    z: Option<[f64; 2]>,
    /// How many numbers each vertex of this shape has.
    dimensions: Option<usize>,
}

impl<'a> Parser<'a> {
    fn run(text: &'a str) -> Result<Wkt> {
        let mut parser = Self {
            text,
            ..Self::default()
        };
        loop {
            let quoted = parser.eat('"');
            parser.srid()?;
            parser.geometry(0)?;
            if quoted {
                parser.expect('"')?;
            }
            parser.eat(';');
            if parser.rest().is_empty() {
                return Ok(parser.wkt);
            }
        }
    }

    fn srid(&mut self) -> Result {
        if self.keyword("SRID") {
            self.expect('=')?;
            let code = self.word();
            let srid = code.parse().or(self.expected("the SRID's number"))?;
            self.wkt.srid = Some(srid);
            self.at += code.len();
            self.expect(';')?;
        }
        Ok(())
    }

    fn geometry(&mut self, depth: usize) -> Result {
        let word = self.word();
        if depth >= NESTING.most {
            return self.fail(NESTING);
        }
        let name = word.to_ascii_uppercase();
        let body: fn(&mut Self, usize) -> Result = match name.trim_end_matches(['Z', 'M']) {
            "POINT" => |p, _| p.list(Self::point),
            "LINESTRING" | "LINEARRING" => |p, _| p.line(),
            "POLYGON" | "TRIANGLE" => |p, _| p.polygon(),
            "MULTIPOINT" => |p, _| p.list(Self::point),
            "MULTILINESTRING" => |p, _| p.list(Self::line),
            "MULTIPOLYGON" | "POLYHEDRALSURFACE" | "TIN" => |p, _| p.list(Self::polygon),
            "GEOMETRYCOLLECTION" => |p, depth| p.list(|p| p.geometry(depth + 1)),
            "CIRCULARSTRING" | "COMPOUNDCURVE" | "CURVEPOLYGON" | "MULTICURVE" | "MULTISURFACE" => {
                return self.fail(format!("`{word}` has curves: export it as straight lines"));
            }
            _ => return self.expected("WKT such as `POLYGON ((0 0, 4 0, 4 3, 0 0))`"),
        };
        self.at += word.len();
        self.measured = name.ends_with('M') && !name.ends_with("ZM") || self.keyword("M");
        let _ = self.keyword("Z") || self.keyword("ZM");
        body(self, depth)
    }

    fn point(&mut self) -> Result {
        let bracketed = self.eat('(');
        let point = self.vertex()?;
        self.push(Geometry::Point(point));
        if bracketed { self.expect(')') } else { Ok(()) }
    }

    fn line(&mut self) -> Result {
        let line = self.vertices()?;
        if !line.is_empty() {
            self.push(Geometry::Line(line));
        }
        Ok(())
    }

    fn polygon(&mut self) -> Result {
        let mut rings = Vec::new();
        self.list(|parser| parser.vertices().map(|ring| rings.push(ring)))?;
        rings.retain(|ring| !ring.is_empty());
        for ring in rings.iter_mut().filter(|ring| ring.first() != ring.last()) {
            ring.push(ring[0]);
        }
        if !rings.is_empty() {
            self.push(Geometry::Polygon(rings));
        }
        Ok(())
    }

    fn vertices(&mut self) -> Result<Vec<DVec2>> {
        let mut vertices = Vec::new();
        self.list(|parser| parser.vertex().map(|vertex| vertices.push(vertex)))?;
        Ok(vertices)
    }

    fn vertex(&mut self) -> Result<DVec2> {
        let (mut numbers, mut count) = ([0.0; 4], 0);
        while count < 4 && !(count > 0 && self.rest().starts_with([',', ')'])) {
            let word = self.word();
            match word.parse::<f64>() {
                Ok(number) if number.is_finite() => numbers[count] = number,
                _ if count < 2 => return self.expected("a finite number"),
                _ => return self.expected("`,` or `)`"),
            }
            self.at += word.len();
            count += 1;
        }
        self.wkt.vertices += 1;
        if count < 2 {
            return self.fail(ONE_NUMBER);
        } else if *self.dimensions.get_or_insert(count) != count {
            return self.fail("this vertex has another count of numbers than those before it");
        } else if self.wkt.vertices > VERTICES.most {
            return self.fail(VERTICES);
        }
        let [x, y, z, _] = numbers;
        if count > 2 && !self.measured {
            let [low, high] = self.z.unwrap_or([z, z]);
            self.z = Some([low.min(z), high.max(z)]);
        }
        Ok(DVec2::new(x, y))
    }

    fn list(&mut self, mut item: impl FnMut(&mut Self) -> Result) -> Result {
        if self.keyword("EMPTY") {
            return Ok(());
        }
        self.expect('(')?;
        item(self)?;
        while self.eat(',') {
            item(self)?;
        }
        self.expect(')')
    }

    fn push(&mut self, geometry: Geometry) {
        let z = self.z.take();
        self.dimensions = None;
        self.wkt.parts.push(Part { geometry, z });
    }

    /// Skips white space and comment lines.
    fn rest(&mut self) -> &'a str {
        let mut rest = self.text[self.at..].trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n').unwrap_or_default().1.trim_start();
        }
        self.at = self.text.len() - rest.len();
        rest
    }

    fn word(&mut self) -> &'a str {
        let rest = self.rest();
        let part = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'+');
        &rest[..rest.bytes().take_while(part).count()]
    }

    fn keyword(&mut self, keyword: &str) -> bool {
        let found = self.word().eq_ignore_ascii_case(keyword);
        self.at += if found { keyword.len() } else { 0 };
        found
    }

    fn eat(&mut self, mark: char) -> bool {
        let found = self.rest().starts_with(mark);
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, mark: char) -> Result {
        if self.eat(mark) {
            return Ok(());
        }
        self.expected(&format!("`{mark}`"))
    }

    fn expected<T>(&self, what: &str) -> Result<T> {
        let found: String = self.text[self.at..].chars().take(20).collect();
        match found.lines().next() {
            Some(found) => self.fail(format!("expected {what}, but found `{found}`")),
            None => self.fail(format!("expected {what}, but the text ends")),
        }
    }

    fn fail<T>(&self, message: impl std::fmt::Display) -> Result<T> {
        Err(Error::at(self.at.min(self.text.trim_end().len()), message))
    }
}

#[cfg(test)]
mod tests;
