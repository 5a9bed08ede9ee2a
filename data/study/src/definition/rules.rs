//! The rules of Quantum Tetris as changes to a preset.

use games::tetris::{Options, Rules, RulesError};

use super::mistake::{Checked, Mistake};

/// `preset` with settings written as `age=5` or `pieces=dominoes`. A name alone turns that setting on.
pub fn rules_with(preset: Rules, settings: &[String]) -> Result<Rules, String> {
    let changes = settings.iter().map(|setting| {
        let (key, value) = setting.split_once('=').unwrap_or((setting, "true"));
        (
            key.trim().replace('-', "_"),
            value.trim().parse().unwrap_or_else(|_| value.trim().into()),
        )
    });
    changed_rules(preset, changes.collect()).map_err(Mistake::without_file)
}

/// Applies one setting at a time, so that a wrong value is blamed on its own line.
pub(crate) fn changed_rules(preset: Rules, changes: toml::Table) -> Checked<Rules> {
    let mut options = Options::from(preset);
    for (key, value) in changes {
        if key == "version" || key == "handling" {
            return Err(Mistake::new(
                &key,
                format!("`{key}` is not set here"),
                "Move it up, beside the condition's id.",
            ));
        }
        let mut table = toml::Table::try_from(options).unwrap_or_default();
        table.insert(key.clone(), value);
        options = table
            .try_into()
            .map_err(|error: toml::de::Error| Mistake::from_serde(&key, error.message()))?;
    }
    Rules::try_from(options).map_err(|error| refused_rules(&error))
}

pub(crate) fn refused_rules(error: &RulesError) -> Mistake {
    Mistake::new(
        error.setting,
        error.to_string(),
        "Change it, or remove it to use the default.",
    )
}
