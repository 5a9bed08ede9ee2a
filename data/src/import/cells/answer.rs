//! A cell as the answer to a question with levels or numbers.

use super::scale::{Scale, numbered_label};
use super::{Cell, number};
use crate::import::words::quoted;
use crate::import::{Matched, Place, Preview, Read};
use crate::protocol::{Answer, Domain, Item};

const MAX_LABEL_BYTES: usize = 4_000;

impl Cell<'_> {
    /// `meant` is what the map says that the cell stands for.
    pub(super) fn answer(
        &self,
        item: &Item,
        text: &str,
        meant: Option<String>,
        preview: &mut Preview,
    ) -> Read<f64> {
        let scale = scale(item);
        if let Domain::Number { min, max, whole } = item.question.domain {
            let number = self.number(meant.as_deref().unwrap_or(text), "a number", preview)?;
            let cause = format!(
                "is not a {}number from {min} to {max}",
                if whole { "whole " } else { "" }
            );
            let is_allowed = item.question.domain.allows(&Answer::Number(number));
            return if is_allowed {
                Ok(number)
            } else {
                Err(self.refusal(&cause, [self.missing(scale.field)]))
            };
        }
        let code = match meant {
            Some(meant) => scale
                .coded(&meant)
                .or(scale.labelled(&meant))
                .map(|level| level.code)
                .ok_or_else(|| {
                    self.refusal(
                        &format!(
                            "is {} by the map, which is outside {}",
                            quoted(&meant),
                            scale.in_words()
                        ),
                        [],
                    )
                })?,
            None if text.len() > MAX_LABEL_BYTES => {
                return Err(self.refusal("is not on the scale", []));
            }
            None => self.level(&scale, text, preview)?,
        };
        Ok(code.into())
    }

    fn level(&self, scale: &Scale<'_>, text: &str, preview: &mut Preview) -> Read<i32> {
        let ours = || scale.in_words();
        let (code, label) = match (
            scale.coded(text),
            scale.labelled(text),
            numbered_label(text),
        ) {
            (Some(level), ..) if self.style.is_export => return Ok(level.code),
            (Some(coded), Some(labelled), _) if coded != labelled => {
                return Err(self.refusal(
                    &format!("is both a label and a code of {}", ours()),
                    scale.meanings(text),
                ));
            }
            (_, Some(level), _) => return Ok(level.code),
            (Some(level), ..) => (level.code, None),
            _ if number::largest(text).is_some() => {
                let fixes = [self.missing(scale.field)].into_iter().chain(
                    scale
                        .renumberings()
                        .into_iter()
                        .filter(|fix| fix.covers(text)),
                );
                return Err(self.refusal(&format!("is outside {}", ours()), fixes));
            }
            (_, _, Some((code, label))) if scale.coded(&code.to_string()).is_some() => {
                (code, Some(label))
            }
            _ => {
                let fixes = || {
                    scale
                        .meanings(text)
                        .into_iter()
                        .chain([self.missing(scale.field)])
                };
                let level = scale.paraphrased(text);
                let level = level.ok_or_else(|| {
                    self.refusal(&format!("is not on the scale {}", ours()), fixes())
                })?;
                preview.note(
                    self.place.clone(),
                    format!("{} read as {}", quoted(text), quoted(&level.label)),
                );
                return Ok(level.code);
            }
        };
        if let Some(contradiction) = scale.contradiction(&self.heading.text) {
            let text = format!("{contradiction}, but the study's scale is {}", ours());
            return Err(self
                .place
                .clone()
                .says(text)
                .fixed_by(scale.renumberings())
                .into());
        }
        let is_other = |label| {
            scale
                .paraphrased(label)
                .map_or(scale.is_misnamed(code, label), |it| it.code != code)
        };
        if label.is_some_and(is_other) {
            return Err(self.refusal(
                &format!("is numbered otherwise than {}", ours()),
                scale.meanings(text),
            ));
        }
        // A survey tool numbers options as it listed them, which need not be as the protocol does.
        if label.is_some()
            || self.heading.matched != Matched::Id
                && scale.levels.iter().all(|it| !it.label.is_empty())
        {
            preview.note(
                Place {
                    row: None,
                    ..self.place.clone()
                },
                format!("numbers read as {}", ours()),
            );
        }
        Ok(code)
    }
}

pub(super) fn scale(item: &Item) -> Scale<'_> {
    // The whole question, since a scale that is off in one row of a grid is off in all. But checks differ by condition.
    let field = if item.question.check.is_some() {
        &item.id
    } else {
        &item.question.id
    };
    Scale {
        field,
        levels: item.question.domain.levels(),
    }
}
