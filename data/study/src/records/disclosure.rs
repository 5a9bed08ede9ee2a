//! What is asked of shared data, and what it then gives away.

use crate::text::counted;

/// The questions to make less telling, each by its own id or by an item's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sharing {
    pub coarsen: Vec<String>,
    pub drop: Vec<String>,
}

/// What shared data holds and lacks. Questions are named by the ids of their items.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Disclosure {
    /// How many people are shared.
    pub people: usize,
    /// How many are not. Nothing else of them is shared.
    pub left_out: usize,
    /// How many have background answers that nobody else has in the same combination.
    pub unique: usize,
    /// The questions about the person that the protocol lets be shared, the dropped ones included.
    pub background: Vec<BackgroundQuestion>,
    pub coarsened: Vec<String>,
    /// Choices and numbers of which no answer is shared.
    pub withheld: Vec<String>,
    /// Those of which only the answers under some revisions are.
    pub partly_withheld: Vec<String>,
    /// Of both of those, the numbers that the protocol does not mark as safe to share.
    pub unmarked: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BackgroundQuestion {
    pub id: String,
    pub label: String,
    pub can_be_coarsened: bool,
}

impl Disclosure {
    /// The ids of the background questions whose answers are shared.
    pub fn shared_background(&self) -> Vec<&str> {
        let all = self.background.iter().map(|question| &question.id);
        all.filter(|id| !self.withheld.contains(id))
            .map(String::as_str)
            .collect()
    }

    /// What a reader of the shared data must know of its answers, in sentences.
    pub fn changes(&self) -> Vec<String> {
        let changes = [
            (
                &self.coarsened,
                "Answers that are merged into bands for sharing",
            ),
            (&self.withheld, "Answers that are not shared"),
            (
                &self.partly_withheld,
                "Answers that are shared for some revisions only",
            ),
        ];
        changes
            .into_iter()
            .filter(|(ids, _)| !ids.is_empty())
            .map(|(ids, change)| format!("{change}: {}.", ids.join(", ")))
            .collect()
    }

    /// Who and what is left out, in sentences for the one who shares.
    pub fn omissions(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        if self.left_out > 0 {
            let left_out = counted(self.left_out, "session");
            sentences.push(format!(
                "Only those who are analysed are shared, which leaves out {left_out}."
            ));
        }
        sentences.extend(self.changes());
        if !self.unmarked.is_empty() {
            sentences.push(format!(
                "A number is shared only if the protocol marks its question as safe to share. Not marked: {}.",
                self.unmarked.join(", ")
            ));
        }
        sentences
    }

    /// How many people their background answers single out, in a sentence.
    pub fn uniqueness(&self) -> String {
        if self.shared_background().is_empty() {
            return "No background answers are shared.".to_owned();
        }
        let verb = if self.unique == 1 { "is" } else { "are" };
        let people = counted(self.people, "participant");
        format!(
            "{} of {people} {verb} unique on the shared background answers.",
            self.unique
        )
    }
}
