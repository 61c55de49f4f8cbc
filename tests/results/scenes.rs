//! Small scenarios and checks that several tests share.

use crate::common::{Output, Sandbox};
use std::{collections::BTreeMap, fs, path::Path};

/// Twelve people cross a door and leave by one of two exits, in about ten seconds.
pub const ROOM: &str = r#"
format = 1
name = "Room"

[[floor]]
name = "ground"
walkable = [[0, 0], [8, 0], [8, 5], [0, 5]]
walls = [[[5, 0], [5, 2]], [[5, 3], [5, 5]]]

[[door]]
name = "inner"
line = [[5, 2], [5, 3]]

[[exit]]
name = "east"
line = [[8, 2], [8, 3]]

[[exit]]
name = "west"
line = [[0, 2], [0, 3]]
open = false

[[population]]
name = "staff"
count = 12
area = [[0, 0], [5, 0], [5, 5], [0, 5]]
pre_movement = { distribution = "uniform", min = 0, max = 2 }
"#;

/// Two floors over each other, with a dog-leg stair between them.
pub const STOREYS: &str = r#"
format = 1
name = "Storeys"

[[floor]]
name = "ground"
walkable = [[0, 0], [6, 0], [6, 4], [0, 4]]

[[floor]]
name = "first"
elevation = 3
walkable = [[0, 0], [6, 0], [6, 4], [0, 4]]
walls = [[[3, 0], [3, 1]], [[3, 2], [3, 4]]]

[[floor]]
name = "landing"
elevation = 1.5
walkable = [[8.5, 0], [10, 0], [10, 2.6], [8.5, 2.6]]

[[stair]]
name = "upper"
top = { floor = "first", line = [[6, 1.4], [6, 2.6]] }
bottom = { floor = "landing", line = [[8.5, 1.4], [8.5, 2.6]] }

[[stair]]
name = "lower"
top = { floor = "landing", line = [[8.5, 0], [8.5, 1.2]] }
bottom = { floor = "ground", line = [[6, 0], [6, 1.2]] }

[[exit]]
name = "street"
floor = "ground"
line = [[0, 1], [0, 2]]

[[population]]
name = "upstairs"
floor = "first"
count = 12
pre_movement = { distribution = "uniform", min = 0, max = 3 }
"#;

/// A sandbox with the scenario in `s.toml`.
pub fn with(scenario: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", scenario);
    sandbox
}

/// The same, beside copies of folders that release ffc0c07 wrote.
pub fn with_release(scenario: &str) -> Sandbox {
    let (sandbox, tests) = (
        with(scenario),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests"),
    );
    for folder in ["promises/ffc0c07/results", "results/ffc0c07"] {
        copy(&tests.join(folder), &sandbox.path(""));
    }
    sandbox
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match (entry.path(), to.join(entry.file_name())) {
            (from, to) if from.is_dir() => copy(&from, &to),
            (from, to) => drop(fs::copy(from, to).unwrap()),
        }
    }
}

impl Sandbox {
    /// Makes `to` a copy of the folder `from`, and nothing else.
    #[cfg(target_os = "linux")] // for the test with kills
    pub fn copy(&self, from: &str, to: &str) {
        let _ = fs::remove_dir_all(self.path(to));
        copy(&self.path(from), &self.path(to));
    }

    /// Every file under a folder, by its path within it.
    pub fn tree(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        fn walk(root: &Path, folder: &Path, files: &mut BTreeMap<String, Vec<u8>>) {
            for path in fs::read_dir(folder)
                .unwrap()
                .map(|entry| entry.unwrap().path())
            {
                if path.is_dir() {
                    walk(root, &path, files);
                } else {
                    let name = path.strip_prefix(root).unwrap().display().to_string();
                    let name = name.replace(std::path::MAIN_SEPARATOR, "/");
                    files.insert(name, fs::read(&path).unwrap());
                }
            }
        }
        let mut files = BTreeMap::new();
        walk(&self.path(folder), &self.path(folder), &mut files);
        files
    }

    /// Two folders have the same files with the same bytes, Slurm's scripts and logs aside.
    #[track_caller]
    pub fn assert_same(&self, one: &str, other: &str) {
        let (one, mut other) = (self.tree(one), self.tree(other));
        other.retain(|name, _| !name.starts_with("slurm/"));
        assert_eq!(Vec::from_iter(one.keys()), Vec::from_iter(other.keys()));
        for (name, bytes) in &one {
            assert!(*bytes == other[name], "{name} differs");
        }
    }
}

impl Output {
    /// The exit status is this, and standard error has all the words.
    #[track_caller]
    pub fn fails(self, status: i32, words: &[&str]) {
        let output = self.expect(status);
        assert_has(&output.stderr, words);
    }
}

#[track_caller]
pub fn assert_has(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "no {word:?} in: {text:.3000}");
    }
}

#[track_caller]
pub fn assert_near(found: &serde_json::Value, expected: f64, tolerance: f64) {
    assert!(
        (found.as_f64().unwrap() - expected).abs() <= tolerance,
        "{found} is not {expected}"
    );
}
