//! A rule's documentation, as `explain`, SARIF and docs/rules.md show it.

use super::Rule;

impl Rule {
    pub fn markdown(&self) -> String {
        let block = |lead: &str, files: &str| format!("\n{lead}\n\n```text\n{files}```\n");
        let examples = [
            block("Given:", self.given),
            block("This change is reported:", self.bad),
            block("This one is not:", self.good),
        ];
        format!("{}\n\n{}\n\nLevel: {}.\n{}", self.finds, self.why, self.levels, examples.concat())
    }

    pub fn text(&self) -> String {
        let block = |lead: &str, files: &str| {
            files.lines().fold(format!("\n{lead}\n\n"), |block, line| block + format!("    {line}").trim_end() + "\n")
        };
        let examples = [block("Given:", self.given), block("Bad:", self.bad), block("Good:", self.good)];
        format!("{}\n\n{}\n\n{}\n\nLevel: {}.\n{}", self.id, self.finds, self.why, self.levels, examples.concat())
    }
}
