//! The automatic backups of a study, in the folder `STUDY.backups` beside it.

mod backup;
mod finding;
mod making;
mod restore;
mod thin;

pub use backup::{Backup, Occasion};
pub use finding::list;
pub(crate) use finding::of_any_station;
pub use restore::{Restored, restore};
pub use thin::{RULE, surplus};

pub use crate::files::backups_folder as folder;
