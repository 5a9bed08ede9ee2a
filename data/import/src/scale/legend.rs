//! What a heading says about its scale, as in `(0-4)`, `out of 10` or `from 1 (harder) to 5 (easier)`.

use study::protocol::{Domain, Item};

use super::{Scale, end};
use crate::vocabulary::VOCABULARY;
use crate::words::{quoted, words};

#[derive(Clone, Debug, PartialEq)]
enum Token {
    Number(i32),
    Word(String),
    Sign(char),
}

/// A number of the scale, and what the heading calls it.
struct Anchor {
    number: i32,
    label: String,
}

/// How `heading` departs from the item's scale, or may do so. `own_words` are the protocol's for the item.
pub(crate) fn contradiction(
    heading: &str,
    item: &Item,
    scale: Scale<'_>,
    own_words: &[String],
) -> Option<String> {
    let tokens = without_other_numbers(tokens(heading), own_words);

    let (low, high) = match item.question.domain {
        Domain::Number { min, max, .. } => (min as i32, max as i32),
        _ => scale.range(),
    };
    let mut anchors = anchors(&tokens);
    let numbers = || anchors.iter().map(|anchor| anchor.number);
    if let Some((from, to)) = numbers().min().zip(numbers().max())
        && from != to
        && (from, to) != (low, high)
    {
        return Some(format!("the heading gives a scale from {from} to {to}"));
    }
    if let Some(top) = top(&tokens).filter(|top| *top != high) {
        return Some(format!("the heading gives a scale up to {top}"));
    }
    let mut foreign = words(heading);
    foreign.retain(|word| !own_words.contains(word));
    if VOCABULARY.scales.reversed.has_any(&foreign) {
        return Some("the heading says that the scale is recoded".to_owned());
    }
    if scale.levels.is_empty() {
        return None;
    }
    anchors.extend(directions(&tokens, low, high));
    anchors.retain(|anchor| !anchor.label.is_empty());
    let agrees = |anchor: &Anchor| match anchor.number {
        number if (low..=high).contains(&number) => scale.agrees(number, &anchor.label),
        _ => Some(false),
    };
    let against = anchors.iter().find(|anchor| agrees(anchor) == Some(false));
    let is_confirmed = anchors.iter().any(|anchor| agrees(anchor) == Some(true));
    let anchor = against.or(anchors.first().filter(|_| !is_confirmed))?;
    let label = quoted(&anchor.label);
    Some(format!("the heading calls {} {label}", anchor.number))
}

fn tokens(heading: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut rest = heading;
    while let Some(first) = rest.chars().next() {
        // Chinese and Japanese put no space around a number.
        let is_in_word = |c: char| c == '_' || c.is_alphanumeric() && c < '\u{3000}';
        let length = match first {
            _ if is_in_word(first) => rest.find(|c| !is_in_word(c)),
            _ if first.is_alphabetic() => rest.find(|c: char| !c.is_alphabetic()),
            _ => Some(first.len_utf8()),
        };
        let (piece, after) = rest.split_at(length.unwrap_or(rest.len()));
        let before = &heading[..heading.len() - rest.len()];
        // A minus has no number right before it, as the dash of a range has.
        let is_negative = before.strip_suffix(['-', '−']).is_some_and(|before| {
            !before.ends_with(char::is_alphanumeric)
                && !before.trim_end().ends_with(char::is_numeric)
        });
        match piece.parse::<i32>() {
            Ok(number) if is_negative => {
                tokens.pop();
                tokens.push(Token::Number(-number));
            }
            Ok(number) => tokens.push(Token::Number(number)),
            Err(_) if first.is_whitespace() => {}
            Err(_) if first.is_alphanumeric() => tokens.push(Token::Word(piece.to_lowercase())),
            Err(_) => tokens.push(Token::Sign(first)),
        }
        rest = after;
    }
    tokens
}

/// Without the question's own number, and those that count something else.
fn without_other_numbers(tokens: Vec<Token>, own_words: &[String]) -> Vec<Token> {
    let is_word = |token: &Token| matches!(token, Token::Word(_));
    let first_word = tokens.iter().position(is_word).unwrap_or(0);
    let word_at = |index: Option<usize>| match index.and_then(|index| tokens.get(index)) {
        Some(Token::Word(word)) => word.as_str(),
        _ => "",
    };
    let is_other = |index: usize, number: i32| {
        let before = word_at(index.checked_sub(1));
        let after = word_at(Some(index + 1));
        let is_own = |pair: [&str; 2]| own_words.windows(2).any(|own| own == pair);
        let is_in_range = tokens.get(index + 1).is_some_and(is_to)
            && matches!(tokens.get(index + 2), Some(Token::Number(_)));
        let is_defined = tokens.get(index + 1).is_some_and(is_means);
        let number = number.to_string();
        // `Q3.2` is a word, a point and a number.
        let follows_id = index == 2 && tokens[1] == Token::Sign('.');
        let is_a_name = index < first_word
            || follows_id
            || VOCABULARY.scales.counted.has(before)
            || is_own([before, &number])
            || is_own([&number, after]);
        is_a_name && !is_in_range && !is_defined || VOCABULARY.scales.counted.has(after)
    };
    let is_kept = |(index, token): &(usize, &Token)| match token {
        Token::Number(number) => !is_other(*index, *number),
        _ => true,
    };
    let kept = tokens.iter().enumerate().filter(is_kept);
    kept.map(|(_, token)| token.clone()).collect()
}

