//! Plans as people really save them give the same map as clean ones.

use crate::{assert_near, draw::*, import};

#[test]
fn encodings_and_line_ends_change_nothing() {
    let geojson = serde_json::to_string_pretty(&storey(true, |point| point)).unwrap();
    for (name, text) in [
        ("p.dxf", office()),
        ("p.xml", station()),
        ("p.geojson", geojson),
        ("p.wkt", HALL.to_owned()),
    ] {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let saved: [Vec<u8>; 4] = [
            marked.clone().into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.chars()
                .map(|letter| u8::try_from(letter).unwrap())
                .collect(),
        ];
        let clean = import(name, &text, &[]).sandbox.read("map.toml");
        for bytes in saved {
            assert_eq!(import(name, bytes, &[]).sandbox.read("map.toml"), clean);
        }
    }
}

#[test]
fn case_commas_winding_and_repeats_change_nothing() {
    let turned = "polygon((10.5 6,10.5 0,10.5 0,5 0,0 0,0 6,10.5 6),(4 2,4 3.5,5 3.5,5 2,4 2))";
    for saved in [turned, &HALL.replace('.', ",")] {
        assert_eq!(
            import("p.wkt", saved, &[]).map(),
            import("p.wkt", HALL, &[]).map()
        );
    }
    // A door keeps the spelling of its block's name.
    for saved in [office().to_lowercase(), office().replace("00\n", "00,0\n")] {
        assert_eq!(
            import("p.dxf", saved, &[]).map().to_lowercase(),
            import("p.dxf", office(), &[]).map().to_lowercase()
        );
    }
    let commas = station().replace("4.9995", "4,9995").replace("0.5", "0,5");
    assert_eq!(
        import("p.xml", commas, &[]).map(),
        import("p.xml", station(), &[]).map()
    );
}

#[test]
fn survey_coordinates_and_any_bearing_keep_the_size() {
    for bearing in [0.0, 17.0, 90.0, 213.4] {
        let text = office();
        let (head, entities) = text
            .split_once("0\nENDSEC\n0\nSECTION\n2\nENTITIES\n")
            .unwrap();
        let whole = block(
            "site",
            [0.0, 0.0],
            entities.strip_suffix("0\nENDSEC\n0\nEOF\n").unwrap(),
        );
        let blocks = head.split_once("BLOCKS\n").unwrap().1.to_owned() + &whole;
        let placed = insert(
            "0",
            "site",
            [32_512_345_678.9, 5_712_345_678.9],
            &[(50, bearing)],
        );
        let office = import(
            "p.dxf",
            dxf(MILLIMETRES, &blocks, &[placed]),
            &["--people", "10"],
        );
        assert_near(office.area(), OFFICE_AREA, 0.02);
        assert_eq!(office.widths("exits"), [90]);
        office.empties(10);
    }
}
