//! A page of questions, and the occasions on which it is shown.

use std::sync::Arc;

use super::keys::{QuestionnaireFile, QuestionnaireKey, When};
use super::question_file::find_condition;
use super::{Condition, Occasion, Question};
use crate::definition::{Checked, Mistake, counted};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Questionnaire {
    pub title: String,
    pub text: String,
    pub when: When,
    pub questions: Vec<Arc<Question>>,
    /// Each time that it is shown.
    pub occasions: Vec<Occasion>,
}

impl QuestionnaireFile {
    pub(super) fn check(&self, index: usize, conditions: &[Condition]) -> Checked<Questionnaire> {
        let files = self.question.as_deref().unwrap_or_default();
        counted(QuestionnaireKey::Question, files.len(), 1, 50)?;
        let occasions = self.occasions(index, conditions)?;
        let mut questions = Vec::new();
        for (index, file) in files.iter().enumerate() {
            let question = file
                .check(conditions, &occasions)
                .map_err(|mistake| mistake.in_entry(QuestionnaireKey::Question, index))?;
            questions.push(Arc::new(question));
        }
        Ok(Questionnaire {
            title: self.title.clone(),
            text: self.text(),
            when: self.when,
            questions,
            occasions,
        })
    }

    fn occasions(&self, questionnaire: usize, conditions: &[Condition]) -> Checked<Vec<Occasion>> {
        let occasion = |condition, game| Occasion {
            questionnaire,
            condition,
            game,
        };
        let chosen: Vec<usize> = match &self.conditions {
            Some(_) if !self.when.follows_a_condition() => {
                let suggestion =
                    "Remove it, or set `when` to \"after_briefing\" or \"after_game\".";
                return Err(Mistake::new(
                    QuestionnaireKey::Conditions,
                    "this questionnaire follows no condition",
                    suggestion,
                ));
            }
            Some(ids) => {
                counted(QuestionnaireKey::Conditions, ids.len(), 1, conditions.len())?;
                ids.iter()
                    .map(|id| find_condition(QuestionnaireKey::Conditions, conditions, id))
                    .collect::<Checked<_>>()?
            }
            None => (0..conditions.len())
                .filter(|&index| !conditions[index].primer)
                .collect(),
        };
        Ok(match self.when {
            When::Start | When::End => vec![occasion(None, None)],
            When::AfterBriefing => chosen
                .into_iter()
                .map(|index| occasion(Some(index), None))
                .collect(),
            When::AfterGame => {
                let games =
                    |index: usize| (1..=conditions[index].games).map(move |game| (index, game));
                chosen
                    .into_iter()
                    .flat_map(games)
                    .map(|(index, game)| occasion(Some(index), Some(game)))
                    .collect()
            }
        })
    }
}
