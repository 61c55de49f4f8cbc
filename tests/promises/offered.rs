//! The release's flags, keys, behaviours and columns.

use crate::{assert_keeps, assert_keeps_columns, printed_json, release, succeed};
use serde_json::Value;
use std::collections::BTreeSet;

#[test]
fn every_command_has_its_flags() {
    let sandbox = release();
    for (command, flags) in sandbox.json("offered/flags.json").as_object().unwrap() {
        let help = succeed(&sandbox, &format!("{command} --help"));
        let options = help.lines().filter(|line| line.trim().starts_with('-'));
        let words: Vec<_> = options
            .flat_map(|line| line.split([' ', ',', '[', '=']))
            .collect();
        for flag in flags.as_array().unwrap() {
            assert!(words.contains(&flag.as_str().unwrap()), "{command} {flag}");
        }
    }
}

/// Each key that a schema allows, each of its types and each of its choices, as a path.
fn allowed(root: &Value, schema: &Value, path: &str, found: &mut BTreeSet<String>) {
    let list = |key| match &schema[key] {
        Value::Array(values) => values.iter().collect(),
        Value::Null => Vec::new(),
        value => vec![value],
    };
    if let Some(name) = schema["$ref"].as_str() {
        allowed(root, root.pointer(&name[1..]).unwrap(), path, found);
    }
    for value in ["type", "enum", "const"].into_iter().flat_map(list) {
        found.insert(format!("{path} = {value}"));
    }
    for part in ["anyOf", "oneOf", "allOf"].into_iter().flat_map(list) {
        allowed(root, part, path, found);
    }
    for part in ["items", "additionalProperties"].into_iter().flat_map(list) {
        allowed(root, part, &format!("{path}.*"), found);
    }
    for (key, part) in schema["properties"].as_object().into_iter().flatten() {
        found.insert(format!("{path}.{key}"));
        allowed(root, part, &format!("{path}.{key}"), found);
    }
}

#[test]
fn the_schema_allows_every_key_and_value() {
    let sandbox = release();
    let schemas = [
        sandbox.json("offered/schema.json"),
        printed_json(&sandbox, "schema"),
    ];
    let [old, new] = schemas.map(|schema| {
        let mut found = BTreeSet::new();
        allowed(&schema, &schema, "", &mut found);
        found
    });
    assert!(old.contains(".population.*.exit_choice = \"quickest\""));
    assert_eq!(Vec::from_iter(old.difference(&new)), [&""; 0]);
}

#[track_caller]
fn named<'a>(list: &'a Value, key: &str, like: &Value) -> &'a Value {
    let found = list.as_array().unwrap().iter();
    (found.into_iter().find(|entry| entry[key] == like[key]))
        .unwrap_or_else(|| panic!("{} is gone", like[key]))
}

#[test]
fn every_behaviour_has_its_parameters_and_every_type_its_behaviours() {
    let sandbox = release();
    let old = sandbox.json("offered/behaviours.json");
    let new = printed_json(&sandbox, "behaviours --json");
    for behaviour in old["behaviours"].as_array().unwrap() {
        let kept = named(&new["behaviours"], "name", behaviour);
        assert_keeps(behaviour, kept, false, "behaviour");
        for parameter in behaviour["parameters"].as_array().unwrap() {
            named(&kept["parameters"], "name", parameter);
        }
        for kinematics in behaviour["kinematics"].as_array().unwrap() {
            assert!(kept["kinematics"].as_array().unwrap().contains(kinematics));
        }
    }
    for kind in old["types"].as_array().unwrap() {
        let kept = named(&new["types"], "name", kind);
        assert_eq!(kind["kinematics"], kept["kinematics"]);
        for (collection, strategies) in kind["collections"].as_object().unwrap() {
            for strategy in strategies.as_array().unwrap() {
                named(&kept["collections"][collection], "behaviour", strategy);
            }
        }
    }
}

#[test]
fn check_describes_a_scenario_as_it_did() {
    let sandbox = release();
    let new = printed_json(&sandbox, "check scenarios/small.toml --json");
    assert_keeps(&sandbox.json("offered/check.json"), &new, true, "check");
}

#[test]
fn a_batch_has_its_files_columns_and_keys() {
    let sandbox = release();
    let options = "--trajectories --fps 2 --decisions --out new";
    succeed(&sandbox, &format!("run scenarios/small.toml {options}"));
    for table in ["runs", "people", "crossings", "decisions"] {
        let [old, new] = ["results/traced", "new"].map(|folder| format!("{folder}/{table}.csv"));
        assert_keeps_columns(&sandbox, &old, &new);
    }
    for file in ["summary.json", "manifest.json"] {
        let [old, new] = ["results/traced", "new"].map(|f| sandbox.json(&format!("{f}/{file}")));
        assert_keeps(&old, &new, false, file);
    }
    for surface in ["ground", "first", "main"] {
        let [old, new] = ["results/traced", "new"]
            .map(|folder| sandbox.read(&format!("{folder}/trajectories/run-1/{surface}.txt")));
        assert!(old.lines().take(2).eq(new.lines().take(2)), "{surface}");
    }
    assert!(sandbox.read("new/report.html").contains("Small, with"));
}

#[test]
fn a_sweep_has_its_folders_columns_and_keys() {
    let sandbox = release();
    let options = "--vary exit.west.width=0.9,1.2 --runs 2 --no-report --out new";
    succeed(&sandbox, &format!("sweep scenarios/small.toml {options}"));
    assert_keeps_columns(&sandbox, "results/sweep/sweep.csv", "new/sweep.csv");
    let [old, new] = ["results/sweep/sweep.json", "new/sweep.json"].map(|file| sandbox.json(file));
    assert_keeps(&old, &new, true, "sweep");
    assert_eq!(sandbox.json("new/2-west.width=1.2/summary.json")["runs"], 2);
}
