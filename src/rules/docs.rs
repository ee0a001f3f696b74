//! A rule's documentation, as `explain`, SARIF and docs/rules.md show it.

use super::Rule;

impl Rule {
    /// The change that the rule reports.
    pub fn bad(&self) -> String {
        self.example_with("[bad]", "[good]")
    }

    /// The change that the rule does not report.
    pub fn good(&self) -> String {
        self.example_with("[good]", "[bad]")
    }

    fn example_with(&self, kept: &str, dropped: &str) -> String {
        let lines = self.example.split_inclusive('\n').filter(|line| !line.starts_with(dropped));
        lines.map(|line| line.strip_prefix(kept).map_or(line, |rest| rest.strip_prefix(' ').unwrap_or(rest))).collect()
    }

    pub fn markdown(&self) -> String {
        let block = |lead: &str, files: &str| format!("\n{lead}\n\n```text\n{files}```\n");
        let examples = [
            block("Given:", self.given),
            block("This change is reported:", &self.bad()),
            block("This one is not:", &self.good()),
        ];
        format!("{}\n\n{}\n\nLevel: {}.\n{}", self.finds, self.why, self.levels, examples.concat())
    }

    pub fn text(&self) -> String {
        let block = |lead: &str, files: &str| {
            files.lines().fold(format!("\n{lead}\n\n"), |block, line| block + format!("    {line}").trim_end() + "\n")
        };
        let examples = [block("Given:", self.given), block("Bad:", &self.bad()), block("Good:", &self.good())];
        format!("{}\n\n{}\n\n{}\n\nLevel: {}.\n{}", self.id, self.finds, self.why, self.levels, examples.concat())
    }
}
