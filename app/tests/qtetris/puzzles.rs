//! Puzzles: their files, `solve`, playing them, and setting them in a study.

use egui::Key;
use qtetris::window::Launch;
use study::Protocol;
use study::puzzle::Puzzle;

use crate::cli::Folder;
use crate::user::User;

const STUDY: &str =
    "format = 1\ntitle = 'Puzzles'\ntarget_participants = 4\n[debrief]\ntitle = 'Thanks'\ntext = 'Done.'
[[condition]]\nid = 'plain'\nname = 'Plain'\nversion = 'classical'\nlimit = { rounds = 3 }
[[condition]]\nid = 'gap'\nname = 'Gap'\ngames = 2\npuzzle = '''\n";

#[test]
fn the_solver_confirms_the_stated_chance_of_each_puzzle_with_a_proof_that_verifies() {
    let folder = Folder::new();
    for (name, puzzle) in Puzzle::set() {
        let answer = folder.json(&format!("solve {name} --json --out {name}.qtr"));
        assert_eq!(
            answer["exact_chance"],
            puzzle.chance.unwrap().to_string(),
            "{name}"
        );
        assert!(
            answer["answer"] == "yes" && !puzzle.lesson.is_empty(),
            "{name}"
        );
        folder.done(&format!("verify {name}.qtr"));
        assert!(
            folder
                .done(&format!("trace {name}.qtr"))
                .contains(r#""solved":true"#),
            "{name}"
        );
    }
    folder.refuses("solve mirror --out mirror.qtr", 1, "exists already");
    folder.refuses("solve mirorr", 1, "solve --list");
}

#[test]
fn a_no_is_complete_and_a_limit_is_unknown() {
    let folder = Folder::new();
    // An S spans two rows, so it cannot fill one.
    folder.write(
        "no.toml",
        "goal = 'clear'\npieces = 'S'\n[rules]\nwidth = 4",
    );
    assert!(
        folder
            .done("solve no.toml --out no.qtr")
            .starts_with("no: ")
    );
    assert!(!folder.0.path().join("no.qtr").exists());
    folder.write("large.toml", "goal = 'clear'\npieces = 'S+Z*20'");
    let answer = folder.json("solve large.toml --seconds 1 --json");
    assert!(
        answer["answer"] == "unknown" && answer["limit"] == "time" && answer["chance"].is_null(),
        "{answer}"
    );
}

#[test]
fn a_mistake_names_its_line_and_its_cause() {
    let sound = "goal = 'clear'\npieces = \"\"\"\nO\nI\n\"\"\"\nboard = \"\"\"\n#....#\n##..##\n\"\"\"\n[rules]\nheight = 8\n";
    assert!(Puzzle::parse(sound).is_ok());
    for (old, new, line, cause) in [
        ("'clear'", "'win'", 1, "no goal"),
        ("'clear'", "'reach'", 1, "no board to reach"),
        ("\nI\n", "\nQ\n", 4, "`Q` is not a piece"),
        ("\nI\n", "\nI*1000\n", 4, "more than 1000"),
        ("\nI\n", "\nS+Z*25\n", 2, "at most 24"),
        ("##..##", "##..#", 8, "has 5 cells"),
        ("##..##", "##.x##", 8, "has a `x`"),
        ("##..##", "######", 8, "is full"),
        ("height", "hieght", 11, "Did you mean `height`"),
    ] {
        let text = sound.replace(old, new);
        let error = Puzzle::parse(&text).unwrap_err();
        assert!(
            error.line == line && error.to_string().contains(cause),
            "{new}: {error}"
        );
        let inside = Protocol::parse(&format!("{STUDY}{text}'''")).unwrap_err();
        assert_eq!(inside.line, line + STUDY.lines().count(), "{inside}");
    }
}

