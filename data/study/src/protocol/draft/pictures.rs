//! Adding pictures to a draft, and dropping those that no page shows.

use super::{Draft, Value};
use crate::protocol::keys::StudyKey;
use crate::protocol::picture;
use crate::protocol::schema::Named;

impl Draft {
    /// Adds `file`, which [`Picture::fitted`](crate::protocol::Picture::fitted) gave, to the end of the text at `path`.
    pub fn add_picture(&mut self, path: &str, file: &[u8], description: &str) {
        self.drop_unused_pictures();
        let id = format!("picture_{}", self.free_number("picture", 1));
        self.add(StudyKey::Picture.name(), &picture::written(&id, file));
        let description = description
            .trim()
            .replace('\\', "\\\\")
            .replace('[', "\\[")
            .replace(']', "\\]");
        let text = format!("{}\n\n![{description}]({id})", self.str(path).trim_end());
        self.set(path, Some(Value::from(text.trim_start())));
    }

    /// A picture that was taken off its page must not stay in the study unseen.
    pub fn drop_unused_pictures(&mut self) {
        let pictures: Vec<_> = self.sections(StudyKey::Picture).collect();
        for picture in pictures.iter().rev() {
            let id = self.id(picture);
            let links = [format!("]({id}"), format!("]: {id}"), format!("](<{id}")];
            if !links.iter().any(|link| self.text.contains(link)) {
                self.remove_section(picture);
            }
        }
    }
}
