use crate::{
    common::Sandbox,
    support::{ROOT, column, succeed},
};
use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    fs,
    process::Command,
};

#[test]
fn a_new_plugin_has_the_whole_sdk_and_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.outflow(&["plugin", "new", "my-idea"]).expect(0);
    assert!(sandbox.read("my-idea/src/lib.rs").contains("\"my-idea\""));
    for folder in ["src", "src/abi", "include"] {
        for entry in fs::read_dir(format!("{ROOT}/plugins/sdk/{folder}")).unwrap() {
            let copy = sandbox
                .path("my-idea/outflow-sdk")
                .join(folder)
                .join(entry.unwrap().file_name());
            assert!(copy.exists(), "{}", copy.display());
        }
    }
    for refused in ["my-idea", "two words", "9lives", "pre_movement"] {
        sandbox.outflow(&["plugin", "new", refused]).expect(2);
    }
}

#[test]
#[ignore = "builds a crate from nothing, with dependencies from the registry"]
fn three_commands_change_a_result_and_the_tutorial_compiles() {
    let sandbox = Sandbox::new();
    let cargo = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO"));
        succeed(
            command
                .args(arguments)
                .current_dir(sandbox.path("linger"))
                .env_remove("CARGO_TARGET_DIR"),
        );
    };
    let library = &format!("linger/target/release/{DLL_PREFIX}linger{DLL_SUFFIX}");
    sandbox.outflow(&["plugin", "new", "linger"]).expect(0);
    cargo(&["build", "--release"]);
    sandbox
        .outflow(&[
            "run",
            "linger/example.toml",
            "--plugin",
            library,
            "--out",
            "out",
        ])
        .expect(0);
    let mut set_off = column(&sandbox.table("out/people.csv"), "set_off");
    set_off.sort_by(f64::total_cmp);
    set_off.dedup();
    assert_eq!(set_off, [0.0, 20.0]);
    cargo(&["test", "--release", "--lib"]);

    let tutorial = fs::read_to_string(format!("{ROOT}/docs/plugins.md")).unwrap();
    let listings: Vec<_> = tutorial
        .split("```rust\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    assert!(listings.len() >= 2);
    for listing in listings {
        sandbox.write("linger/src/lib.rs", listing);
        cargo(&["test", "--release", "--lib"]);
        cargo(&["build", "--release"]);
        sandbox.outflow(&["plugin", "check", library]).expect(0);
    }
}
