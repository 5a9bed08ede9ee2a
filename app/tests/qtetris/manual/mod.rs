//! The manual's lists are generated from the code, and its links lead somewhere.
//!
//! A list stands between the lines `<!--generated:NAME-->` and `<!--end-->`. To write them anew:
//!
//! ```sh
//! QTETRIS_WRITE_DOCS=1 cargo test --workspace --test qtetris manual
//! ```

mod columns;
mod commands;
mod links;
mod protocol;

use std::path::PathBuf;
use std::{env, fs};

const WRITE: &str = "QTETRIS_WRITE_DOCS";

fn repository() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Fails unless `page` has these lists, or puts them there if [`WRITE`] is set.
fn assert_page_has(page: &str, lists: &[(&str, String)]) {
    let path = repository().join("docs").join(page);
    let written = fs::read_to_string(&path).unwrap();
    let mut generated = written.clone();
    for (name, list) in lists {
        let marker = format!("<!--generated:{name}-->\n");
        let start = generated.find(&marker).expect(&marker) + marker.len();
        let end = start + generated[start..].find("<!--end-->").unwrap();
        generated.replace_range(start..end, &format!("\n{list}\n"));
    }
    if env::var_os(WRITE).is_some() {
        fs::write(&path, generated).unwrap();
        return;
    }
    let mut lines = written.lines().zip(generated.lines());
    let difference = lines.find(|(written, generated)| written != generated);
    assert!(
        written == generated,
        "docs/{page} differs from the code: {difference:#?}\n\
         Run `{WRITE}=1 cargo test --workspace --test qtetris manual`."
    );
}

fn table<const N: usize>(headings: [&str; N], rows: &[[String; N]]) -> String {
    let mut text = format!("| {} |\n|{}\n", headings.join(" | "), "---|".repeat(N));
    for row in rows {
        let cells = row.each_ref().map(|cell| cell.replace('|', "\\|"));
        text += &format!("| {} |\n", cells.join(" | "));
    }
    text
}

/// Such as `` `a`, `b` ``.
fn code_list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("`{name}`")).collect();
    names.join(", ")
}
