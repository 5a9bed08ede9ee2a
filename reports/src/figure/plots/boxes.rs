//! Box plots that show every person.

use analysis::{Dataset, Grouping, Outcome, Sample, Source, Value};

use super::paths;
use super::slot::{Layer, Slot, Style};
use crate::Result;
use crate::figure::axis::Axis;
use crate::figure::canvas::{self, At};
use crate::figure::layout::{Layout, Words};
use crate::figure::{Figure, Point, titled};
use crate::words::{codes, number};

impl Figure {
    /// A box for each of the `scores` of one scale, or with arms a panel for each. `None` if there are none.
    pub(crate) fn scale_scores(
        dataset: &Dataset,
        name: &str,
        scores: &[&Outcome],
    ) -> Result<Option<Self>> {
        let Some(outcome) = Outcome::side_by_side(name, scores) else {
            return Ok(None);
        };
        let arms = dataset
            .arms
            .as_ref()
            .map(|arms| &arms.grouping)
            .filter(|it| it.unanswered() == 0);
        let title = format!("{name}{}", if arms.is_some() { " by arm" } else { "" });
        let figure = Self::boxes(dataset, &title, &outcome, arms)?;
        Ok(Some(Self {
            id: format!("{}-scale", outcome.id),
            ..figure
        }))
    }
    /// A box for each of the outcome's conditions, or a panel for each with a box for each group.
    pub(crate) fn boxes(
        dataset: &Dataset,
        title: &str,
        outcome: &Outcome,
        by: Option<&Grouping>,
    ) -> Result<Self> {
        // The one sample of a score that is about no condition needs no name.
        let is_single = outcome.is_personal() && outcome.samples.len() == 1;
        let names = outcome
            .samples
            .iter()
            .map(|sample| sample.condition.name.as_str());
        let conditions = names
            .map(|name| if is_single { "" } else { name })
            .collect();
        let (panels, categories) = match by {
            Some(grouping) => (
                conditions,
                grouping
                    .groups
                    .iter()
                    .map(|group| group.label.as_str())
                    .collect(),
            ),
            None if !outcome.compares_conditions() => (conditions, vec![""]),
            None => (vec![""], conditions),
        };
        let has_panels = by.is_some() || !outcome.compares_conditions();
        let x_title = by.map_or(
            if has_panels || outcome.is_personal() {
                ""
            } else {
                "Condition"
            },
            |grouping| &grouping.label,
        );
        let y_title = if let Source::Measure(measure) = outcome.source {
            measure.axis
        } else {
            &outcome.label
        };
        let words = Words {
            panels,
            categories,
            x_title,
            y_title,
            simulated: dataset.simulated,
        };
        let axes = if has_panels {
            Axis::of_panels(outcome)
        } else {
            vec![Axis::new(outcome, 6.0, |_| true)]
        };
        let layout = Layout::new(&axes, &words);
        let slots = slots(&layout, outcome, by);
        let style = Style::of(&slots);
        let places: Vec<_> = slots.iter().map(|slot| slot.places(style)).collect();
        let placed = || slots.iter().zip(&places);
        let paths = if !has_panels && style != Style::Raincloud {
            paths::of_people(placed().map(|(slot, at)| (&slot.sample, &at[..])))
        } else {
            Vec::new()
        };
        let svg = canvas::svg(layout.width, layout.height, |canvas| {
            layout.draw(canvas)?;
            slots.iter().try_for_each(|slot| slot.draw(canvas, style))?;
            paths::draw(canvas, &paths)?;
            for layer in [Layer::Halo, Layer::Point, Layer::Hole] {
                placed().try_for_each(|(slot, places)| {
                    slot.draw_points(canvas, places, style, layer)
                })?;
            }
            Ok(())
        })?;
        let values = placed().flat_map(|(slot, places)| slot.sample.values.iter().zip(places));
        let points = values
            .map(|(value, &at)| point(dataset, outcome, value, at))
            .collect();
        Ok(Self {
            // No id has a hyphen, so no two figures get the same name.
            id: format!(
                "{}-{}",
                outcome.id,
                by.map_or("conditions".to_owned(), |by| format!("by-{}", by.id))
            ),
            title: titled(dataset, title),
            caption: caption(outcome, &slots, style, !paths.is_empty()),
            svg,
            width: layout.width,
            height: layout.height,
            points,
            regions: slots.iter().map(Slot::region).collect(),
        })
    }
}

