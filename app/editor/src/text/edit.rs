//! Changes one value of a part, and keeps the comments, spacing and spelling of all the rest.

use super::{Part, lines};
use crate::{Error, Result, Step};
use outflow_scenario::write::readable;
use toml::{Table, Value};
use toml_edit::{Array, DocumentMut, Item, RawString, Value as Written};

/// The text of a part with the value at a path replaced, added or removed.
pub(super) fn edited(part: &Part, path: &[Step], value: Option<&Value>) -> Result<String> {
    if let ([Step::Field(name)], Some(value), true) = (path, value, part.table.is_empty()) {
        // toml_edit would put it above the comments.
        return Ok(format!("{}{} = {}\n", part.text, key(name), written(value)));
    }
    let mut document: DocumentMut = part.text.parse().map_err(Error::refused)?;
    let before = document.to_string();
    put(document.as_item_mut(), path, value)?;
    let after = document.to_string();
    Ok(lines::patched(&part.text, &before, &after, value.is_none()))
}

/// A key, in quotes if it needs them.
pub(super) fn key(name: &str) -> String {
    toml_edit::Key::new(name).to_string()
}

/// The lines of a new entry.
pub(super) fn entry(kind: &str, keys: &Table) -> String {
    let line = |(name, value): (&String, _)| format!("{} = {}\n", key(name), written(value));
    format!("[[{kind}]]\n{}", String::from_iter(keys.iter().map(line)))
}

/// In the layout that `outflow import` writes, where that can say it.
fn written(value: &Value) -> Written {
    let spellings = [readable(value), value.to_string()].into_iter();
    let mut parsed = spellings.filter_map(|text| text.parse().ok());
    // Only `nan` is not the same as itself.
    (parsed.find(|written| is_same(written, value))).unwrap_or_else(|| f64::NAN.into())
}

fn is_same(old: &Written, new: &Value) -> bool {
    match (old, new) {
        (Written::String(old), Value::String(new)) => old.value() == new,
        (Written::Integer(old), Value::Integer(new)) => old.value() == new,
        (Written::Integer(old), Value::Float(new)) => *old.value() as f64 == *new,
        (Written::Float(old), Value::Float(new)) => old.value() == new,
        (Written::Boolean(old), Value::Boolean(new)) => old.value() == new,
        (Written::Datetime(old), Value::Datetime(new)) => old.value() == new,
        (Written::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_same(old, new))
        }
        (Written::InlineTable(old), Value::Table(new)) => {
            let has = |(key, old)| new.get(key).is_some_and(|new| is_same(old, new));
            old.len() == new.len() && old.iter().all(has)
        }
        _ => false,
    }
}

fn put(item: &mut Item, path: &[Step], value: Option<&Value>) -> Result {
    let Some((step, rest)) = path.split_first() else {
        value.into_iter().for_each(|value| update(item, value));
        return Ok(());
    };
    let (has_room, is_list) = (can_add(item, step), length(item).is_some());
    let inner = match step {
        Step::Field(name) => (item.as_table_like_mut()).and_then(|keys| keys.get_mut(name)),
        Step::Index(index) => item.get_mut(*index),
    };
    match (inner, value) {
        (Some(_), None) if rest.is_empty() => remove(item, step),
        // The key of a header has no spaces round it.
        (Some(Item::Table(_)), Some(value)) if rest.is_empty() && !value.is_table() && !is_list => {
            remove(item, step);
            add(item, step, value);
        }
        (Some(inner), _) => put(inner, rest, value)?,
        (None, None) => {}
        (None, Some(value)) if has_room => add(item, step, &nested(rest, value)?),
        // As when a number becomes a distribution.
        (None, Some(value)) if !is_list => {
            update(item, &nested(path, value)?);
        }
        (None, Some(_)) => return Err(no_such_item()),
    }
    Ok(())
}

fn no_such_item() -> Error {
    Error::refused("the list has no such item")
}

/// A value in the tables and lists that a path to it needs.
fn nested(path: &[Step], value: &Value) -> Result<Value> {
    (path.iter().rev()).try_fold(value.clone(), |inner, step| match step {
        Step::Field(name) => Ok(Table::from_iter([(name.clone(), inner)]).into()),
        Step::Index(0) => Ok(vec![inner].into()),
        Step::Index(_) => Err(no_such_item()),
    })
}

fn length(item: &Item) -> Option<usize> {
    (item.as_array().map(Array::len)).or(item.as_array_of_tables().map(|it| it.len()))
}

fn can_add(item: &Item, step: &Step) -> bool {
    match step {
        Step::Field(_) => item.is_table_like(),
        Step::Index(index) => length(item) == Some(*index),
    }
}

fn add(item: &mut Item, step: &Step, value: &Value) {
    match (item, step) {
        (Item::Table(keys), Step::Field(name)) => drop(keys.insert(name, written(value).into())),
        (Item::Value(Written::InlineTable(keys)), Step::Field(name)) => {
            let last = keys.iter_mut().last().map(|(_, last)| last.decor_mut());
            if let Some(last) = last.filter(|it| raw(it.suffix()) == " ") {
                last.set_suffix("");
            }
            keys.insert(name, written(value));
        }
        (Item::Value(Written::Array(items)), &Step::Index(at)) => insert_item(items, at, value),
        (Item::ArrayOfTables(entries), _) => {
            let keys = value.as_table().into_iter().flatten();
            entries.push(keys.map(|(key, it)| (key.as_str(), written(it))).collect());
        }
        _ => {}
    }
}

