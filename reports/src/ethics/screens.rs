//! The steps of a session, a card each.

use games::tetris::Tetris;
use games::{Game, Seed};
use study::Protocol;
use study::flow::{Slot, Step, plan};
use study::protocol::Order;

use super::blocks::{CODE, buttons, page};
use super::picture::BoardPicture;
use super::{Block, Briefing, Card, Part, pair, questions};

pub(super) fn part(protocol: &Protocol, briefings: &[Briefing]) -> Part {
    let order: Vec<_> = protocol.compared().map(|(index, _)| index).collect();
    let mut cards = Vec::new();
    for (number, step) in (1..).zip(plan(protocol, None, &order)) {
        let name = format!("Screen {number}. {}", step.label(protocol));
        cards.push(Card {
            name,
            blocks: screen(protocol, step, briefings),
        });
        if step == Step::Consent {
            let blocks = screen(protocol, Step::Declined, briefings);
            cards.push(Card {
                name: Step::Declined.label(protocol),
                blocks,
            });
        }
    }
    cards.push(at_any_time(protocol));
    let varies = if protocol.order == Order::Balanced {
        " The order of the conditions varies."
    } else {
        ""
    };
    let introduction =
        format!("The screens of a session, in order.{varies} Participants do not see the notes.");
    Part {
        title: "What participants see",
        introduction,
        cards,
    }
}

fn screen(protocol: &Protocol, step: Step, briefings: &[Briefing]) -> Vec<Block> {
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
        (Step::Consent | Step::Break | Step::EndOfVisit(_) | Step::ScreenedOut, ..) => {}
        (Step::Declined, ..) => {
            blocks = page(protocol, word("declined_title"), word("declined_text"));
            blocks.push(buttons(protocol, &["debrief_finish"]));
        }
        (Step::Questions(occasion), ..) => {
            blocks = questions::questionnaire(protocol, occasion, briefings)
        }
        (Step::Briefing(index), ..) => {
            blocks = page(
                protocol,
                &protocol.conditions[index].name,
                &protocol.conditions[index].briefing,
            );
            if protocol.conditions[index].setup.tetris().is_none() {
                let rules = briefings
                    .get(index)
                    .into_iter()
                    .flat_map(|briefing| &briefing.rules);
                blocks.extend(
                    rules
                        .cloned()
                        .map(Block::Text)
                        .chain([buttons(protocol, &["session_continue"])]),
                );
                return blocks;
            } else if let Some(Briefing { keys, shots, .. }) = briefings.get(index) {
                blocks.push(Block::Note(
                    "Beside the text runs an animation with these captions.".to_owned(),
                ));
                blocks.push(Block::Pictures(
                    shots
                        .iter()
                        .map(|(caption, view)| BoardPicture::new(caption, view))
                        .collect(),
                ));
                let keys: Vec<_> = keys
                    .iter()
                    .map(|(action, keys)| format!("{action}: {keys}"))
                    .collect();
                blocks.push(Block::Text(keys.join("  ·  ")));
            }
            blocks.push(buttons(
                protocol,
                &["session_continue", "briefing_change_keys"],
            ));
        }
        (Step::Game(slot), ..) => blocks = game(protocol, slot),
        (Step::Debrief, ..) => {
            blocks = page(protocol, &protocol.debrief.title, &protocol.debrief.text);
            blocks.push(Block::Pairs(vec![pair(word("debrief_code"), CODE)]));
            if protocol.offer_replays {
                blocks.push(Block::Question(word("debrief_replays").to_owned()));
                blocks.push(Block::Note(
                    "Their own games, each with its score and a button to replay it.".to_owned(),
                ));
            }
            blocks.push(buttons(protocol, &["debrief_finish"]));
        }
    }
    blocks
}

fn game(protocol: &Protocol, slot: Slot) -> Vec<Block> {
    let (title, text) = slot.announcement(protocol, None);
    let mut blocks = page(protocol, &title, &text);
    blocks.push(buttons(protocol, &["counted_start"]));
    let note = match slot.settings(protocol).tetris() {
        Some(_) => "The game follows. It can be paused at any time.",
        None => "The game follows. It has no clock.",
    };
    blocks.push(Block::Note(note.to_owned()));
    if let Some(puzzle) = slot
        .settings(protocol)
        .tetris()
        .filter(|setup| setup.challenge().is_some())
    {
        let start = Tetris::new(puzzle, Seed(0)).view();
        blocks.push(Block::Pictures(vec![BoardPicture::new(
            &crate::words::puzzle(puzzle),
            &start,
        )]));
    }
    blocks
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
    Card {
        name: "At any time".to_owned(),
        blocks,
    }
}
