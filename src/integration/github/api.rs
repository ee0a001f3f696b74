//! Asks GitHub which pull requests a commit came from. The request is made by curl, which every runner has.

use std::io::Write;
use std::process::{Command, Stdio};

use serde::Deserialize;

pub struct Api {
    /// The repository's address in the REST API.
    pub url: String,
    pub token: String,
}

#[derive(Deserialize)]
pub struct Pull {
    pub number: u64,
    pub title: Option<String>,
    pub body: Option<String>,
}

impl Api {
    /// `None` if GitHub does not say.
    pub fn pulls_of(&self, commit: &str) -> Option<Vec<Pull>> {
        // A .curlrc could print the token.
        let mut curl = Command::new("curl")
            .args(["--disable", "--silent", "--fail", "--globoff", "--location", "--max-redirs", "3"])
            .args(["--connect-timeout", "20", "--max-time", "60", "--header", "@-"])
            .args(["--url", &format!("{}/commits/{commit}/pulls", self.url)])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .ok()?;
        // The token goes in on standard input, where no list of processes shows it.
        let headers = format!("Authorization: Bearer {}\nAccept: application/vnd.github+json\n", self.token);
        let sent = curl.stdin.take().map(|mut input| input.write_all(headers.as_bytes()));
        let reply =
            curl.wait_with_output().ok().filter(|reply| reply.status.success() && matches!(sent, Some(Ok(()))))?;
        serde_json::from_slice(&reply.stdout).ok()
    }
}
