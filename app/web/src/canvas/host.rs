//! The page around the canvas, which has the network, the keys' times and the speaker. `static/canvas.js` in the
//! server's crate implements it.

use std::time::Duration;

use egui::Key;
use play::sound::{Cue, DEFAULT_VOLUME, Mixer};
use play::tetris::KeyTime;
use wasm_bindgen::prelude::*;

const SAMPLES_A_SECOND: u32 = 44_100;

#[wasm_bindgen]
extern "C" {
    pub type Host;

    /// Sends a stretch, again and again until the server has it.
    #[wasm_bindgen(method)]
    pub(super) fn save(this: &Host, stretch: &str);

    #[wasm_bindgen(method, js_name = isSaving)]
    pub(super) fn is_saving(this: &Host) -> bool;

    /// The id of the words for why the game may not run.
    #[wasm_bindgen(method)]
    pub(super) fn obstacle(this: &Host) -> Option<String>;

    /// Loads a view of the session, or with none its current step.
    #[wasm_bindgen(method)]
    pub(super) fn go(this: &Host, view: &str);

    #[wasm_bindgen(method, js_name = takeKeys)]
    fn take_keys(this: &Host) -> String;

    #[wasm_bindgen(method)]
    fn sound(this: &Host, samples: &[f32], samples_a_second: u32);
}

impl Host {
    /// The keys since the last call. A frame may come much later than they did.
    pub(super) fn key_times(&self) -> Vec<KeyTime> {
        let events: Vec<(String, String, bool, f64)> =
            serde_json::from_str(&self.take_keys()).unwrap_or_default();
        let timed = |(code, sign, pressed, ms): (String, String, bool, f64)| {
            Some(KeyTime {
                place: Key::from_name(&code).or(Key::from_name(&sign))?,
                pressed,
                at: Duration::try_from_secs_f64(ms / 1000.0).ok()?,
            })
        };
        events.into_iter().filter_map(timed).collect()
    }

    pub(super) fn play(&self, cues: Vec<Cue>) {
        let mut mixer = Mixer::new(SAMPLES_A_SECOND);
        for cue in cues {
            mixer.start(cue, DEFAULT_VOLUME);
        }
        let mut samples = Vec::new();
        while !mixer.is_silent() {
            samples.push(mixer.next_sample());
        }
        if !samples.is_empty() {
            self.sound(&samples, SAMPLES_A_SECOND);
        }
    }
}
