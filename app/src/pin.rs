//! The facilitator's PIN on this computer. It stops the curious, and protects no file.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use store::files;

pub(crate) const MAX_CHARS: usize = 20;
const MAX_HASH_BYTES: usize = 1 << 20;

/// A salted Argon2id hash, in a file of its own that is read at each use. So every window has the same PIN, and none
/// can put an older one back by saving its settings.
pub(crate) struct Pin {
    path: PathBuf,
    /// The hash, for this run only, if the file could not be written.
    unsaved: Option<String>,
}

impl Pin {
    pub(crate) fn at(path: PathBuf) -> Self {
        Self {
            path,
            unsaved: None,
        }
    }

    pub(crate) fn is_set(&self) -> bool {
        self.unsaved.is_some() || self.path.exists()
    }

    /// Nothing matches a file that is damaged.
    pub(crate) fn matches(&self, typed: &str) -> bool {
        let stored = || files::read_text(&self.path, MAX_HASH_BYTES).ok();
        let text = self.unsaved.clone().or_else(stored).unwrap_or_default();
        PasswordHash::new(text.trim()).is_ok_and(|hash| {
            Argon2::default()
                .verify_password(typed.as_bytes(), &hash)
                .is_ok()
        })
    }

    /// If the file cannot be written, the PIN still holds in this window.
    pub(crate) fn set(&mut self, typed: &str) -> Result<()> {
        let hash = Argon2::default()
            .hash_password(typed.as_bytes())
            .map_err(|error| anyhow!("the PIN cannot be hashed ({error})"))?
            .to_string();
        let written = files::replace(&self.path, hash.as_bytes());
        self.unsaved = written.is_err().then_some(hash);
        Ok(written?)
    }

    pub(crate) fn remove(&mut self) -> Result<()> {
        self.unsaved = None;
        if self.path.exists() {
            std::fs::remove_file(&self.path)?;
        }
        Ok(())
    }
}
