//! What the editor does with a file.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use store::files;
use study::Protocol;
use study::protocol::{Draft, Picture};

#[derive(Clone)]
pub(super) enum FileAction {
    LoadProtocol,
    LoadScale,
    /// To the text to read at this path.
    AddPicture(String),
    SaveProtocol(String),
    SaveScale {
        id: String,
        text: String,
    },
}

pub(super) enum FileOutcome {
    Text(String),
    Picture(Vec<u8>),
    Saved,
    Exists(PathBuf),
}

impl FileAction {
    pub(super) fn writes(&self) -> bool {
        matches!(self, Self::SaveProtocol(_) | Self::SaveScale { .. })
    }

    /// The dialog's title, its note and the label of its file.
    pub(super) fn words(&self) -> [&'static str; 3] {
        match self {
            Self::LoadProtocol => [
                "Load a protocol",
                "It takes the place of what is in the editor. Undo brings that back.",
                "Protocol file",
            ],
            Self::SaveProtocol(_) => [
                "Save to a file",
                "The study itself changes only when you press Save.",
                "Protocol file",
            ],
            Self::LoadScale => [
                "Load a scale",
                "Its questions are added as a page of their own.",
                "Scale file",
            ],
            Self::SaveScale { .. } => [
                "Save the scale",
                "The file has its questions, its scoring and its translations, for use in another study.",
                "Scale file",
            ],
            Self::AddPicture(_) => [
                "Add a picture",
                "A PNG or JPEG file. A copy is kept in the study, made smaller if need be.",
                "Picture file",
            ],
        }
    }

    pub(super) fn suggested_file(&self, study: &Path) -> PathBuf {
        match self {
            Self::LoadProtocol | Self::SaveProtocol(_) => study.with_extension("toml"),
            Self::SaveScale { id, .. } => study.with_file_name(format!("{id}.scale.toml")),
            Self::LoadScale | Self::AddPicture(_) => PathBuf::new(),
        }
    }

    /// The part that may be slow.
    pub(super) fn run(&self, path: PathBuf, replaces: bool) -> Result<FileOutcome> {
        match self {
            Self::LoadProtocol | Self::LoadScale => Ok(FileOutcome::Text(files::read_text(
                &path,
                Protocol::MAX_BYTES,
            )?)),
            Self::AddPicture(_) => Ok(FileOutcome::Picture(Picture::fitted(&files::read(
                &path,
                Picture::MAX_SOURCE_BYTES,
            )?)?)),
            Self::SaveProtocol(text) | Self::SaveScale { text, .. } => {
                let is_toml = path
                    .extension()
                    .is_some_and(|it| it.eq_ignore_ascii_case("toml"));
                ensure!(is_toml, "the name must end in .toml");
                if path.exists() && !replaces {
                    return Ok(FileOutcome::Exists(path));
                }
                files::replace(&path, text.as_bytes())?;
                Ok(FileOutcome::Saved)
            }
        }
    }

    /// Puts what was read into the draft.
    pub(super) fn finish(
        &self,
        outcome: &FileOutcome,
        description: &str,
        draft: &mut Draft,
    ) -> Result<()> {
        match (self, outcome) {
            (Self::LoadScale, FileOutcome::Text(text)) => draft.load_scale(text)?,
            (Self::AddPicture(path), FileOutcome::Picture(file)) => {
                draft.add_picture(path, file, description)
            }
            (_, FileOutcome::Text(text)) => draft.load(text),
            _ => {}
        }
        Ok(())
    }
}
