//! Codes that differ, but may be one person's: `P1` and `P01`, `P2` and `P-2`, `José` and `Jose`.

use std::collections::{BTreeMap, BTreeSet};

use study::{Origin, ParticipantCode, Study};

use crate::fix::Fix;
use crate::map::Map;
use crate::people::{PackedPerson, People};
use crate::preview::Preview;
use crate::words::{quoted, words};

/// The most pairs that one entry of a map is offered for.
const MAX_PAIRS: usize = 5_000;
/// The widest that a withdrawn code's number is tried with zeros before it.
const MAX_DIGITS: usize = 5;
/// Cyrillic and Greek letters, and the Latin ones that their capitals look like.
const LOOKALIKES: [(&str, &str); 2] = [
    ("авекмнорстх", "abekmhopctx"),
    ("αβεικμνορτχ", "abeikmnoptx"),
];

/// A code that is new to the study, and the one that it may stand for.
struct SimilarCodes<'a> {
    new: &'a PackedPerson,
    other: ParticipantCode,
    /// Where the other is, as the end of a sentence.
    whereabouts: String,
}

/// Asks about each new code that is nearly another, in the files or in the study.
pub(super) fn ask(
    study: &Study,
    people: &People,
    map: &Map,
    simulated: bool,
    preview: &mut Preview,
) {
    // A map calls a code its own person's by saying that it stands for itself.
    let key = |text: &str| text.parse().ok().map(|code: ParticipantCode| code.key());
    let distinct: BTreeSet<_> = map
        .pairs("participant")
        .filter_map(|(from, to)| key(from).filter(|from| key(&to).as_ref() == Some(from)))
        .collect();
    let mut pairs = pairs(study, people, simulated);
    pairs.retain(|pair| !distinct.contains(&pair.new.code.key()));
    for (index, pair) in pairs.iter().enumerate().take(MAX_PAIRS) {
        let text = format!(
            "{} may be the same person as {} {}",
            quoted(pair.new.code.as_str()),
            quoted(pair.other.as_str()),
            pair.whereabouts
        );
        let mut fixes = choices(&pairs[index..=index]).to_vec();
        if index == 0 && pairs.len() > 1 {
            fixes.extend(choices(&pairs[..pairs.len().min(MAX_PAIRS)]));
        }
        preview.refuse(people.place(pair.new.address).says(text).fixed_by(fixes));
    }
}

/// That the codes of each pair are one person's, and that they are two people's.
fn choices(pairs: &[SimilarCodes<'_>]) -> [Fix; 2] {
    let which = match pairs {
        [pair] => format!("{} and {} are", pair.new.code, pair.other),
        _ => format!("All {} pairs are", pairs.len()),
    };
    let fix =
        |meant: for<'a> fn(&'a SimilarCodes<'_>) -> &'a ParticipantCode, what: &str| Fix::Values {
            field: "participant".to_owned(),
            pairs: pairs
                .iter()
                .map(|pair| (pair.new.code.to_string(), meant(pair).to_string()))
                .collect(),
            label: format!("{which} {what}"),
        };
    [
        fix(|pair| &pair.other, "the same person"),
        fix(|pair| &pair.new.code, "different people"),
    ]
}

fn pairs<'a>(study: &Study, people: &'a People, simulated: bool) -> Vec<SimilarCodes<'a>> {
    let known: BTreeSet<_> = study.sessions.iter().map(|it| it.code.key()).collect();
    // Real and simulated people are never the same.
    let in_study: BTreeMap<_, _> = study
        .sessions
        .iter()
        .filter(|session| (session.origin == Origin::Simulated) == simulated)
        .map(|session| (skeleton(&session.code), &session.code))
        .collect();
    // An export's codes were told apart when they were given.
    let mut new: Vec<_> = people
        .records()
        .filter(|(key, it)| !known.contains(*key) && !people.source(it.address).is_export)
        .map(|(_, record)| (skeleton(&record.code).into_boxed_str(), record))
        .collect();
    // The longest spelling comes first, since a spreadsheet drops zeros and adds none.
    new.sort_unstable_by(|(a, first), (b, second)| {
        let length = |record: &PackedPerson| without_decimals(record.code.as_str()).len();
        let by_length = || length(second).cmp(&length(first));
        a.cmp(b)
            .then_with(by_length)
            .then(first.code.cmp(&second.code))
    });
    let lettered = by_number(&new);
    let in_files = |other: &PackedPerson| {
        (
            other.code.clone(),
            format!("in {}", people.place(other.address)),
        )
    };
    let mut pairs = Vec::new();
    for alike in new.chunk_by(|(a, _), (b, _)| a == b) {
        let (skeleton, first) = &alike[0];
        for (index, (_, record)) in alike.iter().enumerate() {
            let stored = in_study.get(&**skeleton);
            // `7` in one table and `P7` in another, where each has what the other lacks.
            let is_counterpart = |it: &&&PackedPerson| {
                it.address.source != record.address.source && !people.overlap(it, record)
            };
            let found = stored
                .map(|code| ((*code).clone(), "in the study".to_owned()))
                .or_else(|| (index > 0).then(|| in_files(first)))
                .or_else(|| {
                    lettered
                        .get(&**skeleton)
                        .filter(is_counterpart)
                        .map(|it| in_files(it))
                })
                .or_else(|| retired(study, &record.code));

            pairs.extend(found.map(|(other, whereabouts)| SimilarCodes {
                new: record,
                other,
                whereabouts,
            }));
        }
    }
    pairs
}

