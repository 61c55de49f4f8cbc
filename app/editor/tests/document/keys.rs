//! The keys of a panel, and what is typed into them.

use crate::*;
use outflow_editor::{Field, Form, LISTS, TABLES, fields};
use serde_json::Value;

#[test]
fn every_table_of_the_schema_has_its_keys_with_help() {
    let schema = outflow_scenario::schema();
    let mut known = Vec::from_iter(
        LISTS
            .iter()
            .chain(&TABLES)
            .chain(&["format", "name", "map"]),
    );
    known.sort();
    let mut all = Vec::from_iter(schema["properties"].as_object().unwrap().keys());
    all.sort();
    assert_eq!(format!("{all:?}"), format!("{known:?}"));

    fn check(at: &str, fields: &[Field]) {
        for field in fields {
            assert!(!field.help.is_empty(), "{at}.{} has no help", field.name);
            check(&format!("{at}.{}", field.name), &field.fields);
        }
    }
    for kind in LISTS.iter().chain(&TABLES).chain(&[""]) {
        assert_eq!(fields(kind).is_empty(), *kind == "behaviour", "{kind}");
        check(kind, fields(kind));
    }
}

#[test]
fn every_number_in_the_schema_has_a_unit_or_says_that_it_has_none() {
    /// Keys of the user's own choice are not followed.
    fn lacks_unit(root: &Value, schema: &Value) -> bool {
        let list = |key: &str| {
            schema[key]
                .as_array()
                .cloned()
                .unwrap_or(vec![schema[key].clone()])
        };
        let named = schema["$ref"]
            .as_str()
            .and_then(|it| root.pointer(&it[1..]));
        let mut inner = ["anyOf", "oneOf", "allOf", "items"]
            .into_iter()
            .flat_map(list)
            .chain(named.cloned());
        schema.is_object()
            && schema.get("x-unit").is_none()
            && (list("type")
                .iter()
                .any(|it| it == "number" || it == "integer")
                || inner.any(|it| lacks_unit(root, &it)))
    }
    let root = outflow_scenario::schema();
    let tables = root["definitions"].as_object().unwrap();
    // A distribution has the unit of its key, and a report's texts may be written as numbers.
    for (table, schema) in tables
        .iter()
        .filter(|it| it.0 != "Distribution" && it.0 != "Report")
    {
        for (key, schema) in schema["properties"].as_object().into_iter().flatten() {
            assert!(!lacks_unit(&root, schema), "{table}.{key}");
        }
    }
}

#[test]
fn a_key_has_its_form_unit_default_and_choices() {
    let field = |kind, name| fields(kind).iter().find(|it| it.name == name).unwrap();
    let summary = |it: &'static Field| (it.form, &*it.unit, it.default.as_deref(), it.is_required);
    for (kind, name, expected) in [
        ("stairwell", "width", (Form::Number, "m", None, true)),
        (
            "stairwell",
            "riser",
            (Form::Number, "m", Some("0.18"), false),
        ),
        ("stairwell", "floors", (Form::Names, "", None, true)),
        (
            "stairwell",
            "shape",
            (Form::Choice, "", Some("dog-leg"), false),
        ),
        ("exit", "open", (Form::Flag, "", Some("true"), false)),
        ("exit", "line", (Form::Geometry, "m", None, true)),
        ("floor", "seats", (Form::List, "", None, false)),
        (
            "simulation",
            "max_time",
            (Form::Number, "s", Some("3600"), false),
        ),
        (
            "population",
            "speed",
            (Form::Quantity, "m/s", Some("weidmann"), false),
        ),
        ("population", "count", (Form::Whole, "people", None, false)),
    ] {
        assert_eq!(summary(field(kind, name)), expected, "{kind}.{name}");
    }
    assert_eq!(field("stairwell", "turn").choices, ["left", "right"]);
    let within = |name| {
        field("population", "speed")
            .fields
            .iter()
            .find(|it| it.name == name)
    };
    assert_eq!(
        ["mean", "shape"].map(|name| &*within(name).unwrap().unit),
        ["m/s", ""]
    );
    let document = of(ROOM);
    let staff = find(&document, "population", "staff");
    assert_eq!(document.choices(staff, "exits"), ["west"]);
    assert!(
        document
            .choices(staff, "pre_movement")
            .contains(&"office".to_owned())
    );
}

