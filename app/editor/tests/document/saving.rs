//! Saving keeps what the user wrote, and what anyone else did.

use crate::*;
use outflow_editor::Error;

const MAP: &str = "[[floor]]\nname = 'ground'\nwalkable = { file = 'hall.wkt' }\n\n\
    [[exit]]\nname = 'west'\nline = [[0, 4], [0, 5]]\n";
const JOB: &str = "map = 'plans/map.toml'\n\n\
    [[population]]\npositions = { file = 'people.csv' }\nexits = ['west']\n";

/// A scenario and its map, each of which names a file.
fn job(folder: &Path) -> [PathBuf; 2] {
    write(
        folder,
        "job/plans/hall.wkt",
        "POLYGON ((0 0, 9 0, 9 9, 0 9))",
    );
    write(folder, "job/people.csv", "x,y\n2,2\n");
    [
        write(folder, "job/a.toml", JOB),
        write(folder, "job/plans/map.toml", MAP),
    ]
}

/// Saves a copy of a file, after an edit and its undoing have each been saved.
fn assert_round_trip(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let path = write(folder.path(), "a.toml", bytes);
    let mut document = open(&path);
    assert_eq!(
        text(&document),
        outflow_formats::text::decode(bytes).unwrap()
    );
    document.save().unwrap();
    assert_eq!(fs::read(&path).unwrap(), bytes);
    document.set(EntryId::TOP, "name", "Another").unwrap();
    document.save().unwrap();
    assert_ne!(fs::read(&path).unwrap(), bytes);
    document.undo();
    document
        .save_as(&folder.path().join("b.toml"), false)
        .unwrap();
    assert_eq!(fs::read(folder.path().join("b.toml")).unwrap(), bytes);
}

#[test]
fn opening_and_saving_a_built_in_scenario_changes_no_byte() {
    let folder = tempfile::tempdir().unwrap();
    for example in outflow_maps::ALL {
        let (mut document, path) = (open(example.name), folder.path().join(example.name));
        assert_eq!(document.save(), Err(Error::Untitled));
        document.save_as(&path, false).unwrap();
        assert_eq!(read(&path), example.text);
        assert_eq!(open(&path).path(), Some(&*path));
        assert_round_trip(example.text.as_bytes());
    }
}

#[test]
#[ignore = "reads ../shared"]
fn opening_and_saving_a_shared_scenario_changes_no_byte() {
    let (mut pending, mut count) = (Vec::from_iter(shared()), 0);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|it| it.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "toml") {
            match Document::open(&path, &Plugins::default()) {
                Ok(_) => assert_round_trip(&fs::read(&path).unwrap()),
                Err(error) => assert!(read(&path).parse::<toml::Table>().is_err(), "{error}"),
            }
            count += 1;
        }
    }
    assert!(count > 0 || shared().is_none());
}

#[test]
fn an_edit_keeps_the_encoding_and_the_line_ends() {
    let saved: [fn(&str) -> Vec<u8>; 7] = [
        |text| text.trim_end().into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| (text.replacen('\n', "\r\n", 8) + "\x1a").into(),
        |text| text.chars().map(|letter| letter as u8).collect(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
        |text| {
            text.replace('\n', "\r\n")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    let (folder, room) = (
        tempfile::tempdir().unwrap(),
        ROOM.replace("One room", "Büro"),
    );
    for save in saved {
        assert_round_trip(&save(&room));
        let path = write(folder.path(), "a.toml", save(&room));
        let mut document = open(&path);
        let staff = find(&document, "population", "staff");
        document.set(staff, "count", 7).unwrap();
        document.save().unwrap();
        assert_eq!(fs::read(&path).unwrap(), save(&room.replace("1_0", "7")));
        document.rename(staff, "職員").unwrap();
        document.save().unwrap();
        assert_eq!(text(&open(&path)), text(&document));
    }
}

#[test]
fn a_map_stays_a_file_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let [scenario, map] = job(folder.path());
    let mut document = open(&scenario);
    document
        .rename(find(&document, "exit", "west"), "way out")
        .unwrap();
    let door = document
        .add("door", keys("line = [[0, 4], [0, 5]]"))
        .unwrap();
    assert_eq!(
        (door.file, people(&document), read(&map)),
        (File::Map, 1, MAP.into())
    );
    assert!(document.set(EntryId::TOP, "map", "other.toml").is_err());
    document.undo();
    document.save().unwrap();
    let renamed = |text: &str| text.replace("'west'", "\"way out\"");
    assert_eq!([scenario, map].map(read), [JOB, MAP].map(renamed));
    assert!(!document.is_modified());
}

#[test]
fn saving_as_keeps_names_working_and_the_earlier_files_as_they_were() {
    let folder = tempfile::tempdir().unwrap();
    let [scenario, map] = job(folder.path());
    let (mut document, other) = (open(&scenario), folder.path().join("b/c/b.toml"));
    document.save_as(&other, false).unwrap();
    assert!(read(&other).starts_with("map = \"../../job/plans/map.toml\"\n"));
    assert_eq!(people(&open(&other)), 1);

    document
        .set(find(&document, "exit", "west"), "width", 0.9)
        .unwrap();
    assert_eq!(
        document.save_as(&scenario, false),
        Err(Error::Exists(scenario.clone()))
    );
    assert!(document.save_as(&map, true).is_err());
    let third = folder.path().join("wide.toml");
    document.save_as(&third, false).unwrap();
    assert_eq!([&scenario, &map].map(read), [JOB, MAP]);
    assert!(read(folder.path().join("wide.map.toml")).contains("\"job/plans/hall.wkt\""));
    assert_eq!(people(&open(&third)), 1);
    assert!(!document.is_modified() && document.undo());
    assert_eq!(people(&document), 1);
    assert_eq!(
        document.map_path(),
        Some(&*folder.path().join("wide.map.toml"))
    );
}

#[test]
fn a_file_that_changed_on_disk_is_not_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    for which in 0..2 {
        let files = job(folder.path());
        let mut document = open(&files[0]);
        document
            .rename(find(&document, "exit", "west"), "mine")
            .unwrap();
        let theirs = read(&files[which]) + "# Theirs.\n";
        fs::write(&files[which], &theirs).unwrap();
        assert_eq!(
            document.save(),
            Err(Error::Changed(vec![files[which].clone()]))
        );
        assert!(files.iter().all(|file| !read(file).contains("mine")));

        document.reload().unwrap();
        assert!(!document.is_modified() && document.changed_on_disk().is_empty());
        assert!(document.undo() && document.find("exit", "mine").is_some());
        fs::write(&files[which], "not even TOML").unwrap();
        assert!(document.save().is_err());
        document.overwrite().unwrap();
        assert!(files.iter().all(|file| read(file).contains("mine")));
    }
}

#[cfg(unix)]
#[test]
fn saving_follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (
        write(folder.path(), "real.toml", ROOM),
        folder.path().join("link.toml"),
    );
    fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    let mut document = open(&link);
    document.set(EntryId::TOP, "name", "New").unwrap();
    document.save().unwrap();
    assert!(link.is_symlink() && read(&real).contains("New"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_file_that_is_no_toml_is_refused_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = write(folder.path(), "bad.toml", "format = 1\nname = 1,5\n");
    let error = Document::open(&path, &Plugins::default())
        .err()
        .unwrap()
        .to_string();
    assert!(
        error.starts_with("not valid TOML") && error.contains("bad.toml:2:"),
        "{error}"
    );
}
