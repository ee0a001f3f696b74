//! What can be told of someone's hook script without running it.

use std::path::Path;

use super::HookKind;

pub fn file_runs_us(path: &Path, stage: HookKind) -> bool {
    std::fs::read_to_string(path).is_ok_and(|text| runs_us(&text, stage))
}

/// Whether some line calls adrgate, and no line before it plainly ends the script or takes its input.
pub fn runs_us(text: &str, stage: HookKind) -> bool {
    let mut is_input_taken = false;
    for line in text.lines().filter(|line| !line.trim_start().starts_with('#')) {
        if let Some((before, after)) = line.split_once(stage.command()) {
            let is_fed = before.trim_end().ends_with('|') || after.contains('<');
            return stage != HookKind::Push || is_fed || !is_input_taken;
        }
        if ends_script(line) {
            return false;
        }
        is_input_taken |= ["lfs pre-push", "while read", "$(cat)"].iter().any(|reader| line.contains(reader));
    }
    false
}

/// An indented line is taken to be conditional. An `exec` that only redirects goes on to the next line.
fn ends_script(line: &str) -> bool {
    let is_redirection =
        |word: &str| word.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['<', '>', '&']);
    match line.trim_end().split_once(' ') {
        Some(("exec", rest)) => !is_redirection(rest.trim_start()),
        Some((word, _)) => word == "exit",
        None => line.trim_end() == "exit",
    }
}

/// Git gives a script with no `#!` line to the shell.
pub fn is_shell(text: &str) -> bool {
    let Some(interpreter) = text.lines().next().and_then(|line| line.strip_prefix("#!")) else { return true };
    interpreter.split(['/', ' ']).any(|word| ["sh", "bash", "dash", "ksh", "zsh"].contains(&word))
}
