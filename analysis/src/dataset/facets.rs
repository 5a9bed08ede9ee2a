//! The filters that a screen can offer.

use std::collections::BTreeMap;

use recorder::EndReason;
use study::{Mode, Study};

use super::filter::{self, AT_LIMIT, Filter, ORIGIN, REVISION, STATION};
use super::session_fields::{LANGUAGE, MODE, all_languages, session_field};
use super::{Dataset, Grouping};

/// Something to filter by.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Facet {
    pub name: String,
    pub label: String,
    pub options: Vec<FacetOption>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FacetOption {
    pub label: String,
    /// How many people, or games, have it.
    pub count: usize,
    value: String,
}

impl Facet {
    /// The filter that keeps the options with these indices.
    pub fn filter(&self, kept: impl IntoIterator<Item = usize>) -> Filter {
        let values = kept
            .into_iter()
            .filter_map(|index| Some(self.options.get(index)?.value.clone()))
            .collect();
        Filter {
            name: self.name.clone(),
            values,
            negated: false,
        }
    }

    fn new(name: &str, label: &str, options: impl Iterator<Item = FacetOption>) -> Self {
        let options = options.filter(|option| option.count > 0).collect();
        Self {
            name: name.to_owned(),
            label: label.to_owned(),
            options,
        }
    }
}

impl Dataset {
    /// Each with the options that someone has.
    pub fn facets(&self, study: &Study) -> Vec<Facet> {
        let of_sessions = [
            (STATION, "Station"),
            (REVISION, "Revision"),
            (ORIGIN, "Origin"),
        ]
        .map(|(name, label)| {
            let mut counts = BTreeMap::<_, usize>::new();
            for value in self
                .people
                .iter()
                .filter_map(|person| filter::value(study, person, name))
            {
                *counts.entry(value).or_default() += 1;
            }
            Facet::new(
                name,
                label,
                counts
                    .into_iter()
                    .map(|(value, count)| option(value, value, count)),
            )
        });
        let of_limit = [
            (false, "no", "Games that ended before it"),
            (true, "yes", "Games that reached it"),
        ];
        let of_limit = of_limit.into_iter().map(|(at_limit, value, label)| {
            let games = self.people.iter().flat_map(|person| &person.games);
            option(
                label,
                value,
                games
                    .filter(|game| (game.progress.end == Some(EndReason::Limit)) == at_limit)
                    .count(),
            )
        });
        let (background, others): (Vec<_>, Vec<_>) = self
            .groupings
            .iter()
            .filter(|it| !it.minor && self.item(&it.id).is_some())
            .partition(|grouping| grouping.background);
        let facets = self
            .arm_facet()
            .into_iter()
            .chain(background.into_iter().map(|grouping| self.facet(grouping)))
            .chain(self.language_facet(study))
            .chain(self.mode_facet(study))
            .chain(of_sessions);
        let facets = facets.chain([Facet::new(AT_LIMIT, "The game’s limit", of_limit)]);
        facets
            .chain(others.into_iter().map(|it| self.facet(it)))
            .filter(|facet| !facet.options.is_empty())
            .collect()
    }

    fn arm_facet(&self) -> Option<Facet> {
        let arms = self.arms.as_ref()?;
        let options = arms.ids.iter().enumerate();
        let options = options.map(|(arm, id)| option(arms.name(arm), id, arms.grouping.size(arm)));
        Some(Facet::new(&arms.grouping.id, &arms.grouping.label, options))
    }

    fn language_facet(&self, study: &Study) -> Option<Facet> {
        let options = all_languages(study).into_iter().map(|(tag, name)| {
            let speakers = self
                .people
                .iter()
                .filter(|it| it.language.as_deref() == Some(tag));
            option(name, tag, speakers.count())
        });
        Some(Facet::new(
            &session_field(study, LANGUAGE),
            "Language",
            options,
        ))
        .filter(|it| it.options.len() > 1)
    }

    fn mode_facet(&self, study: &Study) -> Option<Facet> {
        let options = Mode::ALL.map(|mode| {
            let people = self.people.iter().filter(|it| it.mode == Some(mode));
            option(mode.label(), mode.id(), people.count())
        });
        Some(Facet::new(
            &session_field(study, MODE),
            "Mode",
            options.into_iter(),
        ))
        .filter(|it| it.options.len() > 1)
    }

    fn facet(&self, grouping: &Grouping) -> Facet {
        let options = grouping.groups.iter().enumerate().map(|(index, group)| {
            let members = self
                .people
                .iter()
                .zip(&grouping.members)
                .filter(|(_, member)| **member == Some(index));
            let answers =
                members.filter_map(|(person, _)| person.answers.get(&grouping.id)?.number());
            let low = answers.clone().fold(f64::MAX, f64::min);
            let high = answers.clone().fold(f64::MIN, f64::max);
            option(
                &group.label,
                &if low == high {
                    low.to_string()
                } else {
                    format!("{low}..{high}")
                },
                answers.count(),
            )
        });
        Facet::new(&grouping.id, &grouping.label, options)
    }
}

fn option(label: &str, value: &str, count: usize) -> FacetOption {
    FacetOption {
        label: label.to_owned(),
        count,
        value: value.to_owned(),
    }
}
