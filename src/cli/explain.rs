//! `adrgate explain`

use super::{Exit, Terminal};
use crate::base::{Error, Result, RuleId, phrasing, words};
use crate::config::{Waiver, profile};
use crate::rules;

#[derive(clap::Args)]
pub struct ExplainArgs {
    /// A rule, shown with a bad and a good example; or a profile, shown as settings
    #[arg(value_name = "RULE|PROFILE")]
    name: Option<String>,
}

impl ExplainArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let Some(name) = self.name else {
            let rules: String =
                rules::ALL.iter().map(|rule| format!("{:22} {}\n", rule.id.name(), rule.finds)).collect();
            terminal.print(&format!(
                "{rules}\nProfiles: {}.\nRun `adrgate explain NAME` for one rule or profile.\n",
                profile::names().join(", ")
            ))?;
            return Ok(Exit::Pass);
        };
        let rule = Waiver::parse(&name).ok().map(|waiver| waiver.rule.rule());
        let text = rule.map(|rule| rule.text()).or_else(|| profile::source(&name).map(str::to_owned));
        let help = || words::suggestion(&name, &[RuleId::names(), profile::names()].concat());
        terminal.print(&text.ok_or_else(|| {
            Error::new(format!("`{}` is neither a rule nor a profile", phrasing::excerpt(&name))).help(help())
        })?)?;
        Ok(Exit::Pass)
    }
}
