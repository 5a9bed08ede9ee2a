//! Edits to TOML that leave its comments and its layout alone.

use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

use crate::protocol::keys::StudyKey;
use crate::protocol::schema::Named;

/// Whether the table at `path` is written under a `[heading]`, and stays even when it is empty.
fn has_heading(path: &str) -> bool {
    use StudyKey::{Breaks, Consent, Debrief, Exclude, Words};
    matches!(
        StudyKey::named(path),
        Some(Consent | Breaks | Debrief | Exclude | Words)
    )
}

pub(super) fn set(document: &mut DocumentMut, path: &str, value: Option<&toml::Value>) {
    let (parent, key) = path.rsplit_once('.').unwrap_or(("", path));
    let Some(table) = find(document, parent, value.is_some()).and_then(Item::as_table_like_mut)
    else {
        return;
    };
    let Some(mut value) = value.map(written) else {
        remove(table, key);
        if table.is_empty() && !parent.is_empty() && !has_heading(parent) {
            set(document, parent, None);
        }
        return;
    };
    if let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) {
        *value.decor_mut() = old.decor().clone();
        *old = value;
        return;
    }
    table.insert(key, Item::Value(value));
    if let Some(inline) = find(document, parent, false).and_then(Item::as_inline_table_mut) {
        inline.fmt();
    }
}

/// Changes a list of sections such as `condition`.
pub(super) fn rearrange(
    document: &mut DocumentMut,
    list: &str,
    change: impl FnOnce(&mut Vec<Table>),
) {
    let (parent, key) = list.rsplit_once('.').unwrap_or(("", list));
    let Some(parent) = find(document, parent, false).and_then(Item::as_table_like_mut) else {
        return;
    };
    let item = parent.entry(key).or_insert(toml_edit::array());
    let is_inline = item.is_value();
    let mut tables: Vec<Table> = item
        .clone()
        .into_array_of_tables()
        .into_iter()
        .flatten()
        .collect();
    change(&mut tables);
    *item = Item::ArrayOfTables(tables.into_iter().collect());
    if is_inline {
        item.make_value();
    }
    // A table is printed where it was read unless it is told otherwise.
    let top = document.as_table_mut();
    // Pictures are long, and would stand between the reader and whatever was added after them.
    if let Some(pictures) = top.remove(StudyKey::Picture.name()) {
        top.insert(StudyKey::Picture.name(), pictures);
    }
    renumber(top, &mut 0);
}

fn renumber(table: &mut Table, next: &mut isize) {
    table.set_position(Some(*next));
    *next += 1;
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => renumber(inner, next),
            Item::ArrayOfTables(list) => list.iter_mut().for_each(|inner| renumber(inner, next)),
            Item::None | Item::Value(_) => {}
        }
    }
}

/// The item at `path`. With `make`, tables that are missing on the way are added.
fn find<'a>(document: &'a mut DocumentMut, path: &str, make: bool) -> Option<&'a mut Item> {
    path.split_terminator('.')
        .try_fold(document.as_item_mut(), |item, key| {
            if let Ok(index) = key.parse::<usize>() {
                return item.get_mut(index);
            }
            let table = item.as_table_like_mut()?;
            if make
                && !table
                    .get(key)
                    .is_some_and(|inner| inner.is_table_like() || inner.get(0).is_some())
            {
                table.insert(
                    key,
                    if has_heading(key) {
                        toml_edit::table()
                    } else {
                        toml_edit::value(InlineTable::new())
                    },
                );
            }
            table.get_mut(key)
        })
}

/// Comments above a setting may be about those that follow too, so the next one inherits them.
fn remove(table: &mut dyn TableLike, key: &str) {
    let above = |table: &dyn TableLike, key: &str| {
        Some(table.key(key)?.leaf_decor().prefix()?.as_str()?.to_owned())
    };
    let comments = above(table, key).filter(|above| above.contains('#'));
    let mut later = table.iter().skip_while(|(name, _)| *name != key).skip(1);
    let next = later
        .find(|(_, item)| item.is_value())
        .map(|(name, _)| name.to_owned());
    drop(later);
    if let (Some(comments), Some(next)) = (comments, next) {
        let joined = comments + &above(table, &next).unwrap_or_default();
        table
            .key_mut(&next)
            .into_iter()
            .for_each(|mut next| next.leaf_decor_mut().set_prefix(&joined));
    }
    table.remove(key);
}

fn written(value: &toml::Value) -> Value {
    match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => (*number).into(),
        toml::Value::Float(number) => (*number).into(),
        toml::Value::Boolean(flag) => (*flag).into(),
        toml::Value::Datetime(time) => time.to_string().into(),
        toml::Value::Array(values) => values.iter().map(written).collect(),
        toml::Value::Table(table) => table
            .iter()
            .map(|(key, value)| (key, written(value)))
            .collect(),
    }
}
