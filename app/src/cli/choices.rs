//! Arguments that name one of a few values.

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Takes the `id` of any of `all`, and lists those in the help.
pub(super) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    all: [T; N],
    id: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let named = move |text: String| all.into_iter().find(|&one| id(one) == text);
    PossibleValuesParser::new(all.map(id)).try_map(move |text| named(text).ok_or("no such value"))
}
