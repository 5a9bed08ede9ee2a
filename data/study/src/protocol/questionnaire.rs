//! A page of text to read, of questions or of both, and the occasions on which it is shown.

use std::sync::Arc;

use super::audience::{Audience, Design};
use super::keys::{Consequence, QuestionFile, QuestionnaireFile, QuestionnaireKey, StudyKey, When};
use super::picture::Picture;
use super::question_file::find_condition;
use super::reading::{self, Block};
use super::{Condition, Occasion, Question};
use crate::definition::{Checked, Mistake, counted, identifier, within};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Questionnaire {
    pub id: Option<String>,
    pub title: String,
    pub text: String,
    pub reading: Vec<Block>,
    /// The least time before the participant can go on.
    pub seconds: u32,
    pub when: When,
    /// One that follows a condition is at that condition's visit.
    pub audience: Audience,
    /// The index of the page whose questions it asks again.
    pub repeats: Option<usize>,
    /// What is added to the ids of its questions and scores, such as `after`.
    pub suffix: Option<String>,
    /// Whether its questions come in a random order.
    pub shuffle: bool,
    pub questions: Vec<Arc<Question>>,
    /// Each time that it is shown.
    pub occasions: Vec<Occasion>,
}

impl Questionnaire {
    /// Whether an answer on it can end the session.
    pub fn screens(&self) -> bool {
        let mut questions = self.questions.iter();
        questions.any(|it| it.consequence() == Some(Consequence::ScreenOut))
    }

    fn opens_the_session(&self) -> bool {
        self.when == When::Start && self.audience.visit == 1
    }
}

/// The indices of the pages that everyone meets before they are given an arm.
pub(super) fn opening(pages: &[Questionnaire]) -> impl Iterator<Item = usize> {
    (0..pages.len())
        .filter(|&index| pages[index].opens_the_session())
        .take_while(|&index| pages[index].audience.arms.is_empty())
}

/// What a page can name.
pub(super) struct Surroundings<'a> {
    pub(super) conditions: &'a [Condition],
    pub(super) pictures: &'a [Picture],
    pub(super) design: Design<'a>,
}

pub(super) fn check_all(
    files: &[QuestionnaireFile],
    surroundings: &Surroundings<'_>,
) -> Checked<Vec<Questionnaire>> {
    counted(StudyKey::Questionnaire, files.len(), 0, 50)?;
    let mut pages = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let place = |mistake: Mistake| mistake.in_entry(StudyKey::Questionnaire, index);
        pages.push(file.check(index, files, surroundings).map_err(place)?);
        if pages[index].screens() && opening(&pages).all(|early| early != index) {
            return Err(place(Mistake::new(
                QuestionnaireKey::When,
                "a screening question comes too late",
                "Ask it of everyone at the start of the first visit, before any page that is for one arm.",
            )));
        }
    }
    Ok(pages)
}

impl QuestionnaireFile {
    fn check(
        &self,
        index: usize,
        all: &[Self],
        surroundings: &Surroundings<'_>,
    ) -> Checked<Questionnaire> {
        let earlier = &all[..index];
        self.check_names(earlier)?;
        within(QuestionnaireKey::Seconds, self.seconds(), 0, 3600)?;
        let reading = self.reading.as_deref().unwrap_or_default();
        let reading = reading::parse(reading, surroundings.pictures)
            .map_err(|mistake| mistake.under(QuestionnaireKey::Reading))?;
        let repeats = self.repeated(earlier)?;
        let files = repeats.map_or(self, |page| &all[page]).questions();
        if reading.is_empty() && files.is_empty() {
            let key = match self.reading {
                Some(_) => QuestionnaireKey::Reading,
                None => QuestionnaireKey::Question,
            };
            let suggestion = "Give it a question, or a text to read.";
            return Err(Mistake::new(key, "this page is empty", suggestion));
        }
        counted(QuestionnaireKey::Question, files.len(), 0, 50)?;
        let occasions = self.occasions(index, surroundings.conditions)?;
        let mut questions = Vec::new();
        for (index, file) in files.iter().enumerate() {
            let question = file
                .check(self.suffix.as_deref(), surroundings.conditions, &occasions)
                .map_err(|mistake| mistake.in_entry(QuestionnaireKey::Question, index))?;
            questions.push(Arc::new(question));
        }
        Ok(Questionnaire {
            id: self.id.clone(),
            title: self.title.clone(),
            text: self.text(),
            reading,
            seconds: self.seconds(),
            when: self.when,
            audience: surroundings
                .design
                .audience(self.arms.as_deref(), self.visit())?,
            repeats,
            suffix: self.suffix.clone(),
            shuffle: self.shuffle(),
            questions,
            occasions,
        })
    }

    pub(super) fn questions(&self) -> &[QuestionFile] {
        self.question.as_deref().unwrap_or_default()
    }

    fn check_names(&self, earlier: &[Self]) -> Checked<()> {
        if let Some(suffix) = &self.suffix {
            identifier(QuestionnaireKey::Suffix, suffix)?;
        }
        if let Some(id) = &self.id {
            identifier(QuestionnaireKey::Id, id)?;
            if earlier.iter().any(|page| page.id == self.id) {
                let problem = "an earlier page has this id";
                return Err(Mistake::new(
                    QuestionnaireKey::Id,
                    problem,
                    "Give each its own id.",
                ));
            }
        }
        Ok(())
    }

    /// The index of the page that it repeats.
    fn repeated(&self, earlier: &[Self]) -> Checked<Option<usize>> {
        let Some(id) = &self.repeats else {
            return Ok(None);
        };
        let key = QuestionnaireKey::Repeats;
        let has_questions = |page: &&Self| !page.questions().is_empty();
        let found = earlier
            .iter()
            .position(|page| page.id == self.repeats && has_questions(&page));
        let Some(index) = found else {
            let known = earlier
                .iter()
                .filter(has_questions)
                .filter_map(|page| page.id.as_deref());
            return Err(Mistake::unknown(key, "earlier questionnaire", id, known));
        };
        if !self.questions().is_empty() {
            let problem = "a page that repeats another has questions of its own";
            return Err(Mistake::new(
                key,
                problem,
                "Move them to a page of their own.",
            ));
        }
        let mut alike = earlier
            .iter()
            .filter(|page| page.id == self.repeats || page.repeats == self.repeats);
        if self.suffix.is_none() || alike.any(|page| page.suffix == self.suffix) {
            return Err(Mistake::new(
                QuestionnaireKey::Suffix,
                "the answers would share their columns with the earlier ones",
                "Give this page a suffix of its own, such as `after`.",
            ));
        }
        Ok(Some(index))
    }

    fn occasions(&self, questionnaire: usize, conditions: &[Condition]) -> Checked<Vec<Occasion>> {
        let occasion = |condition, game| Occasion {
            questionnaire,
            condition,
            game,
        };
        if self.visit.is_some() && self.when.follows_a_condition() {
            return Err(Mistake::new(
                QuestionnaireKey::Visit,
                "this page comes at the visit of the condition that it follows",
                "Remove it.",
            ));
        }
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
