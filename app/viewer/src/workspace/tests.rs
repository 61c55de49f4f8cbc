use super::*;
use outflow_editor::EntryId;
use outflow_study::{Error, batch::Runs};
use std::{fs, time::Duration};
use tempfile::TempDir;

const ROOM: &str = r#"format = 1

[[floor]]
name = "ground"
walkable = [[0, 0], [6, 0], [6, 4], [0, 4]]

[[exit]]
name = "west"
line = [[0, 1], [0, 2]]

[[population]]
name = "staff"
count = 5
"#;

fn open(folder: &TempDir, document: Document) -> Workspace {
    Workspace::new(Editing {
        document,
        new_file: None,
        plugins: Plugins::load(&[]).unwrap(),
        recovery: folder.path().join("recovery"),
        log: |_| (),
        summarise: |_| Vec::new(),
    })
}

/// A workspace on `room.toml`, and that file.
fn room() -> (TempDir, Workspace, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("room.toml");
    fs::write(&file, ROOM).unwrap();
    let document = Document::open(&file, &Plugins::load(&[]).unwrap());
    let workspace = open(&folder, document.unwrap());
    (folder, workspace, file)
}

fn set_count(workspace: &mut Workspace, count: i64) {
    let staff = workspace.document.find("population", "staff").unwrap();
    workspace
        .change(|it| it.set(staff, "count", count))
        .unwrap();
}

#[track_caller]
fn until(workspace: &mut Workspace, holds: impl Fn(&Workspace) -> bool) {
    let start = Instant::now();
    while !holds(workspace) {
        assert!(start.elapsed() < Duration::from_secs(120));
        std::thread::sleep(Duration::from_millis(5));
        workspace.update();
    }
}

fn run(workspace: &mut Workspace, runs: u64) -> &Stored {
    workspace.start(Wish::Run(Runs::Count(runs)));
    until(workspace, |it| !it.is_starting() && !it.is_running());
    let outcome = workspace.batch.as_ref().unwrap().outcome.as_ref();
    outcome.unwrap().as_ref().unwrap()
}

fn type_name(workspace: &mut Workspace, name: &str) {
    let Some(Question::Choose(chooser)) = &mut workspace.question else {
        panic!("no file is asked for");
    };
    chooser.name = name.into();
    (chooser.choose().into_iter()).for_each(|path| workspace.chosen(path));
}

fn read(file: &Path) -> String {
    fs::read_to_string(file).unwrap()
}

#[test]
fn quitting_asks_about_unsaved_work_and_only_about_that() {
    let (_folder, mut workspace, file) = room();
    set_count(&mut workspace, 6);
    workspace.leave(Next::Quit);
    assert!(matches!(workspace.question, Some(Question::Unsaved(_))));
    workspace.answer(Answer::Cancel);
    workspace.save();
    assert!(!workspace.is_closed() && read(&file).contains("count = 6"));

    set_count(&mut workspace, 7);
    workspace.leave(Next::Quit);
    workspace.answer(Answer::Save);
    assert!(workspace.is_closed() && read(&file).contains("count = 7"));

    let (_folder, mut untouched, _) = room();
    untouched.leave(Next::Quit);
    assert!(untouched.is_closed());
}

#[test]
fn saving_as_replaces_a_file_only_when_told_to() {
    let (folder, mut workspace, file) = room();
    let other = folder.path().join("other.v2.toml");
    fs::write(&other, "# mine").unwrap();
    for (answer, expected) in [(Answer::Cancel, "# mine"), (Answer::Replace, ROOM)] {
        workspace.choose(Purpose::SaveAs);
        type_name(&mut workspace, "other.v2");
        let question = workspace.question.as_ref().unwrap();
        assert_eq!(question.usual(), Some(Answer::SaveAs));
        workspace.answer(answer);
        assert_eq!(read(&other), expected);
    }
    assert_eq!(read(&file), ROOM);
}

#[test]
fn a_file_that_changed_on_disk_is_neither_replaced_nor_loaded_unasked() {
    let (_folder, mut workspace, file) = room();
    let theirs = ROOM.replace("count = 5", "count = 9");
    set_count(&mut workspace, 6);
    fs::write(&file, &theirs).unwrap();
    until(&mut workspace, Workspace::is_waiting);
    workspace.answer(Answer::Cancel);
    workspace.leave(Next::Quit);
    workspace.answer(Answer::Save);
    assert!(matches!(
        workspace.question,
        Some(Question::Changed(_, true))
    ));
    workspace.answer(Answer::Reload);
    assert!(!workspace.is_closed() && !workspace.document.is_modified());
    assert_eq!(read(&file), theirs);

    workspace.undo();
    workspace.save();
    assert!(read(&file).contains("count = 6"));
}

