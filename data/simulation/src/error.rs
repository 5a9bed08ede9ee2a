//! Why people cannot be simulated as asked.

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("simulate from 1 to {0} participants")]
    Participants(usize),
    #[error("the familiarity effect must be from -3 to 3 standard deviations a level")]
    FamiliarityEffect,
    #[error("learning must be from -3 to 3 standard deviations a game")]
    Learning,
    #[error("a familiarity effect needs a grouping question. Set `group_by` in the protocol.")]
    NoGrouping,
    #[error("the arm effect must be from -3 to 3")]
    ArmEffect,
    #[error(
        "the protocol has no arms. Add some, or start from `qtetris new --template experiment`."
    )]
    NoArms,
    #[error("give one of {known}")]
    UnknownStrategy { known: String },
    #[error("no code is free")]
    NoFreeCode,
    #[error(transparent)]
    Input(#[from] games::Refused),
    #[error(transparent)]
    Study(#[from] study::Error),
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Cancelled(#[from] study::Cancelled),
}
