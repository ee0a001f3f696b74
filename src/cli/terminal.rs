//! Standard output and standard error.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{ErrorKind, Write};

use anstream::AutoStream;
use clap::ColorChoice;

use crate::base::{Error, Result, phrasing};
use crate::report::{self, Appearance};

pub struct Terminal {
    colours_output: bool,
    colours_errors: bool,
    has_printed: Cell<bool>,
}

impl Terminal {
    pub fn new(choice: ColorChoice) -> Terminal {
        let colours = |automatic: anstream::ColorChoice| {
            choice == ColorChoice::Always || choice == ColorChoice::Auto && automatic != anstream::ColorChoice::Never
        };
        Terminal {
            colours_output: colours(AutoStream::choice(&std::io::stdout())),
            colours_errors: colours(AutoStream::choice(&std::io::stderr())),
            has_printed: Cell::new(false),
        }
    }

    pub fn appearance(&self, verbose: bool) -> Appearance {
        Appearance { colour: self.colours_output, verbose }
    }

    /// Prints words for people.
    pub fn print(&self, text: &str) -> Result<()> {
        self.print_data(&inert(text))
    }

    pub fn print_as(&self, text: &str, is_data: bool) -> Result<()> {
        if is_data { self.print_data(text) } else { self.print(text) }
    }

    /// Prints what a program reads, to the byte. A reader that has stopped listening, as `head` does, is no failure.
    pub fn print_data(&self, text: &str) -> Result<()> {
        self.has_printed.set(self.has_printed() || !text.is_empty());
        let mut out = AutoStream::always(std::io::stdout().lock());
        match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
            Err(cause) if !is_closed_pipe(&cause) => Err(Error::io("write to", "standard output", cause)),
            _ => Ok(()),
        }
    }

    /// Whether anything has gone to standard output.
    pub fn has_printed(&self) -> bool {
        self.has_printed.get()
    }

    /// Writes to standard error, where a failure has nowhere left to be told.
    pub fn tell(&self, text: &str) {
        let _ = AutoStream::always(std::io::stderr().lock()).write_all(inert(text).as_bytes());
    }

    /// Prints words for people, which go to standard error where standard output `is_for_program`.
    pub fn say(&self, text: &str, is_for_program: bool) -> Result<()> {
        if !is_for_program {
            return self.print(text);
        }
        self.tell(text);
        Ok(())
    }

    pub fn warn(&self, warnings: &[String]) {
        warnings.iter().for_each(|warning| self.tell(&format!("warning: {}\n", phrasing::printable(warning))));
    }

    pub fn error(&self, error: &Error) {
        self.tell(&report::text::error(error, Appearance { colour: self.colours_errors, verbose: false }));
    }
}

/// GitHub's runner obeys `##[command]` anywhere in a job's output, quoted text included.
fn inert(text: &str) -> Cow<'_, str> {
    if std::env::var_os("GITHUB_ACTIONS").is_some() { text.replace("##[", "#\u{ff03}[").into() } else { text.into() }
}

fn is_closed_pipe(cause: &std::io::Error) -> bool {
    // Windows has a further code for it, which has no kind.
    const ERROR_PIPE_NOT_CONNECTED: i32 = 233;
    cause.kind() == ErrorKind::BrokenPipe || (cfg!(windows) && cause.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED))
}