#[test]
fn a_player_fails_tries_again_solves_and_goes_on() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::new(
        home.path(),
        Launch::Play {
            version: None,
            seed: None,
        },
    );
    let drop_both = |user: &mut User, first: Option<Key>| {
        user.wait(250);
        for key in first.into_iter().chain([Key::Space; 2]) {
            user.key(key);
            user.wait(500);
        }
        user.wait(2000);
    };
    user.press("Puzzles");
    user.see("Needs no luck");
    user.press("Play");
    user.see("Goal: Empty the field");
    drop_both(&mut user, Some(Key::ArrowLeft));
    user.see("The pieces are used up");
    user.see("Lost in round 1");
    user.press("Watch the replay");
    user.press("Round 1: O");
    user.see("The solver’s placement, from column 3");
    assert!(
        user.sees("Chance 100%") && user.sees("Nothing could solve it") && !user.sees("Accuracy")
    );
    user.press("Back");
    user.press("Watch a solution");
    user.see("Best play");
    user.press("Back");
    user.press("Try again");
    drop_both(&mut user, None);
    user.press("Next puzzle");
    user.see("1 of 14 solved");
    user.see("Goal: Clear 2 rows");
}

#[test]
fn a_file_is_opened_in_place_and_its_review_can_be_cancelled_and_started_again() {
    let folder = Folder::new();
    folder.write("bad.toml", "goal = 'win'\npieces = 'S'");
    folder.write(
        "large.toml",
        "title = 'Large'\ngoal = 'survive'\npieces = 'S+Z*24 I*99'\n[rules]\nheight = 12",
    );
    let mut user = User::new(
        folder.0.path(),
        Launch::Puzzle(Box::new(Puzzle::set()[0].1.clone())),
    );
    for (file, expected) in [
        ("bad.toml", "line 1: this is no goal"),
        ("large.toml", "Working out the best chance"),
    ] {
        user.press("Open a puzzle…");
        user.fill("Puzzle file", folder.0.path().join(file).to_str().unwrap());
        user.press("Open");
        user.see(expected);
        assert!(user.sees("0 of 14 solved"));
    }
    user.press("Play");
    while !user.sees("Not solved") && !user.sees("Paused") {
        user.key(Key::Space);
        user.wait(1500);
    }
    for presses in [&["Watch the replay"][..], &["Cancel", "Start again"]] {
        presses.iter().for_each(|name| user.press(name));
        user.see("Reviewing…");
    }
    user.see("Puzzle: Large");
}

#[test]
fn a_study_keeps_a_puzzle_apart_from_scores() {
    let folder = Folder::new();
    folder.write(
        "protocol.toml",
        &format!("{STUDY}{}'''", Puzzle::named("first-rows").unwrap().text),
    );
    for line in [
        "new s.sqlite --protocol protocol.toml",
        "simulate s.sqlite --participants 8",
        "verify s.sqlite",
    ] {
        folder.run(line, 0);
    }
    folder.run("export s.sqlite --out data", 0);
    let read = |name| std::fs::read_to_string(folder.0.path().join(name)).unwrap();
    let games = read("data/games.csv");
    let mut table = csv::Reader::from_reader(games.as_bytes());
    let header = table.headers().unwrap().clone();
    let cells = |row: &csv::StringRecord| {
        ["condition", "end_reason", "solved", "score"]
            .map(|name| row[header.iter().position(|it| it == name).unwrap()].to_owned())
    };
    let tries: Vec<_> = table
        .records()
        .map(|row| cells(&row.unwrap()))
        .filter(|row| row[0] == "gap")
        .collect();
    assert!(
        tries.len() == 16 && tries.iter().any(|row| row[1] == "solved"),
        "{tries:?}"
    );
    for [_, end, solved, score] in tries {
        assert_eq!(
            (solved.parse(), score.as_str()),
            (Ok(f64::from(end == "solved")), "")
        );
    }
    assert!(
        games
            .lines()
            .filter(|line| line.contains(",gap,"))
            .all(|line| line.contains(",puzzle,"))
    );
    // Of two tries, none, one or both succeed.
    let power =
        "power s.sqlite --outcome puzzle_solved --simulations 100 --max-participants 10 --json";
    assert_eq!(folder.json(power)["levels"], 3);
    folder.run("report s.sqlite --out report", 0);
    assert!(read("report/report.html").contains("A puzzle is solved if"));
}
