//! Small IFC models. Lengths are given in metres, and written in the model's unit.

use std::fmt::Write;

/// West, south, east and north.
pub type Box2 = [f64; 4];

pub struct Ifc {
    schema: &'static str,
    unit: f64,
    body: String,
    last: usize,
    placement: usize,
}

const CONTEXT: usize = 4;

fn corners([west, south, east, north]: Box2) -> [[f64; 2]; 4] {
    [[west, south], [east, south], [east, north], [west, north]]
}

fn list(ids: &[usize]) -> String {
    format!(
        "({})",
        Vec::from_iter(ids.iter().map(|id| format!("#{id}"))).join(",")
    )
}

impl Ifc {
    pub fn new() -> Self {
        Self::with("IFC4", 1.0, 0.0, [0.0; 3])
    }

    /// The site is turned by so many degrees, and moved to `origin`.
    pub fn with(schema: &'static str, unit: f64, degrees: f64, origin: [f64; 3]) -> Self {
        let mut ifc = Self {
            schema,
            unit,
            body: String::new(),
            last: 0,
            placement: 0,
        };
        ifc.add("IFCCARTESIANPOINT((0.,0.,0.))");
        ifc.add("IFCAXIS2PLACEMENT3D(#1,$,$)");
        ifc.add("IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)");
        ifc.add("IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#2,$)");
        let length = match unit {
            1.0 => 3,
            0.01 => ifc.add("IFCSIUNIT(*,.LENGTHUNIT.,.CENTI.,.METRE.)"),
            0.001 => ifc.add("IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.)"),
            _ => {
                let name = if unit > 0.1 { "FOOT" } else { "INCH" };
                let exponents = ifc.add("IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0)");
                let factor = ifc.add(format!("IFCMEASUREWITHUNIT(IFCLENGTHMEASURE({unit}),#3)"));
                ifc.add(format!(
                    "IFCCONVERSIONBASEDUNIT(#{exponents},.LENGTHUNIT.,'{name}',#{factor})"
                ))
            }
        };
        let units = ifc.add(format!("IFCUNITASSIGNMENT((#{length}))"));
        ifc.rooted(
            "IFCPROJECT",
            &format!("'Test',$,$,$,$,(#{CONTEXT}),#{units}"),
        );
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let axes = ifc.axes(origin, [0.0, 0.0, 1.0], [cosine, sine, 0.0]);
        ifc.placement = ifc.add(format!("IFCLOCALPLACEMENT($,#{axes})"));
        ifc
    }

    pub fn text(&self) -> String {
        format!(
            "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\n\
             FILE_SCHEMA(('{}'));\nENDSEC;\nDATA;\n{}ENDSEC;\nEND-ISO-10303-21;\n",
            self.schema, self.body
        )
    }

    pub fn global_id(id: usize) -> String {
        format!("{id:022}")
    }

    fn add(&mut self, entity: impl AsRef<str>) -> usize {
        self.last += 1;
        writeln!(self.body, "#{}={};", self.last, entity.as_ref()).unwrap();
        self.last
    }

    fn rooted(&mut self, class: &str, rest: &str) -> usize {
        self.add(format!(
            "{class}('{}',$,{rest})",
            Self::global_id(self.last + 1)
        ))
    }

    fn point(&mut self, at: &[f64]) -> usize {
        let numbers = Vec::from_iter(at.iter().map(|metres| format!("{:.6}", metres / self.unit)));
        self.add(format!("IFCCARTESIANPOINT(({}))", numbers.join(",")))
    }

    fn direction(&mut self, [x, y, z]: [f64; 3]) -> usize {
        self.add(format!("IFCDIRECTION(({x:.12},{y:.12},{z:.12}))"))
    }

    fn axes(&mut self, origin: [f64; 3], z: [f64; 3], x: [f64; 3]) -> usize {
        let (origin, z, x) = (self.point(&origin), self.direction(z), self.direction(x));
        self.add(format!("IFCAXIS2PLACEMENT3D(#{origin},#{z},#{x})"))
    }