#[test]
fn work_is_offered_after_a_crash_until_it_is_given_up() {
    let (folder, mut workspace, _) = room();
    set_count(&mut workspace, 6);
    workspace.update();
    drop(workspace);
    for answer in [Answer::Cancel, Answer::Restore] {
        let mut next = open(&folder, Document::new());
        next.update();
        assert!(matches!(next.question, Some(Question::Recover(_))));
        next.answer(answer);
        let staff = next.document.find("population", "staff");
        let count = staff.map(|it| next.document.text(it, "count"));
        assert_eq!(count, (answer == Answer::Restore).then(|| "6".into()));
        next.leave(Next::Quit);
        next.answer(Answer::Discard);
        assert!(next.is_closed());
    }
    assert!(open(&folder, Document::new()).abandoned.is_empty());
}

#[test]
fn a_file_that_cannot_be_opened_leaves_the_work_as_it_was() {
    let (folder, mut workspace, _) = room();
    fs::write(folder.path().join("bad.toml"), "[[floor").unwrap();
    set_count(&mut workspace, 6);
    workspace.choose(Purpose::Open);
    type_name(&mut workspace, "bad.toml");
    workspace.answer(Answer::Discard);
    until(&mut workspace, |it| it.question.is_some());
    let (_, why) = workspace.question.as_ref().unwrap().words();
    assert!(why.contains("bad.toml"), "{why}");
    assert!(workspace.document.is_modified());
}

#[test]
fn each_batch_is_of_the_unsaved_document_and_has_a_folder_of_its_own() {
    let (folder, mut workspace, file) = room();
    assert_eq!(run(&mut workspace, 2).summary.people, 5);
    set_count(&mut workspace, 8);
    assert!(workspace.is_stale());
    workspace.undo();
    until(&mut workspace, |it| !it.is_stale());
    workspace.redo();
    assert_eq!(run(&mut workspace, 3).summary.runs, 3);
    assert!(!workspace.is_stale());
    let people = |name: &str| {
        Stored::open(&folder.path().join(name))
            .unwrap()
            .summary
            .people
    };
    assert_eq!(["results/room-1", "results/room-2"].map(people), [5, 8]);
    assert_eq!(read(&file), ROOM);
}

#[test]
fn a_cancelled_batch_gives_no_figures() {
    let (_folder, mut workspace, _) = room();
    workspace.start(Wish::Run(Runs::Count(1_000_000)));
    until(&mut workspace, Workspace::is_running);
    workspace.leave(Next::Quit);
    assert!(matches!(workspace.question, Some(Question::Running)));
    workspace.answer(Answer::Cancel);
    workspace.batch.as_ref().unwrap().cancel();
    until(&mut workspace, |it| !it.is_running());
    let outcome = &workspace.batch.as_ref().unwrap().outcome;
    assert!(matches!(outcome, Some(Err(Error::Cancelled(_)))));
}

#[test]
fn a_document_with_an_error_does_not_run_as_it_last_was() {
    let (_folder, mut workspace, _) = room();
    workspace.checker.wait(&workspace.document);
    let simulation = EntryId::table("simulation");
    workspace
        .change(|it| it.set(simulation, "time_step", 5))
        .unwrap();
    workspace.start(Wish::Run(Runs::Count(1)));
    until(&mut workspace, |it| !it.is_starting());
    assert!(workspace.batch.is_none());
    assert!(workspace.notice.current().unwrap().contains("time_step"));
}

#[test]
fn a_batch_is_of_the_named_files_as_they_are_now() {
    let (folder, mut workspace, _) = room();
    let table = folder.path().join("people.csv");
    fs::write(&table, "x,y\n2,2\n").unwrap();
    let staff = workspace.document.find("population", "staff").unwrap();
    (workspace.change(|it| it.set_text(staff, "positions", "file = 'people.csv'"))).unwrap();
    assert_eq!(run(&mut workspace, 1).summary.people, 1);
    workspace.save();
    workspace.follow_named_files();
    assert!(!workspace.is_stale());
    fs::write(&table, "x,y\n2,2\n4,2\n").unwrap();
    assert_eq!(run(&mut workspace, 1).summary.people, 2);
    fs::write(&table, "x,y\n2,2\n4,2\n4,3\n").unwrap();
    until(&mut workspace, Workspace::is_stale);
}
