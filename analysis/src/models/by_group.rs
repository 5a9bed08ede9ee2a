//! The model of score by condition and group, with the order of play.

use stats::mixed::{JointTest, MixedModel};
use stats::{ALPHA, Defined, Estimate, MIN_GROUP, Undefined, Verdict};

use super::design::{CheckedEstimate, ScoredGame, conditions_of, scored_games, typical};
use crate::{Condition, Dataset, Grouping};

/// `lmer(log(score + 100) ~ condition * by + position + number + (1 | participant))`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupModel {
    pub(crate) reference: Condition,
    pub people: usize,
    pub games: usize,
    /// Without those that the design cannot tell apart from the others.
    pub terms: Vec<Term>,
    /// Whether the slope of `by` differs between the conditions at all.
    pub interaction: Defined<JointTest>,
    /// The same by the jackknife over people.
    pub interaction_check: Defined<JointTest>,
    /// For each condition after the reference: how its slope differs, and its typical score plus the offset.
    pub(crate) slopes: Vec<(Condition, CheckedEstimate, f64)>,
    pub sd_person: f64,
    pub sd_residual: f64,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Term {
    /// As in `models.csv`.
    pub id: String,
    pub label: String,
    /// On the scale of the logarithm.
    pub estimate: Estimate,
}

impl GroupModel {
    pub fn new(dataset: &Dataset, grouping: &Grouping) -> Defined<Self> {
        if !grouping.ordered {
            return Err(Undefined::Unordered);
        }
        let mut games = scored_games(dataset);
        games.retain(|game| grouping.members[game.person].is_some());
        let conditions = conditions_of(dataset, &games);
        let reference = *conditions.first().ok_or(Undefined::Nobody)?;
        let outside_largest = off_largest_group(grouping, &games);
        if outside_largest == 0 {
            return Err(Undefined::OneGroup);
        }
        let observe = |game: &ScoredGame| {
            let level = grouping.level(game.person).unwrap_or(0.0);
            let order = vec![
                game.position.unwrap_or(0.0),
                game.number,
                game.position.is_none().into(),
            ];
            game.observed([game.crossed(&conditions, level), order].concat())
        };
        let model = MixedModel::fit(&games.iter().map(observe).collect::<Vec<_>>())?;
        let jackknife = model.jackknife();

        let terms = names(&conditions, grouping).into_iter().enumerate();
        let terms = terms.filter_map(|(term, (id, label))| {
            Some(Term {
                id,
                label,
                estimate: model.estimate(term).ok()?,
            })
        });
        let crossed: Vec<_> = (conditions.len() + 1..2 * conditions.len()).collect();
        let slope = |(&condition, &term): (&&Condition, &usize)| {
            let checked = CheckedEstimate {
                model: model.estimate(term).ok()?,
                jackknife: jackknife.estimate(term).ok()?,
            };
            let own = games
                .iter()
                .filter(|game| game.condition == condition.index);
            Some((condition.clone(), checked, typical(own)))
        };
        Ok(Self {
            reference: reference.clone(),
            people: model.people(),
            games: model.observations(),
            terms: terms.collect(),
            interaction: if crossed.is_empty() {
                Err(Undefined::OneCondition)
            } else {
                model.test(&crossed)
            },
            interaction_check: if outside_largest < MIN_GROUP {
                Err(Undefined::NearlyOneGroup)
            } else {
                jackknife.test(&crossed)
            },
            slopes: conditions[1..]
                .iter()
                .zip(&crossed)
                .filter_map(slope)
                .collect(),
            sd_person: model.sd_person(),
            sd_residual: model.sd_residual(),
        })
    }

    /// The larger p of the two tests of the interaction.
    pub(crate) fn interaction_p(&self) -> Defined<f64> {
        Ok(self.interaction?.p.max(self.interaction_check?.p))
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match self.interaction_p() {
            Err(_) => Verdict::Untested,
            Ok(p) if p < ALPHA => Verdict::Effect,
            Ok(_) => Verdict::Inconclusive,
        }
    }
}

/// How many of the people who have `games` are outside their largest group.
pub(super) fn off_largest_group(grouping: &Grouping, games: &[ScoredGame]) -> usize {
    let people = games.chunk_by(|a, b| a.person == b.person);
    stats::off_mode(people.filter_map(|games| grouping.level(games[0].person)))
}

/// The id and the label of each predictor, in their order.
fn names(conditions: &[&Condition], grouping: &Grouping) -> Vec<(String, String)> {
    let reference = &conditions[0].name;
    let others = &conditions[1..];
    let named = |id: &str, label: &str| (id.to_owned(), label.to_owned());
    let mut names = vec![named("intercept", "Intercept")];
    names.extend(
        others
            .iter()
            .map(|it| (it.id.clone(), format!("{} vs. {reference}", it.name))),
    );
    names.push(named("by", &format!("{}, in {reference}", grouping.label)));
    names.extend(others.iter().map(|it| {
        (
            format!("{}:by", it.id),
            format!("{} × {}", it.name, grouping.noun),
        )
    }));
    names.extend([
        named("position", "Position in the session"),
        named("number", "Number within the condition"),
        named("imported", "Imported, with no position"),
    ]);
    names
}
