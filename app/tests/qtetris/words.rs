//! What the games of turns say comes from the protocol's words, and the fonts can write those.

use std::time::Duration;

use egui::Key;
use egui_kittest::kittest::{By, NodeT, Queryable};
use games::tug_of_war::TugOfWar;
use games::turns::{Input, Kind, Match, Player, Setup};
use games::{Random, Seed, with_turn_based};
use play::turns::{self, Board, LiveMatch, MatchViewer};
use qtetris::theme;
use recorder::Recorder;
use study::protocol::{BUILT_IN_LANGUAGES, Words, built_in, english};

use crate::desk::Desk;

fn pick<M: Copy>(moves: &[M], seed: u64, number: u32) -> Option<M> {
    let mut random = Random::at_block(Seed(seed), 99, number);
    (!moves.is_empty()).then(|| moves[random.below(moves.len())])
}

/// Two people who have made up to so many random moves.
fn played<G: Board>(moves: u32) -> Recorder<Match<G>> {
    let setup = Setup {
        rules: G::Rules::default(),
        players: [Player::Person, Player::Person],
        max_moves: None,
        rules_version: Kind::of::<G>().rules_version,
    };
    let mut recorder = Recorder::<Match<G>>::new(setup, Seed(1));
    for number in 0..moves {
        let view = recorder.view();
        let Some((seat, chosen)) = view.to_move().zip(pick(&view.moves(), 1, number)) else {
            break;
        };
        recorder.input(Input { seat, chosen }, number).unwrap();
    }
    recorder
}

fn texts<S>(desk: &Desk<S>) -> Vec<String> {
    desk.harness
        .query_all(By::new().predicate(|_| true).include_labels())
        .filter_map(|node| node.accesskit_node().label().or_else(|| node.value()))
        .collect()
}

fn results_in_english<G: Board>() {
    let words = Words::default();
    for seed in 0..40 {
        let mut game = G::new(&G::Rules::default(), Seed(seed));
        for number in 0..400 {
            let Some(chosen) = pick(&game.moves(), seed, number) else {
                break;
            };
            let before = game.view(None);
            let stored = game.play(chosen).unwrap();
            assert_eq!(G::move_name(&words, chosen), chosen.to_string());
            assert_eq!(
                G::move_result(&words, &before, chosen, &game.view(None)),
                stored
            );
        }
    }
}

#[test]
fn in_english_a_move_is_told_as_the_files_keep_it() {
    for &kind in Kind::ALL {
        with_turn_based!(kind, G => results_in_english::<G>());
    }
}

/// Each word is `§` and its gaps, so any word that is left has come from somewhere else.
fn wordless() -> Words {
    let blanked = |text: &str| {
        let gaps = text
            .split('{')
            .skip(1)
            .filter_map(|rest| rest.split_once('}'));
        gaps.fold("§".to_owned(), |text, (gap, _)| {
            format!("{text} {{{gap}}}")
        })
    };
    let words = english()
        .iter()
        .map(|(id, text)| (id.clone(), blanked(text)));
    Words::new(words.collect())
}

fn says_only_words<G: Board>() {
    let words = wordless();
    let mut said = G::explain(&words, &G::Rules::default());
    for moves in [0, 5, 8, 60, 2000] {
        let recorder = played::<G>(moves);
        let viewer = MatchViewer::new::<G>(recorder.recording(), &words, true);
        let mut replay = Desk::new(viewer, MatchViewer::show);
        replay.tap(Key::End);
        replay.wait(250);
        said.extend(texts(&replay));

        let game = turns::live(recorder, &words, true, Duration::ZERO);
        let live = Desk::new(game, |game: &mut Box<dyn LiveMatch>, ui, now| {
            game.show(ui, now, &[]);
        });
        said.extend(texts(&live));
    }
    assert!(said.len() > 100);
    // Notation has single letters only: `g1-f3`, `X1`, `a = 0.71`.
    let has_word = |text: &&String| {
        text.split(|c: char| !c.is_ascii_alphabetic())
            .any(|letters| letters.len() > 1)
    };
    assert_eq!(said.iter().find(has_word), None, "{}", G::ID);
}

#[test]
fn no_game_of_turns_says_a_word_that_the_protocol_cannot_translate() {
    for &kind in Kind::ALL {
        with_turn_based!(kind, G => says_only_words::<G>());
    }
}

#[test]
fn tug_of_war_shows_what_each_gate_makes_of_the_amplitudes_only_if_asked() {
    let shown = |amplitudes, language| {
        let mut recorder = played::<TugOfWar>(0);
        // Ten rounds of passing turn the qubit from 45° to 63°.
        for number in 0..20 {
            let seat = recorder.view().to_move().unwrap();
            let chosen = games::tug_of_war::Move::Pass;
            recorder.input(Input { seat, chosen }, number).unwrap();
        }
        let words = Words::new(built_in(language).unwrap().clone());
        let viewer = MatchViewer::new::<TugOfWar>(recorder.recording(), &words, amplitudes);
        let mut desk = Desk::new(viewer, MatchViewer::show);
        desk.tap(Key::End);
        desk.wait(250);
        let mut lines = texts(&desk);
        lines.retain(|text| text.contains(" = "));
        lines
    };
    // cos 63° is 0.454 and sin 63° is 0.891.
    assert_eq!(
        shown(true, "en"),
        [
            "Amplitudes and odds: a = 0.45    a² = 21%; b = 0.89    b² = 79%",
            "X swaps them: b = 0.89; a = 0.45",
            "Z flips the sign of b: a = 0.45; −b = −0.89",
            "H adds and subtracts: (a + b)/√2 = 0.95; (a − b)/√2 = −0.31",
        ]
    );
    assert!(shown(true, "de")[1].ends_with("b = 0,89; a = 0,45"));
    assert_eq!(shown(false, "en"), [""; 0]);
}

#[test]
fn the_bundled_fonts_have_every_glyph_of_every_language() {
    let desk = Desk::new((), |(), _, _| {});
    let missing = |text: &str| -> String {
        let lacks = |&c: &char| {
            [theme::regular(14.0), theme::bold(14.0)]
                .iter()
                .any(|font| !desk.harness.ctx.fonts_mut(|fonts| fonts.has_glyph(font, c)))
        };
        text.chars().filter(lacks).collect()
    };
    assert_eq!(missing("−√²한"), "한");
    for (tag, name) in BUILT_IN_LANGUAGES {
        let words: String = built_in(tag).unwrap().values().cloned().collect();
        assert_eq!(missing(&(words + name)), "", "{tag}");
    }
}
