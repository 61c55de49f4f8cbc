//! Files as people really save them read like clean ones.

use crate::{ROOM, Sandbox, assert_says, changed, draft, draft_file, setup_of};
use outflow_scenario::{Draft, Error};

#[test]
fn encodings_and_line_ends_change_nothing() {
    let clean = changed("staff", "Büro €");
    let windows = clean.replace('\n', "\r\n");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let latin = windows
        .chars()
        .map(|c| if c == '€' { 0x80 } else { c as u8 });
    let files: [Vec<u8>; 6] = [
        format!("\u{feff}{windows}").into(),
        clean.replace('\n', "\r").into(),
        utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
        utf16(&clean, u16::to_le_bytes),
        latin.collect(),
    ];
    for file in files {
        let sandbox = Sandbox::new();
        let read = draft_file(sandbox.write("s.toml", file), "s.toml", &[]);
        assert_eq!(setup_of(read), setup_of(draft(&clean, &[])));
    }
}

fn with_wkt(wkt: &str) -> Result<Draft, Error> {
    draft(
        &changed(
            "[[0, 0], [10, 0], [10, 6], [0, 6]]",
            &format!("'''{wkt}'''"),
        ),
        &[],
    )
}

#[test]
fn every_spelling_of_wkt_gives_the_same_outline() {
    for wkt in [
        "polygon((0 0,10 0,10 6,0 6,0 0))",
        "POLYGON ((0 0, 10 0, 10 6, 0 6))",
        "SRID=25832;Polygon Z ((0 0 3, 10 0 3, 10 6 3, 0 6 3, 0 0 3))",
        "PolygonZM ((0 0 3 1, 1e1 0 3 2, +10 6 3 3, 0 6 3 4))",
        "POLYGON M ((0 0 1, 10 0 11, 10 6 17, 0 6 27))",
        "MULTIPOLYGON (((0 0 0, 10 0 0, 10 6 0, 0 6 0)), EMPTY)",
        "GEOMETRYCOLLECTION (\n POINT EMPTY,\n GEOMETRYCOLLECTION (POLYGON ((0 0, 10 0, 10 6, 0 6))))",
        "POLYGON ((0,0 0,0, 10,00 0, 10 6,0, 0 6))",
    ] {
        assert_eq!(setup_of(with_wkt(wkt)), setup_of(draft(ROOM, &[])), "{wkt}");
    }
}

#[test]
fn wkt_that_would_be_misread_is_refused() {
    for (wkt, said) in [
        ("SRID=4326;POLYGON ((7 51, 7.1 51, 7 51.1))", "degrees"),
        ("POLYGON ((0 0 0, 10 0 0, 10 6 3))", "level"),
        ("POLYGON ((0,5 0,5,10,5 0,5,10,5 6,5))", "x and a y"),
        ("POLYGON ((0 0, 10 0 10 6, 0 6))", "count of numbers"),
        ("POLYGON ((0 0, 10 0, NaN 6))", "finite"),
        ("LINESTRING (0 0, 10 0, 10 6)", "only polygons"),
        ("POLYGON EMPTY", "empty"),
        ("plan.wkt", "{ file ="),
    ] {
        assert_says(&with_wkt(wkt).err().unwrap().to_string(), &[said]);
    }
}

fn with_table(table: &str) -> Result<Draft, Error> {
    let sandbox = Sandbox::new();
    sandbox.write(
        "s.toml",
        changed("count = 10", "positions = { file = 'p.csv' }"),
    );
    draft_file(sandbox.write("p.csv", table), "s.toml", &[])
}

#[test]
fn every_spreadsheet_gives_the_same_positions() {
    let listed = changed("count = 10", "positions = [[1.5, 2.125], [1234, -4]]");
    for table in [
        "x,y\n1.5,2.125\n1234,-4",
        "1.5,2.125\n1234,-4\n",
        "1,5;2,125\n1234;-4\n",
        "1.5   2.125\n  1234 -4\n",
        "\u{feff}sep=;\r\nX;Y\r\n1,5;2,125\r\n1.234,0;\u{2212}4\r\n;\r\n",
        "Seats, level 2,,\n,,\nName, Y (m) ,x [m]\n\"Ng, A\",2.125,1.5\n\nB,-4,\"1,234\"\n",
        "#\tx/m\ty/m\n1\t1,5\t2,125\n2\t1 234\t-4\n",
        "Easting,Northing\n\"1,5\",\"2,125\"\n# a note\n1234,-4",
    ] {
        assert_eq!(
            setup_of(with_table(table)),
            setup_of(draft(&listed, &[])),
            "{table}"
        );
    }
}

#[test]
fn an_ambiguous_table_is_refused_at_its_row() {
    for (table, row, said) in [
        ("1,2,3\n2,3,4", 1, "`x` and `y`"),
        ("x,y\n1,5,2,5", 2, "decimal commas"),
        ("x,y\n\"1,234\",2", 2, "thousands"),
        ("x;y\n1,5;2\n2.5;3", 3, "`2.5`"),
        ("x (mm),y (mm)\n1,2", 1, "metres"),
        ("x,y\n1,2\n3,", 3, "lacks"),
        ("x,y\n1,2\nTotal,2", 3, "`Total`"),
        ("x,y,floor\n1,2,a\n3,4,b", 3, "several floors"),
    ] {
        let message = with_table(table).err().unwrap().to_string();
        assert_says(&message, &[&format!("p.csv:{row}:"), said]);
    }
}
