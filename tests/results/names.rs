//! Users' names stay text.

use crate::scenes::{ROOM, assert_has, with};

pub const TITLE: &str = "<script>alert(1)</script> $(touch hit) `touch hit` 'é' %a";

/// The room, with names that could be taken for markup, formulas, paths or commands.
pub fn awkward_room() -> String {
    ROOM.replace("\"Room\"", &format!("\"{TITLE}\""))
        .replace("\"ground\"", "'../../Étage </svg><img src=x>'")
        .replace("\"east\"", r#"'=SUM(1,2) "east"'"#)
        .replace("\"inner\"", "'@door; </title>'")
        .replace("\"staff\"", "'+équipe, </pre>&amp;'")
}

#[test]
fn names_stay_text_in_tables_pages_and_file_names() {
    let sandbox = with(&awkward_room());
    let folder = "results/script-alert-1-script-touch-hit-touch-hi-1";
    sandbox.line("run s.toml --trajectories").expect(0);
    assert!(
        sandbox
            .tree("")
            .keys()
            .all(|name| name == "s.toml" || name.starts_with(folder))
    );
    assert!(
        sandbox
            .tree(folder)
            .contains_key("trajectories/run-1/______Étage __svg__img src=x_.txt")
    );

    let person = &sandbox.table(&format!("{folder}/people.csv"))[0];
    assert_eq!(person["population"], "'+équipe, </pre>&amp;");
    assert_eq!(person["exit"], "'=SUM(1,2) \"east\"");
    assert_eq!(person["floor"], "../../Étage </svg><img src=x>");
    assert_eq!(
        sandbox.table(&format!("{folder}/crossings.csv"))[0]["line"],
        "'@door; </title>"
    );
    assert_eq!(
        sandbox.json(&format!("{folder}/summary.json"))["scenario"],
        TITLE
    );

    sandbox
        .outflow(&[
            "sweep",
            "s.toml",
            "--vary",
            "name==1+1,../<img src=x>",
            "--out",
            "sweep",
        ])
        .expect(0);
    let rows = sandbox.table("sweep/sweep.csv");
    assert_eq!(
        [&rows[0]["name"], &rows[1]["folder"]],
        ["'=1+1", "2-name-img-src=x"]
    );
    sandbox
        .line(&format!("compare {folder} {folder} --out both"))
        .expect(0);
    for folder in [folder, "sweep", "both"] {
        let page = sandbox.read(&format!("{folder}/report.html"));
        assert!(
            ["<script", "<img", "; </title>", ", </pre>"]
                .iter()
                .all(|markup| !page.contains(markup))
        );
        assert_has(&page, &["=SUM(1,2) &quot;east&quot;"]);
    }
}
