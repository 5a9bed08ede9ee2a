//! A hash of what a study found, which stays the same when its file is copied, exported or reported on.

use std::fmt::Display;

use sha2::{Digest, Sha256};
use study::{GameRecord, Session, Study};

struct Hash(Sha256);

/// Covers each protocol, session, answer, theme and game, with their marks. A game's checksum covers its inputs.
pub(crate) fn of(study: &Study) -> String {
    let mut hash = Hash(Sha256::new());
    hash.add(&[
        &study.revisions.len(),
        &study.sessions.len(),
        &study.withdrawals.len(),
    ]);
    study
        .revisions
        .iter()
        .for_each(|revision| hash.add(&[&revision.label, &revision.protocol.text]));
    study
        .sessions
        .iter()
        .for_each(|session| hash.session(study, session));
    let tags = study.tags();
    for session in &study.sessions {
        for item in session.answers.keys() {
            tags.of(session.id, item)
                .iter()
                .for_each(|theme| hash.add(&[&session.code, item, theme]));
        }
    }
    hash.0
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

impl Hash {
    /// Each field comes after its length, so that no two lists give the same bytes.
    fn add(&mut self, fields: &[&dyn Display]) {
        for field in fields.iter().map(ToString::to_string) {
            self.0.update(format!("{}:{field}", field.len()));
        }
    }

    fn maybe(&mut self, field: Option<impl Display>) {
        self.add(&[&field.map_or(String::new(), |field| format!("={field}"))]);
    }

    fn session(&mut self, study: &Study, session: &Session) {
        let Session {
            code,
            origin,
            state,
            pilot,
            answers,
            games,
            ..
        } = session;
        self.add(&[
            code,
            &origin.id(),
            &state.id(),
            pilot,
            &study.revision_of(session).label,
        ]);
        self.maybe(session.excluded.as_ref());
        self.maybe(session.assignment.map(|assignment| assignment.row));
        self.add(&[&answers.len(), &games.len()]);
        answers
            .iter()
            .for_each(|(item, answer)| self.add(&[item, answer]));
        games.iter().for_each(|game| self.game(game));
    }

    fn game(&mut self, game: &GameRecord) {
        let progress = game.progress;
        let outcome = game.progress.outcome;
        self.add(&[
            &game.condition,
            &game.position,
            &game.attempt,
            &game.practice,
            &game.superseded,
        ]);
        self.add(&[
            &outcome.score,
            &outcome.rows,
            &outcome.rounds,
            &progress.tick.0,
            &progress.checksum.0,
        ]);
        outcome
            .half_points
            .iter()
            .for_each(|[first, second]| self.add(&[first, second]));
        self.maybe(game.played.as_ref().map(|(_, seed)| seed));
        self.maybe(progress.end.map(|end| end.id()));
        self.maybe(game.excluded.as_ref());
    }
}
