//! The scores of the scales: how they are spread, how consistent their items are, and how they changed.

use stats::{Alpha, Defined, Estimate, Test};
use study::protocol::{Item, Part, Score};

use crate::dataset::full_label;
use crate::{Dataset, Descriptives, Person};

/// A scale on one occasion, or its gain from one to another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScaleScores {
    pub item: Item,
    /// The scale's own label.
    pub name: String,
    /// With the page's suffix, and the condition and the game that it followed.
    pub label: String,
    pub everyone: ScaleSample,
    /// One for each of the dataset's arms.
    pub arms: Vec<ScaleSample>,
    /// `None` for a gain.
    pub alpha: Option<Defined<Alpha>>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScaleSample {
    /// `None` if nobody has a value.
    pub numbers: Option<Descriptives>,
    pub mean: Defined<Estimate>,
    /// For a gain: Wilcoxon's test of the later score against the earlier.
    pub change: Option<Defined<Test>>,
}

impl ScaleScores {
    /// Those that anyone has, in the protocol's order.
    pub(crate) fn all(dataset: &Dataset) -> Vec<Self> {
        let items = dataset.items.iter().filter(|item| item.is_derived());
        let all = items.map(|item| Self::new(dataset, item));
        all.filter(|it| it.everyone.numbers.is_some()).collect()
    }

    fn new(dataset: &Dataset, item: &Item) -> Self {
        let of_arm = |id: &String| {
            ScaleSample::new(
                item,
                dataset
                    .people
                    .iter()
                    .filter(|it| it.arm.as_ref() == Some(id)),
            )
        };
        let played: Vec<_> = dataset.played().cloned().collect();
        let mut label = full_label(item, &played);
        let is_namesake =
            |it: &&Item| (&it.measure, &it.condition) == (&item.measure, &item.condition);
        if let Some(game) = item
            .occasion
            .game
            .filter(|_| dataset.items.iter().filter(is_namesake).count() > 1)
        {
            label += &format!(", game {game}");
        }
        Self {
            item: item.clone(),
            name: name(item),
            label,
            everyone: ScaleSample::new(item, dataset.people.iter()),
            arms: dataset
                .arms
                .iter()
                .flat_map(|arms| &arms.ids)
                .map(of_arm)
                .collect(),
            alpha: match &item.part {
                Part::Score(score) => Some(alpha(dataset, score)),
                _ => None,
            },
        }
    }
}

impl ScaleSample {
    fn new<'a>(item: &Item, people: impl Iterator<Item = &'a Person>) -> Self {
        let values: Vec<f64> = people
            .filter_map(|it| it.answers.get(&item.id)?.number())
            .collect();
        let against_zero = || values.iter().map(|&gain| (gain, 0.0)).collect::<Vec<_>>();
        Self {
            numbers: Descriptives::of(values.iter().copied()),
            mean: Estimate::mean(&values),
            change: matches!(item.part, Part::Gain { .. })
                .then(|| stats::wilcoxon(&against_zero())),
        }
    }
}

/// A page's suffix is added to the id after an underscore, and to the label in brackets.
fn name(item: &Item) -> String {
    let question = &item.question;
    let has_suffix = question.id != question.written_id;
    let bare = question.label.rsplit_once(" (").filter(|_| has_suffix);
    bare.map_or(&*question.label, |(name, _)| name).to_owned()
}

/// Of the items as the score takes them: reversed, or marked as right or wrong.
fn alpha(dataset: &Dataset, score: &Score) -> Defined<Alpha> {
    let row = |person: &Person| {
        score
            .terms
            .iter()
            .map(|term| term.value(&person.answers))
            .collect()
    };
    let mut rows: Vec<Vec<_>> = dataset.people.iter().map(row).collect();
    rows.retain(|row| row.iter().any(Option::is_some));
    Alpha::of(&rows)
}
