//! Other tools' plans, and the exits that are proposed for them.

use crate::*;
use outflow_editor::Recovery;

/// Walls of 20 by 10 m with two gaps, one of which has a line of an unknown layer across it.
fn drawing() -> String {
    let walls = [
        [0, 0, 4, 0],
        [5, 0, 20, 0],
        [20, 0, 20, 10],
        [20, 10, 9, 10],
        [8, 10, 0, 10],
        [0, 10, 0, 0],
    ];
    let lines = walls
        .map(|it| ("WALL", it))
        .into_iter()
        .chain([("Q7", [8, 10, 9, 10])]);
    let line = |(layer, [a, b, c, d]): (&str, [i32; 4])| {
        format!("0\nLINE\n8\n{layer}\n10\n{a}\n20\n{b}\n11\n{c}\n21\n{d}\n")
    };
    format!(
        "0\nSECTION\n2\nENTITIES\n{}0\nENDSEC\n0\nEOF\n",
        String::from_iter(lines.map(line))
    )
}

/// Rejects the first proposed exit, accepts the first other opening, and gives the exits that run.
fn swap_an_exit(document: &mut Document) -> Vec<String> {
    let (first, proposals) = (text(document), document.proposals());
    let opening = proposals.iter().find(|it| it.exit.is_none()).unwrap();
    document.reject(&proposals[0]).unwrap();
    document.accept(opening).unwrap();
    assert!(document.accept(opening).is_err());
    document.add_people().unwrap();
    let rejected = document
        .proposals()
        .into_iter()
        .find(|it| it.name == proposals[0].name);
    assert_eq!(rejected.unwrap().exit, None);
    while document.undo() {}
    assert_eq!((text(document), document.proposals()), (first, proposals));
    while document.redo() {}

    let study = check(document, &Plugins::default()).study.unwrap();
    study.start(1).unwrap();
    let exits = study.scenario.model.building().plan().exits.iter();
    exits.map(|exit| exit.name.clone()).collect()
}

#[test]
fn proposals_are_accepted_and_rejected_and_outlast_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let source = write(folder.path(), "hall.dxf", drawing());
    write(folder.path(), "hall.toml", "# Earlier work.\n");
    let mut document = open(&source);
    assert_eq!(document.suggested_path(), folder.path().join("hall-2.toml"));
    let warnings = problems(&document, Severity::Warning);
    assert!(
        warnings
            .iter()
            .any(|it| it.message.starts_with("on import: ") && it.point.is_some())
    );
    assert_eq!(swap_an_exit(&mut document), ["opening-1"]);

    document
        .rename(document.entries("floor")[0], "street")
        .unwrap();
    assert_eq!(
        (
            &*document.underlay()[0].floor,
            document.underlay()[0].lines.len()
        ),
        ("street", 7)
    );
    let mut window = Recovery::new(folder.path().join("kept"));
    Recovery::new(folder.path().join("kept")).keep(&document);
    let mut restored = window.restore(window.abandoned().remove(0)).unwrap();
    assert_eq!(restored.underlay(), document.underlay());
    assert!(restored.save_as(&source, true).is_err());
    restored.save_as(&document.suggested_path(), false).unwrap();

    let mut reopened = open(document.suggested_path());
    reopened.accept(&reopened.proposals()[0]).unwrap();
    let exit = find(&reopened, "exit", "exit-1");
    reopened
        .set_shapes(exit, "line", &[line([[4.0, 0.0], [5.5, 0.0]])])
        .unwrap();
    assert!(
        text(&reopened).contains("[5.5, 0]]  # 1.5 m\n"),
        "{}",
        text(&reopened)
    );
    assert_eq!((reopened.proposals(), people(&reopened)), (vec![], 100));
}

#[test]
#[ignore = "reads ../shared"]
fn the_shared_plan_with_unmarked_windows_is_mended_and_runs() {
    let Some(shared) = shared() else { return };
    let mut document = open(shared.join("cases/import/unmarked-windows.dxf"));
    let proposed = document.proposals().into_iter().map(|it| it.exit.is_some());
    assert_eq!(
        Vec::from_iter(proposed),
        [&[true; 2][..], &[false; 14]].concat()
    );
    assert_eq!(swap_an_exit(&mut document), ["exit-2", "opening-1"]);
}
