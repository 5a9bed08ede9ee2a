//! Records a live game, verifies a recording against the rules, and seeks in it. Generic over
//! [`games::Game`].
//!
//! ```
//! use games::tetris::{Handling, Input, Key, Rules, Setup, Tetris, Version};
//! use games::{Seed, Tick};
//! use recorder::{Recorder, qtr};
//!
//! let setup = Setup::new(Rules::preset(Version::FixedAge, Handling::Standard));
//! let mut recorder = Recorder::<Tetris>::new(setup, Seed(7));
//! recorder.advance_to(Tick(30), 500);
//! recorder.input(Input::press(Key::HardDrop), 500)?;
//!
//! // Reading a file plays the game again.
//! let file = qtr::write(recorder.recording(), &qtr::Label::default())?;
//! assert!(qtr::read::<Tetris>(&file)?.recording == *recorder.recording());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod any;
mod clock;
mod follow;
mod pacer;
pub mod qtr;
mod recorder;
mod recording;
mod resume;
mod timeline;
mod verify;

pub use any::AnyRecording;
pub use clock::{clock_text, stopwatch_text};
pub use pacer::Pacer;
pub use recorder::Recorder;
pub use recording::{
    EndReason, Frames, Interruption, InterruptionKind, Log, Progress, Recording, TimedInput,
};
pub use resume::CannotPlayOn;
pub use timeline::Timeline;
pub use verify::{Mismatch, verify};
