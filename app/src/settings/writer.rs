//! Writes the settings to their file, away from the thread that draws the window.

use std::path::PathBuf;
use std::thread::JoinHandle;

use super::Settings;

pub(crate) struct SettingsWriter {
    path: PathBuf,
    /// What the latest write was given.
    written: Settings,
    writing: Option<JoinHandle<anyhow::Result<()>>>,
    /// Why the settings cannot be kept, if so.
    pub(crate) failure: Option<String>,
}

impl SettingsWriter {
    /// `stored` is what the file holds.
    pub(crate) fn new(path: PathBuf, stored: Settings) -> Self {
        Self {
            path,
            written: stored,
            writing: None,
            failure: None,
        }
    }

    /// Starts to write `settings` if they have changed. Returns whether there is more to do, so that it must be called again.
    pub(crate) fn keep(&mut self, settings: &Settings) -> bool {
        if self.writing.as_ref().is_some_and(|it| !it.is_finished()) {
            return true;
        }
        self.wait();
        if *settings == self.written {
            return false;
        }
        self.written = settings.clone();
        let settings = settings.clone();
        let path = self.path.clone();
        self.writing = Some(std::thread::spawn(move || settings.save(&path)));
        true
    }

    /// Returns once `settings` are in the file, or have failed to get there.
    pub(crate) fn flush(&mut self, settings: &Settings) {
        self.wait();
        self.keep(settings);
        self.wait();
    }

    fn wait(&mut self) {
        if let Some(Ok(result)) = self.writing.take().map(JoinHandle::join) {
            self.failure = result.err().map(|error| error.to_string());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Settings, SettingsWriter};

    #[test]
    fn the_last_of_many_changes_is_what_the_file_holds() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.json");
        let mut settings = Settings::default();
        let mut writer = SettingsWriter::new(path.clone(), settings.clone());
        for volume in 0..50 {
            settings.free_play.volume = volume;
            writer.keep(&settings);
        }
        writer.flush(&settings);
        assert_eq!(Settings::load(&path).free_play.volume, 49);
        assert!(!writer.keep(&settings) && writer.failure.is_none());
    }
}
