//! Box plots that show every person.

use analysis::{Dataset, Descriptives, Grouping, Outcome, Sample, Source, Value};
use plotters::style::WHITE;
use plotters::style::text_anchor::HPos;

use super::{paths, swarm};
use crate::Result;
use crate::figure::axis::Axis;
use crate::figure::canvas::{self, At, Canvas, INK, WEAK};
use crate::figure::layout::{COUNT_ROW, Frame, Layout, Words};
use crate::figure::text::SMALL;
use crate::figure::{Figure, Point, Region, titled};
use crate::words::number;

/// Quartiles of fewer values than this would mislead.
const MIN_FOR_BOX: usize = 3;

/// One group in its strip of a panel.
struct Slot<'a> {
    name: String,
    /// From the lowest value up.
    sample: Sample,
    numbers: Option<Descriptives>,
    frame: Frame,
    axis: &'a Axis,
}

impl Figure {
    /// A box for each of the outcome's conditions, or a panel for each with a box for each group.
    pub(crate) fn boxes(
        dataset: &Dataset,
        title: &str,
        outcome: &Outcome,
        by: Option<&Grouping>,
    ) -> Result<Self> {
        let conditions = outcome
            .samples
            .iter()
            .map(|sample| sample.condition.name.as_str())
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
        let x_title = by.map_or(if has_panels { "" } else { "Condition" }, |grouping| {
            &grouping.label
        });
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
        // One size for the whole figure: the largest that spreads every group, or else the smallest.
        let fitting = |&radius: &f64| slots.iter().all(|slot| slot.spread(radius).is_some());
        let radius = swarm::RADII
            .into_iter()
            .find(fitting)
            .unwrap_or(swarm::RADII[swarm::RADII.len() - 1]);
        let places: Vec<_> = slots.iter().map(|slot| slot.places(radius)).collect();
        let placed = || slots.iter().zip(&places);
        let paths = if !has_panels {
            paths::of_people(placed().map(|(slot, at)| (&slot.sample, &at[..])))
        } else {
            Vec::new()
        };
        let svg = canvas::svg(layout.width, layout.height, |canvas| {
            layout.draw(canvas)?;
            slots
                .iter()
                .try_for_each(|slot| slot.draw(canvas, radius))?;
            paths::draw(canvas, &paths)?;
            placed().try_for_each(|(slot, places)| slot.draw_points(canvas, places, radius))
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
            caption: caption(outcome, &slots, radius, !paths.is_empty()),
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
            numbers: sample.descriptives(),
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

impl Slot<'_> {
    fn y(&self, value: f64) -> f64 {
        self.axis.y(self.frame, value)
    }

    fn heights(&self) -> Vec<f64> {
        self.sample
            .values
            .iter()
            .map(|value| self.y(value.value))
            .collect()
    }

    fn spread(&self, radius: f64) -> Option<Vec<f64>> {
        swarm::spread(
            &self.heights(),
            radius,
            0.8 * (self.frame.right - self.frame.left),
        )
    }

    fn boxed(&self) -> Option<&Descriptives> {
        self.numbers
            .as_ref()
            .filter(|numbers| numbers.n >= MIN_FOR_BOX)
    }

    fn is_outlier(&self, value: &Value) -> bool {
        self.boxed().is_some_and(|numbers| {
            !(numbers.whisker_low..=numbers.whisker_high).contains(&value.value)
        })
    }

    /// Where each value is.
    fn places(&self, radius: f64) -> Vec<At> {
        let offsets = self
            .spread(radius)
            .unwrap_or_else(|| vec![0.0; self.sample.values.len()]);
        offsets
            .into_iter()
            .map(|offset| self.frame.centre() + offset)
            .zip(self.heights())
            .collect()
    }

    /// Everything but the points.
    fn draw(&self, canvas: &Canvas, radius: f64) -> Result<()> {
        let (centre, width) = (self.frame.centre(), self.frame.right - self.frame.left);
        let (heights, offsets) = (self.heights(), self.spread(radius));
        let half = if offsets.is_some() {
            (0.38 * width).min(64.0)
        } else {
            (0.5 * width - 34.0).clamp(8.0, 48.0)
        };
        let count = format!("n = {}", heights.len());
        canvas.text(
            &count,
            (centre, self.frame.bottom + COUNT_ROW / 2.0 + 1.0),
            HPos::Center,
            SMALL,
            WEAK,
        )?;
        if let Some(numbers) = self.boxed() {
            self.draw_box(canvas, numbers, half)?;
        }
        if offsets.is_none() {
            for (y, count) in swarm::tallies(&heights, SMALL.line_height() - 2.0) {
                canvas.text(
                    &format!("×{count}"),
                    (centre + half + 5.0, y + 1.0),
                    HPos::Left,
                    SMALL,
                    INK,
                )?;
            }
        }
        Ok(())
    }

    fn draw_points(&self, canvas: &Canvas, places: &[At], radius: f64) -> Result<()> {
        let mut marks: Vec<_> = places.iter().zip(&self.sample.values).collect();
        marks.dedup_by_key(|(at, value)| (**at, value.at_limit));
        for (&at, value) in marks {
            let shape = if value.at_limit {
                Canvas::triangle
            } else {
                Canvas::disc
            };
            shape(canvas, at, radius + 0.7, WHITE)?;
            shape(canvas, at, radius, INK)?;
            if self.is_outlier(value) {
                shape(canvas, at, 0.62 * radius, WHITE)?;
            }
        }
        Ok(())
    }

    fn draw_box(&self, canvas: &Canvas, numbers: &Descriptives, half: f64) -> Result<()> {
        let x = self.frame.centre();
        let (left, right, top, bottom) =
            (x - half, x + half, self.y(numbers.q3), self.y(numbers.q1));
        canvas.rectangle(
            [(left, top), (right, bottom)],
            canvas::tint(self.sample.condition.index),
        )?;
        canvas.line(
            &[
                (x, top),
                (right, top),
                (right, bottom),
                (left, bottom),
                (left, top),
                (x, top),
            ],
            WEAK,
            1.0,
        )?;
        for (edge, end) in [
            (top, self.y(numbers.whisker_high)),
            (bottom, self.y(numbers.whisker_low)),
        ] {
            canvas.line(&[(x, edge), (x, end)], WEAK, 1.0)?;
            canvas.line(&[(x - 0.4 * half, end), (x + 0.4 * half, end)], WEAK, 1.0)?;
        }
        // It sticks out, so that a row of points cannot hide it.
        canvas.line(
            &[
                (left - 2.0, self.y(numbers.median)),
                (right + 2.0, self.y(numbers.median)),
            ],
            INK,
            2.4,
        )
    }

    fn region(&self) -> Region {
        let mut lines = vec![format!("n = {}", self.sample.values.len())];
        if let Some(numbers) = &self.numbers {
            lines.push(format!("Median {}", number(numbers.median)));
            lines
                .extend(self.boxed().map(|_| {
                    format!("Quartiles {} to {}", number(numbers.q1), number(numbers.q3))
                }));
            lines.push(format!(
                "Range {} to {}",
                number(numbers.min),
                number(numbers.max)
            ));
            lines.extend(
                numbers
                    .sd
                    .map(|sd| format!("Mean {}, SD {}", number(numbers.mean), number(sd))),
            );
        }
        let Frame {
            left,
            top,
            right,
            bottom,
        } = self.frame;
        Region {
            left,
            top,
            right,
            bottom,
            name: self.name.clone(),
            text: lines.join("\n"),
        }
    }
}

fn point(dataset: &Dataset, outcome: &Outcome, value: &Value, (x, y): At) -> Point {
    let person = &dataset.people[value.person];
    let mut text = format!("{}: {}", person.code, number(value.value));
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
fn caption(outcome: &Outcome, slots: &[Slot], radius: f64, has_lines: bool) -> String {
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
            any(&|slot| {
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
            any(&|slot| slot.numbers.is_some() && slot.boxed().is_none()),
            "A group of fewer than three has no box.",
        ),
        (
            any(&|slot| slot.spread(radius).is_none()),
            "Where points are too many to set apart, × counts those from its height up to the next count.",
        ),
    ];
    sentences
        .into_iter()
        .filter_map(|(applies, sentence)| applies.then_some(sentence))
        .collect::<Vec<_>>()
        .join(" ")
}