    fn extrusion(&mut self, outline: &[[f64; 2]], axes: usize, depth: f64) -> usize {
        let mut points = Vec::from_iter(outline.iter().map(|at| self.point(at)));
        points.push(points[0]);
        let curve = self.add(format!("IFCPOLYLINE({})", list(&points)));
        let profile = self.add(format!("IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,#{curve})"));
        let (up, depth) = (self.direction([0.0, 0.0, 1.0]), depth / self.unit);
        self.add(format!(
            "IFCEXTRUDEDAREASOLID(#{profile},#{axes},#{up},{depth:.6})"
        ))
    }

    /// An outline in plan between two heights.
    pub fn prism(&mut self, outline: &[[f64; 2]], [low, high]: [f64; 2]) -> usize {
        let axes = self.axes([0.0, 0.0, low], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]);
        self.extrusion(outline, axes, high - low)
    }

    pub fn block(&mut self, plan: Box2, heights: [f64; 2]) -> usize {
        self.prism(&corners(plan), heights)
    }

    /// An outline in x and z, from south to north.
    pub fn profile(&mut self, outline: &[[f64; 2]], [south, north]: [f64; 2]) -> usize {
        let axes = self.axes([0.0, north, 0.0], [0.0, -1.0, 0.0], [1.0, 0.0, 0.0]);
        self.extrusion(outline, axes, north - south)
    }

    /// A solid flight along x, whose last riser leads to the floor at its head.
    pub fn steps(&mut self, [foot, head]: [[f64; 2]; 2], risers: u32, sides: [f64; 2]) -> usize {
        let (going, riser) = (
            (head[0] - foot[0]) / f64::from(risers - 1),
            (head[1] - foot[1]) / f64::from(risers),
        );
        let mut outline = vec![foot];
        for step in 1..risers {
            let z = foot[1] + riser * f64::from(step);
            outline.extend([step - 1, step].map(|edge| [foot[0] + going * f64::from(edge), z]));
        }
        outline.extend([[head[0], head[1] - 2.0 * riser], [foot[0] + going, foot[1]]]);
        self.profile(&outline, sides)
    }

    /// A surface of four-cornered pieces, each between two lines from their left ends to their right.
    pub fn ribbon(&mut self, lines: &[[[f64; 3]; 2]]) -> usize {
        let corner = |at: &[f64; 3]| {
            let [x, y, z] = at.map(|metres| metres / self.unit);
            format!("({x:.6},{y:.6},{z:.6})")
        };
        let corners = Vec::from_iter(lines.as_flattened().iter().map(corner)).join(",");
        let points = self.add(format!("IFCCARTESIANPOINTLIST3D(({corners}))"));
        let piece = |line: usize| {
            let [a, b, c, d] = [1, 2, 4, 3].map(|corner| 2 * line + corner);
            format!("({a},{b},{c}),({a},{c},{d})")
        };
        let triangles = Vec::from_iter((0..lines.len() - 1).map(piece)).join(",");
        self.add(format!(
            "IFCTRIANGULATEDFACESET(#{points},$,.F.,({triangles}),$)"
        ))
    }

    /// `rest` are the attributes after its shape.
    pub fn element(&mut self, class: &str, name: &str, solids: &[usize], rest: &str) -> usize {
        let shape = match solids {
            [] => "$".to_owned(),
            _ => {
                let body = self.add(format!(
                    "IFCSHAPEREPRESENTATION(#{CONTEXT},'Body','SweptSolid',{})",
                    list(solids)
                ));
                format!(
                    "#{}",
                    self.add(format!("IFCPRODUCTDEFINITIONSHAPE($,$,(#{body}))"))
                )
            }
        };
        self.rooted(
            class,
            &format!("'{name}',$,$,#{},{shape},{rest}", self.placement),
        )
    }

    pub fn boxed(&mut self, class: &str, name: &str, plan: Box2, heights: [f64; 2]) -> usize {
        let solid = self.block(plan, heights);
        self.element(class, name, &[solid], "$,$")
    }

    pub fn parts(&mut self, whole: usize, parts: &[usize]) {
        self.rooted("IFCRELAGGREGATES", &format!("$,$,#{whole},{}", list(parts)));
    }

    pub fn storey(&mut self, name: &str, z: f64) -> usize {
        let axes = self.axes([0.0, 0.0, z], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]);
        let placement = self.add(format!("IFCLOCALPLACEMENT(#{},#{axes})", self.placement));
        self.rooted(
            "IFCBUILDINGSTOREY",
            &format!(
                "'{name}',$,$,#{placement},$,$,.ELEMENT.,{:.6}",
                z / self.unit
            ),
        )
    }

    pub fn slab(&mut self, plan: Box2, z: f64) -> usize {
        self.boxed("IFCSLAB", "Slab", plan, [z - 0.2, z])
    }

    pub fn wall(&mut self, plan: Box2, z: f64) -> usize {
        self.boxed("IFCWALL", "Wall", plan, [z, z + 2.8])
    }

    /// The west, south, east and north walls round a room, 0.2 m thick.
    pub fn walls(&mut self, [west, south, east, north]: Box2, z: f64) -> [usize; 4] {
        [
            [west - 0.2, south - 0.2, west, north + 0.2],
            [west, south - 0.2, east, south],
            [east, south - 0.2, east + 0.2, north + 0.2],
            [west, north, east, north + 0.2],
        ]
        .map(|plan| self.wall(plan, z))
    }

    pub fn opening(&mut self, host: usize, plan: Box2, heights: [f64; 2]) -> usize {
        let opening = self.boxed("IFCOPENINGELEMENT", "", plan, heights);
        self.rooted("IFCRELVOIDSELEMENT", &format!("$,$,#{host},#{opening}"));
        opening
    }

    /// A door or a window, which has no body of its own.
    pub fn fill(&mut self, class: &str, name: &str, wall: usize, plan: Box2, z: f64) -> usize {
        let opening = self.opening(wall, plan, [z, z + 2.1]);
        let filling = self.element(class, name, &[], "$,$,$");
        self.rooted("IFCRELFILLSELEMENT", &format!("$,$,#{opening},#{filling}"));
        filling
    }

    pub fn door(&mut self, name: &str, wall: usize, plan: Box2, z: f64) -> usize {
        self.fill("IFCDOOR", name, wall, plan, z)
    }

    pub fn space(&mut self, name: &str, plan: Box2, z: f64) -> usize {
        let solid = self.block(plan, [z, z + 2.6]);
        self.element(
            "IFCSPACE",
            "",
            &[solid],
            &format!("'{name}',.ELEMENT.,.INTERNAL.,$"),
        )
    }
}

