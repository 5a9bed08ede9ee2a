//! From a page's form to the flow's answers. The form always comes whole.

use std::collections::BTreeSet;

use study::Flow;
use study::protocol::{Answer, Domain, Item, Kind, Part};

use crate::exchange::Fields;
use crate::pages::Typed;

/// Takes the answers, and leaves the page if that is asked for and allowed. Otherwise returns what it has to show.
pub(super) fn take(flow: &mut Flow, form: &Fields) -> Option<Typed> {
    let action = form.text("action");
    let goes_on = action == "continue";
    let mut typed = Typed::default();
    let mut seen = BTreeSet::new();
    let mut waiting: Vec<Item> = Vec::new();
    let mut has_changed = true;
    loop {
        // An answer can bring up a question below it, or hide one.
        if std::mem::take(&mut has_changed) {
            let unseen = flow
                .items()
                .into_iter()
                .filter(|item| !seen.contains(&item.id));
            waiting = unseen.rev().cloned().collect();
        }
        let Some(item) = waiting.pop() else { break };
        seen.insert(item.id.clone());
        let text = form.text(&format!("answer:{}", item.id));
        let given = flow.session().answers.get(&item.id);
        let answer = read(&item, text, given);
        if answer.is_none() && !text.trim().is_empty() {
            typed.refused.insert(item.id.clone(), text.to_owned());
        }
        if item.question.check.is_some() {
            // The first answer stands, so a choice is only one once it is checked.
            if given.is_some() || answer.is_none() {
                continue;
            } else if !goes_on && action.strip_prefix("check:") != Some(&item.id) {
                typed.unchecked.insert(item.id.clone(), text.to_owned());
                continue;
            }
            typed.checked = Some(item.id.clone());
        }
        has_changed = answer.as_ref() != given && flow.answer(&item.id, answer).is_ok();
    }
    // Someone who picks an answer to a check and goes straight on should see how they did.
    typed.insists = goes_on && typed.checked.is_none();
    let has_left = typed.insists && typed.refused.is_empty() && flow.proceed();
    (!has_left).then_some(typed)
}

/// `None` for no answer, and for one that the question does not allow.
fn read(item: &Item, text: &str, given: Option<&Answer>) -> Option<Answer> {
    let domain = &item.question.domain;
    if item.question.kind == Kind::Several || matches!(item.part, Part::Declined(_)) {
        // A form leaves out a box that is not ticked. That is a no only once the flow has made it one.
        return (!text.is_empty() || given.is_some())
            .then(|| Answer::Number((!text.is_empty()).into()));
    }
    match domain {
        Domain::Text => Some(Answer::Text(text.to_owned()))
            .filter(|it| it.text().is_some() && domain.allows(it)),
        Domain::Levels { .. } | Domain::Number { .. } => domain.typed_number(text),
    }
}
