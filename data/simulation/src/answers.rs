//! What a simulated participant answers.

use games::Random;
use study::protocol::{Answer, CHANGED_STRATEGY, Domain, Item, Level, STRATEGY_DETAILS};
use study::{Flow, Protocol};

use super::Strategy;
use crate::Result;

/// Sentences for free text. Each answer also says that it is simulated.
const REMARKS: [&str; 6] = [
    "I could not plan far ahead.",
    "I cleared single rows whenever I could.",
    "I put the striped pieces at the sides.",
    "I tried to fill the gaps.",
    "Two pieces at once were hard to follow.",
    "Waiting for a collapse was exciting.",
];

pub(super) struct Respondent {
    random: Random,
    /// The grouping question's item, the code of the answer, and that level's distance from the middle one.
    group: Option<(String, i32, f64)>,
    /// The planted strategy, and whether this person takes it up.
    pub(super) strategy: Option<(Strategy, bool)>,
}

impl Respondent {
    /// Settles the grouping answer at once, since play may depend on it before it is asked.
    pub(super) fn new(protocol: &Protocol, mut random: Random) -> Self {
        let group = protocol
            .group_by
            .as_ref()
            .and_then(|id| protocol.item(id))
            .map(|item| {
                let levels = ascending(item.question.domain.levels());
                // The lower of two draws: few people know much quantum mechanics.
                let index = random.below(levels.len()).min(random.below(levels.len()));
                (
                    item.id.clone(),
                    levels[index],
                    index as f64 - (levels.len() - 1) as f64 / 2.0,
                )
            });
        Self {
            random,
            group,
            strategy: None,
        }
    }

    /// Levels above the middle of the grouping question.
    pub(super) fn familiarity(&self) -> f64 {
        self.group.as_ref().map_or(0.0, |group| group.2)
    }

    /// Answers every question on screen, and those that the answers bring up.
    pub(super) fn answer_page(&mut self, flow: &mut Flow) -> Result<()> {
        while let Some(item) = flow
            .items()
            .into_iter()
            .find(|item| !flow.session().answers.contains_key(&item.id))
        {
            let id = item.id.clone();
            let answer = self.answer(item, flow);
            let answer = self.truth(item).unwrap_or(answer);
            flow.answer(&id, Some(answer))?;
        }
        Ok(())
    }

    /// With a planted strategy, people say what they did.
    fn truth(&self, item: &Item) -> Option<Answer> {
        let (strategy, changes) = self.strategy?;
        let has_code = item
            .question
            .domain
            .levels()
            .iter()
            .any(|level| level.code == i32::from(changes));
        let remark = match strategy {
            Strategy::SingleRows => REMARKS[1],
            Strategy::Sides => REMARKS[2],
            Strategy::Gaps => REMARKS[3],
            Strategy::Caution => "I played it safe.",
        };
        match item.id.as_str() {
            CHANGED_STRATEGY if has_code => Some(Answer::Number(changes.into())),
            STRATEGY_DETAILS if changes && item.question.domain == Domain::Text => {
                Some(simulated(remark))
            }
            _ => None,
        }
    }

    fn answer(&mut self, item: &Item, flow: &Flow) -> Answer {
        match &item.question.domain {
            Domain::Text => simulated(REMARKS[self.random.below(REMARKS.len())]),
            Domain::Number { min, max, whole } => {
                let number = min + (max - min).min(100.0) * self.unit();
                Answer::Number(if *whole {
                    number.round().clamp(min.ceil(), max.floor())
                } else {
                    number
                })
            }
            Domain::Levels { levels, .. } => {
                Answer::Number(self.level(item, &ascending(levels), flow).into())
            }
        }
    }

    fn level(&mut self, item: &Item, codes: &[i32], flow: &Flow) -> i32 {
        if let Some((_, code, _)) = self.group.as_ref().filter(|group| group.0 == item.id) {
            return *code;
        }
        if let Some(check) = item
            .question
            .check
            .as_ref()
            .filter(|_| self.random.below(5) > 0)
        {
            return check.correct;
        }
        // Ratings follow the person's own games: the sooner one ended, the harder and the less enjoyable it was.
        let centre = match (item.measure.as_str(), struggle(item, flow)) {
            ("difficulty", Some(struggle)) => 0.5 + 0.55 * struggle,
            ("enjoyment", Some(struggle)) => 0.75 - 0.5 * struggle,
            _ => return codes[self.random.below(codes.len())],
        };
        let place = (centre + 0.45 * (self.unit() - self.unit())).clamp(0.0, 1.0);
        codes[(place * (codes.len() - 1) as f64).round() as usize]
    }

    fn unit(&mut self) -> f64 {
        self.random.below(1001) as f64 / 1000.0
    }
}

fn simulated(remark: &str) -> Answer {
    Answer::Text(format!("Simulated answer: {remark}"))
}

fn ascending(levels: &[Level]) -> Vec<i32> {
    let mut codes: Vec<_> = levels.iter().map(|level| level.code).collect();
    codes.sort_unstable();
    codes
}

/// How far the item's condition fell short of the person's longest game, from 0 to 1.
fn struggle(item: &Item, flow: &Flow) -> Option<f64> {
    let games = || {
        flow.session()
            .games
            .iter()
            .filter(|game| game.counts() && game.task().is_none())
    };
    let own = games()
        .find(|game| Some(&game.condition) == item.condition.as_ref())?
        .progress
        .outcome
        .rounds;
    let longest = games().map(|game| game.progress.outcome.rounds).max()?;
    Some(1.0 - f64::from(own) / f64::from(longest.max(1)))
}
