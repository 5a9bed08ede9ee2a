//! Finding the one person who asks to withdraw, in the study and in its backups.

use std::collections::{BTreeMap, BTreeSet};

use super::retired::possible_hashes;
use super::{Action, Entry, Erasure, Held, Study, Trail, Withdrawal, code_hash};
use crate::{Error, Id, ParticipantCode, Result, Time};

/// What one file holds of one person.
#[derive(Clone, Debug)]
pub struct Holding {
    session: Id,
    first_record: Id,
    fork_of: Option<Id>,
    /// Of their sessions and imported records.
    pub ids: BTreeSet<Id>,
    /// The present one first.
    codes: Vec<ParticipantCode>,
    held: Held,
    described: String,
    imported_from: BTreeSet<String>,
    /// Whether it is from an import that has been undone since, and so is nobody's only record.
    pub is_undone: bool,
    in_study: bool,
}

impl Holding {
    pub fn session(&self) -> Id {
        self.session
    }

    pub fn code(&self) -> &ParticipantCode {
        &self.codes[0]
    }

    fn has_had(&self, code: &ParticipantCode) -> bool {
        let key = code.key();
        self.codes.iter().any(|own| own.key() == key)
    }

    fn take_in(&mut self, other: Self) {
        self.ids.extend(other.ids);
        self.imported_from.extend(other.imported_from);
        for code in other.codes {
            if !self.has_had(&code) {
                self.codes.push(code);
            }
        }
    }

    pub fn name(&self) -> String {
        let place = if self.in_study {
            ""
        } else {
            ", only in backups"
        };
        format!(
            "{} (session {}{place})",
            self.codes[0],
            self.session.short()
        )
    }
}

impl Study {
    /// Everyone in this file.
    pub fn holdings(&self) -> Vec<Holding> {
        let mut holdings = BTreeMap::new();
        for session in &self.sessions {
            let holding = Holding {
                session: session.id,
                first_record: session.first_record(),
                fork_of: session.fork_of,
                ids: session
                    .records
                    .iter()
                    .copied()
                    .chain([session.first_record()])
                    .collect(),
                codes: vec![session.code.clone()],
                held: Held {
                    games: session.games.len(),
                    answers: session.answers.len(),
                    log_entries: 0,
                },
                described: session.described(),
                imported_from: BTreeSet::new(),
                is_undone: false,
                in_study: false,
            };
            holdings.insert(session.id, holding);
        }
        for entry in &self.log {
            let Some(holding) = entry.session.and_then(|id| holdings.get_mut(&id)) else {
                continue;
            };
            holding.held.log_entries += 1;
            match entry.action {
                Action::Rename => holding.codes.extend(entry.detail.parse()),
                Action::Import => _ = holding.imported_from.insert(entry.detail.clone()),
                _ => {}
            }
        }
        for session in &self.sessions {
            if let Some(first) = session
                .duplicate_of
                .filter(|first| holdings.contains_key(first))
                && let Some(second) = holdings.remove(&session.id)
                && let Some(first) = holdings.get_mut(&first)
            {
                first.held.games += second.held.games;
                first.held.answers += second.held.answers;
                first.held.log_entries += second.held.log_entries;
                first.take_in(second);
            }
        }
        holdings.into_values().collect()
    }

    /// What withdrawing the person with this code or session id would erase, given whom the backups hold.
    pub fn erasure(&self, who: &ParticipantCode, in_backups: Vec<Holding>) -> Result<Erasure> {
        let mut everyone = self.everyone(in_backups);
        let earlier = self.earlier_withdrawal(who);
        let Some(index) = self.asker(who, &everyone)? else {
            let earlier = earlier.ok_or_else(|| Error::UnknownCode(who.clone()))?;
            return Ok(self.repeated_erasure(who, earlier));
        };
        let mut person = everyone.swap_remove(index);
        let shares_a_code = |other: &Holding| other.codes.iter().any(|code| person.has_had(code));
        let (undone, namesakes): (Vec<_>, Vec<_>) = everyone
            .iter()
            .filter(|other| shares_a_code(other))
            .partition(|other| other.is_undone);
        undone
            .into_iter()
            .for_each(|other| person.take_in(other.clone()));
        // Other copies may know the session from before it forked.
        let is_last_fork = |root: &Id| everyone.iter().all(|other| other.fork_of != Some(*root));
        person.ids.extend(person.fork_of.filter(is_last_fork));
        let code = person.codes[0].clone();
        let withdrawal = Withdrawal {
            session: person.first_record,
            code_hash: code_hash(self.id, &code),
            at: Time::now(),
        };
        Ok(Erasure {
            session: person.session,
            ids: person.ids,
            codes: person.codes,
            only_in_backups: !person.in_study,
            imported_from: person.imported_from.into_iter().collect(),
            held: Some(person.held),
            namesakes: namesakes.into_iter().map(Holding::name).collect(),
            files: self.trails(person.in_study.then_some(person.session)),
            ..self.repeated_erasure(&code, &withdrawal)
        })
    }

    /// Those of `in_backups` whom the study itself no longer has, each once.
    pub fn only_in_backups(&self, in_backups: Vec<Holding>) -> Vec<Holding> {
        self.everyone(in_backups)
            .into_iter()
            .filter(|person| !person.in_study)
            .collect()
    }

