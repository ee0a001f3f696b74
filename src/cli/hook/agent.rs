//! `adrgate hook agent`, and `hook install --agent`

use std::io::IsTerminal;

use crate::base::{Error, Result, phrasing};
use crate::cli::{Exit, Terminal};
use crate::integration::agent::{self, AGENTS, Agent};
use crate::load;

/// To an agent, exit code 2 blocks its work or hides a tool's result. So a failure is only told.
pub fn run(name: &str, terminal: &Terminal) -> Exit {
    if let Err(error) = answer(name, terminal) {
        terminal.error(&error);
    }
    Exit::Pass
}

fn answer(name: &str, terminal: &Terminal) -> Result<()> {
    let agent = parse_agent(name).map_err(|help| Error::new(format!("`{name}` is not a known agent")).help(help))?;
    if std::io::stdin().is_terminal() {
        return Err(Error::new("this command reads an agent's event from standard input")
            .help(format!("run `adrgate hook install --agent {name}`, or `adrgate brief PATH` by hand")));
    }
    let input =
        serde_json::from_reader(std::io::stdin().lock()).map_err(|cause| Error::io("read", "the event", cause))?;
    let Some(call) = agent.read(&input) else { return Ok(()) };
    if let Some(cwd) = &call.cwd {
        std::env::set_current_dir(cwd).map_err(|cause| Error::io("enter", cwd, cause))?;
    }
    let text = agent::respond(&load::workspace()?, &call)?;
    if text.is_empty() { Ok(()) } else { terminal.print(&format!("{}\n", agent.answer(&call.moment, &text))) }
}

pub fn parse_agent(name: &str) -> std::result::Result<&'static Agent, String> {
    Agent::named(name).ok_or_else(|| format!("use {}", phrasing::choices(AGENTS.iter().map(|agent| agent.name))))
}

pub fn install(agent: &Agent, terminal: &Terminal) -> Result<Exit> {
    let done = if agent.install(&load::workspace()?.root)? { "installed in" } else { "already runs adrgate:" };
    terminal.print(&format!("{done} {}\nThe agent may ask you to trust the hook before it runs it.\n", agent.file))?;
    Ok(Exit::Pass)
}

pub fn uninstall(agent: &Agent, terminal: &Terminal) -> Result<Exit> {
    let (done, file) = (agent.uninstall(&load::workspace()?.root)?, agent.file);
    if done.is_changed {
        terminal.print(&format!("removed from {file}\n"))?;
    }
    if done.is_left {
        let command = agent.command();
        terminal.print(&format!("left what is partly yours in {file}; take `{command}` out of it by hand\n"))?;
    } else if !done.is_changed {
        terminal.print(&format!("no hook of adrgate's is in {file}\n"))?;
    }
    Ok(Exit::Pass)
}
