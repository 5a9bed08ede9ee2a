//! What a simulated participant answers.

use std::collections::BTreeMap;

use games::Random;
use study::protocol::{
    Answer, CHANGED_STRATEGY, Domain, Item, Kind, Level, Part, STRATEGY_DETAILS, Term,
};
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

/// One in this many prefers not to say, and as many give an answer that a rule does not expect.
const RARELY: usize = 20;

pub(super) struct Respondent {
    random: Random,
    /// The grouping question's item, the code of the answer, and that level's distance from the middle one.
    group: Option<(String, i32, f64)>,
    /// The planted strategy, and whether this person takes it up.
    pub(super) strategy: Option<(Strategy, bool)>,
    /// Where they stand on each scale, from 0 to 1, by its id. All of its items follow that, on every occasion.
    standing: BTreeMap<String, f64>,
}

impl Respondent {
    /// Settles the grouping answer at once, since play may depend on it before it is asked.
    pub(super) fn new(protocol: &Protocol, mut random: Random) -> Self {
        let mut standing = BTreeMap::new();
        let group = protocol
            .group_by
            .as_ref()
            .and_then(|id| protocol.item(id))
            .map(|item| {
                let levels = if item.is_derived() {
                    (1..=5).collect()
                } else {
                    ascending(item.question.domain.levels())
                };
                // The lower of two draws: few people know much quantum mechanics.
                let index = random.below(levels.len()).min(random.below(levels.len()));
                let top = (levels.len() - 1) as f64;
                if item.is_derived() {
                    standing.insert(item.question.written_id.clone(), index as f64 / top);
                }
                (item.id.clone(), levels[index], index as f64 - top / 2.0)
            });
        Self {
            random,
            group,
            strategy: None,
            standing,
        }
    }

    /// Levels above the middle of the grouping question.
    pub(super) fn familiarity(&self) -> f64 {
        self.group.as_ref().map_or(0.0, |group| group.2)
    }

    /// Answers every question on screen, and those that the answers bring up.
    pub(super) fn answer_page(&mut self, flow: &mut Flow) -> Result<()> {
        let mut seen = Vec::new();
        loop {
            let is_open = |item: &&Item| {
                !seen.contains(&item.id) && !flow.session().answers.contains_key(&item.id)
            };
            let Some(item) = flow.items().into_iter().find(is_open).cloned() else {
                return Ok(());
            };
            seen.push(item.id.clone());
            match &item.part {
                Part::Declined(_) if self.random.below(RARELY) > 0 => {}
                Part::Declined(_) => flow.answer(&item.id, Some(Answer::Number(1.0)))?,
                _ if item.question.kind == Kind::Several => self.tick_boxes(&item, flow)?,
                _ => {
                    let answer = self.answer(&item, flow);
                    flow.answer(&item.id, Some(self.truth(&item).unwrap_or(answer)))?;
                }
            }
        }
    }

    /// Ticks one box for certain, and each other by chance.
    fn tick_boxes(&mut self, first: &Item, flow: &mut Flow) -> Result<()> {
        let boxes = flow
            .items()
            .into_iter()
            .filter(|it| it.question.id == first.question.id);
        let boxes: Vec<_> = boxes.map(|item| item.id.clone()).collect();
        let certain = self.random.below(boxes.len());
        for (index, id) in boxes.iter().enumerate() {
            if index == certain || self.random.below(3) == 0 {
                flow.answer(id, Some(Answer::Number(1.0)))?;
            }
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
        if let Some(answer) = self.under_a_rule(item) {
            return answer;
        }
        let is_grouping = self.group.as_ref().is_some_and(|group| group.0 == item.id);
        if let Some((scale, term)) = scale_of(item, flow.protocol()).filter(|_| !is_grouping) {
            return self.on_a_scale(item, scale, term);
        }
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

    /// Mostly an answer that the question expects, if it expects any.
    fn under_a_rule(&mut self, item: &Item) -> Option<Answer> {
        let question = &item.question;
        let expect = question.expect.as_ref()?;
        let passes = self.random.below(RARELY) > 0;
        let mut answers: Vec<_> = match question.domain {
            Domain::Number { min, max, .. } => {
                let least = expect.min.unwrap_or(min).ceil();
                let near = (0..20).map(|step| least + f64::from(step));
                near.chain([min, max]).map(Answer::Number).collect()
            }
            _ => question
                .domain
                .levels()
                .iter()
                .map(|level| Answer::Number(level.code.into()))
                .collect(),
        };
        answers
            .retain(|answer| question.domain.allows(answer) && question.expects(answer) == passes);
        (!answers.is_empty()).then(|| answers.swap_remove(self.random.below(answers.len())))
    }

    fn on_a_scale(&mut self, item: &Item, scale: &str, term: &Term) -> Answer {
        let drawn = self.unit();
        let standing = *self.standing.entry(scale.to_owned()).or_insert(drawn);
        let standing = if term.reversed {
            1.0 - standing
        } else {
            standing
        };
        let codes = ascending(item.question.domain.levels());
        if let Some(right) = term.right_answer {
            let knows = self.unit() < standing;
            let guess = codes[self.random.below(codes.len())];
            return Answer::Number(if knows { right } else { guess }.into());
        }
        let place = (standing + 0.45 * (self.unit() - self.unit())).clamp(0.0, 1.0);
        Answer::Number(match item.question.domain {
            Domain::Number {
                min,
                max,
                whole: true,
            } => (min + (max - min) * place)
                .round()
                .clamp(min.ceil(), max.floor()),
            Domain::Number { min, max, .. } => (min + (max - min) * place).min(max),
            _ => codes[(place * (codes.len() - 1) as f64).round() as usize].into(),
        })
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

/// The id of the first scale that has `item`, and its place in it.
fn scale_of<'a>(item: &Item, protocol: &'a Protocol) -> Option<(&'a str, &'a Term)> {
    protocol.items.iter().find_map(|scale| {
        let Part::Score(score) = &scale.part else {
            return None;
        };
        let term = score.terms.iter().find(|term| term.item == item.id)?;
        Some((scale.question.written_id.as_str(), term))
    })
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
