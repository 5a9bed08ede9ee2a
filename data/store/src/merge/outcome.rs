//! What a merge did, in numbers and in words.

use std::fmt;
use std::path::PathBuf;

use study::{Id, ParticipantCode, counted};

use std::collections::BTreeSet;
use study::Cleaning;
use study::Difference;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Merged {
    /// In the order given. What several files hold counts for the first.
    pub files: Vec<Taken>,
    /// Sessions erased here because the person withdrew elsewhere.
    pub erased: usize,
    /// The label of the revision that new sessions run under, if it is now another.
    pub revision: Option<String>,
    /// The labels of the latest revisions, the current one last, if this merge showed that they were made apart.
    pub rivals: Vec<String>,
    /// What is left for a person to settle, which the study's overview repeats until they do.
    pub warnings: Vec<String>,
    pub cleaning: Cleaning,
    pub backup_failure: Option<String>,
}

/// What one file gave.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Taken {
    pub path: PathBuf,
    pub changed: bool,
    /// Sessions that are new here, and those that were brought up to date.
    pub added: usize,
    pub updated: usize,
    /// New games and revisions.
    pub games: usize,
    pub revisions: usize,
    /// Sessions that the file still holds of people who have withdrawn.
    pub withdrawn: usize,
    /// Games that were resumed in both files, with different keys, by the ids that they had until then.
    pub diverged: Vec<Id>,
    /// The values in which its imported records differ from others under their code.
    pub conflicts: Vec<(ParticipantCode, Difference)>,
    /// The imported records that are new here.
    pub(super) records: BTreeSet<Id>,
}

impl Merged {
    /// Everything that a person should look into, as sentences.
    pub fn all_warnings(&self) -> Vec<String> {
        [self.warnings.clone(), self.file_warnings()].concat()
    }

    /// The warnings about this merge and its files, as against those about the study that it left.
    pub fn file_warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for file in &self.files {
            let path = file.path.display();

            if file.withdrawn > 0 {
                let who = counted(file.withdrawn, "withdrawn participant");
                warnings.push(format!(
                    "{path} still holds {who}. Merge this study into it, or delete it."
                ));
            }
        }
        warnings.extend(self.backup_failure.clone());
        if let Some(current) = self.rivals.last() {
            warnings.push(format!(
                "The protocol was edited apart, as revisions {}. New sessions get only the edits in {current}: check \
                 that it is the one you want.",
                self.rivals.join(" and ")
            ));
        }
        warnings.extend(
            self.cleaning
                .failures
                .iter()
                .map(|it| format!("A withdrawn participant may remain in {it}")),
        );
        warnings
    }
}

impl fmt::Display for Merged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines: Vec<_> = self.files.iter().map(Taken::to_string).collect();
        if self.erased > 0 {
            lines.push(format!(
                "Erased {} who withdrew elsewhere.",
                counted(self.erased, "participant")
            ));
        }
        lines.extend(
            self.revision
                .iter()
                .map(|label| format!("New sessions now run under revision {label}.")),
        );
        f.write_str(&lines.join("\n"))
    }
}

impl fmt::Display for Taken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gains = [
            (self.added, "new participant"),
            (self.updated, "updated session"),
            (self.games, "new game"),
            (self.revisions, "protocol revision"),
        ];
        let gains: Vec<_> = gains
            .iter()
            .filter(|gain| gain.0 > 0)
            .map(|&(number, noun)| counted(number, noun))
            .collect();
        let gains = match gains.join(", ") {
            gains if !gains.is_empty() => gains,
            _ if self.changed => "only log entries".to_owned(),
            _ => "nothing new".to_owned(),
        };
        write!(f, "From {}: {gains}.", self.path.display())
    }
}
