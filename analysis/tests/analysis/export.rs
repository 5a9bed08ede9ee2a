//! Exports, read back by other crates' readers.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use analysis::Dataset;
use analysis::export::{Export, Exported, Format};
use calamine::{Data, Reader, Xlsx};
use games::Seed;
use games::tetris::Tetris;
use recorder::{EndReason, Recorder};
use simulation::Simulation;
use store::Store;
use study::protocol::Answer;
use study::{
    Action, Change, GameRecord, Id, Mark, Origin, Progress, Protocol, Session, Sharing, Time,
};
use tempfile::TempDir;

use crate::parquet;
use crate::studies::{experiment, protocol};

const TABLES: [&str; 14] = [
    "participants",
    "answers",
    "themes",
    "pages",
    "games",
    "rounds",
    "collapses",
    "inputs",
    "moves",
    "interruptions",
    "notes",
    "values",
    "assigned",
    "codebook",
];

type Rows = Vec<Vec<String>>;

struct Lab {
    folder: TempDir,
    store: Store,
    /// Whether added games have a recording. It does not give their invented score, so then they do not count.
    records: bool,
}

impl Lab {
    fn new(protocol: &Protocol) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            store: Store::create(&folder.path().join("study.sqlite"), protocol).unwrap(),
            folder,
            records: true,
        }
    }

    /// A finished session with a game for each condition and score.
    fn add(&mut self, code: &str, scores: &[(&str, u32)], answers: &[(&str, Answer)]) -> Session {
        let study = self.store.study().unwrap();
        let session = Id::fresh();
        let at = Time::now();
        let new = Session::new(
            session,
            code.parse().unwrap(),
            Origin::Played,
            study.station.id,
            study.revision().id,
            at,
        );
        let mut changes = vec![
            Change::Session(Box::new(new)),
            Change::Finish { session, at },
        ];
        for (&(condition, score), position) in scores.iter().zip(1..) {
            let setup = study
                .protocol()
                .condition(condition)
                .unwrap()
                .setup
                .tetris()
                .unwrap()
                .clone();
            let mut game = GameRecord::free_play(
                Id::fresh(),
                at,
                Recorder::<Tetris>::new(setup, Seed(u64::MAX)).recording(),
            );
            game.session = Some(session);
            game.condition = condition.to_owned();
            game.position = position;
            game.progress.outcome.score = score;
            game.progress.end = Some(EndReason::ToppedOut);
            game.played = game.played.filter(|_| self.records);
            changes.push(Change::Game(Box::new(game)));
        }
        for (item, answer) in answers {
            changes.push(Change::Answer {
                session,
                item: item.to_string(),
                answer: Some(answer.clone()),
                at,
            });
        }
        self.store.apply(&changes).unwrap();
        self.store
            .study()
            .unwrap()
            .session(session)
            .unwrap()
            .clone()
    }

    fn simulate(&mut self) {
        Simulation {
            participants: 1,
            seed: Seed(7),
            familiarity_effect: 0.0,
        }
        .run(&mut self.store, &Progress::default())
        .unwrap();
    }

    fn export(&mut self, export: Export) -> Exported {
        export
            .write(
                &mut self.store,
                &self.folder.path().join("out"),
                &Progress::default(),
            )
            .unwrap()
    }

    fn tables(&mut self, format: Format, share: bool) -> BTreeMap<&'static str, Rows> {
        self.export(Export::new(format, share.then(Sharing::default)));
        TABLES
            .into_iter()
            .map(|table| (table, self.read(format, table)))
            .collect()
    }

    fn read(&self, format: Format, table: &str) -> Rows {
        let out = self.folder.path().join("out");
        match format {
            Format::Csv => csv(&out.join(format!("{table}.csv"))),
            Format::Parquet => parquet::rows(&out.join(format!("{table}.parquet"))),
            Format::Xlsx => sheet(&out.join("study.xlsx"), table),
            _ => csv(&out.join(format!("data/description-{table}_data.csv"))),
        }
    }
}

fn csv(path: &Path) -> Rows {
    let rows = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_path(path)
        .unwrap()
        .into_records();
    rows.map(|row| row.unwrap().iter().map(str::to_owned).collect())
        .collect()
}

fn sheet(path: &Path, name: &str) -> Rows {
    let mut book: Xlsx<_> = calamine::open_workbook(path).unwrap();
    book.worksheet_range(name)
        .unwrap()
        .rows()
        .map(|row| row.iter().map(Data::to_string).collect())
        .collect()
}

