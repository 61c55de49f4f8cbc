//! Dropping a `Recovery` is what a crash does to it.

use crate::*;
use outflow_editor::{Error, Recovery};

fn edited(mut document: Document, name: &str) -> Document {
    document.set(EntryId::TOP, "name", name).unwrap();
    document
}

#[test]
fn untitled_work_is_offered_until_it_is_saved_or_given_up() {
    let folder = tempfile::tempdir().unwrap();
    let start = || Recovery::new(folder.path().join("kept"));
    let work = edited(Document::new(), "Lost");
    start().keep(&work);
    // A window that ignores the offer, and has work of its own, leaves it.
    let mut other = start();
    assert_eq!(other.abandoned().len(), 1);
    other.keep(&edited(Document::new(), "Other"));
    other.close();

    let mut window = start();
    let mut offered = window.abandoned();
    assert_eq!((offered.len(), &offered[0].path), (1, &None));
    assert!(
        start().abandoned().is_empty(),
        "it is offered to one window at a time"
    );
    let restored = window.restore(offered.remove(0)).unwrap();
    assert!(restored.is_modified() && text(&restored) == text(&work));
    assert!(
        start().abandoned().is_empty(),
        "a window that lives has abandoned nothing"
    );
    drop(window);

    let mut window = start();
    let mut restored = window.restore(window.abandoned().remove(0)).unwrap();
    restored
        .save_as(&folder.path().join("a.toml"), false)
        .unwrap();
    window.keep(&restored);
    drop(window);
    assert_eq!(folder.path().join("kept").read_dir().unwrap().count(), 0);
}

#[test]
fn two_windows_on_one_file_keep_both_works_and_neither_replaces_a_later_save() {
    let folder = tempfile::tempdir().unwrap();
    let start = || Recovery::new(folder.path().join("kept"));
    let map = write(folder.path(), "map.toml", "[[floor]]\nname = 'a'\n");
    let path = write(folder.path(), "a.toml", "map = 'map.toml'\n");
    for name in ["One", "Two"] {
        let mut document = edited(open(&path), name);
        document.rename(document.entries("floor")[0], name).unwrap();
        start().keep(&document);
    }
    edited(open(&path), "Later").save().unwrap();

    let mut window = start();
    let [one, other] = window.abandoned().try_into().ok().unwrap();
    other.discard();
    let mut restored = window.restore(one).unwrap();
    assert_eq!(
        restored.floors()[0].name,
        restored.text(EntryId::TOP, "name")
    );
    assert_eq!(restored.save(), Err(Error::Changed(vec![path.clone()])));
    assert!(read(path).contains("Later") && read(map).contains("'a'"));
    window.close();
    assert!(start().abandoned().is_empty());
}
