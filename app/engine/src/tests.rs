use outflow_building::{Building, Floor, Opening, Plan};
use std::{fs, path::Path};

/// 10 m square about the origin, with an exit of 2 m.
pub(crate) fn room() -> Building {
    let floor = Floor {
        name: "room".into(),
        elevation: 0.0,
        walkable: geo::Rect::new((-5.0, -5.0), (5.0, 5.0)).into(),
        obstacles: Vec::new(),
        walls: Vec::new(),
        speed_factor: 1.0,
    };
    let exit = Opening {
        name: "out".into(),
        floor: 0,
        line: [[5.0, -1.0].into(), [5.0, 1.0].into()],
        open: true,
        width: None,
        max_flow: None,
        max_people: None,
        one_way: None,
        queue_when_closed: false,
    };
    Building::new(Plan {
        floors: vec![floor],
        exits: vec![exit],
        ..Plan::default()
    })
    .unwrap()
}

/// Each may import only those before it.
const LAYERS: &str = "random sfpe parallel setup events outcome environment model people walking \
    vehicles lifts placing world behaviour journeys simulation step";

/// The names that follow each `crate::` in a source, comments aside.
fn imports(source: &str) -> Vec<String> {
    let code: String = (source.lines())
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect();
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let mut depth = 0;
        let outermost = rest.chars().map_while(|letter| {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            (depth > 0).then_some(if depth == 1 { letter } else { ' ' })
        });
        let list: String = outermost.collect();
        let paths = match list.strip_prefix('{') {
            Some(list) => list.split(',').collect(),
            None => vec![rest],
        };
        let first = |path: &str| path.trim().split(':').next().map(str::to_owned);
        names.extend(paths.into_iter().filter_map(first));
    }
    names.retain(|name| !name.is_empty());
    names
}

fn check(path: &Path, below: &[&str]) {
    if path.is_dir() {
        return (fs::read_dir(path).unwrap())
            .for_each(|entry| check(&entry.unwrap().path(), below));
    }
    if !path.ends_with("tests.rs") {
        for name in imports(&fs::read_to_string(path).unwrap()) {
            assert!(below.contains(&&*name), "{path:?} imports `{name}`");
        }
    }
}

#[test]
fn imports_point_one_way() {
    let found = imports("use crate::{a::{B, c::D},\n e::F,};\n// crate::x::Y\ncrate::g::h()");
    assert_eq!(found, ["a", "e", "g"]);

    let layers: Vec<_> = LAYERS.split_whitespace().collect();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if name != "lib" && name != "tests" {
            let layer = layers.iter().position(|layer| *layer == name);
            check(&path, &layers[..=layer.expect(name)]);
        }
    }
}
