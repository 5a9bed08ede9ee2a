//! A study: its protocol, its people and the flow of a session. It uses no database, files or threads.
//!
//! A [`Flow`] turns what a participant does into [`Change`]s, which the `store` crate commits. A [`Study`] is what the
//! store holds at one moment.
//!
//! ```
//! use study::flow::Step;
//! use study::{Flow, protocol::Template};
//!
//! let mut flow = Flow::preview(Template::Thesis.protocol().into(), None);
//! assert_eq!(flow.step(), Step::Consent);
//! flow.consent(false);
//! assert_eq!(flow.step(), Step::Declined);
//! ```

mod challenge_code;
mod code;
mod definition;
mod error;
pub mod flow;
mod median;
mod progress;
pub mod protocol;
pub mod puzzle;
mod records;
pub mod replay;
pub mod solving;
mod stamps;
pub mod task;
mod text;

pub use challenge_code::{ChallengeCode, NotAChallengeCode};
pub use code::ParticipantCode;
pub use error::{Error, Result};
pub use flow::Flow;
pub use median::median;
pub use progress::{Cancelled, Progress};
pub use protocol::Protocol;
pub use records::*;
pub use replay::Replay;
pub use stamps::{Id, Stamps, Time, fresh_seed};
pub use text::{counted, first_few, narrow, quoted, shortened, tidy};
