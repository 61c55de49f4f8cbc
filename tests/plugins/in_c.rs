use crate::{
    common::Sandbox,
    support::{ROOT, column, room, run, succeed},
};
use outflow_sdk::abi::{LAYOUTS, RawAction, RawBehaviour, RawPlugin, RawSenses};
use std::process::Command;

const STAND_BACK: &str = include_str!("../../plugins/examples/c/stand_back.c");
const PAIR: &str =
    "{ name = 'polite', type = 't', positions = [[3, 2]], speed = 1, pre_movement = 1 },
    { name = 'other', positions = [[1, 3]], speed = 1 }";

/// Compiles C into the shared library `name`. `cc` is also the linker that Rust uses.
fn compile(sandbox: &Sandbox, source: &str, name: &str) {
    sandbox.write("source.c", source);
    let include = format!("-I{ROOT}/plugins/sdk/include");
    let flags = [
        "-std=c11", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", &include,
    ];
    succeed(
        Command::new("cc")
            .args(flags)
            .args(["source.c", "-o", name])
            .current_dir(sandbox.path("")),
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs cc")]
fn the_header_has_the_layout_of_the_sdk() {
    let mut source = "#include <outflow.h>\n".to_owned();
    let tables: [(_, _, &[_]); 4] = [
        ("RawAction", size_of::<RawAction>(), &[]),
        ("RawBehaviour", size_of::<RawBehaviour>(), &[]),
        ("RawPlugin", size_of::<RawPlugin>(), &[]),
        ("RawSenses", size_of::<RawSenses>(), &[]),
    ];
    for (name, size, fields) in LAYOUTS.iter().chain(&tables) {
        let name = name.replace("Raw", "Outflow");
        source += &format!("_Static_assert(sizeof({name}) == {size}, \"{name}\");\n");
        for (field, offset) in *fields {
            source +=
                &format!("_Static_assert(offsetof({name}, {field}) == {offset}, \"{field}\");\n");
        }
    }
    compile(&Sandbox::new(), &source, "layout.so");
}

#[test]
#[cfg_attr(windows, ignore = "needs cc")]
fn a_plugin_in_c_sees_neighbours_and_changes_the_run() {
    let sandbox = Sandbox::new();
    compile(&sandbox, STAND_BACK, "c.so");
    sandbox.outflow(&["plugin", "check", "c.so"]).expect(0);
    let set_off = |metres| {
        let scenario = room(
            &format!("{{ behaviour = 'stand_back', metres = {metres} }}"),
            PAIR,
        );
        run(&sandbox, &scenario, &["--plugin", "c.so"]).expect(0);
        column(&sandbox.table("out/people.csv"), "set_off")[0]
    };
    assert_eq!(set_off(0.5), 1.0);
    assert!((4.5..=6.0).contains(&set_off(3.0)));
}

#[test]
#[cfg_attr(windows, ignore = "needs cc")]
fn what_is_no_usable_plugin_is_refused_with_the_reason() {
    let sandbox = Sandbox::new();
    compile(&sandbox, STAND_BACK, "good.so");
    compile(&sandbox, STAND_BACK, "twin.so");
    compile(&sandbox, "int answer = 42;", "plain.so");
    compile(
        &sandbox,
        &STAND_BACK.replace("{OUTFLOW_ABI_VERSION", "{2"),
        "later.so",
    );
    compile(
        &sandbox,
        &STAND_BACK.replace("\"stand_back\"", "\"pre_movement\""),
        "clash.so",
    );
    compile(
        &sandbox,
        &STAND_BACK.replace(".decide =", ".kinematics = 1 << OUTFLOW_DIFF, .decide ="),
        "wheels.so",
    );
    sandbox.write("text.so", "not a library");
    let cases: [(&[&str], _, _); 10] = [
        (&["missing.so"], "'stand_back'", "missing.so: No such file"),
        (
            &["text.so"],
            "'stand_back'",
            "text.so: it is not a shared library",
        ),
        (
            &["plain.so"],
            "'stand_back'",
            "plain.so: it is not an outflow plugin",
        ),
        (&["later.so"], "'stand_back'", "ABI version 2"),
        (
            &["clash.so"],
            "'stand_back'",
            "`pre_movement` clashes with a built-in",
        ),
        (
            &["good.so", "twin.so"],
            "'stand_back'",
            "clashes with one of plugin good.so",
        ),
        (&["wheels.so"], "'stand_back'", "supports only `diff`"),
        (&[], "'stand_back'", "needs `--plugin`"),
        (
            &["good.so"],
            "{ behaviour = 'stand_back', meters = 1 }",
            "`metres`",
        ),
        (
            &["good.so"],
            "{ behaviour = 'stand_back', metres = 'far' }",
            "expected a number",
        ),
    ];
    for (libraries, strategy, expected) in cases {
        let options: Vec<_> = libraries
            .iter()
            .flat_map(|&library| ["--plugin", library])
            .collect();
        let error = run(&sandbox, &room(strategy, PAIR), &options)
            .expect(2)
            .stderr;
        assert!(error.contains(expected), "{error}");
    }
    sandbox.outflow(&["plugin", "check", "plain.so"]).expect(2);
    assert!(!sandbox.path("out").exists());
}

#[test]
#[cfg_attr(windows, ignore = "needs cc")]
fn shards_merge_without_the_plugin_but_only_from_one_build_of_it() {
    let sandbox = Sandbox::new();
    compile(&sandbox, STAND_BACK, "a.so");
    compile(&sandbox, &STAND_BACK.replace("nearby", "close by"), "b.so");
    let scenario = room("'stand_back'", PAIR);
    run(
        &sandbox,
        &scenario,
        &["--plugin", "a.so", "--runs", "2", "--decisions"],
    )
    .expect(0);
    for (library, shard, out) in [
        ("a.so", "1/2", "1"),
        ("a.so", "2/2", "2"),
        ("b.so", "2/2", "other"),
    ] {
        let arguments = [
            "run",
            "s.toml",
            "--runs",
            "2",
            "--decisions",
            "--plugin",
            library,
            "--shard",
            shard,
            "--out",
            out,
        ];
        sandbox.outflow(&arguments).expect(0);
    }
    sandbox
        .outflow(&["merge", "1", "2", "--out", "merged"])
        .expect(0);
    assert_eq!(
        sandbox.read("merged/decisions.csv"),
        sandbox.read("out/decisions.csv")
    );
    let error = sandbox
        .outflow(&["merge", "1", "other", "--out", "mixed"])
        .expect(2)
        .stderr;
    assert!(error.contains("build of the plugins"), "{error}");
}
