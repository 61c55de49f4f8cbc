//! Units, schemas, archives and files that are no models.

use super::{
    build::{self, Ifc},
    house, imported,
};
use crate::{Imported, assert_near, common::Sandbox, import, refused};
use flate2::{
    Compression,
    write::{DeflateEncoder, GzEncoder},
};
use std::io::Write;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn zip(names: &[&str], text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for name in names {
        let file = archive
            .new_file(*name)
            .compression_method(rawzip::CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(text.as_bytes()).unwrap();
        let (packer, descriptor) = writer.finish().unwrap();
        packer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

#[test]
fn each_unit_and_schema_gives_the_same_house_wherever_it_stands() {
    for (schema, unit, degrees, origin) in [
        ("IFC4", 1.0, 0.0, [0.0; 3]),
        ("IFC2X3", 0.001, 17.0, [0.0; 3]),
        ("IFC4", 0.01, 135.0, [-40.0, 900.0, -7.0]),
        ("IFC2X3", 0.3048, 0.5, [0.0; 3]),
        ("IFC4X3_ADD2", 0.0254, 0.0, [0.0; 3]),
        ("IFC4X3_ADD2", 0.001, 301.0, [458_870.0, 5_438_775.0, 110.0]),
    ] {
        let mut ifc = Ifc::with(schema, unit, degrees, origin);
        build::house(&mut ifc);
        let house = imported(&ifc, &["--people", "12"]);
        assert_eq!(
            house.never_says("warning").figures("floors", "elevation"),
            [origin[2], origin[2] + 3.0]
        );
        assert_near(house.figures("floors", "area")[1], 96.0 - 4.5 * 1.1, 0.05);
        assert_eq!(
            [house.widths("exits"), house.widths("stairs")],
            [[120], [110]]
        );
        assert_near(house.run_of_stair(), 4.5, 0.02);
        assert_eq!(house.names("door"), ["Store door"]);
    }
}

#[test]
fn archives_and_other_line_ends_read_as_the_plain_file() {
    let text = house().text();
    let plain = import("a.ifc", &text, &[]).map();
    for (name, bytes) in [
        ("a.ifc.gz", gzip(text.as_bytes())),
        (
            "a.IFCZIP",
            zip(&["__MACOSX/._a.ifc", "notes.txt", "model/A.IFC"], &text),
        ),
        ("a.zip", zip(&["a.ifc"], &text)),
        (
            "a.txt",
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        ),
    ] {
        assert_eq!(import(name, bytes, &[]).map(), plain, "{name}");
    }
}

#[test]
fn the_models_of_two_trades_make_one_building() {
    let (mut architect, mut engineer) = (Ifc::new(), Ifc::with("IFC2X3", 0.001, 0.0, [0.0; 3]));
    let walls = architect.walls(build::HALL, 0.0);
    architect.door("Front door", walls[0], [-0.2, 1.0, 0.0, 2.0], 0.0);
    engineer.slab(build::HALL, 0.0);
    engineer.boxed("IFCCOLUMN", "Column", [5.0, 3.0, 6.0, 4.0], [0.0, 3.0]);
    let sandbox = Sandbox::new();
    sandbox
        .write("a.ifc", architect.text())
        .write("s.ifc", engineer.text());
    assert_near(
        Imported::with(sandbox, &["a.ifc", "s.ifc"]).area(),
        96.0 - 1.0 + 0.1,
        0.01,
    );
    refused(
        "a.ifc",
        architect.text(),
        &[],
        &["no slab or space", "IfcWall", "--walkable"],
    );
}

#[test]
fn what_two_models_both_have_counts_once() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.ifc", house().text())
        .write("s.ifc", house().text());
    let both = Imported::with(sandbox, &["a.ifc", "s.ifc", "--load", "adb"]);
    let counts = ["stair", "door", "exit", "room"].map(|kind| both.names(kind).len());
    assert_eq!(counts, [1, 1, 1, 3]);
    both.never_says("left out").empties(52);
}

#[test]
fn what_is_no_whole_model_is_refused() {
    let text = house().text();
    refused("a.ifc", "", &[], &["empty"]);
    refused("a.ifc", &text[..text.len() / 2], &[], &["cut off"]);
    refused(
        "a.ifc",
        "POLYGON ((0 0, 5 0, 5 5, 0 0))",
        &[],
        &["not an IFC model"],
    );
    refused(
        "a.ifc",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        &[],
        &["not an IFC model"],
    );
    refused("a.ifcxml", "<ifcXML/>", &[], &["XML", "export it as .ifc"]);
    refused(
        "a.ifc",
        text.replace("IFCPROJECT", "PRODUCT"),
        &[],
        &["no IfcProject"],
    );
    refused(
        "a.ifc",
        text.replace("'Store door'", "'Store door"),
        &[],
        &["line ", "damaged"],
    );
    refused("a.ifc.gz", &gzip(text.as_bytes())[..500], &[], &["cut off"]);
    refused(
        "a.ifczip",
        &zip(&["a.ifc"], &text)[..500],
        &[],
        &["cut off"],
    );
    refused("a.ifczip", zip(&["a.txt"], &text), &[], &["no .ifc file"]);
    refused(
        "a.ifczip",
        zip(&["a.ifc", "b.ifc"], &text),
        &[],
        &["several"],
    );
}

#[test]
fn an_archive_that_unpacks_past_the_limit_is_refused() {
    refused(
        "a.ifc.gz",
        gzip(&vec![b' '; 1 << 20]).repeat(250),
        &[],
        &["256 MB"],
    );
    let mut bytes = zip(&["a.ifc"], "");
    let entry = bytes
        .windows(4)
        .position(|own| own == b"PK\x01\x02")
        .unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&300_000_000_u32.to_le_bytes());
    refused("a.ifczip", bytes, &[], &["256 MB"]);
}

#[test]
fn a_body_that_cannot_be_read_is_named() {
    let mut ifc = house();
    let wall = ifc.element("IFCWALL", "Lost", &[999_999], "$,$");
    imported(&ifc, &[]).says(&[
        "warning: IfcWall \"Lost\"",
        &Ifc::global_id(wall),
        "cannot be read",
    ]);
    ifc.element("IFCSPACE", "Flat", &[], "$,.ELEMENT.,.INTERNAL.,$");
    imported(&ifc, &[]).says(&["warning: IfcSpace \"Flat\"", "no body"]);
}

#[test]
fn an_element_that_has_strayed_far_is_named() {
    let mut ifc = house();
    let id = Ifc::global_id(ifc.wall([5e4, 0.0, 5e4 + 1.0, 0.2], 0.0));
    refused("a.ifc", ifc.text(), &[], &["20 km", &id, "--ignore"]);
    imported(&ifc, &["--ignore", &id]).never_says("warning");
}