    /// The people in the study, with what backups know of them, and then those whom only backups hold.
    fn everyone(&self, in_backups: Vec<Holding>) -> Vec<Holding> {
        let mut everyone = self.holdings();
        let mut owners = BTreeMap::new();
        for (index, person) in everyone.iter_mut().enumerate() {
            person.in_study = true;
            owners.extend(person.ids.iter().map(|id| (*id, index)));
        }
        let forked: BTreeSet<_> = everyone
            .iter()
            .filter_map(|person| person.fork_of)
            .collect();
        for mut holding in in_backups {
            let known: BTreeSet<_> = holding
                .ids
                .iter()
                .filter_map(|id| owners.get(id).copied())
                .collect();
            let index = match Vec::from_iter(known)[..] {
                [] if holding.ids.iter().any(|id| forked.contains(id)) => continue,
                [] => everyone.len(),
                [index] => index,
                // What was one person then has been told apart since.
                _ => continue,
            };
            holding
                .ids
                .retain(|id| *owners.entry(*id).or_insert(index) == index);
            match everyone.get_mut(index) {
                Some(person) => person.take_in(holding),
                None => everyone.push(holding),
            }
        }
        everyone
    }

    /// Which of `everyone` is meant. A code that several have had is never taken for one of them.
    fn asker(&self, who: &ParticipantCode, everyone: &[Holding]) -> Result<Option<usize>> {
        let matching = |is_it: &dyn Fn(&Holding) -> bool| -> Vec<usize> {
            (0..everyone.len())
                .filter(|&index| is_it(&everyone[index]))
                .collect()
        };
        let is_named = |it: &Holding| {
            it.ids
                .iter()
                .chain([&it.session])
                .any(|id| id.is_named_by(who.as_str()))
        };
        if let [index] = matching(&is_named)[..] {
            return Ok(Some(index));
        }
        let found = matching(&|it| it.has_had(who) && !it.is_undone);
        match found[..] {
            [] => Ok(matching(&|it| it.has_had(who)).first().copied()),
            [index] if self.is_withdrawn(who) => Err(Error::WithdrawnNamesake {
                code: who.clone(),
                session: everyone[index].session,
            }),
            [index] if everyone[index].codes[0].key() != who.key() => Err(Error::Renamed {
                asked: who.clone(),
                now: everyone[index].codes[0].clone(),
            }),
            [index] => Ok(Some(index)),
            _ => {
                let describe = |&index: &usize| {
                    let person = &everyone[index];
                    let place = if person.in_study {
                        ""
                    } else {
                        ", only in backups"
                    };
                    format!("{}, session {}{place}", person.codes[0], person.described)
                };
                let sessions = found.iter().map(describe).collect::<Vec<_>>().join("; ");
                Err(Error::AmbiguousWithdrawal {
                    code: who.clone(),
                    people: found.len(),
                    sessions,
                })
            }
        }
    }

    fn earlier_withdrawal(&self, who: &ParticipantCode) -> Option<&Withdrawal> {
        let hashes: Vec<_> = possible_hashes(self.id, who).collect();
        let is_it = |it: &&Withdrawal| {
            hashes.contains(&it.code_hash) || it.session.is_named_by(who.as_str())
        };
        self.withdrawals.iter().find(is_it)
    }

    /// With no session left, nothing says when the person began, so every file is listed.
    fn repeated_erasure(&self, code: &ParticipantCode, withdrawal: &Withdrawal) -> Erasure {
        let stations = self
            .stations
            .iter()
            .filter(|station| station.id != self.station.id);
        Erasure {
            title: self.protocol().title.clone(),
            code: code.clone(),
            withdrawal: withdrawal.clone(),
            session: withdrawal.session,
            ids: BTreeSet::new(),
            codes: Vec::new(),
            only_in_backups: false,
            imported_from: Vec::new(),
            held: None,
            namesakes: Vec::new(),
            stations: stations.map(|station| station.name.clone()).collect(),
            files: self.trails(None),
        }
    }

    /// The files written since `session` began, by their place in the log, which a wrong clock cannot upset.
    fn trails(&self, session: Option<Id>) -> Vec<Trail> {
        let sessions = self.sessions.iter().filter(|it| {
            session.is_some() && (Some(it.id) == session || it.duplicate_of == session)
        });
        let theirs: Vec<_> = sessions.map(|it| it.id).collect();
        // An import that was undone, or lost in a restore, may have had the person before, and left no entry about them.
        let is_start = |entry: &Entry| {
            entry.session.is_some_and(|id| theirs.contains(&id))
                || matches!(entry.action, Action::UndoImport | Action::Restore)
        };
        let start = self
            .log
            .iter()
            .position(is_start)
            .filter(|&start| self.log[start].session.is_some());
        let mut trails: Vec<Trail> = Vec::new();
        for entry in self.log[start.unwrap_or(0)..]
            .iter()
            .filter(|entry| entry.action.names_a_file())
        {
            let station = entry
                .station
                .map_or("", |id| self.station_name(id))
                .to_owned();
            trails.retain(|known| (&known.path, &known.station) != (&entry.detail, &station));
            trails.push(Trail {
                action: entry.action,
                path: entry.detail.clone(),
                station,
                at: entry.at,
            });
        }
        trails
    }
}
