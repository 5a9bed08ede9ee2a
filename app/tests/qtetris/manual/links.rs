//! Links between the pages.

use std::fs;
use std::path::Path;

use super::repository;

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let root = repository();
    let mut pages = vec![root.join("README.md"), root.join("CHANGELOG.md")];
    let docs = fs::read_dir(root.join("docs")).unwrap();
    pages.extend(docs.map(|entry| entry.unwrap().path()));
    pages.retain(|page| page.extension().is_some_and(|it| it == "md"));

    let mut broken = Vec::new();
    for page in &pages {
        let text = fs::read_to_string(page).unwrap();
        // Every other part is code, in which a link is only an example.
        let prose: String = text.split('`').step_by(2).collect();
        for rest in prose.split("](").skip(1) {
            let (target, _) = rest.split_once(')').unwrap();
            if !target.starts_with("https://") && !exists(page, target) {
                broken.push(format!("{}: {target}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

fn exists(page: &Path, target: &str) -> bool {
    let Some((file, wanted)) = target.split_once('#') else {
        return page.with_file_name(target).exists();
    };
    let path = match file {
        "" => page.to_owned(),
        _ => page.with_file_name(file),
    };
    let text = fs::read_to_string(path).unwrap_or_default();
    let mut headings = text.lines().filter(|line| line.starts_with('#'));
    headings.any(|heading| anchor(heading) == wanted)
}

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    let title = heading.trim_start_matches('#').trim().to_lowercase();
    title
        .replace(' ', "-")
        .replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
}
