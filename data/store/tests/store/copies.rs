//! Copies of a study on other laptops, and what files hold.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use rusqlite::types::Value;
use store::{Merged, Store};
use study::{Flow, Mark};

use crate::lab::{Lab, code};

impl Lab {
    fn elsewhere(write: impl FnOnce(&Path)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("study.sqlite");
        write(&path);
        Self {
            store: Store::open(&path).unwrap(),
            folder,
        }
    }

    /// As a file manager would make it.
    pub(crate) fn plain_copy(&self) -> Self {
        Self::elsewhere(|path| _ = fs::copy(self.path(), path).unwrap())
    }

    pub(crate) fn station(&mut self, name: &str) -> Self {
        Self::elsewhere(|path| _ = self.store.add_station(path, name, None).unwrap())
    }

    pub(crate) fn merge(&mut self, others: &[&Self]) -> Merged {
        self.store
            .merge(
                &others.iter().map(|other| other.path()).collect::<Vec<_>>(),
                &study::Progress::default(),
            )
            .unwrap()
    }

    pub(crate) fn take_part(&mut self, code: &str) {
        let mut flow = self.start(code);
        self.finish(&mut flow);
    }

    pub(crate) fn take_up(&self, code: &str) -> Flow {
        Flow::resume(&self.study(), &self.session(code)).unwrap()
    }

    pub(crate) fn put_mark(&mut self, who: &str, mark: Mark, text: &str) {
        self.store
            .apply(&mark.on(&self.session(who), None, text).unwrap())
            .unwrap();
    }

    pub(crate) fn withdraw(&mut self, who: &str) -> study::Receipt {
        self.store
            .withdraw(&code(who), &study::Progress::default())
            .unwrap()
    }

    /// As an export or a report does.
    pub(crate) fn write_out(&mut self, action: study::Action, path: impl AsRef<Path>) {
        self.store
            .write_out(action, path.as_ref(), |_| Ok::<_, store::Error>(()))
            .unwrap();
    }

    pub(crate) fn codes(&self) -> Vec<String> {
        let mut codes: Vec<_> = self
            .study()
            .sessions
            .iter()
            .map(|session| session.code.to_string())
            .collect();
        codes.sort();
        codes
    }

    /// Every row of every table, with uuids for this file's own numbers. Left out are only whose file it is and the
    /// log of its merges.
    pub(crate) fn content(&self) -> BTreeMap<String, Vec<String>> {
        let sql = self.sql();
        let texts = |query: &str| -> Vec<String> {
            sql.prepare(query)
                .unwrap()
                .query_map([], |row| row.get(0))
                .unwrap()
                .map(Result::unwrap)
                .collect()
        };
        let rows = |table: &String| {
            let column = |name: &String| match (table.as_str(), name.as_str()) {
                (_, "id") | ("study", "station") => "0".to_owned(),
                (_, "record") => {
                    "(SELECT uuid FROM imported_records WHERE id = it.record)".to_owned()
                }
                (other, "session" | "game") if other != "withdrawals" => {
                    format!("(SELECT uuid FROM {name}s WHERE id = it.{name})")
                }
                _ => name.clone(),
            };
            let columns: Vec<_> = texts(&format!("SELECT name FROM pragma_table_info('{table}')"))
                .iter()
                .map(column)
                .collect();
            let filter = if table == "log" {
                "action <> 'merge'"
            } else {
                "true"
            };
            let mut query = sql
                .prepare(&format!(
                    "SELECT {} FROM {table} AS it WHERE {filter}",
                    columns.join(", ")
                ))
                .unwrap();
            let rows = query.query_map([], |row| {
                (0..columns.len())
                    .map(|i| row.get(i))
                    .collect::<Result<Vec<Value>, _>>()
            });
            let mut rows: Vec<_> = rows
                .unwrap()
                .map(|row| format!("{:?}", row.unwrap()))
                .collect();
            rows.sort();
            (table.clone(), rows)
        };
        texts("SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'backup_folders'")
            .iter()
            .map(rows)
            .collect()
    }
}

/// How many files in `folder`, at any depth, have `text` in their bytes.
pub(crate) fn files_holding(folder: &Path, text: &str) -> usize {
    let holding = |path: &Path| match path.is_dir() {
        true => files_holding(path, text),
        false => usize::from(file_holds(path, text)),
    };
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| holding(&entry.unwrap().path()))
        .sum()
}

pub(crate) fn file_holds(path: &Path, text: &str) -> bool {
    String::from_utf8_lossy(&fs::read(path).unwrap()).contains(text)
}
