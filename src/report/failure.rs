//! Why a command could not run, as JSON.

use serde::Serialize;

use crate::base::Error;

#[derive(Serialize)]
struct Output<'a> {
    error: Failure<'a>,
}

#[derive(Serialize)]
struct Failure<'a> {
    message: &'a str,
    help: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
}

pub fn json(error: &Error) -> String {
    let place = error.place.as_deref();
    let error = Failure {
        message: &error.message,
        help: error.help.as_deref().unwrap_or(""),
        path: place.map(|place| place.path.as_str()),
        line: place.map(|place| place.start().line),
    };
    super::to_json(&Output { error })
}
