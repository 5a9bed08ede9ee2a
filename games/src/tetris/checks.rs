//! Which settings can work, alone and together.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Deal, Falling, Field, Options, Piece, Version};

/// A setting that the rules cannot work with.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{setting}` {problem}")]
pub struct RulesError {
    pub setting: &'static str,
    pub problem: String,
}

type Checked = Result<(), RulesError>;

pub(super) fn check(rules: &Options) -> Checked {
    within("width", rules.width, 4..=Field::MAX_WIDTH)?;
    within("height", rules.height, 4..=Field::MAX_HEIGHT)?;
    within("age", rules.age, Options::AGES)?;
    within("max_age", rules.max_age, Options::AGES)?;
    within("speed", rules.speed, 0..=1000)?;
    within("preview", rules.preview, 0..=5)?;
    within("repeat_delay", rules.repeat_delay, 1..=60)?;
    within("repeat_interval", rules.repeat_interval, 1..=60)?;
    within("soft_drop_interval", rules.soft_drop_interval, 1..=60)?;
    if rules.version == Version::Entangled && (rules.width < 6 || rules.width % 2 == 1) {
        return refuse(
            "width",
            format!(
                "is {}, but entangled needs an even width of at least 6",
                rules.width
            ),
        );
    }
    of_other_versions(rules)?;
    ages(rules)?;
    pairs(rules)?;
    spawning(rules)
}

/// An option that would do nothing is refused, lest a study believe that it was in force.
fn of_other_versions(rules: &Options) -> Checked {
    let unused = |setting, is_on: bool, has_use: fn(Version) -> bool| {
        if !is_on || has_use(rules.version) {
            return Ok(());
        }
        let owners: Vec<_> = Version::ALL
            .into_iter()
            .filter(|&version| has_use(version))
            .map(Version::id)
            .collect();
        refuse(
            setting,
            format!(
                "is on, but belongs to {}, and this is {}",
                owners.join(", "),
                rules.version
            ),
        )
    };
    unused("once", rules.once, Version::has_full_collapse)?;
    unused("random_age", rules.random_age, Version::has_ages)?;
    unused("hidden_age", rules.hidden_age, Version::has_ages)?;
    unused(
        "distinct_pairs",
        rules.distinct_pairs,
        Version::has_superpositions,
    )?;
    unused("all_seven", rules.all_seven, Version::may_have_all_seven)
}

fn ages(rules: &Options) -> Checked {
    if rules.random_age && rules.max_age <= rules.age {
        return refuse(
            "max_age",
            format!(
                "is {}, but random ages need it above `age`, {}",
                rules.max_age, rules.age
            ),
        );
    }
    if !rules.random_age && rules.max_age != Options::preset(rules.version, rules.handling).max_age
    {
        return refuse("max_age", "is set, but counts only with `random_age`");
    }
    Ok(())
}

fn pairs(rules: &Options) -> Checked {
    let is_standard = rules.pieces.is_standard();
    if rules.all_seven && !is_standard {
        return refuse(
            "all_seven",
            "is on, but is for the standard pieces: in any other set, all take part already",
        );
    }
    if rules.distinct_pairs && rules.pieces.iter().count() < 2 {
        return refuse("distinct_pairs", "is on, but the set has only one piece");
    }
    let has_i_or_o = [Piece::I, Piece::O]
        .iter()
        .any(|&piece| rules.pieces.contains(piece));
    if rules.version == Version::Entangled && !is_standard && has_i_or_o {
        return refuse(
            "pieces",
            "would put I or O into superpositions, but entangled keeps them classical",
        );
    }
    Ok(())
}

fn spawning(rules: &Options) -> Checked {
    if rules.pieces.is_standard() {
        return Ok(());
    }
    let field = Field::empty(rules.width, rules.height);
    let pieces = rules.pieces.iter();
    let pairs = pieces
        .clone()
        .flat_map(|first| pieces.clone().map(move |second| Deal::new(first, second)));
    let mut deals = pieces
        .clone()
        .map(Deal::classical)
        .chain(pairs.filter(|_| rules.version.has_superpositions()));
    let Some(deal) = deals.find(|&deal| Falling::spawn(rules, &field, deal).is_none()) else {
        return Ok(());
    };
    let half = if rules.version == Version::Entangled && deal.is_superposition() {
        "each half of "
    } else {
        ""
    };
    refuse(
        "pieces",
        format!(
            "has {deal}, which has no room to appear in {half}a field of {} by {}",
            rules.width, rules.height
        ),
    )
}

pub(super) fn refuse<T>(
    setting: &'static str,
    problem: impl Into<String>,
) -> Result<T, RulesError> {
    Err(RulesError {
        setting,
        problem: problem.into(),
    })
}

pub(crate) fn within<T: PartialOrd + fmt::Display>(
    setting: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Checked {
    if range.contains(&value) {
        return Ok(());
    }
    refuse(
        setting,
        format!(
            "is {value}, but must be from {} to {}",
            range.start(),
            range.end()
        ),
    )
}

/// Checks drawn bottom rows, which must leave the top 1 or 2 rows `free`.
pub(super) fn check_board(
    setting: &'static str,
    board: &[String],
    free: usize,
    rules: &Options,
) -> Result<(), RulesError> {
    if board.len() + free > rules.height.into() {
        let rows = if free == 1 { "row" } else { "two" };
        return refuse(
            setting,
            format!(
                "has {} rows, but must leave the top {rows} free",
                board.len()
            ),
        );
    }
    let is_row = |row: &String| {
        row.len() == usize::from(rules.width) && row.chars().all(|cell| ".#".contains(cell))
    };
    let Some(index) = board.iter().position(|row| !is_row(row)) else {
        return Ok(());
    };
    refuse(
        setting,
        format!(
            "row {} is not {} characters of `.` and `#`",
            index + 1,
            rules.width
        ),
    )
}