fn remove(item: &mut Item, step: &Step) {
    match (item, step) {
        (Item::Table(keys), Step::Field(name)) => drop(keys.remove(name)),
        (Item::Value(Written::InlineTable(keys)), Step::Field(name)) => {
            let was_last = keys.iter().last().is_some_and(|(key, _)| key == name);
            let old = keys.remove(name).filter(|_| was_last);
            if let Some((old, (_, last))) = old.zip(keys.iter_mut().last()) {
                last.decor_mut().set_suffix(raw(old.decor().suffix()));
            }
        }
        (Item::Value(Written::Array(items)), &Step::Index(at)) => remove_item(items, at),
        (Item::ArrayOfTables(entries), &Step::Index(at)) => drop(entries.remove(at)),
        _ => {}
    }
}

/// Makes an item say `new`, and leaves alone all of it that does already.
fn update(item: &mut Item, new: &Value) {
    match (&mut *item, new) {
        (Item::Value(old), _) if is_same(old, new) => {}
        (Item::Table(_) | Item::Value(Written::InlineTable(_)), Value::Table(new)) => {
            let names = item.as_table_like().into_iter().flat_map(|it| it.iter());
            let gone = names.filter(|(name, _)| !new.contains_key(*name));
            for step in Vec::from_iter(gone.map(|(name, _)| Step::Field(name.into()))) {
                remove(item, &step);
            }
            for (name, value) in new {
                match (item.as_table_like_mut()).and_then(|keys| keys.get_mut(name)) {
                    Some(inner) => update(inner, value),
                    None => add(item, &Step::Field(name.clone()), value),
                }
            }
        }
        (Item::Value(Written::Array(old)), Value::Array(new)) if !old.is_empty() => {
            let same = |(old, new): &(&Written, &Value)| is_same(old, new);
            let items = Vec::from_iter(old.iter());
            let head = items.iter().copied().zip(new).take_while(same).count();
            let rest = items[head..].iter().copied().rev();
            let tail = rest.zip(new[head..].iter().rev()).take_while(same).count();
            let end = items.len() - tail;
            update_items(item, head..end, &new[head..new.len() - tail]);
        }
        (Item::ArrayOfTables(old), Value::Array(new)) if new.iter().all(Value::is_table) => {
            let end = old.len();
            update_items(item, 0..end, new);
        }
        (Item::Value(old), _) => {
            let decor = old.decor().clone();
            *old = written(new);
            *old.decor_mut() = decor;
        }
        _ => *item = written(new).into(),
    }
}

/// Makes a range of a list say `new`.
fn update_items(list: &mut Item, old: std::ops::Range<usize>, new: &[Value]) {
    for (at, value) in (old.start..).zip(new) {
        match list.get_mut(at).filter(|_| at < old.end) {
            Some(item) => update(item, value),
            None => add(list, &Step::Index(at), value),
        }
    }
    for at in (old.start + new.len()..old.end).rev() {
        remove(list, &Step::Index(at));
    }
}

fn raw(text: Option<&RawString>) -> String {
    text.and_then(RawString::as_str).unwrap_or_default().into()
}

/// What stands before an item, or before the closing bracket. Its first line has the comment on
/// the item before.
fn gap(items: &Array, at: usize) -> String {
    raw(items
        .get(at)
        .map_or(Some(items.trailing()), |it| it.decor().prefix()))
}

fn set_gap(items: &mut Array, at: usize, gap: String) {
    match items.get_mut(at) {
        Some(item) => item.decor_mut().set_prefix(gap),
        None => items.set_trailing(gap),
    }
}

/// Without a last comma, toml_edit keeps the last gap with the last item.
fn free_last_gap(items: &mut Array) {
    let (has_comma, trailing) = (items.trailing_comma(), gap(items, items.len()));
    let last = items.len().checked_sub(1).and_then(|at| items.get_mut(at));
    if let Some(last) = last.filter(|_| !has_comma) {
        let suffix = raw(last.decor().suffix());
        last.decor_mut().set_suffix("");
        items.set_trailing(suffix + &trailing);
    }
}

fn insert_item(items: &mut Array, at: usize, value: &Value) {
    free_last_gap(items);
    let (next, neighbour) = (gap(items, at), gap(items, at.min(items.len().max(1) - 1)));
    let is_one_a_line =
        !items.is_empty() && (0..items.len().min(3)).all(|at| gap(items, at).contains('\n'));
    let indent = neighbour.rsplit('\n').next().unwrap_or_default();
    let (own, next) = match next.split_once('\n') {
        Some((comment, rest)) if is_one_a_line => {
            (format!("{comment}\n{indent}"), format!("\n{rest}"))
        }
        None if is_one_a_line => (format!("\n{indent}"), next),
        _ if items.is_empty() => (String::new(), next),
        _ if at == 0 => (next, " ".to_owned()),
        _ => (" ".to_owned(), next),
    };
    set_gap(items, at, next);
    items.insert_formatted(at, written(value).decorated(own, ""));
}

fn remove_item(items: &mut Array, at: usize) {
    free_last_gap(items);
    let (own, next) = (gap(items, at), gap(items, at + 1));
    items.remove(at);
    let joined = match (own.rsplit_once('\n'), next.split_once('\n')) {
        (Some((comment, _)), Some((_, rest))) => format!("{comment}\n{rest}"),
        (None, None) if at == items.len() => next,
        (None, Some(_)) => next,
        (_, None) => own,
    };
    set_gap(items, at, joined);
}
