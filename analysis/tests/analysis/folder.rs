use std::fs;
use std::path::Path;

use analysis::{Error, Folder};

fn write(out: &Path, files: &[(&str, &str)]) -> analysis::Result<()> {
    let mut folder = Folder::begin(out, "report")?;
    files
        .iter()
        .try_for_each(|(name, text)| folder.write(name, text.as_bytes()))?;
    folder.commit().map(drop)
}

fn read(out: &Path, name: &str) -> Option<String> {
    fs::read_to_string(out.join(name)).ok()
}

#[test]
fn a_second_run_replaces_our_files_and_keeps_the_others() {
    let home = tempfile::tempdir().unwrap();
    let out = home.path().join("a/b");
    write(
        &out,
        &[
            ("page", "1"),
            ("figures/stale", "1"),
            ("figures/edited", "1"),
        ],
    )
    .unwrap();
    fs::write(out.join("figures/edited"), "mine").unwrap();
    fs::write(out.join("notes"), "mine").unwrap();
    write(&out, &[("page", "2")]).unwrap();
    let found = ["page", "figures/stale", "figures/edited", "notes"].map(|name| read(&out, name));
    assert_eq!(
        found.each_ref().map(Option::as_deref),
        [Some("2"), None, Some("mine"), Some("mine")]
    );
}

#[test]
fn a_file_in_the_way_stops_everything() {
    for in_the_way in ["b", "c"] {
        let out = tempfile::tempdir().unwrap();
        write(out.path(), &[("a", "1"), ("b", "1")]).unwrap();
        fs::write(out.path().join(in_the_way), "mine").unwrap();
        let refusal = write(out.path(), &[("a", "2"), ("b", "2"), ("c", "2")]);
        assert!(matches!(refusal, Err(Error::NotOurs(path)) if path.ends_with(in_the_way)));
        assert_eq!(
            [
                read(out.path(), "a").unwrap(),
                read(out.path(), in_the_way).unwrap()
            ],
            ["1", "mine"]
        );
    }
}

#[test]
fn a_failure_halfway_brings_the_earlier_files_back() {
    let out = tempfile::tempdir().unwrap();
    write(out.path(), &[("a", "1")]).unwrap();
    fs::write(out.path().join("tables"), "a file where a folder must go").unwrap();
    write(out.path(), &[("a", "2"), ("tables/b", "2")]).unwrap_err();
    assert_eq!(read(out.path(), "a").unwrap(), "1");
    write(out.path(), &[("a", "3")]).unwrap();
    assert_eq!(fs::read_dir(out.path()).unwrap().count(), 3);
}

#[test]
fn an_unfinished_folder_leaves_nothing() {
    let home = tempfile::tempdir().unwrap();
    write(&home.path().join("out"), &[("a", "1"), ("../b", "1")]).unwrap_err();
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn a_damaged_manifest_removes_nothing_outside_the_folder() {
    let home = tempfile::tempdir().unwrap();
    let out = home.path().join("out");
    write(&out, &[("a", "1")]).unwrap();
    fs::write(home.path().join("a"), "1").unwrap();
    fs::write(
        out.join(".qtetris-report"),
        read(&out, ".qtetris-report")
            .unwrap()
            .replace("  a", "  ../a"),
    )
    .unwrap();
    write(&out, &[("b", "2")]).unwrap();
    assert_eq!(read(home.path(), "a").unwrap(), "1");
}
