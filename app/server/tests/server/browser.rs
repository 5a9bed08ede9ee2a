//! A stand-in for a browser and its person, for the tests, the fuzzer and the benchmark. It knows only what pages say.

use base64::prelude::{BASE64_STANDARD, Engine};
use bots::tetris::{SimulatedPlayer, Traits};
use games::tetris::{Input, Tetris};
use games::{Random, Seed, Tick};
use recorder::{AnyRecording, Recorder, Recording, qtr};
use serde_json::Value;
use server::{Reply, Request};
use web::{Content, Outbox, Scene, Stretch};

/// Half a second, as in a real one.
const TICKS_A_STRETCH: u32 = 30;

pub(crate) trait Network {
    fn exchange(&mut self, request: Request) -> Reply;
    /// Lets time pass.
    fn wait(&mut self, ms: u32);
}

pub(crate) struct Browser<N> {
    pub(crate) network: N,
    /// A token, perhaps with a query.
    pub(crate) link: String,
    pub(crate) cookies: String,
    pub(crate) html: String,
}

fn unescaped(text: &str) -> String {
    let signs = [
        ("&quot;", "\""),
        ("&#x27;", "'"),
        ("&#x2f;", "/"),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&amp;", "&"),
    ];
    signs
        .into_iter()
        .fold(text.to_owned(), |text, (entity, sign)| {
            text.replace(entity, sign)
        })
}

/// The value of the first attribute with this name.
pub(crate) fn attribute(html: &str, name: &str) -> Option<String> {
    let (_, rest) = html.split_once(&format!(" {name}=\""))?;
    Some(unescaped(rest.split_once('"')?.0))
}

impl<N: Network> Browser<N> {
    pub(crate) fn at(network: N, link: &str) -> Self {
        let mut browser = Self {
            network,
            link: String::new(),
            cookies: String::new(),
            html: String::new(),
        };
        browser.open(link);
        browser
    }

    /// `link` may be only a query. Returns the status.
    pub(crate) fn open(&mut self, link: &str) -> u16 {
        self.link = if link.starts_with('?') {
            format!("{}{link}", self.token())
        } else {
            link.to_owned()
        };
        let reply = self.network.exchange(Request {
            cookies: self.cookies.clone(),
            ..Request::get(&self.link)
        });
        self.html = reply.body;
        reply.location.map_or(reply.status, |link| self.open(&link))
    }

    pub(crate) fn token(&self) -> String {
        Request::get(&self.link).token
    }

    pub(crate) fn title(&self) -> String {
        let (_, rest) = self.html.split_once("<h1").unwrap_or_default();
        unescaped(rest.split(['>', '<']).nth(1).unwrap_or_default())
    }

    /// What the page's script would send with `fields`.
    pub(crate) fn request(&self, fields: &[(&str, &str)]) -> Request {
        let mut form = form_urlencoded::Serializer::new(String::new());
        for name in ["version", "page", "step", "game"] {
            form.extend_pairs(
                attribute(&self.html, &format!("data-{name}")).map(|value| (name, value)),
            );
        }
        for tag in self.inputs().filter(|tag| tag.contains("type=\"hidden\"")) {
            form.extend_pairs(attribute(tag, "name").zip(attribute(tag, "value")));
        }
        let form = Some(form.extend_pairs(fields).finish().into_bytes());
        Request {
            cookies: self.cookies.clone(),
            form,
            ..Request::get(&self.link)
        }
    }

    /// Sends it, and goes where the reply says.
    pub(crate) fn send(&mut self, request: Request) -> Reply {
        let reply = self.network.exchange(request);
        if let Some((cookie, _)) = reply.cookie.as_ref().and_then(|it| it.split_once(';')) {
            cookie.clone_into(&mut self.cookies);
        }
        let answer: Value = serde_json::from_str(&reply.body).unwrap_or_default();
        if let Some(link) = answer["go"].as_str() {
            self.open(link);
        } else if let Some(html) = answer["html"].as_str() {
            html.clone_into(&mut self.html);
        }
        reply
    }

    pub(crate) fn post(&mut self, fields: &[(&str, &str)]) -> Reply {
        self.send(self.request(fields))
    }

    /// From the checks, by way of the consent page. `action` is `agree` or `decline`.
    pub(crate) fn join(&mut self, action: &str) -> Reply {
        if let Some(next) = attribute(&self.html, "data-next") {
            self.open(&next);
        }
        self.post(&[("action", action)])
    }

    fn inputs(&self) -> impl Iterator<Item = &str> {
        self.html
            .split("<input")
            .skip(1)
            .filter_map(|rest| rest.split('>').next())
    }

