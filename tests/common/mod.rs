//! Drives the `outflow` binary in a folder of its own.
#![allow(dead_code, reason = "each test binary uses a part of this")]

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

pub type Row = BTreeMap<String, String>;

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    #[track_caller]
    pub fn expect(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}\n{}", self.stdout, self.stderr);
        self
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_outflow"));
        command.current_dir(self.0.path());
        command
    }

    pub fn outflow(&self, args: &[&str]) -> Output {
        let output = self.command().args(args).output().unwrap();
        Output {
            status: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    /// Runs a command line whose arguments hold no spaces.
    pub fn line(&self, line: &str) -> Output {
        self.outflow(&line.split_whitespace().collect::<Vec<_>>())
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn table(&self, name: &str) -> Vec<Row> {
        let mut reader = csv::Reader::from_path(self.path(name)).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }
}

pub fn number(row: &Row, column: &str) -> f64 {
    row[column]
        .parse()
        .unwrap_or_else(|_| panic!("{column} of {row:?}"))
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not {expected}"
    );
}

/// A file of the `shared` folder beside the checkout. Tests that use it are ignored by default,
/// and have `shared` in their name so that they can be left out where the folder is missing.
pub fn shared(name: &str) -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    root.join("../shared").join(name).display().to_string()
}

/// Builds a plugin of this workspace, and gives the path of its library.
pub fn plugin(package: &str) -> String {
    let built = Command::new(env!("CARGO"))
        .args(["build", "--message-format=json", "--package", package])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&built.stderr);
    assert!(built.status.success(), "{errors}");
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter();
    let mut libraries = (messages.map(Result::unwrap))
        .filter(|message: &serde_json::Value| message["target"]["kind"][0] == "cdylib");
    let library = libraries.next().unwrap();
    library["filenames"][0].as_str().unwrap().to_owned()
}
