//! Plugins and programs that were written against the release.

use crate::{common::Sandbox, release, succeed};
use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    fs,
    path::{Path, PathBuf},
    process::Command,
};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const EXAMPLES: [&str; 6] = [
    "crocodile",
    "dash_custom",
    "formation",
    "smooth_dash",
    "swarm",
    "warden",
];

#[track_caller]
fn execute(folder: &Path, program: &str, arguments: &str) {
    let mut command = Command::new(program);
    command
        .args(arguments.split_whitespace())
        .current_dir(folder);
    let output = command.env_remove("CARGO_TARGET_DIR").output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

/// When each person sets off in a hall, if the first has this strategy above an adult's.
fn set_off(sandbox: &Sandbox, library: &str, strategy: &str, others: &str) -> Vec<f64> {
    let scenario = format!(
        "format = 1
        floor = [{{ name = 'hall', walkable = [[0, 0], [20, 0], [20, 8], [0, 8]] }}]
        exit = [{{ name = 'door', line = [[20, 3], [20, 5]] }}]
        place = [{{ area = [[6, 4], [10, 4], [10, 8], [6, 8]] }}]
        type = [{{ name = 't', collections.evacuation = [{strategy}, 'inherited'] }}]
        population = [
            {{ name = 'first', type = 't', positions = [[3, 2]], speed = 1, pre_movement = 1 }},
            {{ name = 'others', speed = 1, {others} }},
        ]"
    );
    sandbox.write("s.toml", scenario);
    succeed(
        sandbox,
        &format!("run s.toml --plugin {library} --out out --overwrite"),
    );
    let people = sandbox.table("out/people.csv");
    people
        .iter()
        .map(|person| person["set_off"].parse().unwrap())
        .collect()
}

#[test]
#[cfg_attr(windows, ignore = "needs cc")]
fn a_plugin_in_c_with_its_header_loads_and_acts() {
    let sandbox = release();
    let arguments = "-shared -fPIC -I offered offered/stand_back.c -o old.so";
    execute(&sandbox.path(""), "cc", arguments);
    let waits = |metres| {
        let strategy = format!("{{ behaviour = 'stand_back', metres = {metres} }}");
        set_off(&sandbox, "old.so", &strategy, "positions = [[1, 3]]")[0]
    };
    assert_eq!(waits(0.5), 1.0);
    assert!((4.5..=6.0).contains(&waits(3.0)));
}

/// The release's source, in a folder that keeps its builds.
fn checkout(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    let archive = Command::new("git")
        .args(["archive", "ffc0c07"])
        .current_dir(ROOT)
        .output()
        .unwrap();
    assert!(archive.status.success(), "the clone lacks commit ffc0c07");
    fs::write(folder.join("source.tar"), archive.stdout).unwrap();
    execute(&folder, "tar", "-xf source.tar");
    folder
}

fn packages() -> String {
    EXAMPLES
        .map(|name| format!("-p outflow-{}", name.replace('_', "-")))
        .join(" ")
}

#[test]
#[ignore = "builds plugins from the history, with git and tar"]
fn plugins_built_from_the_history_load_and_act() {
    let (folder, sandbox) = (checkout("old-sdk"), Sandbox::new());
    execute(
        &folder,
        env!("CARGO"),
        &format!("build --locked {}", packages()),
    );
    let file = |name| format!("{DLL_PREFIX}{name}{DLL_SUFFIX}");
    for library in EXAMPLES.map(file) {
        fs::copy(
            folder.join("target/debug").join(&library),
            sandbox.path(&library),
        )
        .unwrap();
        succeed(&sandbox, &format!("plugin check {library}"));
    }
    let sleeper = "positions = [[8, 7]], pre_movement = 100";
    assert!(set_off(&sandbox, &file("warden"), "'warden'", sleeper)[1] < 20.0);
}

#[test]
#[ignore = "compiles source from the history, with git and tar"]
fn source_from_the_history_compiles_with_todays_sdk_and_orca() {
    let folder = checkout("new-sdk");
    let today = |name: &str, path: &str| {
        format!(
            "outflow-{name} = {{ path = {:?}, version = '0.1' }}\n",
            format!("{ROOT}/{path}")
        )
    };
    let mut manifest = format!(
        "[package]\nname = 'old'\nedition = '2024'\n[workspace]\n[dependencies]
        serde = {{ version = '1', features = ['derive'] }}\n{}{}",
        today("sdk", "plugins/sdk"),
        today("orca", "app/orca")
    );
    for name in EXAMPLES {
        manifest += &format!(
            "[[example]]\nname = '{name}'\npath = 'plugins/{name}/src/lib.rs'\ncrate-type = ['cdylib']\n"
        );
    }
    for name in ["circle_swap", "head_on", "wall_corridor"] {
        manifest +=
            &format!("[[example]]\nname = '{name}'\npath = 'app/orca/examples/{name}.rs'\n");
    }
    // The built-in behaviours use most of the SDK.
    manifest += "[lib]\npath = 'behaviours/src/lib.rs'\n";
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    execute(&folder, env!("CARGO"), "check --lib --examples");
}
