//! Well-known text, as GIS programs and JuPedSim write it.
//!
//! The `wkt` crate would not do: it names no place in its errors, has no limit on nesting, and
//! refuses the untagged z that PostGIS writes.

use crate::limits::{Limit, MAX_NESTING, MAX_VERTICES};
use geo::{Coord, Geometry, LineString, Point, Polygon};

/// All that a text holds, with collections flattened.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Wkt {
    /// The coordinate system, if the text starts with `SRID=…;`.
    pub srid: Option<u32>,
    /// The shapes in the order of the text.
    pub shapes: Vec<Shape>,
    /// How many vertices they have together.
    pub vertices: usize,
}

/// One point, line string or polygon.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// The shape in plan. Coordinates are finite and rings are closed.
    pub geometry: Geometry,
    /// The lowest and the highest z, if it has any.
    pub z: Option<[f64; 2]>,
}

/// What is wrong with a text, and where.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct WktError {
    /// The byte at fault, for [`Error::in_text`](crate::Error::in_text).
    pub offset: usize,
    /// The cause.
    pub message: String,
}

/// Reads one geometry or several in a row: any letter case, with or without z, m and an SRID.
pub fn read(text: &str) -> Result<Wkt, WktError> {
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

const ONE_NUMBER: &str = "a vertex needs an x and a y with a space between them, as in `2.5 4`";

type Parsed<T = ()> = Result<T, WktError>;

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
    fn run(text: &'a str) -> Parsed<Wkt> {
        let mut parser = Self {
            text,
            at: 0,
            wkt: Wkt::default(),
            measured: false,
            z: None,
            dimensions: None,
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

    fn srid(&mut self) -> Parsed {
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

    fn geometry(&mut self, depth: usize) -> Parsed {
        let word = self.word();
        if depth >= MAX_NESTING {
            return self.fail(Limit::Nesting);
        }
        let name = word.to_ascii_uppercase();
        let body: fn(&mut Self, usize) -> Parsed = match name.trim_end_matches(['Z', 'M']) {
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

    fn point(&mut self) -> Parsed {
        let bracketed = self.eat('(');
        let point = Point(self.vertex()?);
        self.push(point);
        if bracketed { self.expect(')') } else { Ok(()) }
    }

    fn line(&mut self) -> Parsed {
        let line = self.vertices()?;
        if !line.0.is_empty() {
            self.push(line);
        }
        Ok(())
    }

    fn polygon(&mut self) -> Parsed {
        let mut rings = Vec::new();
        self.list(|parser| parser.vertices().map(|ring| rings.push(ring)))?;
        let mut rings = rings.into_iter().filter(|ring| !ring.0.is_empty());
        if let Some(outline) = rings.next() {
            self.push(Polygon::new(outline, rings.collect()));
        }
        Ok(())
    }

    fn vertices(&mut self) -> Parsed<LineString> {
        let mut vertices = Vec::new();
        self.list(|parser| parser.vertex().map(|vertex| vertices.push(vertex)))?;
        Ok(LineString(vertices))
    }

    fn vertex(&mut self) -> Parsed<Coord> {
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
        } else if self.wkt.vertices > MAX_VERTICES {
            return self.fail(Limit::Vertices);
        }
        let [x, y, z, _] = numbers;
        if count > 2 && !self.measured {
            let [low, high] = self.z.unwrap_or([z, z]);
            self.z = Some([low.min(z), high.max(z)]);
        }
        Ok(Coord { x, y })
    }

    fn list(&mut self, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed {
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

    fn push(&mut self, geometry: impl Into<Geometry>) {
        let (geometry, z) = (geometry.into(), self.z.take());
        self.dimensions = None;
        self.wkt.shapes.push(Shape { geometry, z });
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

    fn expect(&mut self, mark: char) -> Parsed {
        if self.eat(mark) {
            return Ok(());
        }
        self.expected(&format!("`{mark}`"))
    }

    fn expected<T>(&self, what: &str) -> Parsed<T> {
        let found: String = self.text[self.at..].chars().take(20).collect();
        match found.lines().next() {
            Some(found) => self.fail(format!("expected {what}, but found `{found}`")),
            None => self.fail(format!("expected {what}, but the text ends")),
        }
    }

    fn fail<T>(&self, message: impl ToString) -> Parsed<T> {
        Err(WktError {
            offset: self.at.min(self.text.trim_end().len()),
            message: message.to_string(),
        })
    }
}