pub const HALL: Box2 = [0.0, 0.0, 12.0, 8.0];

/// Two storeys of 12 × 8 m, 3 m apart. The ground floor has a door of 1.2 m to the west, and the
/// upper floor is not yet joined to it. Gives the upper slab and each storey's walls.
pub fn two_storeys(ifc: &mut Ifc) -> (usize, [[usize; 4]; 2]) {
    ifc.storey("Ground", 0.0);
    ifc.storey("Upper", 3.0);
    ifc.slab(HALL, 0.0);
    let walls = [0.0, 3.0].map(|z| ifc.walls(HALL, z));
    ifc.door("Front door", walls[0][0], [-0.3, 1.0, 0.1, 2.2], 0.0);
    (ifc.slab(HALL, 3.0), walls)
}

/// Those with a straight stair of 1.1 m along the north wall, a shop and a store below, and an
/// office above. Gives each storey's walls.
pub fn house(ifc: &mut Ifc) -> [[usize; 4]; 2] {
    let (slab, walls) = two_storeys(ifc);
    let partition = ifc.wall([9.0, 0.0, 9.1, 8.0], 0.0);
    ifc.door("Store door", partition, [8.8, 1.0, 9.3, 1.9], 0.0);
    let steps = ifc.steps([[2.0, 0.0], [6.5, 3.0]], 17, [6.9, 8.0]);
    ifc.element("IFCSTAIR", "Main stair", &[steps], "$,$");
    ifc.opening(slab, [2.0, 6.9, 6.5, 8.0], [2.7, 3.1]);
    ifc.space("Shop", [0.0, 0.0, 9.0, 8.0], 0.0);
    ifc.space("Store", [9.1, 0.0, 12.0, 8.0], 0.0);
    ifc.space("Office", HALL, 3.0);
    walls
}
