"""An IFC model of a school of any size, turned off the axes as real ones are."""

Box = tuple[float, float, float, float]

HEIGHT = 3.4
ROOM = 8.0
HEAD = """ISO-10303-21;
HEADER;
FILE_DESCRIPTION((''),'2;1');
FILE_NAME('','',(''),(''),'','','');
FILE_SCHEMA(('IFC4'));
ENDSEC;
DATA;
#1=IFCCARTESIANPOINT((0.,0.,0.));
#2=IFCDIRECTION((0.,0.,1.));
#3=IFCDIRECTION((0.96,0.28,0.));
#4=IFCAXIS2PLACEMENT3D(#1,#2,#3);
#5=IFCLOCALPLACEMENT($,#4);
#6=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#4,$);
#7=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);
#8=IFCUNITASSIGNMENT((#7));
#9=IFCPROJECT('0000000000000000000009',$,'School',$,$,$,$,(#6),#8);
"""


class Model:
    def __init__(self) -> None:
        self.lines: list[str] = []

    def add(self, entity: str) -> str:
        name = f"#{len(self.lines) + 10}"
        self.lines.append(f"{name}={entity};\n")
        return name

    def rooted(self, kind: str, rest: str) -> str:
        return self.add(f"{kind}('{len(self.lines) + 10:022}',$,{rest})")

    def block(self, plan: Box, low: float, high: float) -> str:
        west, south, east, north = plan
        centre = f"{(west + east) / 2:.4f},{(south + north) / 2:.4f},{low:.4f}"
        axes = self.add(f"IFCAXIS2PLACEMENT3D({self.add(f'IFCCARTESIANPOINT(({centre}))')},$,$)")
        size = f"{east - west:.4f},{north - south:.4f}"
        profile = self.add(f"IFCRECTANGLEPROFILEDEF(.AREA.,$,$,{size})")
        return self.add(f"IFCEXTRUDEDAREASOLID({profile},{axes},#2,{high - low:.4f})")

    def element(self, kind: str, name: str, solids: list[str], rest: str = "$,$") -> str:
        body = self.add(f"IFCSHAPEREPRESENTATION(#6,'Body','SweptSolid',({','.join(solids)}))")
        shape = self.add(f"IFCPRODUCTDEFINITIONSHAPE($,$,({body}))")
        return self.rooted(kind, f"'{name}',$,$,#5,{shape},{rest}")

    def wall(self, plan: Box, z: float) -> str:
        return self.element("IFCWALL", "Wall", [self.block(plan, z, z + HEIGHT - 0.2)])

    def fill(self, kind: str, name: str, wall: str, plan: Box, sill: float) -> None:
        opening = self.element("IFCOPENINGELEMENT", "", [self.block(plan, sill, sill + 2.1)])
        filling = self.element(kind, name, [self.block(plan, sill, sill + 2.1)], "$,$,$")
        self.rooted("IFCRELVOIDSELEMENT", f"$,$,{wall},{opening}")
        self.rooted("IFCRELFILLSELEMENT", f"$,$,{opening},{filling}")

    def space(self, name: str, plan: Box, z: float) -> None:
        self.element("IFCSPACE", name, [self.block(plan, z, z + 3)], "$,.ELEMENT.,.INTERNAL.,$")

    def stair(self, x: float, z: float) -> None:
        """Two flights of 1.4 m and their landing, north of the corridor."""
        solids = [self.block((x, 6.52, x + 3, 8), z + HEIGHT / 2 - 0.2, z + HEIGHT / 2)]
        for step in range(9):
            south, rise = 4 + 0.28 * step, HEIGHT / 20 * (step + 1)
            for west, top in ((x, z + rise), (x + 1.6, z + HEIGHT - rise)):
                solids.append(self.block((west, south, west + 1.4, south + 0.28), top - 0.17, top))
        self.element("IFCSTAIR", "Stair", solids)


def school(storeys: int, rooms: int) -> str:
    """Classrooms south of a corridor, which has a stair and an exit at each end."""
    model, east = Model(), rooms * ROOM
    for storey in range(storeys):
        z = storey * HEIGHT
        origin = model.add(f"IFCCARTESIANPOINT((0.,0.,{z:.4f}))")
        placement = model.add(
            f"IFCLOCALPLACEMENT(#5,{model.add(f'IFCAXIS2PLACEMENT3D({origin},$,$)')})"
        )
        model.rooted("IFCBUILDINGSTOREY", f"'L{storey}',$,$,{placement},$,$,.ELEMENT.,{z:.4f}")
        model.element("IFCSLAB", "Slab", [model.block((0, -7, east, 4), z - 0.2, z)])
        model.space(f"Corridor {storey}", (0, 0.1, east, 4), z)
        model.wall((3, 4, east - 3, 4.2), z)
        for x, outer, inner in ((0, -0.2, 3), (east - 3, east, east - 3.2)):
            end = model.wall((outer, -7.2, outer + 0.2, 8.2), z)
            model.wall((inner, 4, inner + 0.2, 8.2), z)
            model.wall((x, 8, x + 3, 8.2), z)
            if storey == 0:
                model.fill("IFCDOOR", "Exit", end, (outer, 1, outer + 0.2, 2.8), z)
            if storey < storeys - 1:
                model.stair(x, z)
        for room in range(rooms):
            x, number = room * ROOM, f"{storey}.{room + 1}"
            front = model.wall((x, 0, x + ROOM, 0.1), z)
            back = model.wall((x, -7.2, x + ROOM, -7), z)
            model.wall((x + ROOM - 0.1, -7, x + ROOM, 0), z)
            model.fill("IFCDOOR", f"Door {number}", front, (x + 1, 0, x + 2, 0.1), z)
            model.fill("IFCWINDOW", "Window", back, (x + 1, -7.2, x + 7, -7), z + 0.9)
            model.space(f"Classroom {number}", (x, -7, x + ROOM - 0.1, 0), z)
    return HEAD + "".join(model.lines) + "ENDSEC;\nEND-ISO-10303-21;\n"
