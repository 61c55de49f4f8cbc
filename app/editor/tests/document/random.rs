//! Any edits leave a text that says what the document does, and undo brings back each earlier one.

use crate::*;
use outflow_editor::{LISTS, Result, TABLES, fields};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const ODD: &str = "door = [{ line = [[0, 0], [1, 0]] }] # inline\nfire.time = 1\n[[floor]]\n\
    walkable = 'POLYGON((0 0,9 0,9 9))'\nwalls = [ # first\n [[1, 1], [2, 2]] # last\n]\n\
    [[stair]]\ntop.floor = 'floor 1'\nbottom.floor = 'x'\ntop.line = [[0, 0], [1, 0]]\n\n\
    # loose\n\n[[floor.seats]]\nrows = 2\narea = [[1, 1], [2, 1], [2, 2]]\n[behaviour.a]\nb = 1\n\
    [[population]]\n[population.speed]\nmin = 1";

const TYPED: [&str; 12] = [
    "",
    "1",
    "2.5",
    "true",
    "L*",
    "ground",
    "uniform 1 2",
    "a'''\"\n# [b]",
    "[]",
    "[[1, 2], [3, 4]]",
    "first = 1, last = 3, height = 3",
    "F{n}",
];

fn pick<'a, T>(items: &'a [T], random: &mut Pcg64) -> Option<&'a T> {
    items.get(random.random_range(0..items.len().max(1)))
}

fn edit(document: &mut Document, random: &mut Pcg64) -> Option<Result> {
    let all = [document.all(), TABLES.map(EntryId::table).into()].concat();
    let (id, typed) = (*pick(&all, random)?, *pick(&TYPED, random)?);
    Some(match random.random_range(0..10) {
        0 => document.delete(&[id]),
        1 => document.duplicate(id).map(drop),
        2 => document
            .add(pick(&LISTS, random)?, keys("at = [1, 2]"))
            .map(drop),
        3 => document.rename(id, typed),
        4..7 => {
            let key = pick(&document.geometry_keys(id), random)?.clone();
            let mut shapes = document.shapes(id, &key).ok()?;
            let (at, copy) = (
                random.random_range(0..shapes.len().max(1)),
                pick(&shapes, random)?.clone(),
            );
            match random.random_range(0..3) {
                0 => shapes[at].transform(|point| (point + 1.0).round()),
                1 => shapes.insert(at, copy),
                _ => drop(shapes.remove(at)),
            }
            let result = document.set_shapes(id, &key, &shapes);
            assert!(
                result.is_err()
                    || shapes.is_empty()
                    || document.shapes(id, &key).unwrap() == shapes
            );
            result
        }
        _ => {
            let field = pick(fields(id.kind), random)?;
            let inner = pick(&field.fields, random).filter(|_| random.random());
            let key = format!("{}.{}", field.name, inner.map_or("", |it| &it.name));
            document.set_text(id, &*key, typed)
        }
    })
}

#[test]
fn any_edits_all_undone_give_the_first_file_and_all_redone_the_last() {
    let examples = outflow_maps::ALL.iter().map(|it| it.text);
    let firsts = Vec::from_iter(examples.chain([ROOM, ODD, ODD, ODD, ""]));
    let mut steps = 0;
    for (seed, first) in (0..44).zip(firsts.iter().cycle()) {
        let (mut document, mut random) = (of(first), Pcg64::seed_from_u64(seed));
        let mut texts = vec![first.to_string()];
        for _ in 0..40 {
            let (result, now) = (edit(&mut document, &mut random), text(&document));
            if Some(&now) == texts.last() {
                continue;
            }
            assert!(
                matches!(result, Some(Ok(()))),
                "seed {seed}: {result:?} changed the text"
            );
            let file = now.parse::<toml::Table>();
            let file = file.unwrap_or_else(|error| panic!("seed {seed}: {error}\n{now}"));
            for kind in LISTS {
                let own = document
                    .entries(kind)
                    .into_iter()
                    .map(|id| document.get(id, "").unwrap());
                let written = file
                    .get(kind)
                    .into_iter()
                    .flat_map(|it| it.as_array().unwrap());
                assert!(own.eq(written), "seed {seed}: {kind}\n{now}");
            }
            for kind in TABLES {
                assert_eq!(
                    document.get(EntryId::table(kind), ""),
                    file.get(kind),
                    "seed {seed}"
                );
            }
            texts.push(now);
        }
        for earlier in texts.iter().rev().skip(1) {
            assert!(
                document.undo() && text(&document) == *earlier,
                "seed {seed}"
            );
        }
        assert!(!document.undo() && !document.is_modified());
        for later in &texts[1..] {
            assert!(document.redo() && text(&document) == *later, "seed {seed}");
        }
        steps += texts.len();
    }
    assert!(steps > 500, "only {steps} edits changed anything");
}