fn column<'a>(rows: &'a Rows, name: &str) -> Vec<&'a str> {
    let index = rows[0]
        .iter()
        .position(|heading| heading == name)
        .unwrap_or_else(|| panic!("no column {name}"));
    rows[1..].iter().map(|row| row[index].as_str()).collect()
}

fn text(text: &str) -> Answer {
    Answer::Text(text.to_owned())
}

#[test]
fn the_tables_hold_the_recordings_and_the_codebook_every_column() {
    let mut lab = Lab::new(&protocol(&[]));
    lab.simulate();
    let tables = lab.tables(Format::Csv, false);
    let study = lab.store.study().unwrap();
    let logs: Vec<_> = study.sessions[0]
        .games
        .iter()
        .map(|game| lab.store.recording(game.id).unwrap().log)
        .collect();
    let ticks: Vec<_> = logs
        .iter()
        .flat_map(|log| &log.inputs)
        .map(|input| input.tick.0.to_string())
        .collect();
    assert_eq!(column(&tables["inputs"], "tick"), ticks);
    let rounds = || logs.iter().flat_map(|log| &log.rounds);
    assert_eq!(
        column(&tables["rounds"], "dealt"),
        rounds().map(|round| &round.dealt).collect::<Vec<_>>()
    );
    let pieces: Vec<_> = rounds()
        .flat_map(|round| &round.collapses)
        .map(|collapse| &collapse.piece)
        .collect();
    assert_eq!(column(&tables["collapses"], "piece"), pieces);
    assert_eq!(tables["answers"].len() - 1, study.sessions[0].answers.len());
    for table in &TABLES[..8] {
        assert!(
            column(&tables[table], "origin")
                .iter()
                .all(|origin| *origin == "simulated"),
            "{table}"
        );
    }
    let codebook = &tables["codebook"];
    let described: Vec<_> = column(codebook, "table")
        .into_iter()
        .zip(column(codebook, "column"))
        .collect();
    let all: Vec<_> = TABLES
        .iter()
        .flat_map(|table| tables[table][0].iter().map(|it| (*table, it.as_str())))
        .collect();
    assert_eq!(described, all);
    assert!(
        column(codebook, "levels")
            .contains(&"1 = Never; 2 = Rarely; 3 = Monthly; 4 = Weekly; 5 = Daily")
    );
    assert!(
        column(codebook, "question").contains(&"How frequently do you spend time on video games?")
    );
    assert_eq!(study.log.last().unwrap().action, Action::Export);
    for format in [Format::Parquet, Format::Xlsx, Format::PsychDs] {
        assert_eq!(lab.tables(format, false), tables, "{format:?}");
    }
}

#[test]
fn no_question_can_take_the_name_of_a_fixed_column() {
    let tables = Lab::new(&protocol(&[])).tables(Format::Csv, false);
    for name in tables["participants"][0]
        .iter()
        .take_while(|name| *name != "arm")
    {
        let text = protocol(&[])
            .text
            .replace("id = \"feedback\"", &format!("id = \"{name}\""));
        assert!(
            Protocol::parse(&text)
                .unwrap_err()
                .to_string()
                .contains("is taken"),
            "{name}"
        );
    }
}

