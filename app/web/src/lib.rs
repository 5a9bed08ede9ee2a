//! The game in a browser. Built for WebAssembly, this draws a [`Scene`] on a page's canvas with the desktop's own
//! code. Built for anything else, it is only what that page and the server say to each other.
//!
//! ```
//! use games::tetris::{Handling, Rules, Setup, Tetris, Version};
//! use games::{Seed, Tick};
//! use recorder::Recorder;
//!
//! let setup = Setup::new(Rules::preset(Version::FixedAge, Handling::Standard));
//! let mut in_browser = Recorder::<Tetris>::new(setup, Seed(7));
//! let mut on_server = in_browser.clone();
//! let mut outbox = web::Outbox::after(&in_browser.recording().log);
//!
//! in_browser.advance_to(Tick(30), 500);
//! let stretch = outbox.take(&in_browser.recording().log).ok_or("nothing to send")?;
//! let told = stretch.beyond(&on_server.recording().log).ok_or("it does not follow")?;
//! on_server.follow(&told)?;
//! assert!(on_server.recording() == in_browser.recording());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(target_arch = "wasm32")]
mod canvas;
mod scene;
mod stretch;

pub use scene::{Content, Scene};
pub use stretch::{Outbox, Stretch};
