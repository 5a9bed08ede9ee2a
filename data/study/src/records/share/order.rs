//! The order of the shared people, which gives them their codes.
//!
//! It goes by the SHA-256 of two JSON texts that are spelled out here, so that a new field or a new name in the
//! program does not give the same people other codes.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::records::{DoneStep, GameRecord, Session};

/// `session` is already stripped. Its play comes first, so that a replay has the same code whichever answers are shared.
pub(super) fn key(session: &Session) -> [[u8; 32]; 2] {
    let play = session.games.iter().map(of_game).collect();
    [play, of_person(session)].map(|json| Sha256::digest(json.to_string()).into())
}

/// The checksum stands for the seed and the inputs. An imported game has only its condition and its score.
fn of_game(game: &GameRecord) -> Value {
    let progress = game.progress;
    json!([
        game.condition,
        progress.checksum.0,
        progress.ms,
        progress.outcome.score
    ])
}

fn of_person(session: &Session) -> Value {
    let answers = session.answers.iter();
    let answers: Value = answers.map(|(id, it)| json!([id, it.number()])).collect();
    let steps: Value = session.steps.iter().map(of_step).collect();
    json!([
        session.revision.to_string(),
        session.origin.id(),
        session.state.id(),
        session.assignment.map(|it| it.row),
        session.arm,
        session.language,
        answers,
        steps,
    ])
}

fn of_step(step: &DoneStep) -> Value {
    let shown: Vec<_> = step.shown.iter().map(ToString::to_string).collect();
    json!([step.id, step.ms, shown])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Answer;
    use crate::{Id, Origin, Time};

    #[test]
    fn the_key_is_the_hash_of_a_fixed_text() {
        let id = "00000000-0000-0000-0000-000000000007".parse().unwrap();
        let code = "A1".parse().unwrap();
        let mut session = Session::new(Id::fresh(), code, Origin::Imported, id, id, Time::now());
        session.arm = Some("primer".to_owned());
        session
            .answers
            .insert("age".to_owned(), Answer::Number(21.0));

        let texts = [
            "[]",
            r#"["00000000-0000-0000-0000-000000000007","imported","in_progress",null,"primer",null,[["age",21.0]],[]]"#,
        ];
        let hashes = texts.map(|text| <[u8; 32]>::from(Sha256::digest(text)));
        assert_eq!(key(&session), hashes);
    }
}
