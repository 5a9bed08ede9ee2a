//! Plays a recording again and compares.

use games::turns::points;
use games::{Game, RoundRecord};

use crate::{EndReason, Log, Progress, Recorder, Recording, TimedInput};

/// The first place at which a recording and its replay differ.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("round {round}: {problem}")]
pub struct Mismatch {
    pub round: u32,
    pub problem: String,
}

/// Checks that the recorded inputs give exactly the recorded rounds, collapses, score and ending.
pub fn verify<G: Game>(recording: &Recording<G>) -> Result<(), Mismatch> {
    replay(recording).map(drop)
}

/// A recorder that has been taken through `stored` and agreed with it all the way.
pub(crate) fn replay<G: Game>(stored: &Recording<G>) -> Result<Recorder<G>, Mismatch> {
    let mut recorder = Recorder::<G>::new(stored.settings.clone(), stored.seed);
    let fed = feed(&mut recorder, &stored.log.inputs, &stored.log.progress);
    let replayed = &recorder.recording().log;

    // A round that differs comes before whatever went wrong after it.
    for (stored, replayed) in stored.log.rounds.iter().zip(&replayed.rounds) {
        if let Some(problem) = round_difference(stored, replayed) {
            return Err(Mismatch {
                round: replayed.round,
                problem,
            });
        }
    }
    let stored_rounds = stored.log.rounds.len();
    let replayed_rounds = replayed.rounds.len();
    let round = stored_rounds.min(replayed_rounds) as u32 + 1;
    fed.map_err(|fault| Mismatch {
        round: fault.round.min(round),
        ..fault
    })?;
    if let Some(problem) = difference("the number of rounds", stored_rounds, replayed_rounds) {
        return Err(Mismatch { round, problem });
    }
    let round = if recorder.end().is_some() {
        round.max(2) - 1
    } else {
        round
    };
    end_difference(&stored.log, replayed)
        .map_or(Ok(recorder), |problem| Err(Mismatch { round, problem }))
}

/// Plays `inputs`, and then on to the moment `until`. After a mismatch, only the recorder's rounds are of use.
pub(crate) fn feed<G: Game>(
    recorder: &mut Recorder<G>,
    inputs: &[TimedInput],
    until: &Progress,
) -> Result<(), Mismatch> {
    for (number, input) in (1..).zip(inputs) {
        if input.tick <= until.tick {
            recorder.advance_unsealed(input.tick, input.ms);
        }
        let round = recorder.recording().log.rounds.len() as u32 + 1;
        let fault = |problem: &str| Mismatch {
            round,
            problem: format!(
                "input {number}, at tick {}, is impossible: {problem}",
                input.tick.0
            ),
        };
        if input.tick < recorder.tick() {
            return Err(fault("it comes before the previous one"));
        }
        if input.tick > until.tick {
            return Err(fault("it comes after the end"));
        }
        let decoded = G::Input::try_from(input.code).map_err(|_| fault("its code is unknown"))?;
        recorder
            .input_unsealed(decoded, input.ms)
            .map_err(|refused| fault(&refused.to_string()))?;
        if recorder.tick() != input.tick {
            return Err(fault("that is not the number of the move"));
        }
    }
    recorder.advance_to(until.tick, until.ms);
    Ok(())
}

fn difference<T: PartialEq + std::fmt::Display>(
    what: &str,
    stored: T,
    replayed: T,
) -> Option<String> {
    (stored != replayed)
        .then(|| format!("{what} is stored as {stored}, but the replay gives {replayed}"))
}

fn round_difference(stored: &RoundRecord, replayed: &RoundRecord) -> Option<String> {
    // What came of a move follows from its checksum. The words for it may change from one release
    // to the next.
    let moved = |round: &RoundRecord| {
        round.moved.as_ref().map_or("none".to_owned(), |it| {
            format!("{:.40} by the {} seat", it.notation, it.seat.id())
        })
    };
    if stored == replayed {
        return None;
    }
    let collapses = |round: &RoundRecord| {
        let each = round
            .collapses
            .iter()
            .map(|c| format!("{} (round {}, copy {})", c.piece, c.placed_round, c.copy));
        each.reduce(|all, next| format!("{all} and {next}"))
            .unwrap_or_else(|| "none".to_owned())
    };
    difference("its number", stored.round, replayed.round)
        .or_else(|| difference("the move", moved(stored), moved(replayed)))
        .or_else(|| difference("the piece", &stored.dealt, &replayed.dealt))
        .or_else(|| difference("the collapse", collapses(stored), collapses(replayed)))
        .or_else(|| {
            difference(
                "the number of cleared rows",
                stored.cleared,
                replayed.cleared,
            )
        })
        .or_else(|| difference("the score", stored.score, replayed.score))
        .or_else(|| difference("its last tick", stored.tick.0, replayed.tick.0))
        .or_else(|| {
            let problem = "the checksum differs: an input or the field is not what was recorded";
            (stored.checksum != replayed.checksum || stored.collapses != replayed.collapses)
                .then(|| problem.to_owned())
        })
}

fn end_difference(stored: &Log, replayed: &Log) -> Option<String> {
    let stored = stored.progress;
    let replayed = replayed.progress;
    // Only the rules' own endings can be replayed. To the rules, a stopped game is merely
    // unfinished.
    let ending = |end: Option<EndReason>| {
        end.filter(|end| end.is_complete())
            .map_or("unfinished", EndReason::id)
    };
    let both = |halves: Option<[u32; 2]>| {
        halves.map_or("none".to_owned(), |halves| halves.map(points).join(" to "))
    };
    difference(
        "the final score",
        stored.outcome.score,
        replayed.outcome.score,
    )
    .or_else(|| {
        difference(
            "the result in points",
            both(stored.outcome.half_points),
            both(replayed.outcome.half_points),
        )
    })
    .or_else(|| {
        difference(
            "the total of rows",
            stored.outcome.rows,
            replayed.outcome.rows,
        )
    })
    .or_else(|| {
        difference(
            "the total of rounds",
            stored.outcome.rounds,
            replayed.outcome.rounds,
        )
    })
    .or_else(|| difference("the last tick", stored.tick.0, replayed.tick.0))
    .or_else(|| difference("the ending", ending(stored.end), ending(replayed.end)))
    .or_else(|| {
        let problem = "the final checksum differs: an input or the field is not what was recorded";
        (stored.checksum != replayed.checksum).then(|| problem.to_owned())
    })
}