#[test]
fn the_r_script_has_the_studys_plan_and_its_values() {
    let mut lab = Lab::new(&protocol(&[]));
    lab.simulate();
    let files = lab.export(Export::new(Format::Csv, None)).files;
    let script =
        fs::read_to_string(files.iter().find(|it| it.ends_with("analysis.R")).unwrap()).unwrap();
    assert!(script.contains(r#""score" = list(compared = c("classical", "minimal_age", "#));
    assert!(script.contains("group_codes = c(1, 2, 3, 4, 5)"));
    let people = lab.read(Format::Csv, "participants");
    let [code, group, score] = ["participant", "quantum_familiarity", "score_classical"]
        .map(|name| column(&people, name)[0]);
    assert_eq!(
        lab.read(Format::Csv, "values")[1],
        [
            code,
            "simulated",
            "score",
            "classical",
            group,
            score,
            "1",
            "0",
            "0"
        ]
    );
}

#[test]
fn parquet_does_not_call_its_strings_views() {
    let mut lab = Lab::new(&protocol(&[]));
    let files = lab.export(Export::new(Format::Parquet, None)).files;
    let games = files.iter().find(|it| it.ends_with("games.parquet"));
    let metadata = parquet::metadata(games.unwrap());
    let mut pairs = metadata.key_value_metadata().iter().flatten();
    let stored = pairs.find(|pair| pair.key == "ARROW:schema").unwrap();
    // Polars reads any string as a view, so that schema is the one which must not be stored.
    let with_views = polars_parquet::read::infer_schema(&metadata).unwrap();
    assert_ne!(
        *stored,
        polars_parquet::write::schema_to_metadata_key(&with_views)
    );
}

#[test]
fn an_empty_study_has_headings_in_every_format() {
    let mut lab = Lab::new(&protocol(&[]));
    for format in Format::ALL {
        assert!(
            lab.export(Export::new(format, Some(Sharing::default())))
                .warnings[0]
                .contains("no participants")
        );
        assert_eq!(
            column(&lab.read(format, "participants"), "score_entangled"),
            [""; 0]
        );
    }
}

#[test]
fn text_stays_text() {
    let mut lab = Lab::new(&protocol(&[]));
    let said = [
        ("007", "=1+1"),
        ("1e5", "'=quoted"),
        ("-3", " a,\"b\"\r\n<c>&\u{7} _x0041_ 量子 "),
        ("@x", "'plain"),
    ];
    for (code, feedback) in said {
        lab.add(code, &[("classical", 100)], &[("feedback", text(feedback))]);
    }
    let tables = lab.tables(Format::Csv, false);
    assert_eq!(
        column(&tables["participants"], "participant"),
        ["007", "1e5", "'-3", "'@x"]
    );
    let guarded = column(&tables["participants"], "feedback");
    assert_eq!(guarded, ["'=1+1", "''=quoted", said[2].1, "'plain"]);
    assert_eq!(
        guarded
            .into_iter()
            .map(store::files::formula::unguard)
            .collect::<Vec<_>>(),
        said.map(|it| it.1)
    );
    for format in [Format::Parquet, Format::Xlsx] {
        let tables = lab.tables(format, false);
        assert_eq!(
            column(&tables["participants"], "participant"),
            said.map(|it| it.0)
        );
        assert_eq!(
            column(&tables["answers"], "text"),
            said.map(|it| it.1),
            "{format:?}"
        );
        assert_eq!(
            column(&tables["games"], "seed"),
            ["18446744073709551615"; 4]
        );
    }
}

#[test]
fn a_workbook_says_where_a_table_continues_and_what_was_cut() {
    let mut lab = Lab::new(&protocol(&[(
        "What did you do differently?",
        &"😀".repeat(17_000),
    )]));
    for code in ["a", "b", "c", "d", "e"] {
        lab.add(code, &[], &[]);
    }
    let warnings = lab
        .export(Export {
            sheet_rows: 3,
            ..Export::new(Format::Xlsx, None)
        })
        .warnings;
    let sheets = ["participants", "participants_2", "participants_3"]
        .map(|name| lab.read(Format::Xlsx, name));
    assert_eq!(
        sheets
            .iter()
            .flat_map(|it| column(it, "participant"))
            .collect::<String>(),
        "abcde"
    );
    assert!(warnings[0].ends_with("continues on participants_2, participants_3."));
    assert!(warnings[2].starts_with("In codebook, text of over 32767"));
    assert_eq!(
        column(&lab.read(Format::Xlsx, "about"), "about")[1..4],
        warnings
    );
    let codebook = &lab.tables(Format::Xlsx, false)["codebook"];
    let cut = column(codebook, "question")
        .into_iter()
        .find(|text| text.starts_with('😀'))
        .unwrap();
    assert!(cut.ends_with("too long for a cell]") && cut.encode_utf16().count() <= 32_767);
}

#[test]
fn scores_are_the_reports_and_changed_rules_or_scales_stand_apart() {
    let mut lab = Lab::new(&protocol(&[]));
    lab.records = false;
    let weekly = [("game_frequency", Answer::Number(4.0))];
    let first = lab.add(
        "a",
        &[
            ("fixed_age", 100),
            ("fixed_age", 400),
            ("fixed_age", 9000),
            ("classical", 5),
        ],
        &weekly,
    );
    lab.store
        .apply(
            &Mark::Excluded
                .on(&first, first.games.get(2), "coached")
                .unwrap(),
        )
        .unwrap();
    let changes = [
        ("version = \"fixed_age\"", "version = \"minimal_age\""),
        ("\"Never\", \"Rarely\"", "\"Never\""),
    ];
    lab.store.revise(&protocol(&changes)).unwrap();
    lab.add("b", &[("fixed_age", 700), ("classical", 6)], &weekly);
    let pilot = lab.add("c", &[("fixed_age", 800)], &[]);
    lab.store
        .apply(&Mark::Pilot.on(&pilot, None, "").unwrap())
        .unwrap();

    let tables = lab.tables(Format::Csv, false);
    let people = &tables["participants"];
    assert_eq!(column(people, "score_fixed_age@1"), ["250", "", ""]);
    assert_eq!(column(people, "score_fixed_age"), ["", "700", "800"]);
    assert_eq!(column(people, "counts"), ["1", "1", "0"]);
    assert_eq!(
        column(&tables["games"], "counts"),
        ["1", "1", "0", "1", "1", "1", "0"]
    );
    assert_eq!(column(people, "game_frequency@1"), ["4", "", ""]);
    assert_eq!(
        column(&tables["answers"], "item"),
        ["game_frequency@1", "game_frequency"]
    );
    assert_eq!(column(&tables["answers"], "label"), ["Weekly", "Daily"]);
    for sample in &Dataset::unmeasured(&lab.store.study().unwrap())
        .unwrap()
        .score()
        .samples
    {
        let exported = column(people, &format!("score_{}", sample.condition.id));
        sample
            .values
            .iter()
            .for_each(|value| assert_eq!(exported[value.person], value.value.to_string()));
    }
}

#[test]
fn shared_bytes_depend_on_neither_codes_nor_ids_nor_the_order_of_arrival() {
    let labs = [
        [("A1", 1), ("A2", 2), ("A3", 3), ("A4", 4)],
        [("z", 3), ("y", 1), ("x", 4), ("w", 2)],
    ];
    let mut labs = labs.map(|people| {
        let mut lab = Lab::new(&protocol(&[]));
        people.iter().for_each(|&(code, score)| {
            _ = lab.add(code, &[("classical", score)], &[("feedback", text(code))])
        });
        lab
    });
    for format in Format::ALL {
        let bytes = |lab: &mut Lab| -> Vec<_> {
            lab.export(Export::new(format, Some(Sharing::default())))
                .files
                .iter()
                .map(|file| fs::read(file).unwrap())
                .collect()
        };
        assert!(bytes(&mut labs[0]) == bytes(&mut labs[1]), "{format:?}");
    }
    labs[0].add("x003", &[], &[]);
    assert_eq!(
        column(
            &labs[0].tables(Format::Csv, true)["participants"],
            "participant"
        )[0],
        "XX001"
    );
}

#[test]
fn a_shared_game_keeps_its_own_recording() {
    let mut lab = Lab::new(&protocol(&[]));
    lab.simulate();
    let full = lab.tables(Format::Csv, false);
    let shared = lab.tables(Format::Csv, true);
    assert_eq!(
        column(&shared["inputs"], "ms"),
        column(&full["inputs"], "ms")
    );
    assert_eq!(
        column(&shared["games"], "game"),
        ["X001-1", "X001-2", "X001-3", "X001-4"]
    );
}

#[test]
fn an_experiment_has_its_arms_scores_pages_and_orders() {
    let mut lab = Lab::new(&experiment(&[(
        "suffix = \"before\"",
        "suffix = \"before\"\nshuffle = true",
    )]));
    lab.simulate();
    let session = lab.store.study().unwrap().sessions.remove(0);
    for share in [false, true] {
        let tables = lab.tables(Format::Csv, share);
        let people = &tables["participants"];
        assert_eq!(column(people, "arm"), [session.arm.as_deref().unwrap()]);
        assert_eq!(
            column(people, "mood_gain"),
            [session.answers["mood_gain"].to_string()]
        );
        let answers = &tables["answers"];
        assert!(
            column(answers, "item")
                .iter()
                .all(|item| !item.starts_with("mood"))
        );
        assert!(
            column(&tables["games"], "visit")
                .iter()
                .all(|visit| *visit == "1")
        );
        let page = column(&tables["pages"], "page")
            .iter()
            .position(|it| *it == "mood")
            .unwrap();
        assert_eq!(column(&tables["pages"], "seconds")[page], "20");
        for (item, place) in column(&tables["pages"], "item_order")[page]
            .split(' ')
            .zip(1..)
        {
            let row = column(answers, "item")
                .iter()
                .position(|it| *it == item)
                .unwrap();
            assert_eq!(column(answers, "item_position")[row], place.to_string());
        }
    }
}

#[test]
fn a_question_called_arm_keeps_its_column_and_its_filter() {
    let mut lab = Lab::new(&protocol(&[("id = \"game_frequency\"", "id = \"arm\"")]));
    lab.add("a", &[], &[("arm", Answer::Number(4.0))]);
    let people = &lab.tables(Format::Csv, false)["participants"];
    assert_eq!(
        [column(people, "arm"), column(people, "session.arm")],
        [["4"], [""]]
    );
    let filter: analysis::Filter = "arm=4".parse().unwrap();
    assert_eq!(
        filter.words(&lab.store.study().unwrap()).unwrap(),
        "Gaming frequency is “Weekly”"
    );
}