    /// Does the step that is on screen, unless it is the last or a game that has begun. Returns whether it did.
    pub(crate) fn do_step(&mut self) -> bool {
        let Some((_, onward)) = self.html.split_once("data-part=\"onward\"") else {
            return false;
        };
        let action = attribute(onward, "value").unwrap();
        let wait = attribute(onward, "data-wait").map_or(0, |ms| ms.parse().unwrap());
        // Each item gets its first choice, and each number 30.
        let mut answers = Vec::<(String, String)>::new();
        for tag in self.inputs() {
            let name = attribute(tag, "name").unwrap_or_default();
            let is_first = answers.iter().all(|(known, _)| *known != name);
            let is_a_later_box = tag.contains("checkbox") && !name.ends_with("_1");
            if name.starts_with("answer:") && is_first && !is_a_later_box {
                answers.push((
                    name,
                    attribute(tag, "value")
                        .filter(|it| !it.is_empty())
                        .unwrap_or("30".to_owned()),
                ));
            }
        }
        let mut fields: Vec<_> = answers
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
            .collect();
        fields.push(("action", &action));
        self.network.wait(wait);
        assert_eq!(self.post(&fields).status, 200, "at {}", self.title());
        true
    }

    /// Up to the next game, or the last page.
    pub(crate) fn do_pages(&mut self) {
        let steps = std::iter::repeat_with(|| self.do_step()).take_while(|&done| done);
        assert!(steps.take(100).count() < 100, "stuck at {}", self.title());
    }

    /// What the canvas is given.
    pub(crate) fn recording(&self) -> Option<AnyRecording> {
        let scene: Scene = serde_json::from_str(&attribute(&self.html, "data-scene")?).unwrap();
        let (Content::Game { recording, .. } | Content::Replay { recording, .. }) = scene.content
        else {
            return None;
        };
        Some(
            qtr::read_any(&BASE64_STANDARD.decode(recording).unwrap())
                .unwrap()
                .recording,
        )
    }

    pub(crate) fn save(&mut self, stretch: &Stretch) -> Reply {
        self.post(&[
            ("action", "play"),
            ("stretch", &serde_json::to_string(stretch).unwrap()),
        ])
    }

    /// Sends `stretches` as they would come in play.
    pub(crate) fn save_in_time(&mut self, stretches: &[Stretch]) {
        for stretch in stretches {
            self.network.wait(Tick(TICKS_A_STRETCH).ms());
            assert_eq!(self.save(stretch).status, 200);
        }
    }

    /// Does all that is left of the visit. Returns the games as they were played here.
    pub(crate) fn finish(&mut self) -> Vec<Recording<Tetris>> {
        let mut games = Vec::new();
        self.do_pages();
        while let Some(saved) = self.recording() {
            let (game, stretches) = played_on(&saved.typed().unwrap(), Tick::MAX);
            self.save_in_time(&stretches);
            games.push(game);
            self.open(&self.token());
            self.do_pages();
        }
        games
    }
}

/// A simulated person plays on from `saved`, to the end or `until`. Returns the game, and what a browser sends of it.
pub(crate) fn played_on(
    saved: &Recording<Tetris>,
    until: Tick,
) -> (Recording<Tetris>, Vec<Stretch>) {
    let seed = Seed(saved.seed.0 + 1);
    let mut person = SimulatedPlayer::new(Traits::draw(&mut Random::new(seed, 0), 0.0), seed);
    scripted(saved, until, |recorder| {
        let action = person.next(&recorder.view());
        (action.input, action.wait)
    })
}

/// The same, with `act` giving each input and the ticks to wait after it.
pub(crate) fn scripted(
    saved: &Recording<Tetris>,
    until: Tick,
    mut act: impl FnMut(&Recorder<Tetris>) -> (Option<Input>, u32),
) -> (Recording<Tetris>, Vec<Stretch>) {
    let mut recorder = Recorder::following(saved).unwrap();
    let mut outbox = Outbox::after(&saved.log);
    let mut stretches = Vec::new();
    let mut acts_at = recorder.tick();
    while recorder.end().is_none() && recorder.tick() < until {
        let sends_at = recorder.tick().plus(TICKS_A_STRETCH);
        while recorder.end().is_none() && recorder.tick() < sends_at {
            if recorder.tick() == acts_at {
                let (input, wait) = act(&recorder);
                let is_pressed =
                    input.is_some_and(|input| recorder.input(input, acts_at.ms()).is_ok());
                acts_at = acts_at.plus(wait.max((!is_pressed).into()));
            }
            let next = acts_at.min(sends_at);
            (recorder.tick().0..next.0).for_each(|_| recorder.frame(17));
            recorder.advance_to(next, next.ms());
        }
        stretches.extend(outbox.take(&recorder.recording().log));
    }
    (recorder.recording().clone(), stretches)
}
