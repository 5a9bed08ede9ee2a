//! Settings as one of the game's presets and the JSON that differs from it, which is mostly none.

use games::Game;
use serde_json::{Map, Value};

use super::bytes::{ByteReader, ByteWriter};
use super::{Fault, impossible};

const MAX_CHARS: usize = 1 << 20;

/// Nothing, then each preset.
fn bases<G: Game>() -> serde_json::Result<Vec<Value>> {
    [Ok(Value::Null)]
        .into_iter()
        .chain(G::presets().iter().map(serde_json::to_value))
        .collect()
}

pub(super) fn write<G: Game>(
    out: &mut ByteWriter,
    settings: &G::Settings,
) -> serde_json::Result<()> {
    let wanted = serde_json::to_value(settings)?;
    let mut shortest = (0, wanted.to_string());
    for (number, base) in bases::<G>()?.into_iter().enumerate() {
        let patch = difference(&base, &wanted);
        let text = patch.as_ref().map(Value::to_string).unwrap_or_default();
        // A patch cannot take a setting away.
        if text.len() < shortest.1.len() && patch.into_iter().fold(base, patched) == wanted {
            shortest = (number, text);
        }
    }
    out.count(shortest.0);
    out.text(&shortest.1);
    Ok(())
}

pub(super) fn read<G: Game>(input: &mut ByteReader<'_>) -> Result<G::Settings, Fault> {
    let refuse = |error: serde_json::Error| {
        let reason: String = error
            .to_string()
            .chars()
            .filter(|c| !c.is_control())
            .take(200)
            .collect();
        impossible(format!("its settings cannot be used ({reason})"))
    };
    let base = input.choice(&bases::<G>().map_err(refuse)?, "preset")?;
    let text = input.text(MAX_CHARS)?;
    let settings = if text.is_empty() {
        base
    } else {
        patched(base, serde_json::from_str(&text).map_err(refuse)?)
    };
    serde_json::from_value(settings).map_err(refuse)
}

fn difference(base: &Value, wanted: &Value) -> Option<Value> {
    match (base, wanted) {
        _ if base == wanted => None,
        (Value::Object(_), Value::Object(wanted)) => {
            let changed = wanted
                .iter()
                .filter_map(|(key, value)| Some((key.clone(), difference(&base[key], value)?)));
            Some(changed.collect::<Map<_, _>>().into())
        }
        _ => Some(wanted.clone()),
    }
}

fn patched(base: Value, patch: Value) -> Value {
    match (base, patch) {
        (Value::Object(mut base), Value::Object(patch)) => {
            for (key, value) in patch {
                let slot = base.entry(key).or_insert(Value::Null);
                *slot = patched(slot.take(), value);
            }
            base.into()
        }
        (_, patch) => patch,
    }
}
