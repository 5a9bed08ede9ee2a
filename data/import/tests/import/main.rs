//! Importing scores and answers.
#![cfg(test)]

mod cases;
mod habits;
mod joining;
#[allow(dead_code, reason = "each test program uses a part of it")]
#[path = "../../../store/tests/store/lab.rs"]
mod lab;
mod layouts;
mod refusals;
mod samples;
mod values;
mod workbooks;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use import::{Import, Map, Preview};
use study::protocol::Template;

use crate::lab::Lab;

/// Each value by code and column.
type Values = BTreeMap<(String, String), String>;

fn thesis() -> Lab {
    Lab::new(&Template::Thesis.protocol().text)
}

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/samples")
        .join(name)
}

impl Lab {
    fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        path
    }

    fn import(&mut self, files: &[PathBuf], map: &str) -> Preview {
        let map = Map::read(&self.file("map.toml", map)).unwrap();
        Import {
            files: files.to_vec(),
            map,
            simulated: false,
            replace: false,
        }
        .run(&mut self.store, &study::Progress::default())
        .unwrap()
    }

    /// Returns the notes.
    fn accepts(&mut self, table: impl AsRef<[u8]>, map: &str) -> String {
        let preview = self.import(&[self.file("table.csv", table)], map);
        assert_eq!(preview.problems, []);
        preview
            .notes
            .iter()
            .map(|note| format!("{note}\n"))
            .collect()
    }

    /// Checks that the study is untouched, and that the problems and their fixes say all of `hints`.
    fn refuses(&mut self, table: impl AsRef<[u8]>, map: &str, hints: &[&str]) -> Preview {
        let before = self.study();
        let preview = self.import(&[self.file("table.csv", table)], map);
        let fixes = preview
            .problems
            .iter()
            .flat_map(|problem| &problem.fixes)
            .map(ToString::to_string);
        let said = preview
            .problems
            .iter()
            .map(ToString::to_string)
            .chain(fixes)
            .collect::<Vec<_>>()
            .join("\n");
        assert!(
            hints.iter().all(|hint| said.contains(hint)),
            "{hints:?} in {said}"
        );
        assert_eq!(self.study(), before);
        preview
    }

    fn values(&self) -> Values {
        let mut values = Values::new();
        for session in self.study().sessions {
            let answers = session
                .answers
                .iter()
                .map(|(item, answer)| (item.clone(), answer.to_string()));
            let games = session.games.iter();
            let scores = games.map(|game| {
                (
                    format!("score_{}", game.condition),
                    game.progress.outcome.score.to_string(),
                )
            });
            for (column, value) in answers.chain(scores) {
                let known = values.entry((session.code.to_string(), column));
                known
                    .and_modify(|known| *known += &format!("+{value}"))
                    .or_insert(value);
            }
        }
        values
    }

    /// Such as `007 fun_plain=3; 007 score_plain=100`.
    fn summary(&self) -> String {
        let values = self
            .values()
            .into_iter()
            .map(|((code, column), value)| format!("{code} {column}={value}"));
        values.collect::<Vec<_>>().join("; ")
    }
}