fn slots<'a>(layout: &'a Layout, outcome: &Outcome, by: Option<&Grouping>) -> Vec<Slot<'a>> {
    let mut slots = Vec::new();
    let mut add = |name, mut sample: Sample, frame, panel: usize| {
        sample.values.sort_by(|a, b| a.value.total_cmp(&b.value));
        slots.push(Slot {
            name,
            numbers: sample.descriptives().filter(|_| !sample.is_censored()),
            sample,
            frame,
            axis: &layout.panels[panel].axis,
        });
    };
    for (index, sample) in outcome.samples.iter().enumerate() {
        let condition = &sample.condition.name;
        if by.is_none() && !outcome.compares_conditions() {
            add(
                condition.clone(),
                sample.clone(),
                layout.panels[index].frame,
                index,
            );
            continue;
        }
        let Some(grouping) = by else {
            add(
                condition.clone(),
                sample.clone(),
                layout.panels[0].frame.slot(index, outcome.samples.len()),
                0,
            );
            continue;
        };
        for (place, (group, part)) in grouping.split(sample).enumerate() {
            let frame = layout.panels[index]
                .frame
                .slot(place, grouping.groups.len());
            add(format!("{condition}: {}", group.label), part, frame, index);
        }
    }
    slots
}

fn point(dataset: &Dataset, outcome: &Outcome, value: &Value, (x, y): At) -> Point {
    let person = &dataset.people[value.person];
    let mut text = format!(
        "{}: {}",
        codes(&[person.code.as_str()]),
        number(value.value)
    );
    if value.count > 1 {
        let of = if outcome.is_rating() {
            "answers"
        } else {
            "games"
        };
        text += &format!(
            ", the {} of {} {of}",
            if outcome.is_share { "share" } else { "median" },
            value.count
        );
    }
    if value.at_limit {
        text += ", reached the limit";
    }
    Point {
        x,
        y,
        text,
        session: person.session,
        game: value.game,
    }
}

/// Explains only the marks that the figure has.
fn caption(outcome: &Outcome, slots: &[Slot], style: Style, has_lines: bool) -> String {
    let any = |test: &dyn Fn(&Slot) -> bool| slots.iter().any(test);
    let sentences = [
        (true, "Each point is one participant."),
        (has_lines, "A line joins one person’s values."),
        (
            !outcome.compares_conditions(),
            "Each condition has a scale of its own, and its values cannot be compared with another’s.",
        ),
        (
            outcome.compares_conditions() && any(&|slot| slot.axis != slots[0].axis),
            "The classical game has a scale of its own.",
        ),
        (
            any(&|slot| slot.boxed().is_some()),
            "A box spans the quartiles and its thick line is the median; whiskers reach the furthest values within \
             1.5 interquartile ranges.",
        ),
        (
            style != Style::Raincloud
                && any(&|slot| {
                    slot.sample
                        .values
                        .iter()
                        .any(|value| slot.is_outlier(value))
                }),
            "Open points are outliers.",
        ),
        (
            any(&|slot| slot.sample.values.iter().any(|value| value.at_limit)),
            "Triangles reached a game’s limit.",
        ),
        (
            outcome.is_censored(),
            "A group that has any gets no box, since its quartiles would be too low.",
        ),
        (
            any(&|slot| slot.numbers.is_some() && slot.boxed().is_none()),
            "A group of fewer than three has no box.",
        ),
        (
            style == Style::Raincloud,
            "Points are scattered sideways, and the shape beside a box is their density.",
        ),
    ];
    sentences
        .into_iter()
        .filter_map(|(applies, sentence)| applies.then_some(sentence))
        .collect::<Vec<_>>()
        .join(" ")
}