#[test]
fn what_is_typed_becomes_the_value_that_its_key_takes() {
    let mut document = of(ROOM);
    let (staff, report) = (
        find(&document, "population", "staff"),
        EntryId::table("report"),
    );
    for (id, key, typed, expected) in [
        (staff, "sight", " 12,5 m", "12.5"),
        (staff, "count", "1e3", "1000"),
        (staff, "seated", "Yes", "true"),
        (staff, "reference", "12", "'12'"),
        (
            staff,
            "reference",
            "a \"b\" = [c] # \\n",
            "'a \"b\" = [c] # \\n'",
        ),
        (staff, "exits", "west, main door", "['west', 'main door']"),
        (staff, "exits", "[\"a, b\"]", "['a, b']"),
        (staff, "speed", "imo", "'imo'"),
        (staff, "speed.offset", "0.1", "0.1"),
        (staff, "speed.preset", "imo", "'imo'"),
        (
            staff,
            "pre_movement",
            "uniform 30 90",
            "{ distribution = 'uniform', min = 30, max = 90 }",
        ),
        (
            staff,
            "radius",
            "Normal(0.2, 0.01)",
            "{ distribution = 'normal', mean = 0.2, sd = 0.01 }",
        ),
        (
            staff,
            "arrival",
            "distribution = 'uniform', min = 1, max = 2",
            "{ distribution = 'uniform', min = 1, max = 2 }",
        ),
        (staff, "arrival.max", "3 s", "3"),
        (staff, "assistance.staff", "2", "2"),
        (staff, "goal", "1,5", "[1, 5]"),
        (
            staff,
            "area",
            "[0, 0], [1, 0], [1, 1]",
            "[[0, 0], [1, 0], [1, 1]]",
        ),
        (staff, "colour", "#ff0000", "'#ff0000'"),
        (staff, "values.age", "40", "40"),
        (report, "revision", "1.10", "'1.10'"),
        (report, "notes", "[draft] one\ntwo", "\"[draft] one\\ntwo\""),
        (
            EntryId::table("behaviour"),
            "quickest_exit.saving",
            "0.4",
            "0.4",
        ),
        (
            EntryId::table("simulation"),
            "seed",
            "18446744073709551615",
            "'18446744073709551615'",
        ),
    ] {
        document
            .set_text(id, key, typed)
            .unwrap_or_else(|error| panic!("{key}: {error}"));
        assert_eq!(
            document.get(id, key),
            Some(&expected.parse().unwrap()),
            "{key}"
        );
        let (shown, revision) = (document.text(id, key), document.revision());
        document.set_text(id, key, &shown).unwrap();
        assert_eq!(document.revision(), revision, "{key}");
    }
    document.set_text(staff, "density", "0.5").unwrap();
    document.set_text(staff, "sight", "").unwrap();
    assert_eq!(
        [document.get(staff, "count"), document.get(staff, "sight")],
        [None; 2]
    );
}

#[test]
fn what_a_key_cannot_take_is_refused_with_the_reason() {
    let mut document = of(ROOM);
    let [staff, exit] = ["population", "exit"].map(|kind| document.entries(kind)[0]);
    for (id, key, typed, reason) in [
        (staff, "count", "1,000", "two ways"),
        (staff, "count", "2.5", "whole number"),
        (staff, "count", "-1", "0 or more"),
        (staff, "sight", "far", "not a number, in m"),
        (staff, "sight", "nan", "not a number"),
        (staff, "speed", "1.2.3", "a preset"),
        (staff, "speed", "uniform 1", "write `uniform MIN MAX`"),
        (staff, "speed", "{ meen = 1 }", "did you mean `mean`?"),
        (staff, "exit_choice", "quikest", "did you mean `quickest`?"),
        (staff, "colur", "red", "no key `colur`"),
        (exit, "line", "[[0, 0]]", "two points"),
        (exit, "line", "", "required"),
        (exit, "open", "maybe", "`true` or `false`"),
    ] {
        let refusal = document.set_text(id, key, typed).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{key} = {typed}: {refusal}");
    }
    assert_eq!(text(&document), ROOM);
}
