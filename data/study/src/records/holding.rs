//! People who are held back: kept whole and not counted, until the facilitator has settled who they are.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{Action, Concern, Field, Hold, Session, SessionState, Study, agree};
use crate::protocol::Answer;
use crate::{Id, ParticipantCode, first_few, quoted};

/// Those who are held back under one code.
#[derive(Clone, Debug, PartialEq)]
pub struct Clash<'a> {
    pub code: &'a ParticipantCode,
    /// Several, or one whose code is or was someone else's too.
    pub sessions: Vec<&'a Session>,
    pub hold: Hold,
    /// Who had the code until they were renamed.
    pub former_holders: Vec<&'a Session>,
}

/// Two values for one field.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub field: Field,
    pub first: Answer,
    pub second: Answer,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = [&self.first, &self.second].map(|value| quoted(&value.to_string()));
        write!(f, "{} ({first} and {second})", self.field)
    }
}

impl Session {
    /// Its answers, and the scores that count.
    pub fn values(&self) -> BTreeMap<Field, Answer> {
        let answers = self.answers.iter();
        let mut values: BTreeMap<_, _> = answers
            .map(|(item, answer)| (Field::Answer(item.as_str().into()), answer.clone()))
            .collect();
        for (field, text) in [(Field::Arm, &self.arm), (Field::Language, &self.language)] {
            values.extend(text.clone().map(|text| (field, Answer::Text(text))));
        }
        let mut games = BTreeMap::<_, u32>::new();
        for game in self.games.iter().filter(|game| game.counts()) {
            let number = games.entry(&game.condition).or_default();
            *number += 1;
            let field = Field::Score {
                condition: game.condition.as_str().into(),
                game: *number,
            };
            values.extend(
                game.score()
                    .map(|score| (field, Answer::Number(score.into()))),
            );
        }
        values
    }

    pub fn differences(&self, other: &Self) -> Vec<Difference> {
        let mut others = other.values();
        let differ = |(field, first)| {
            let second = others
                .remove(&field)
                .filter(|second| !agree(&first, second))?;
            Some(Difference {
                field,
                first,
                second,
            })
        };
        self.values().into_iter().filter_map(differ).collect()
    }
}

impl Clash<'_> {
    /// Between the first session and each other one.
    pub fn differences(&self) -> Vec<Difference> {
        self.sessions[1..]
            .iter()
            .flat_map(|other| self.sessions[0].differences(other))
            .collect()
    }
}

impl fmt::Display for Clash<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let code = self.code;
        let sessions = self
            .sessions
            .iter()
            .map(|session| session.described())
            .collect::<Vec<_>>()
            .join(", ");
        match self.hold {
            Hold::WithdrawnCode => write!(
                f,
                "{code} is also the code of someone who withdrew, so session {sessions} is held back. Withdraw it if it \
                 is the same person, and rename it if not."
            ),
            Hold::RefusedCode => write!(
                f,
                "An imported survey has a refusal of consent under a code that {code} has or had, so session {sessions} \
                 is held back. Withdraw it if the refusal is theirs, and rename it if not."
            ),
            Hold::FormerCode => {
                let holders: Vec<_> = self
                    .former_holders
                    .iter()
                    .map(|session| session.code.as_str())
                    .collect();
                write!(
                    f,
                    "{code} was the code of {}, so session {sessions} is held back. Join them if it is the same person, \
                     and rename it if not.",
                    holders.join(" and ")
                )
            }
            Hold::SharedCode | Hold::Spliced => {
                write!(
                    f,
                    "{} records have the code {code}, and are held back: sessions {sessions}.",
                    self.sessions.len()
                )?;
                let differences = first_few(self.differences().iter().map(Difference::to_string));
                if !differences.is_empty() {
                    write!(f, " They differ in {}.", differences.join(", "))?;
                }
                f.write_str(" Join them if they are one person, and rename one if not.")
            }
        }
    }
}

