//! The reason that a command could not do its job, which is always exit code 2.

use crate::base::Place;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone)]
pub struct Error {
    pub message: String,
    pub help: Option<String>,
    pub place: Option<Box<Place>>,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Error {
        Error { message: message.into(), help: None, place: None }
    }

    pub fn io(action: &str, path: impl std::fmt::Display, cause: impl std::fmt::Display) -> Error {
        Error::new(format!("cannot {action} {path}: {cause}"))
    }

    pub fn help(mut self, help: impl Into<String>) -> Error {
        self.help = Some(help.into());
        self
    }

    pub fn at(mut self, place: Place) -> Error {
        self.place = Some(Box::new(place));
        self
    }
}
