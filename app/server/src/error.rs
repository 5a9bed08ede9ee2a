//! Why a study cannot be served.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Study(#[from] study::Error),
    #[error("a saved game cannot be sent: {0}")]
    Recording(#[from] recorder::qtr::Unwritable),
    #[error("a page cannot be made: {0}")]
    Page(#[from] minijinja::Error),
    #[error("a page cannot be made: {0}")]
    Json(#[from] serde_json::Error),
    #[error("a picture cannot be made: {0}")]
    Picture(#[from] png::EncodingError),
    #[error("nothing can listen on {address}: {}", explained(.cause))]
    Listening {
        address: SocketAddr,
        cause: io::Error,
    },
}

fn explained(cause: &io::Error) -> String {
    match cause.kind() {
        ErrorKind::AddrInUse => "another program has that port. Choose another.".to_owned(),
        ErrorKind::AddrNotAvailable => "this computer does not have that address.".to_owned(),
        ErrorKind::PermissionDenied => {
            "the system does not allow it. Choose a port above 1023.".to_owned()
        }
        _ => cause.to_string(),
    }
}
