//! The items that one question is stored as.

use study::Protocol;
use study::protocol::{Item, Kind, Part};

use crate::field::Slot;

/// All the items of one asking of a question, with their indices: its rows or boxes, its “other” and its “prefer not to
/// say”. `index` is that of any of them.
pub(super) fn siblings(
    protocol: &Protocol,
    index: usize,
) -> impl Iterator<Item = (usize, &Item)> + Clone {
    let items = &protocol.items;
    let own = &items[index];
    let is_sibling =
        move |it: &Item| it.occasion == own.occasion && it.asked_under() == own.asked_under();
    let first = index
        - items[..index]
            .iter()
            .rev()
            .take_while(|it| is_sibling(it))
            .count();
    (first..)
        .zip(&items[first..])
        .take_while(move |(_, it)| is_sibling(it))
}

/// The slot and the value that choose “other, namely” in the item's question, and the slot for the words.
pub(super) fn other_option(protocol: &Protocol, index: usize) -> Option<((Slot, i32), Slot)> {
    let mut items = siblings(protocol, index);
    let (words, other) = items
        .clone()
        .find(|(_, it)| matches!(it.part, Part::Other(_)))?;
    let (option, _) = items.find(|(_, it)| Some(&it.id) == other.depends_on.as_ref())?;
    let code = *other.question.show_if.as_ref()?.answers.first()?;
    Some(((Slot::Item(option), code), Slot::Item(words)))
}

/// The slot for “prefer not to say” in the item's question.
pub(super) fn declining(protocol: &Protocol, index: usize) -> Option<Slot> {
    let (index, _) =
        siblings(protocol, index).find(|(_, it)| matches!(it.part, Part::Declined(_)))?;
    Some(Slot::Item(index))
}

/// Whether the item is ticked or not: one of several options, or “prefer not to say”.
pub(super) fn is_box(item: &Item) -> bool {
    item.question.kind == Kind::Several || matches!(item.part, Part::Declined(_))
}