fn is_to(token: &Token) -> bool {
    match token {
        Token::Word(word) => VOCABULARY.scales.to.has(word),
        Token::Sign(sign) => "-–—…~〜/".contains(*sign),
        Token::Number(_) => false,
    }
}

fn is_means(token: &Token) -> bool {
    match token {
        Token::Word(word) => VOCABULARY.scales.means.has(word),
        other => *other == Token::Sign('='),
    }
}

/// The words that `tokens` begin with, past any quotation marks.
fn leading_words<'a>(tokens: impl Iterator<Item = &'a Token>) -> Vec<&'a str> {
    let is_quote = |token: &&Token| matches!(token, Token::Sign(c) if "\"'“”‘’„«»".contains(*c));
    let word = |token: &'a Token| match token {
        Token::Word(word) => Some(word.as_str()),
        _ => None,
    };
    tokens.filter(|it| !is_quote(it)).map_while(word).collect()
}

/// Each number with its label, which is empty in a bare range.
fn anchors(tokens: &[Token]) -> Vec<Anchor> {
    let numbers = tokens.iter().filter(|it| matches!(it, Token::Number(_)));
    let is_alone = numbers.count() == 1;
    let after = |tokens: &[Token]| {
        let mut words = leading_words(tokens.iter());
        words.pop_if(|last| VOCABULARY.scales.to.has(last));
        words.join(" ")
    };
    let before = |tokens: &[Token]| {
        let mut words = leading_words(tokens.iter().rev().take(4));
        words.reverse();
        words.join(" ")
    };
    let anchor = |(index, token): (usize, &Token)| {
        let Token::Number(number) = *token else {
            return None;
        };
        let label = match (&tokens[..index], &tokens[index + 1..]) {
            (_, [means, rest @ ..]) if is_means(means) => after(rest),
            ([rest @ .., Token::Sign('=')], _) => before(rest),
            _ if is_alone => String::new(),
            ([rest @ .., Token::Sign('(')], [Token::Sign(')'), ..]) => before(rest),
            // What follows a bare range is the rest of the question.
            ([.., Token::Number(_), to], _) if is_to(to) => String::new(),
            ([.., Token::Sign('.'), Token::Sign('.')], [Token::Sign(_), ..]) => String::new(),
            (_, [Token::Sign('(' | ':' | '-' | '–'), rest @ ..] | rest) => after(rest),
        };
        Some(Anchor { number, label })
    };
    tokens.iter().enumerate().filter_map(anchor).collect()
}

/// The 10 of `out of 10`, `/10` or `10-point`.
fn top(tokens: &[Token]) -> Option<i32> {
    let is_one_of = |token: &Token, words: &[&str]| match token {
        Token::Word(word) => words.contains(&word.as_str()),
        _ => false,
    };
    let is_points = |token| is_one_of(token, &["point", "points", "pt", "stars", "stufig"]);
    (0..tokens.len()).find_map(|index| match &tokens[index..] {
        [out, of, Token::Number(top), ..] if is_one_of(out, &["out"]) && is_one_of(of, &["of"]) => {
            Some(*top)
        }
        [Token::Sign('/'), Token::Number(top), ..] => Some(*top),
        [Token::Number(top), Token::Sign('-'), unit, ..] if is_points(unit) => Some(*top),
        [Token::Number(top), unit, ..] if is_points(unit) => Some(*top),
        _ => None,
    })
}

/// Directions without numbers: `higher is easier`, and `hard to easy`.
fn directions(tokens: &[Token], low: i32, high: i32) -> Vec<Anchor> {
    let mut anchors = Vec::new();
    let mut add = |number, label| anchors.push(Anchor { number, label });
    for (index, token) in tokens.iter().enumerate() {
        let before = leading_words(tokens[..index].iter().rev().take(2));
        let after = leading_words(tokens[index + 1..].iter().take(3)).join(" ");
        let has = |words: [&str; 2]| before.iter().any(|word| words.contains(word));
        if is_means(token) && has(["higher", "high"]) {
            add(high, after);
        } else if is_means(token) && has(["lower", "low"]) {
            add(low, after);
        } else if is_to(token) && !matches!(token, Token::Sign('/')) {
            let before = before.into_iter().rev().collect::<Vec<_>>().join(" ");
            if end(&before).zip(end(&after)).is_some_and(|(a, b)| a != b) {
                add(low, before);
                add(high, after);
            }
        }
    }
    anchors
}