impl Study {
    /// Works out who is held back. The store does this once it has read everything else.
    pub fn hold_back(&mut self) {
        let mut holders = BTreeMap::<_, usize>::new();
        for session in self.people() {
            *holders.entry(session.code.key()).or_default() += 1;
        }
        let mut renames = BTreeMap::<_, Vec<_>>::new();
        for entry in self
            .log
            .iter()
            .filter(|entry| entry.action == Action::Rename)
        {
            if let Ok(former) = entry.detail.parse::<ParticipantCode>() {
                renames.entry(former.key()).or_default().push(entry);
            }
        }
        let second_sessions: BTreeSet<_> = self
            .sessions
            .iter()
            .filter(|it| it.duplicate_of.is_some())
            .map(|it| Some(it.id))
            .collect();
        let refusers: BTreeSet<_> = self.refused_codes().map(|(session, _)| session).collect();
        for session in self
            .sessions
            .iter_mut()
            .filter(|session| session.duplicate_of.is_none())
        {
            let key = session.code.key();
            let was_anothers = renames.get(&key).into_iter().flatten().any(|rename| {
                rename.session != Some(session.id)
                    && !second_sessions.contains(&rename.session)
                    && !session.told_apart.covers_rename(&session.code, rename.id)
            });
            let is_spliced = !session.dropped.is_empty() || session.has_twin_games();
            session.held_back = if holders[&key] > 1 {
                Some(Hold::SharedCode)
            } else if self.retired.is_withdrawn(&session.code)
                && !session.told_apart.covers_withdrawal(&session.code)
            {
                Some(Hold::WithdrawnCode)
            } else if refusers.contains(&session.id) {
                Some(Hold::RefusedCode)
            } else if was_anothers {
                Some(Hold::FormerCode)
            } else {
                (is_spliced && !session.checked).then_some(Hold::Spliced)
            };
        }
    }

    /// Each code under which consent was refused, with the session that has or had it and has not been told apart.
    pub fn refused_codes(&self) -> impl Iterator<Item = (Id, ParticipantCode)> {
        let present = self
            .people()
            .map(|session| (session.id, session.code.clone()));
        present.chain(self.former_codes()).filter(|(id, code)| {
            // Someone who declined here too, or never came, has nothing to hold back.
            let is_in_doubt = |session: &Session| {
                !matches!(session.state, SessionState::Declined | SessionState::NoShow)
                    && !session.told_apart.covers_refusal(code)
            };
            self.retired.is_refused(code) && self.session(*id).is_some_and(is_in_doubt)
        })
    }

    /// Whether consent was refused under the code, and nobody who has it has been told apart from that.
    pub fn refusal_stands(&self, code: &ParticipantCode) -> bool {
        let is_cleared =
            |it: &Session| it.told_apart.covers_refusal(code) && it.code.key() == code.key();
        self.retired.is_refused(code) && !self.people().any(is_cleared)
    }

    /// The codes that a join or a rename must settle.
    pub fn clashes(&self) -> Vec<Clash<'_>> {
        let mut clashes = BTreeMap::new();
        for session in &self.sessions {
            let Some(hold) = session.held_back.filter(|hold| *hold != Hold::Spliced) else {
                continue;
            };
            let code = &session.code;
            let new = || Clash {
                code,
                sessions: Vec::new(),
                hold,
                former_holders: Vec::new(),
            };
            clashes
                .entry(code.key())
                .or_insert_with(new)
                .sessions
                .push(session);
        }
        for (session, code) in self.former_codes() {
            if let Some(clash) = clashes.get_mut(&code.key()) {
                clash.former_holders.extend(
                    self.session(session)
                        .filter(|it| it.code.key() != code.key()),
                );
            }
        }
        clashes.into_values().collect()
    }

    /// What imports, merges and withdrawals have left for a person to settle.
    pub fn unsettled(&self) -> Vec<Concern> {
        let clash = |clash: Clash<'_>| Concern {
            text: clash.to_string(),
            session: clash.sessions.last().map(|it| it.id),
        };
        let spliced = self
            .sessions
            .iter()
            .filter(|it| it.held_back == Some(Hold::Spliced) && it.excluded.is_none());
        let spliced = spliced.map(|session| Concern {
            text: format!(
                "{} is held back, as an earlier qtetris merged two differing copies of the session into one. Mark it \
                 as checked if its games and answers are one person’s, and exclude it if not.",
                session.code
            ),
            session: Some(session.id),
        });
        let cleaning = self.withdrawal_unfinished.then(|| Concern {
            text: "A withdrawal is not complete: the study file or a backup may still hold the person. Choose Clean \
                   again on the Stations tab, or withdraw them again."
                .to_owned(),
            session: None,
        });
        cleaning
            .into_iter()
            .chain(self.clashes().into_iter().map(clash))
            .chain(spliced)
            .collect()
    }
}
