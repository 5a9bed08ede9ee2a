//! The pages of a session under way, apart from its games.

use games::AnySettings;
use games::tetris::{Key, Setup};
use minijinja::value::Serde;
use minijinja::{Value, context};
use play::Aids;
use play::tetris::{Bindings, Mark};
use study::flow::Step;
use web::Content;

use super::{Pages, Place, Typed, canvas};
use crate::Result;

impl Pages {
    pub(crate) fn step(&mut self, place: &Place<'_>, typed: &Typed) -> Result<String> {
        let flow = place.flow;
        let protocol = flow.protocol();
        let plain = |title: &str, text: &str, action: &str, button: &str| context!(title, text => place.paragraphs(text), action, button, wait_ms => flow.ms_to_wait());
        let page = match (flow.step(), &protocol.breaks) {
            (Step::Questions(occasion), _) => return self.questions(place, occasion, typed),
            (Step::Briefing(condition), _) => return self.briefing(place, condition, typed),
            (Step::Game(slot), _) => {
                let (title, text) = slot.announcement(protocol, flow.session().arm.as_deref());
                plain(&title, &text, "start", "counted_start")
            }
            (Step::Break, Some(breaks)) => {
                plain(&breaks.title, &breaks.text, "continue", "session_continue")
            }
            // A session has a link only once its consent is settled, and its last pages are made elsewhere.
            _ => return self.unknown(),
        };
        self.inside("step.html", place, page)
    }

    fn briefing(&mut self, place: &Place<'_>, index: usize, typed: &Typed) -> Result<String> {
        let protocol = place.flow.protocol();
        let condition = &protocol.conditions[index];
        let tetris = match &condition.setup {
            AnySettings::Tetris(setup) => self.of_tetris(place, setup, typed)?,
            AnySettings::Turns(_) => Value::UNDEFINED,
        };
        let page = context! {
            title => condition.name.as_str(),
            text => place.paragraphs(&condition.briefing),
            rules => play::turns::explained(&protocol.words, &condition.setup),
            tetris,
        };
        self.inside("briefing.html", place, page)
    }

    /// The keys, the loop and the marks that a game with `setup` has.
    fn of_tetris(&mut self, place: &Place<'_>, setup: &Setup, typed: &Typed) -> Result<Value> {
        let protocol = place.flow.protocol();
        let words = &protocol.words;
        let rules = setup.rules();
        let aids = Aids::of(protocol);
        let bindings = Bindings::of(place.flow.session());
        let key = |action: Key| {
            let name = words.get(action.id());
            let change = words.fill("change_key_for", &[("action", name)]);
            context!(id => action.id(), name, change, caps => Serde(bindings.labels(action, words)))
        };
        let keys: Vec<_> = Key::ALL
            .into_iter()
            .filter(|it| it.works_under(rules))
            .map(key)
            .collect();
        let mut marks = Vec::new();
        for mark in Mark::all(rules, aids) {
            marks.push(context!(url => self.pictures.mark(mark)?, text => words.get(mark.word())));
        }
        let captions = self.pictures.version(rules, aids)?.captions.iter();
        let captions: Vec<_> = captions.map(|id| words.get(id)).collect();
        Ok(context! {
            keys,
            marks,
            captions => captions.join(" "),
            scene => canvas::scene(protocol, Content::Illustration(Box::new(setup.clone())))?,
            has_own_keys => bindings != Bindings::default(),
            changes_keys => typed.changes_keys,
            has_refused_key => typed.has_refused_key,
        })
    }
}
