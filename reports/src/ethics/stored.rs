//! Every column of the study file, in plain words. A test holds this against the schema.

use study::{Protocol, protocol};

use super::{Block, Card, Part, pair};

#[derive(Clone, Copy, Debug)]
pub struct StoredTable {
    pub name: &'static str,
    /// What one row is.
    row: &'static str,
    /// One or more columns, separated by `, `, and what they hold.
    fields: &'static [(&'static str, &'static str)],
}

impl StoredTable {
    pub fn columns(&self) -> impl Iterator<Item = &'static str> {
        self.fields
            .iter()
            .flat_map(|(columns, _)| columns.split(", "))
    }
}

const fn table(
    name: &'static str,
    row: &'static str,
    fields: &'static [(&'static str, &'static str)],
) -> StoredTable {
    StoredTable { name, row, fields }
}

const IDS: (&str, &str) = ("id, uuid", "A serial number and a random identifier");
const GAME: (&str, &str) = ("game", "The game that it belongs to");
const SESSION: (&str, &str) = ("session", "Whose it is");
const FROM_IMPORT: (&str, &str) = ("from_import", "Whether it came from an import");
const WHEN: (&str, &str) = (
    "tick, ms",
    "When, in the game's time and in milliseconds since the game began",
);

#[rustfmt::skip]
pub const STORED: &[StoredTable] = &[
    table("sessions", "Each participant", &[
        IDS,
        ("code", "The participant code, generated or typed by the facilitator"),
        ("origin", "Whether the session was played here, imported or simulated"),
        ("station, revision", "The computer and the revision of the protocol that it ran under"),
        ("started_at, finished_at", "The date and time at which it began and ended"),
        ("consent_version", "The version of the consent text that was agreed to"),
        ("order_row, seed_rotation", "The order of conditions and the sequences of pieces that were assigned"),
        ("arm, block_end", "The arm that was drawn, and how far the block that it was drawn from reaches"),
        ("language", "The language in which it ran"),
        ("ms_on_step", "How long the screen that they are at has been shown"),
        FROM_IMPORT,
        ("fork_of", "Its earlier identifier, if the session went on in two copies of the study"),
    ]),
    table("steps", "Each screen that was completed", &[
        SESSION,
        ("position, step", "Its place in the session, and which screen it was"),
        ("finished_at", "The date and time at which it was left"),
        ("ms", "How long it was on screen"),
        ("shown", "The order of its questions and options, if that was random"),
    ]),
    table("answers", "Each answer", &[
        SESSION,
        ("item", "The question"),
        ("value", "The option chosen, the number, or the text exactly as typed. Only the latest answer is kept"),
        ("answered_at", "The date and time at which it was given"),
        FROM_IMPORT,
    ]),
    table("imported_records", "Each participant in each import of a survey or a table of scores", &[
        IDS,
        ("code, origin", "The participant code, and whether the person is real or simulated"),
        ("import, station, revision", "The import, the computer and the revision of the protocol"),
        ("started_at, imported_at, finished", "When it was imported, and whether the person had finished"),
        ("person, joined_to, former_uuid, sequence", "Which participant it belongs to, and how that was settled"),
    ]),
    table("imported_values", "Each imported answer, score, arm or language", &[
        ("record, field, game_number", "Whose it is, and the question or the game"),
        ("value", "As it was read. It is kept when it is corrected, so that the correction can be undone"),
    ]),
    table("replaced_values", "Each imported value that was corrected or set aside", &[
        ("record, field, game_number, replaced_by", "Which value it is, and what took its place"),
    ]),
    table("games", "Each game, practices and repeats included", &[
        IDS,
        SESSION,
        ("kind, condition", "Which game, and which condition"),
        ("position, attempt, practice", "Its place in the session, which try it was, and whether it was a practice"),
        ("started_at", "The date and time at which it began"),
        ("rules_version, settings, seed", "The rules, and the number that decided its pieces and chance events"),
        ("chosen_seed, parent, parent_tick", "Unused in a study. In free play, whether the player knew the pieces to come"),
        ("simulated_until, title", "Unused in a study. In free play, how much was simulated, and a puzzle's title"),
        ("score, rows, rounds", "Points scored, rows cleared, and pieces placed or moves made"),
        ("first_halves, second_halves", "In a turn-based game, the points of each side"),
        ("ticks, ms", "How long it lasted, without and with pauses"),
        ("input_count, checksum", "The number of key events, and a number that reveals damage to the record"),
        ("frames, slow_frames, longest_frame_ms", "How smoothly the computer drew it"),
        ("end_reason", "Why it ended"),
        ("by_link", "Whether it was begun in a browser"),
    ]),
    table("inputs", "Each press or release of a game key during a game, or each move", &[
        GAME,
        ("position", "Its place among the game's key events"),
        WHEN,
        ("code", "The action, such as moving left. Other keys are not recorded"),
    ]),
    table("rounds", "Each piece that was placed, or each move", &[
        GAME,
        ("round, tick", "Its number, and when it landed"),
        ("dealt", "Its shape"),
        ("cleared, score", "The rows that it cleared, and the score so far"),
        ("checksum", "A number that reveals damage to the record"),
    ]),
    table("collapses", "Each superposition that became one piece", &[
        GAME,
        ("round, placed_round", "When it collapsed, and when it had been placed"),
        ("copy, piece", "Which of an entangled pair it was, and the piece that it became"),
    ]),
    table("moves", "Each move of a turn-based game", &[
        GAME,
        ("round, seat", "Its number, and the side that made it"),
        ("notation, result", "The move, and what came of it"),
    ]),
    table("interruptions", "Each time that play stopped", &[
        GAME,
        ("position", "Its place among the game's interruptions"),
        WHEN,
        ("kind", "A pause, leaving the window, a busy computer, a failed save or a restart"),
    ]),
    table("notes", "Each note that a researcher pinned to a moment of a replay", &[
        ("uuid", "A random identifier"),
        GAME,
        ("tick, text", "The moment, and the note as typed until it is removed"),
    ]),
    table("measures", "Each game that a report or an export has measured", &[
        GAME,
        ("evaluator", "The name and version of the method that judged its moves"),
        ("packed", "Figures worked out from its key events: speed, quality of moves, luck, and where pieces were put"),
    ]),
    table("log", "Each event in the running of the study", &[
        ("uuid, sequence", "A random identifier, and its place in the log"),
        ("at, station", "The date and time, and the computer"),
        ("action", "What happened, such as consent given or declined, a note or an exclusion"),
        ("session, game", "The participant and the game that it concerns, if any"),
        ("record, imported_game, made_on_fork", "Which of the participant's records or sessions it is about"),
        ("detail", "The facilitator's note or reason as typed, or a detail such as the keys and text size that a participant chose, an imported value that another replaced, or the place of an exported file"),
    ]),
    table("links", "Each private link, by which one person takes part in a browser", &[
        ("token", "The secret part of the link"),
        ("code, session", "The participant code that it will give, or the participant whom it leads to"),
        ("platform", "The recruiting platform that sent them, if any"),
    ]),
    table("platform_ids", "Each participant who came from Prolific or SONA and consented", &[
        SESSION,
        ("platform, participant, submission", "Their ids on that platform. No export or report has them, and a withdrawal erases them"),
    ]),
    table("invitations", "The open link of this computer", &[
        ("station, settings", "Its secret part, its quota, the server's address and the platforms' completion codes"),
    ]),
    table("withdrawals", "Each participant who withdrew and was erased", &[
        ("session", "The random identifier that their session had"),
        ("code_hash", "A fingerprint of their code, so that no copy brings them back. A known code can be tested against it"),
        ("at", "The date and time of the erasure"),
    ]),
    table("erased", "Each record that was erased, so that no copy brings it back", &[
        ("uuid, withdrawn", "Its random identifier, and whether a withdrawal erased it"),
    ]),
    table("retired_codes", "Each code that is not to be given out again", &[
        ("code_hash, withdrawn", "A fingerprint of the code, and whether its holder withdrew"),
    ]),
    table("refusals", "Each refusal of consent in an imported survey, of which nothing else is kept", &[
        ("code_hash", "A fingerprint of the code, so that no data under it counts. A known code can be tested against it"),
        ("import", "The import that brought it"),
    ]),
    table("unfinished_cleaning", "A withdrawal that has yet to reach every backup", &[("tried", "How far it has come")]),
    table("backup_folders", "Each folder that holds backups of the file", &[("path", "Its place on the computer")]),
    table("study", "The study", &[("uuid, station", "A random identifier, and the computer that this file belongs to")]),
    table("stations", "Each computer that collects data", &[
        ("uuid, name", "A random identifier, and the name that the facilitator gave it"),
        ("prefix, first_row", "How its participant codes begin, and the order that it assigns first"),
    ]),
    table("revisions", "Each revision of the protocol", &[
        ("uuid, number, created_at", "A random identifier, its number, and when it was saved"),
        ("protocol", "Its full text"),
    ]),
];

