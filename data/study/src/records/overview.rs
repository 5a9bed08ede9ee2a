//! How a study stands: progress, order balance, and what a facilitator should look into.

use std::collections::BTreeMap;

use recorder::InterruptionKind;

use super::{GameRecord, Origin, Session, SessionState, Study, orders};
use crate::text::first_few;
use crate::{Id, Protocol};

/// A game is called uneven when more than one frame in this many was slow.
const SLOW_FRAME_SHARE: u32 = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overview {
    /// Finished sessions that results draw on. Simulated ones count only while no real person has begun.
    pub counted: usize,
    /// Every session, by its state.
    pub states: [(SessionState, usize); SessionState::ALL.len()],
    /// Each order of conditions, by their ids, and how many sessions hold it.
    pub orders: Vec<(Vec<String>, usize)>,
    /// How many people each of the protocol's rules excludes, by its words.
    pub planned_exclusions: BTreeMap<String, usize>,
    /// The texts of [`Study::concerns`].
    pub warnings: Vec<String>,
}

/// Something that a facilitator should look into.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Concern {
    pub text: String,
    /// The participant on whose page it is settled.
    pub session: Option<Id>,
}

impl Overview {
    /// The warning for a study that holds both kinds of people.
    pub const SIMULATED_LEFT_OUT: &str =
        "Real people have taken part, so results leave out the simulated ones.";
}

fn ids(protocol: &Protocol, order: &[usize]) -> Vec<String> {
    order
        .iter()
        .map(|&index| protocol.conditions[index].id.clone())
        .collect()
}

impl Study {
    pub fn overview(&self) -> Overview {
        let protocol = self.protocol();
        let simulated = self.is_simulated();
        let is_left_out = |session: &Session| (session.origin == Origin::Simulated) != simulated;
        let held: Vec<_> = self
            .holders(protocol, simulated, false)
            .filter(|session| session.arm.is_some() || protocol.arms.is_empty())
            .filter_map(|session| {
                let own = &self.revision_of(session).protocol;
                Some(ids(own, &session.order(own)?))
            })
            .collect();
        // Arms that play the same conditions share their rows, so that the counts do not tell who is in which.
        let mut all: Vec<(Vec<String>, usize)> = Vec::new();
        for order in protocol.arm_ids().flat_map(|arm| orders(protocol, arm)) {
            let order = ids(protocol, &order);
            if all.iter().all(|(known, _)| *known != order) {
                let count = held.iter().filter(|it| **it == order).count();
                all.push((order, count));
            }
        }
        let mut planned_exclusions = BTreeMap::new();
        for session in self
            .people()
            .filter(|it| it.is_excluded_by_rule && !it.pilot && !is_left_out(it))
        {
            *planned_exclusions
                .entry(session.excluded.clone().unwrap_or_default())
                .or_default() += 1;
        }

        Overview {
            counted: self
                .sessions
                .iter()
                .filter(|session| session.counts() && !is_left_out(session))
                .count(),
            states: SessionState::ALL.map(|state| {
                (
                    state,
                    self.sessions.iter().filter(|it| it.state == state).count(),
                )
            }),
            orders: all,
            planned_exclusions,
            warnings: self
                .concerns()
                .into_iter()
                .map(|concern| concern.text)
                .collect(),
        }
    }

    /// Those about the study, then those about people, the latest first.
    pub fn concerns(&self) -> Vec<Concern> {
        let mut general = self.protocol().warnings();
        if !self.is_simulated()
            && self
                .sessions
                .iter()
                .any(|session| session.origin == Origin::Simulated)
        {
            general.push(Overview::SIMULATED_LEFT_OUT.to_owned());
        }
        let general = general.into_iter().map(|text| Concern {
            text,
            session: None,
        });
        let open = self
            .sessions
            .iter()
            .rev()
            .filter(|it| !it.pilot && it.excluded.is_none() && !it.checked);
        let doubts = open.flat_map(|session| {
            let concern = |doubt| Concern {
                text: format!("{}, {doubt}", session.code),
                session: Some(session.id),
            };
            self.doubts_about(session).into_iter().map(concern)
        });
        general.chain(self.unsettled()).chain(doubts).collect()
    }

    /// Why scores may not show how the person plays: a sentence for each cause, which names the games.
    pub fn doubts_about(&self, session: &Session) -> Vec<String> {
        let mut games = BTreeMap::<_, Vec<_>>::new();
        for game in session.games.iter().filter(|game| game.counts()) {
            game.doubts()
                .into_iter()
                .for_each(|doubt| games.entry(doubt).or_default().push(game));
        }
        let sentence = |(doubt, games): (&str, Vec<_>)| {
            let names: Vec<_> = games
                .into_iter()
                .map(|game| self.game_name(session, game))
                .collect();
            format!("{}: {doubt}.", names.join("; "))
        };
        let dropped = (!session.dropped.is_empty()).then(|| {
            format!(
                "Imports: two copies differed, and the merge dropped {}. Check that this is one person.",
                first_few(session.dropped.iter().cloned()).join(", ")
            )
        });
        dropped
            .into_iter()
            .chain(games.into_iter().map(sentence))
            .collect()
    }
}

impl Session {
    /// Whether [`Study::doubts_about`] has anything to say.
    pub(super) fn is_in_doubt(&self) -> bool {
        !self.dropped.is_empty()
            || self.has_twin_games()
            || self
                .games
                .iter()
                .any(|game| game.counts() && !game.doubts().is_empty())
    }
}

impl GameRecord {
    /// Why a game's score may not show how the person plays.
    pub fn doubts(&self) -> Vec<&'static str> {
        let had = |kind| self.interruptions.contains(&kind);
        let frames = self.progress.frames;
        let checks = [
            (
                self.played.is_some() && self.inputs == 0,
                "no key was pressed",
            ),
            (
                self.tetris().is_some() && frames.slow > frames.count / SLOW_FRAME_SHARE,
                "over 5% of the frames were slow",
            ),
            (had(InterruptionKind::Stall), "the computer stalled"),
            (
                had(InterruptionKind::FocusLost),
                "the window lost the keyboard",
            ),
            (
                had(InterruptionKind::SaveFailed),
                "play paused because saving failed",
            ),
            (
                had(InterruptionKind::Restart),
                if self.is_by_link {
                    "the page was loaded again"
                } else {
                    "the program was restarted"
                },
            ),
        ];
        checks
            .into_iter()
            .filter_map(|(applies, doubt)| applies.then_some(doubt))
            .chain(self.flags.iter().map(|flag| flag.label()))
            .collect()
    }
}
