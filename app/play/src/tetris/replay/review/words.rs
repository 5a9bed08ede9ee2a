//! The bot's judgements in a player's words. Columns count from 1 here.

use bots::tetris::review::{Decision, Explanation, Grade, Reason, RoundReview, horizon, in_holes};
use games::tetris::{Placement, Rules, Version};
use study::counted;

use crate::widgets::Tone;

/// Below this chance a game is as good as lost.
const LOST: f64 = 0.05;

pub(super) fn verdict(decision: &Decision) -> (Tone, &'static str) {
    match decision.grade() {
        Grade::Forced => (Tone::Info, "Forced"),
        Grade::Best => (Tone::Good, "Best"),
        Grade::Minor => (Tone::Info, "Minor"),
        Grade::Costly => (Tone::Warning, "Costly"),
        Grade::VeryCostly => (Tone::Danger, "Very costly"),
    }
}

/// The size of one of the evaluator's values, such as `1.5 holes`.
pub(super) fn holes(value: f64) -> String {
    match in_holes(value).abs() {
        ..0.05 => "under 0.1 holes".to_owned(),
        holes => format!("{holes:.1} holes"),
    }
}

fn percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance)
}

/// Such as `72% to 60%`.
pub(super) fn fall(decision: &Decision) -> String {
    let after = decision.chance - decision.cost;
    format!("{} to {}", percent(decision.chance), percent(after))
}

pub(super) fn meaning_of_chance(rules: &Rules) -> String {
    let pieces = horizon(rules.version);
    format!("The chance is that of a typical player lasting {pieces} more rounds from there.")
}

/// What the placement did to the chance.
pub(super) fn cost(rules: &Rules, decision: &Decision) -> String {
    let chance = format!(
        "The chance of lasting {} more rounds",
        horizon(rules.version)
    );
    let before = percent(decision.chance);
    if decision.chance < LOST {
        "The game was as good as lost already.".to_owned()
    } else if before == percent(decision.chance - decision.cost) {
        format!("{chance} stays at {before}.")
    } else {
        format!("{chance} falls from {}.", fall(decision))
    }
}

/// What is wrong with the placement, or that nothing is.
pub(super) fn judgement(rules: &Rules, decision: &Decision, explanation: &Explanation) -> String {
    match &explanation.reason {
        Some(why) => format!("It {}.", reason(rules, why)),
        None if decision.choices == 1 => "The piece could go nowhere else.".to_owned(),
        None => "The bot finds nothing better for both surviving and scoring.".to_owned(),
    }
}

/// For two placements that the eye cannot tell apart by their outlines.
pub(super) fn difference(decision: &Decision) -> Option<&'static str> {
    let outline =
        |placed: &[Placement]| -> Vec<_> { placed.iter().flat_map(Placement::cells).collect() };
    let is_turned =
        decision.best != decision.chosen && outline(&decision.best) == outline(&decision.chosen);
    is_turned.then_some("The bot takes the same spot, turned the other way up.")
}

/// `after` is the chance once the next piece had come.
pub(super) fn turning_point(rules: &Rules, round: &RoundReview, after: f64) -> String {
    let decision = &round.decision;
    let situation = round.situation(rules).filter(|_| decision.is_mistake());
    match situation.and_then(|it| Explanation::of(&it, decision).reason) {
        Some(why) => format!(
            "The {} {}. The chance fell from {}, and never recovered.",
            round.deal,
            reason(rules, &why),
            fall(decision)
        ),
        None => {
            let cause = if round.luck.value < 0.0 {
                "After an unlucky collapse"
            } else {
                "With an awkward piece to come"
            };
            format!(
                "{cause} the chance fell from {} to {}, and never recovered.",
                percent(decision.chance),
                percent(after)
            )
        }
    }
}

/// What follows the piece's name in a sentence.
fn reason(rules: &Rules, reason: &Reason) -> String {
    let it = if rules.version == Version::Entangled {
        "the left one"
    } else {
        "it"
    };
    match reason {
        Reason::EndsGame => "ends the game".to_owned(),
        Reason::EndsGameAs(piece) => format!("ends the game if {it} becomes {}", piece.name()),
        Reason::OnlyFitsAs(piece, columns) => format!(
            "only fits if {it} becomes {}, and otherwise covers {}",
            piece.name(),
            holes_in(columns)
        ),
        Reason::CoversHolesAs(piece, columns) => {
            format!(
                "covers {} if {it} becomes {}",
                holes_in(columns),
                piece.name()
            )
        }
        Reason::CoversHoles(columns) => format!("covers {}", holes_in(columns)),
        Reason::MissesRows(rows) => {
            format!("passes up a chance to clear {}", counted(*rows, "row"))
        }
        Reason::NoPlaceFor(_) if rules.version == Version::EntangledSequential => {
            "leaves no good place for the next piece".to_owned()
        }
        Reason::NoPlaceFor(deal) => format!("leaves no good place for the {deal} that comes next"),
        Reason::LeavesChasm(x) => format!("leaves a gap in column {} that only an I fills", x + 1),
        Reason::BuriesHole(x) => format!("buries the hole in column {} deeper", x + 1),
        Reason::BuildsHigh => "builds upwards while there is room lower down".to_owned(),
        Reason::Ragged => "leaves the stack more ragged than it need be".to_owned(),
        Reason::Awkward => "leaves a stack that is harder to build on".to_owned(),
    }
}

/// Such as `holes in columns 2, 4 and 5`, given the column of each hole in order.
fn holes_in(columns: &[i32]) -> String {
    let holes = if columns.len() == 1 {
        "a hole"
    } else {
        "holes"
    };
    let mut numbers: Vec<_> = columns.iter().map(|x| (x + 1).to_string()).collect();
    numbers.dedup();
    match &numbers[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("{holes} in columns {} and {last}", others.join(", "))
        }
        only => format!("{holes} in column {}", only.concat()),
    }
}
