//! What the mixed models of score conclude.

use stats::{Defined, Verdict};

use super::conclusion::{Conclusion, Question, plain_answer, range, untested};
use crate::dataset::SCORE_OFFSET;
use crate::models::{GroupModel, Learning};
use crate::words::{self, rough, sentences, signed_rough};
use crate::{Dataset, Grouping};

pub(super) fn interaction(
    dataset: &Dataset,
    grouping: &Grouping,
    model: &Defined<GroupModel>,
) -> Conclusion {
    let tested = model
        .as_ref()
        .map_err(|why| *why)
        .and_then(|model| Ok((model, model.interaction_p()?)));
    let (verdict, sentence) = match tested {
        Err(why) => (Verdict::Untested, untested(why)),
        Ok((model, p)) => (model.verdict(), interaction_told(model, p)),
    };
    Conclusion {
        question: Question::Interaction,
        outcome: dataset.score().id.clone(),
        primary: false,
        verdict,
        asked: format!(
            "Does the trend of score with {} differ between the conditions?",
            grouping.noun
        ),
        answer: plain_answer(verdict),
        sentence,
    }
}

fn interaction_told(model: &GroupModel, p: f64) -> String {
    let is_effect = model.verdict() == Verdict::Effect;
    let opening = if is_effect {
        format!("The trend differs between the conditions, {}.", words::p(p))
    } else {
        format!(
            "A difference between the trends is neither established nor ruled out, {}.",
            words::p(p)
        )
    };
    let clearest = model
        .slopes
        .iter()
        .min_by(|a, b| a.1.cautious().p().total_cmp(&b.1.cautious().p()));
    let size = clearest.map(|(condition, slope, typical)| {
        let (points, interval) = slope.change_of(*typical);
        format!(
            "The clearest case is {}: {} points a step ({}), beyond what the trend in {} predicts.",
            condition.name,
            signed_rough(points),
            range(interval),
            model.reference.name
        )
    });
    // Scores near zero have less room to differ, so general skill alone bends the trends apart.
    let caveat = is_effect.then(|| {
        "General skill can cause this too, so it shows no skill that is specific to a version."
            .to_owned()
    });
    sentences([Some(opening), size, caveat])
}

pub(super) fn learning(dataset: &Dataset, learning: &Defined<Learning>) -> Conclusion {
    let (verdict, sentence) = match learning {
        Err(why) => (Verdict::Untested, untested(*why)),
        Ok(learning) => (learning.verdict(), learning_told(learning)),
    };
    let answer = match learning {
        Ok(it) if verdict == Verdict::Effect && it.gain.model.value < 0.0 => {
            "No, they fall".to_owned()
        }
        _ => plain_answer(verdict),
    };
    Conclusion {
        question: Question::Learning,
        outcome: dataset.score().id.clone(),
        primary: false,
        verdict,
        asked: "Do people’s scores rise from game to game?".to_owned(),
        answer,
        sentence,
    }
}

fn learning_told(learning: &Learning) -> String {
    let (points, interval) = learning.gain.change_of(learning.typical);
    let opening = match learning.verdict() {
        Verdict::Effect if points > 0.0 => "Scores rise over a session.",
        Verdict::Effect => "Scores fall over a session.",
        _ => "A change over a session is neither established nor ruled out.",
    };
    format!(
        "{opening} Each game changes a typical score of {} by {} points ({}), {}.",
        rough(learning.typical - SCORE_OFFSET),
        signed_rough(points),
        range(interval),
        words::p(learning.gain.cautious().p())
    )
}