/// Codes such as `P7` by their number, if there are codes that are only a number.
fn by_number<'a, 'b>(
    codes: &'b [(Box<str>, &'a PackedPerson)],
) -> BTreeMap<&'b str, &'a PackedPerson> {
    let number = |skeleton: &'b str| skeleton.trim_start_matches(char::is_alphabetic);
    let is_bare = |skeleton: &'b str| number(skeleton) == skeleton;
    if !codes.iter().any(|(skeleton, _)| is_bare(skeleton)) {
        return BTreeMap::new();
    }
    let lettered = codes.iter().filter(|(skeleton, _)| !is_bare(skeleton));
    lettered.map(|(it, record)| (number(it), *record)).collect()
}

/// The code of someone who withdrew or refused, and which they did. It is known only by its hash, so the spellings
/// with more or fewer zeros are tried.
fn retired(study: &Study, code: &ParticipantCode) -> Option<(ParticipantCode, String)> {
    let fate = |code: &ParticipantCode| match study.is_withdrawn(code) {
        true => Some("who has withdrawn".to_owned()),
        false => study
            .retired
            .is_refused(code)
            .then(|| "who refused consent".to_owned()),
    };
    if study.retired.withdrawn.is_empty() && study.retired.refused.is_empty()
        || fate(code).is_some()
    {
        return None;
    }

    let start = code.as_str().trim_end_matches(|c: char| c.is_ascii_digit());
    let number: u64 = code.as_str()[start.len()..].parse().ok()?;
    let letters = start.trim_end_matches(['-', '_']);
    ["", "-", "_"]
        .into_iter()
        .flat_map(|dash| {
            (1..=MAX_DIGITS).map(move |width| format!("{letters}{dash}{number:0width$}"))
        })
        .filter_map(|spelling| spelling.parse().ok())
        .find_map(|spelling| fate(&spelling).map(|fate| (spelling, fate)))
}

/// The code without case, accents, punctuation and leading zeros, and with one letter for those that look alike.
fn skeleton(code: &ParticipantCode) -> String {
    let key = code.key();
    let mut skeleton = String::new();
    for word in words(without_decimals(&key)) {
        let mut chars: Vec<_> = word.chars().map(latin).collect();
        // The `O` of `PO1` is meant as a zero.
        for index in (1..chars.len().saturating_sub(1)).rev() {
            if chars[index] == 'o' && chars[index + 1].is_ascii_digit() {
                chars[index] = '0';
            }
        }
        for run in chars.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            // `1-12` is not `11-2`.
            if run[0].is_ascii_digit() && skeleton.ends_with(|c: char| c.is_ascii_digit()) {
                skeleton.push('-');
            }
            let zeros = run[..run.len() - 1].iter().take_while(|c| **c == '0');
            skeleton.extend(&run[zeros.count()..]);
        }
    }
    if skeleton.is_empty() { key } else { skeleton }
}

/// `12` for the `12.0` that a program made of it.
fn without_decimals(code: &str) -> &str {
    match code.rsplit_once(['.', ',']) {
        Some((whole, zeros)) if zeros.bytes().all(|byte| byte == b'0') => whole,
        _ => code,
    }
}

fn latin(letter: char) -> char {
    let mut pairs = LOOKALIKES
        .iter()
        .flat_map(|(other, latin)| other.chars().zip(latin.chars()));
    let found = (!letter.is_ascii()).then(|| pairs.find(|(other, _)| *other == letter));
    found.flatten().map_or(letter, |(_, latin)| latin)
}
