//! Studies with chosen scores and answers. The tests of `reports` use them too.

use std::path::{Path, PathBuf};

use games::Seed;
use games::tetris::Tetris;
use recorder::{EndReason, Recorder};
use store::Store;
use study::protocol::{Answer, Template};
use study::{Assignment, GameRecord, Id, Origin, Protocol, Session, SessionState, Study, Time};

/// The thesis template, with each first text replaced by the second.
pub(crate) fn protocol(changes: &[(&str, &str)]) -> Protocol {
    let change = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "the template has no {old}");
        text.replace(old, new)
    };
    Protocol::parse(&changes.iter().fold(Template::Thesis.text(), change)).unwrap()
}

pub(crate) fn empty(protocol: &Protocol) -> Study {
    let folder = tempfile::tempdir().unwrap();
    Store::create(&folder.path().join("study.sqlite"), protocol)
        .unwrap()
        .study()
        .unwrap()
}

/// Adds a finished session under the newest revision, with a game for each condition and score.
pub(crate) fn add<'a>(study: &'a mut Study, code: &str, scores: &[(&str, u32)]) -> &'a mut Session {
    let station = study.station.id;
    let revision = study.revision().id;
    let now = Time::now();
    let mut session = Session::new(
        Id::fresh(),
        code.parse().unwrap(),
        Origin::Played,
        station,
        revision,
        now,
    );
    session.state = SessionState::Finished;
    session.finished_at = Some(now);
    for (&(condition, score), position) in scores.iter().zip(1..) {
        let recorder = Recorder::<Tetris>::new(
            study
                .protocol()
                .condition(condition)
                .unwrap()
                .setup
                .tetris()
                .unwrap()
                .clone(),
            Seed(1),
        );
        let mut game = GameRecord::free_play(Id::fresh(), now, recorder.recording());
        game.condition = condition.to_owned();
        game.position = position;
        game.progress.outcome.score = score;
        game.progress.end = Some(EndReason::ToppedOut);
        session.games.push(game);
    }
    study.sessions.push(session);
    study.sessions.last_mut().unwrap()
}

pub(crate) fn case_folder(case: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../analysis/tests/cases")
        .join(case)
}

/// The people of one reference case.
pub(crate) fn case(case: &str, protocol: &Protocol) -> Study {
    let mut study = empty(protocol);
    let mut reader = csv::Reader::from_path(case_folder(case).join("data.csv")).unwrap();
    let header = reader.headers().unwrap().clone();
    for row in reader.records().map(Result::unwrap) {
        let numbers = || {
            header
                .iter()
                .zip(&row)
                .skip(1)
                .filter_map(|(name, cell)| Some((name, cell.parse().ok()?)))
        };
        let scores: Vec<_> = numbers()
            .filter_map(|(name, score)| Some((name.strip_prefix("score_")?, score)))
            .collect();
        let answers =
            numbers().map(|(name, code): (_, u32)| (name.to_owned(), Answer::Number(code.into())));
        add(&mut study, &row[0], &scores).answers = answers
            .filter(|(name, _)| protocol.item(name).is_some())
            .collect();
    }
    study
}

/// Three arms, balanced within familiarity, and a scale of four items that is asked twice.
const EXPERIMENT: &str = r#"
[[arm]]
id = "text"
name = "Text"
[[arm]]
id = "video"
name = "Video"
[[arm]]
id = "control"
name = "Control"

[[questionnaire]]
id = "mood"
title = "Mood"
when = "start"
suffix = "before"
question = [
  { id = "m1", text = "Calm?", kind = "scale" },
  { id = "m2", text = "Alert?", kind = "scale" },
  { id = "m3", text = "Tired?", kind = "scale" },
  { id = "m4", text = "Glad?", kind = "scale" },
]

[[questionnaire]]
title = "Mood again"
when = "end"
repeats = "mood"
suffix = "after"

[[questionnaire]]
title = "Last"
when = "end"
question = [
  { id = "attention", text = "Pick 2.", kind = "scale", expect = { answers = [2], otherwise = "inattentive" } },
  { id = "devices", text = "Where do you play?", kind = "several", options = ["Phone", "Other"], other = 2 },
]

[[scale]]
id = "mood"
label = "Mood"
items = ["m1", "m2", "m3", "m4"]
reversed = ["m3"]
most_missing = 1

[words]"#;

/// The protocol of the case `arms`, with further `changes`.
pub(crate) fn experiment(changes: &[(&str, &str)]) -> Protocol {
    let own = [
        ("[words]", EXPERIMENT),
        (
            "title = \"About you\"\nwhen = \"end\"",
            "title = \"About you\"\nwhen = \"start\"",
        ),
        (
            "format = 1",
            "format = 1\nstratify_by = \"quantum_familiarity\"",
        ),
    ];
    protocol(&[&own, changes].concat())
}

/// The people of the case `arms`, with the games that their arm plays. Some did not finish.
pub(crate) fn assigned(protocol: &Protocol) -> Study {
    let mut study = case("arms", protocol);
    let mut reader = csv::Reader::from_path(case_folder("arms").join("data.csv")).unwrap();
    for (session, row) in study.sessions.iter_mut().zip(reader.records()) {
        let row = row.unwrap();
        session.arm = Some(row[1].to_owned());
        session.assignment = Some(Assignment::default());
        if &row[2] == "no" {
            session.state = SessionState::Abandoned;
        }
        session.games.retain(|game| {
            protocol
                .condition(&game.condition)
                .unwrap()
                .audience
                .has(Some(&row[1]))
        });
    }
    study.apply_protocols();
    study
}
