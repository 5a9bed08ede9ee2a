//! The steps of a session, a card each.

use games::tetris::Tetris;
use games::{Game, Seed};
use study::Protocol;
use study::flow::{Slot, Step, plan};
use study::protocol::{Order, english};

use super::blocks::{CODE, buttons, page};
use super::languages::origin_note;
use super::picture::BoardPicture;
use super::{Block, Briefing, Card, Part, pair};

/// A participant in one arm and one language.
pub(super) struct Viewer<'a> {
    /// In their language.
    pub(super) protocol: &'a Protocol,
    pub(super) arm: Option<&'a str>,
    /// One for each condition.
    pub(super) briefings: &'a [Briefing],
}

/// `shown` is `protocol` in one of its languages.
pub(super) fn part(protocol: &Protocol, shown: &Protocol, briefings: &[Briefing]) -> Part {
    let mut cards = Vec::new();
    for arm in protocol.arm_ids() {
        let viewer = Viewer {
            protocol: shown,
            arm,
            briefings,
        };
        let own = without_repeats(viewer.cards(protocol), &cards);
        cards.extend(own);
    }
    cards.push(at_any_time(shown));
    let mut introduction = format!(
        "The screens of a session, in order, under the title “{}”.",
        shown.participant_title
    );
    if !protocol.translations.is_empty() {
        introduction += " The first screen offers each language by its name.";
    }
    if !protocol.arms.is_empty() {
        introduction += " One arm follows another, and a screen that they share is printed once.";
    }
    if protocol.order == Order::Balanced {
        introduction += " The order of the conditions varies.";
    }
    introduction += " Participants see neither the screens' names nor the notes.";
    Part {
        title: "What participants see".to_owned(),
        language: shown.main_language().to_owned(),
        introduction,
        cards,
    }
}

/// Puts one card of references in the place of each run of screens that an earlier arm has too.
fn without_repeats(own: Vec<Card>, earlier: &[Card]) -> Vec<Card> {
    let original = |card: &Card| earlier.iter().find(|it| it.blocks == card.blocks);
    let mut cards = Vec::new();
    for run in own.chunk_by(|a, b| original(a).is_some() == original(b).is_some()) {
        let place = |card: &Card| {
            card.name
                .split_once(". ")
                .map_or(card.name.clone(), |it| it.0.to_owned())
        };
        let reference = |card: &Card| Some(pair(&place(card), &original(card)?.name));
        match run.iter().map(reference).collect() {
            Some(references) => cards.push(Card {
                name: "Screens that are the same as one above".to_owned(),
                blocks: vec![Block::Pairs(references)],
            }),
            None => cards.extend_from_slice(run),
        }
    }
    cards
}

