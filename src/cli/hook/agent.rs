//! `adrgate hook agent`, and `hook install --agent`

use std::io::IsTerminal;
use std::path::Path;

use crate::base::{Error, Result, phrasing};
use crate::cli::{Exit, Terminal};
use crate::integration::agent::{self, AGENTS, Agent, AgentEvent, Moment};
use crate::load;
use crate::snapshot::Workspace;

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
    let Some(mut call) = agent.read(&input) else { return Ok(()) };
    let text = agent::respond(&workspace(&mut call)?, &call)?;
    if text.is_empty() { Ok(()) } else { terminal.print_data(&format!("{}\n", agent.answer(&call, &text))) }
}

/// The repository of the file that a tool touched, which may be another work tree, and else that of the agent's
/// folder. The tool's paths are made absolute.
fn workspace(call: &mut AgentEvent) -> Result<Workspace> {
    let enter = |dir: &Path| std::env::set_current_dir(dir).map_err(|cause| Error::io("enter", dir.display(), cause));
    let cwd = std::path::absolute(call.cwd.as_deref().unwrap_or("."))
        .map_err(|cause| Error::io("find", "the current folder", cause))?;
    if let Moment::Tool { paths, .. } = &mut call.moment {
        paths.iter_mut().for_each(|path| *path = cwd.join(&path).to_string_lossy().into_owned());
        if let Some(folder) = paths.first().and_then(|path| Path::new(path).ancestors().find(|dir| dir.is_dir())) {
            enter(folder)?;
            if let Ok(workspace @ Workspace { git: Some(_), .. }) = load::workspace() {
                return Ok(workspace);
            }
        }
    }
    enter(&cwd)?;
    load::workspace()
}

pub fn parse_agent(name: &str) -> std::result::Result<&'static Agent, String> {
    Agent::named(name).ok_or_else(|| format!("use {}", phrasing::choices(AGENTS.iter().map(|agent| agent.name))))
}

pub fn install(agent: &Agent, terminal: &Terminal) -> Result<Exit> {
    let root = load::workspace()?.root;
    super::install::warn_of_plug_and_play(&root, terminal);
    let done = if agent.install(&root)? { "installed in" } else { "already runs adrgate:" };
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
