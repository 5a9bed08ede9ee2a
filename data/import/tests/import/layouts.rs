//! Other encodings, separators, headings and shapes of table.

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};

use super::{sample, thesis};
use crate::lab::{Lab, SHORT, edited};

#[test]
fn the_same_person_is_found_however_the_table_is_laid_out() {
    let tables = [
        "sep=;\r\nCode;Classical score;Fixed age: enjoyment\r\n007;1300;4\r\n",
        "participant|score_classical|enjoyment_fixed_age\r007|1300|4",
        "participant, score_classical, enjoyment_fixed_age\n007, 1300, 4\n",
        "Lab sheet\n\nRoom 4, May\n,ID,,Classical,enjoymentFixedAge\n,007,,1300,4\n\n,Mean,,1300.5,4.2\n,SD,,0,0\nTyped by Zoë\n",
        "Subject\tScores\t\tEnjoyment\t\n\tClassical\tEntangled\tMinimal\tFixed\n=\"007\"\t1 300\t\t\t4\n",
        "pid,score.classical,enjoyment.fixed_age,score.entangled\nParticipant code,Points,Fun,Points\n'007,1300.00,4.00,#NULL!\n",
        "\"\",\"participant\",\"score_classical\",\"enjoyment_fixed_age\",\"game_frequency\"\n\"1\",\"007\",1.3e3,4,NA\n",
        "Teilnehmer;Bedingung;Punkte;Enjoyment;Practice\n007;Klassisch;900;;ja\n007;Klassisch;1.300,00;;nein\n007;Fixed;;4,0;\n",
        "participant,variable,value\n007,score_classical,1300\nparticipant,variable,value\n007,Enjoyment (fixed age),4\n",
        "participant,score_classical,score_classical,,enjoyment_fixed_age\n007,1300,1300,x,4\n007,,,,4\n",
        "Q1. What is your participant ID?,Q2 Score (Classical),\"<b>Q3</b> Enjoyment (1-5) [Fixed Age]\"\n００７,１３００ points,4 - rather\n",
        "id,G01Q01. Your code,submitdate,G01Q02. Classical score,G02Q05[SQ002]. How much did you enjoy it? [Fixed age]\n1,007,,1300,4\n",
    ];
    for table in tables {
        let mut lab = thesis();
        lab.accepts(table, "");
        assert_eq!(
            lab.summary(),
            "007 enjoyment_fixed_age=4; 007 score_classical=1300",
            "{table}"
        );
    }
}

#[test]
fn text_survives_every_encoding() {
    let table = "participant\tfeedback\r\n007\t\"größer\r\n5 €\"\r\n";
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{mark}{table}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let western = encoding_rs::WINDOWS_1252.encode(table).0.into_owned();
    for bytes in [
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        western,
    ] {
        let mut lab = thesis();
        lab.accepts(bytes, "");
        assert_eq!(lab.summary(), "007 feedback=größer\n5 €");
    }
    let mut lab = thesis();
    let unmarked: Vec<u8> = utf16("", u16::to_le_bytes);
    lab.refuses(
        &unmarked,
        "",
        &["byte order mark", "encoding = \"UTF-16LE\""],
    );
    lab.accepts(&unmarked, "encoding = 'UTF-16LE'");
    assert_eq!(lab.summary(), "007 feedback=größer\n5 €");
    let mut lab = thesis();
    lab.refuses(
        b"participant,feedback\n1,gr\xc3\xb6\xc3\x9fer\n2,caf\xe9\n",
        "",
        &["line 3 is not UTF-8"],
    );
    lab.accepts(
        encoding_rs::WINDOWS_1251
            .encode("participant,feedback\n1,да\n")
            .0,
        "encoding = 'windows-1251'",
    );
    assert_eq!(lab.summary(), "1 feedback=да");
}

#[test]
fn the_questions_of_the_thesis_are_recognised() {
    let headings = [
        ("Participant number", "participant"),
        ("How often do you play video games?", "game_frequency"),
        (
            "How familiar are you with classical Tetris gameplay mechanics?",
            "tetris_familiarity",
        ),
        (
            "How familiar are you with Quantum Computing/Quantum Mechanics?",
            "quantum_familiarity",
        ),
        (
            "Overall enjoyment of each version compared to classical Tetris? [Minimal Age]",
            "enjoyment_minimal_age",
        ),
        (
            "Rate the perceived difficulty of each version compared to classical Tetris [Entangled]",
            "difficulty_entangled",
        ),
        (
            "How did Quantum Mechanics (superpositions, entanglements) influence your gameplay experience?",
            "influence",
        ),
        (
            "Did you adopt different strategies in Quantum Tetris? If yes, describe what you did differently.",
            "changed_strategy",
        ),
        (
            "If yes, describe what you did differently.",
            "strategy_details",
        ),
        (
            "Overall, what did you like and dislike about the game?",
            "feedback",
        ),
        ("What is your postal code?", ""),
        ("Why did you enjoy it? [Fixed age]", ""),
        ("Age", ""),
    ];
    let mut lab = thesis();
    let table = lab.file(
        "table.csv",
        headings.map(|(heading, _)| heading).join("\t") + "\n1\t1\n",
    );
    let columns = lab.import(&[table], "").tables.remove(0).columns;
    let fields: Vec<_> = columns
        .into_iter()
        .map(|column| column.read_as.map(|it| it.0).unwrap_or_default())
        .collect();
    assert_eq!(fields, headings.map(|(_, field)| field));
}