impl Viewer<'_> {
    /// They are named in the words of `main`, so that the same screen can be found in each language.
    fn cards(&self, main: &Protocol) -> Vec<Card> {
        let conditions = main.compared().filter(|(_, it)| it.audience.has(self.arm));
        let order: Vec<_> = conditions.map(|(index, _)| index).collect();
        let arm = self.arm.and_then(|id| main.arm(id));
        let mut cards = Vec::new();
        let mut visit = 1;
        for (number, step) in (1..).zip(plan(main, self.arm, &order)) {
            let mut place = format!("Screen {number}");
            place.extend(arm.map(|arm| format!(" of the arm “{}”", arm.name)));
            if main.visits() > 1 {
                place += &format!(", at visit {visit}");
            }
            let card = |place: &str, step: Step| Card {
                name: format!("{place}. {}", step.label(main)),
                blocks: self.screen(step),
            };
            cards.push(card(&place, step));
            let way_out = match step {
                Step::Consent => Some(Step::Declined),
                Step::Questions(it) if main.questionnaires[it.questionnaire].screens() => {
                    Some(Step::ScreenedOut)
                }
                _ => None,
            };
            cards
                .extend(way_out.map(|step| card(&format!("The way out of screen {number}"), step)));
            visit += u32::from(matches!(step, Step::EndOfVisit(_)));
        }
        cards
    }

    fn screen(&self, step: Step) -> Vec<Block> {
        let protocol = self.protocol;
        let word = |key| protocol.words.get(key);
        let mut blocks = Vec::new();
        match (step, &protocol.consent, &protocol.breaks) {
            (Step::Consent, Some(consent), _) => {
                blocks = page(protocol, &consent.title, &consent.text);
                blocks.push(buttons(protocol, &["consent_agree", "consent_decline"]));
            }
            (Step::Break, _, Some(breaks)) => {
                blocks = page(protocol, &breaks.title, &breaks.text);
                let wait = protocol
                    .words
                    .fill("break_wait", &[("seconds", &breaks.seconds)]);
                blocks.extend((breaks.seconds > 0).then_some(Block::Text(wait)));
                blocks.push(buttons(protocol, &["session_continue"]));
            }
            (Step::Consent | Step::Break, ..) => {}
            (Step::Declined, ..) => blocks = self.last_page("declined_title", "declined_text"),
            (Step::ScreenedOut, ..) => blocks = self.last_page("screened_title", "screened_text"),
            (Step::EndOfVisit(_), ..) => {
                blocks = page(
                    protocol,
                    word("visit_title"),
                    &protocol.until_next_visit("(the first day)", "(the last day)"),
                );
                blocks.push(Block::Pairs(vec![pair(word("debrief_code"), CODE)]));
                blocks.push(buttons(protocol, &["debrief_finish"]));
                blocks.extend(origin_note(
                    protocol,
                    ["visit_title", "visit_text", "visit_withdraw"],
                ));
            }
            (Step::Questions(occasion), ..) => blocks = self.questionnaire(occasion),
            (Step::Briefing(index), ..) => blocks = self.briefing(index),
            (Step::Game(slot), ..) => blocks = self.game(slot),
            (Step::Debrief, ..) => {
                blocks = page(protocol, &protocol.debrief.title, &protocol.debrief.text);
                blocks.push(Block::Pairs(vec![pair(word("debrief_code"), CODE)]));
                if protocol.offer_replays {
                    blocks.push(Block::Question(word("debrief_replays").to_owned()));
                    blocks.push(Block::Note(
                        "Their own games, each with its score and a button to replay it."
                            .to_owned(),
                    ));
                }
                blocks.push(buttons(protocol, &["debrief_finish"]));
            }
        }
        blocks
    }

    /// For someone who does not take part. Its title and text are words.
    fn last_page(&self, title: &str, text: &str) -> Vec<Block> {
        let protocol = self.protocol;
        let mut blocks = page(
            protocol,
            protocol.words.get(title),
            protocol.words.get(text),
        );
        blocks.push(buttons(protocol, &["debrief_finish"]));
        blocks.extend(origin_note(protocol, [title, text]));
        blocks
    }

    fn briefing(&self, index: usize) -> Vec<Block> {
        let protocol = self.protocol;
        let condition = &protocol.conditions[index];
        let Briefing { keys, shots, rules } = &self.briefings[index];
        let mut blocks = page(protocol, &condition.name, &condition.briefing);
        if condition.setup.tetris().is_some() {
            let shots = shots
                .iter()
                .map(|(caption, view)| BoardPicture::new(caption, view));
            let keys: Vec<_> = keys
                .iter()
                .map(|(action, keys)| format!("{action}: {keys}"))
                .collect();
            blocks.extend([
                Block::Note("Beside the text runs an animation with these captions.".to_owned()),
                Block::Pictures(shots.collect()),
            ]);
            if !rules.is_empty() {
                let note = "The game and the animation have marks that are not printed here. They are explained thus.";
                blocks.push(Block::Note(note.to_owned()));
                blocks.extend(rules.iter().cloned().map(Block::Text));
            }
            if protocol.sound {
                let note =
                    "The game makes short tones for moves, landings, collapses and cleared rows.";
                blocks.push(Block::Note(note.to_owned()));
            }
            blocks.extend([
                Block::Text(keys.join("  ·  ")),
                buttons(protocol, &["session_continue", "briefing_change_keys"]),
            ]);
        } else {
            blocks.extend(rules.iter().cloned().map(Block::Text));
            blocks.push(buttons(protocol, &["session_continue"]));
        }
        // Its captions, keys and rules are words, even where the text is the study's own.
        blocks.extend(origin_note(protocol, english().keys().map(String::as_str)));
        blocks
    }

    fn game(&self, slot: Slot) -> Vec<Block> {
        let protocol = self.protocol;
        let (title, text) = slot.announcement(protocol, self.arm);
        let mut blocks = page(protocol, &title, &text);
        blocks.push(buttons(protocol, &["counted_start"]));
        let tetris = slot.settings(protocol).tetris();
        let note = match tetris {
            Some(_) => "The game follows. It can be paused at any time.",
            None => "The game follows. It has no clock.",
        };
        blocks.push(Block::Note(note.to_owned()));
        if let Some(puzzle) = tetris.filter(|setup| setup.challenge().is_some()) {
            let start = Tetris::new(puzzle, Seed(0)).view();
            blocks.push(Block::Pictures(vec![BoardPicture::new(
                &crate::words::puzzle(puzzle),
                &start,
            )]));
        }
        let keys = english().keys().map(String::as_str);
        blocks.extend(origin_note(
            protocol,
            keys.filter(|key| key.starts_with("counted_")),
        ));
        blocks
    }
}

fn at_any_time(protocol: &Protocol) -> Card {
    let mut blocks = vec![Block::Note(
        "Escape, or closing the window, pauses the session and shows this.".to_owned(),
    )];
    blocks.extend(page(
        protocol,
        protocol.words.get("leave_title"),
        protocol.words.get("leave_text"),
    ));
    blocks.push(buttons(protocol, &["leave_stay"]));
    blocks.push(Block::Note(
        "If the study cannot be saved, the session pauses with this message.".to_owned(),
    ));
    blocks.push(Block::Text(protocol.words.get("saving_failed").to_owned()));
    blocks.extend(origin_note(
        protocol,
        ["leave_title", "leave_text", "saving_failed"],
    ));
    Card {
        name: "At any time".to_owned(),
        blocks,
    }
}
