//! An output folder that is written whole or not at all, and never at the cost of someone else's file.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;
use sha2::{Digest, Sha256};
use store::{FileProblem, Scratch};

use crate::{Error, Result};

const MAX_MANIFEST_BYTES: usize = 64 << 20;

/// Names, with the SHA-256 of what was written under each.
type Manifest = BTreeSet<(String, String)>;

/// Files wait in a hidden draft until [`Folder::commit`]. Dropping the folder before that leaves none of them.
///
/// A hidden manifest lists what was written, so the next run replaces or removes exactly those files, if unchanged.
#[derive(Debug)]
pub struct Folder {
    out: PathBuf,
    manifest: String,
    draft: Scratch,
    names: BTreeSet<String>,
}

impl Folder {
    /// `kind`, such as `report`, keeps different outputs in one folder from removing each other's files.
    pub fn begin(out: &Path, kind: &str) -> Result<Self> {
        // The draft must be on the same drive, for a rename to move its files.
        let home = out
            .ancestors()
            .find(|folder| folder.symlink_metadata().is_ok())
            .unwrap_or(Path::new("."));
        if !home.is_dir() {
            let problem =
                FileProblem::Other("this is not a folder. Choose another name.".to_owned());
            return Err(store::Error::file(home, problem).into());
        }
        let draft = Scratch::inside(home).map_err(at(out))?;
        Ok(Self {
            out: out.to_owned(),
            manifest: format!(".qtetris-{kind}"),
            draft,
            names: BTreeSet::new(),
        })
    }

    /// `name` is relative to the folder, with `/` between its parts.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.create(name)?
            .write_all(bytes)
            .map_err(at(&self.out.join(name)))
    }

    /// An empty file, for what is too large to hold in memory.
    pub(crate) fn create(&mut self, name: &str) -> Result<File> {
        if !stays_inside(name) {
            return Err(Error::NotOurs(self.out.join(name)));
        }
        self.names.insert(name.to_owned());
        let path = self.draft.path().join("new").join(name);
        make_parent(&path)
            .and_then(|()| File::create_new(&path))
            .map_err(at(&self.out.join(name)))
    }

    /// Puts the files in place, and returns their paths.
    pub fn commit(self) -> Result<Vec<PathBuf>> {
        let new = self.draft.path().join("new");
        let old = self.draft.path().join("old");
        let seal = |name: &String| {
            let sealed = File::options()
                .write(true)
                .open(new.join(name))
                .and_then(|file| store::files::sync_file(&file));
            Ok((
                name.clone(),
                sealed
                    .and_then(|()| hash(&new.join(name)))
                    .map_err(at(&self.out.join(name)))?,
            ))
        };
        let written = self
            .names
            .par_iter()
            .map(seal)
            .collect::<Result<Manifest>>()?;
        let paths = self.names.iter().map(|name| self.out.join(name)).collect();
        if self.out.symlink_metadata().is_err() {
            save(&new.join(&self.manifest), &written)?;
            self.move_all(&[(new, self.out.clone())])?;
            return Ok(paths);
        }
        let earlier = self.earlier(&written)?;
        // Both sets are listed while files move, so that the run after a power cut recognises either.
        save(&self.out.join(&self.manifest), &(&earlier | &written))?;
        let away = earlier
            .iter()
            .map(|(name, _)| (self.out.join(name), old.join(name)));
        let into_place = self
            .names
            .iter()
            .map(|name| (new.join(name), self.out.join(name)));
        self.move_all(&away.chain(into_place).collect::<Vec<_>>())?;
        save(&self.out.join(&self.manifest), &written)?;
        Ok(paths)
    }

    /// The files that are ours to remove. Any other file in the way is an error.
    fn earlier(&self, written: &Manifest) -> Result<Manifest> {
        let manifest = self.out.join(&self.manifest);
        let text = match manifest.symlink_metadata() {
            Ok(file) if file.is_file() => store::files::read_text(&manifest, MAX_MANIFEST_BYTES)?,
            Ok(_) => return Err(Error::NotOurs(manifest)),
            Err(_) => String::new(),
        };
        if let Some(link) = self.names.iter().find_map(|name| self.link_above(name)) {
            return Err(Error::NotOurs(link));
        }
        let listed = text
            .lines()
            .filter_map(|line| line.split_once("  "))
            .filter(|(_, name)| stays_inside(name));
        let listed = listed.map(|(hash, name)| (name.to_owned(), hash.to_owned()));
        let is_unchanged = |(name, expected): &(String, String)| {
            let path = self.out.join(name);
            let is_inside = self.link_above(name).is_none()
                && path.symlink_metadata().is_ok_and(|file| file.is_file());
            is_inside && hash(&path).is_ok_and(|hash| hash == *expected)
        };
        // A file that equals its replacement is no loss, which matters when a copy has dropped the hidden manifest.
        let ours: Manifest = listed
            .chain(written.iter().cloned())
            .filter(is_unchanged)
            .collect();
        let names: BTreeSet<_> = ours.iter().map(|(name, _)| name).collect();
        let mut others = self
            .names
            .iter()
            .filter(|name| !names.contains(name))
            .map(|name| self.out.join(name));
        others
            .find(|path| path.symlink_metadata().is_ok())
            .map_or(Ok(ours), |path| Err(Error::NotOurs(path)))
    }

    /// The link, if there is one, through which `name` would lead out of the folder.
    fn link_above(&self, name: &str) -> Option<PathBuf> {
        let folders = Path::new(name)
            .ancestors()
            .skip(1)
            .filter(|folder| !folder.as_os_str().is_empty());
        folders
            .map(|folder| self.out.join(folder))
            .find(|folder| folder.is_symlink())
    }

    /// Makes every move, or takes back those that were made.
    fn move_all(&self, moves: &[(PathBuf, PathBuf)]) -> Result<()> {
        for (done, (from, to)) in moves.iter().enumerate() {
            if let Err(error) = make_parent(to).and_then(|()| fs::rename(from, to)) {
                for (from, to) in moves[..done].iter().rev() {
                    // The first failure is the one to report.
                    fs::rename(to, from).ok();
                }
                return Err(at(if to.starts_with(self.draft.path()) {
                    from
                } else {
                    to
                })(error));
            }
        }
        Ok(())
    }
}

/// In the format of `sha256sum`, which can check it.
fn save(path: &Path, manifest: &Manifest) -> Result<()> {
    let lines: Vec<_> = manifest
        .iter()
        .map(|(name, hash)| format!("{hash}  {name}\n"))
        .collect();
    Ok(store::files::replace(path, lines.concat().as_bytes())?)
}

fn hash(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let mut hasher = Sha256::new();
    let mut buffer = vec![0; 1 << 16];
    loop {
        match file.read(&mut buffer)? {
            0 => {
                return Ok(hasher
                    .finalize()
                    .iter()
                    .map(|byte| format!("{byte:02x}"))
                    .collect());
            }
            count => hasher.update(&buffer[..count]),
        }
    }
}

fn stays_inside(name: &str) -> bool {
    !name.is_empty()
        && !name.contains('\n')
        && Path::new(name)
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
}

fn make_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| store::Error::file(path, error).into()
}