pub(super) fn part(protocol: &Protocol) -> Part {
    let card = |table: &StoredTable| Card {
        name: format!("{} (table {})", table.row, table.name),
        blocks: vec![Block::Pairs(
            table
                .fields
                .iter()
                .map(|(columns, meaning)| pair(columns, meaning))
                .collect(),
        )],
    };
    let mut cards: Vec<_> = STORED.iter().map(card).collect();
    let asked = protocol
        .items
        .iter()
        .filter(|item| !item.is_derived())
        .map(|item| {
            let mut text = super::blocks::fill(protocol, &item.question.text);
            text.extend(item.row.iter().map(|row| format!(" ({})", row.text)));
            text += match item.part {
                protocol::Part::Other(_) => " (their own words, exactly as typed)",
                protocol::Part::Declined(_) => " (whether they preferred not to say)",
                _ => "",
            };
            pair(&item.id, text)
        });
    cards.extend(super::blocks::table(
        "The answers that this protocol stores",
        asked.collect(),
    ));

    let introduction = "All of it is in one file on the facilitator's computer, and in that file's backups, copies and \
        exports. The program does not encrypt the file. It records no sound or picture, and no name unless one is \
        typed as a code, an answer or a note. It uses a network only if people are invited by link: their browser \
        then talks to the facilitator's server alone, which stores no IP address and sets one cookie, after consent, \
        to find their session again. Someone who declines, or is \
        screened out, leaves a code and the times, and no answers or games.";
    Part {
        title: "What is stored".to_owned(),
        language: protocol.main_language().to_owned(),
        introduction: introduction.to_owned(),
        cards,
    }
}