#[test]
fn any_protocol_is_matched_by_its_own_words() {
    let mut lab = Lab::new(&edited("limit = { rounds = 12 }", "games = 2"));
    lab.accepts(
        "Code,Do you know physics?,For how many years?,Was it fun? - Plain,Plain score\nA,a little,3,5,100\n",
        "",
    );
    lab.accepts(
        "Code,Condition,Score,Was it fun?\nA,Aged,300,1\nA,Aged,500,2\n",
        "",
    );
    let expected = "A fun_aged_1=1; A fun_aged_2=2; A fun_plain=5; A physics=2; A score_aged=300+500; A score_plain=100; A years=3";
    assert_eq!(lab.summary(), expected);
    assert!(lab.session("A").games.iter().all(|game| game.counts()));
    lab.refuses(
        "Code,Condition,Score\nB,Aged,1\nB,Aged,2\nB,Aged,3\n",
        "",
        &["row 4", "beyond the 2 games"],
    );
    lab.refuses(
        "Code,score_aged,score_aged_1,score_aged_2\nB,5,1,3\n",
        "",
        &["not the median"],
    );
    Lab::new(SHORT).refuses(
        "Code,years\nA,2.5\nB,81\n",
        "",
        &["row 2", "row 3", "whole number from 0 to 80"],
    );
}

#[test]
fn columns_that_could_be_two_things_are_refused_until_the_map_says() {
    let mut lab = thesis();
    let table = "Code,Fixed Age,Fixed Age\n1,3,4\n";
    lab.refuses(
        table,
        "",
        &[
            "could be",
            "columns.difficulty_fixed_age = \"Fixed Age #2\"",
        ],
    );
    lab.refuses(
        table,
        "columns.enjoyment_fixedage = 'Fixed Age'",
        &["Did you mean `enjoyment_fixed_age`"],
    );
    lab.refuses(
        table,
        "columns = { participant = 'Code', feedback = 'Notes' }",
        &["no file has a column `Notes`"],
    );
    lab.refuses(
        "Id,Start time,feedback\n1,9:00,Fun\n",
        "",
        &["no column holds the participant's code"],
    );
    lab.refuses(
        "Code,Subject,feedback\n1,Maths,Fun\n",
        "",
        &["ignore = [\"Subject\"]"],
    );
    lab.accepts(
        table,
        "[columns]\nenjoyment_fixed_age = 'Fixed Age'\ndifficulty_fixed_age = 'Fixed Age #2'",
    );
    assert_eq!(
        lab.summary(),
        "1 difficulty_fixed_age=4; 1 enjoyment_fixed_age=3"
    );
}

#[test]
fn damage_is_refused_on_the_row_that_a_spreadsheet_shows() {
    let mut lab = thesis();
    lab.refuses(
        "\r\ncode,feedback,score_classical\r\n1,\"a\r\nb\",1\r\n\r\n2,c,x\r\n",
        "",
        &["row 5, column"],
    );
    lab.refuses(
        "code,feedback\n1,fun, but hard\n",
        "",
        &["row 2: 3 cells under 2 headings"],
    );
    lab.refuses(
        "code,feedback\n1,\"fun\n2,\"hard\"\n",
        "",
        &["row 2: cell 2 opens a quote"],
    );
    lab.refuses(
        "code,score_classical,feedback\n1,1300,fun\n2,13",
        "",
        &["row 3", "cut short"],
    );
    lab.refuses("code,feedback\n", "", &["no participant"]);
    lab.refuses("", "", &["empty"]);
    lab.refuses(
        "a,".repeat(3000) + &"\n1".repeat(2000),
        "",
        &["limit of 5000000 cells"],
    );
    lab.refuses(",".repeat(4000), "", &["limit of 4000 columns"]);
    lab.refuses(
        format!("code,feedback\n1,{}\n", "x".repeat(10_001)),
        "",
        &["limit of 10000 characters"],
    );
}

#[test]
fn a_mangled_file_is_refused_or_read_but_never_a_panic() {
    let lab = thesis();
    let study = lab.study();
    let config = ProptestConfig {
        cases: 40,
        failure_persistence: None,
        ..Default::default()
    };
    let files =
        proptest::sample::select(&["surveymonkey.csv", "excel_de_utf8.csv", "qualtrics.csv"][..]);
    let edits = proptest::collection::vec(
        (
            0..3000_usize,
            proptest::sample::select(&b"\",;\n\r([<-0"[..]),
        ),
        0..12,
    );
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&(files, edits, 0..3000_usize), |(name, edits, end)| {
        let mut bytes = std::fs::read(sample(name)).unwrap();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        let import = import::Import {
            files: vec![lab.file(name, &bytes[..end])],
            ..Default::default()
        };
        let preview = import.preview(&study, &study::Progress::default());
        prop_assert!(!preview.problems.is_empty() || preview.tally.added > 0);
        Ok(())
    });
    outcome.unwrap();
}
