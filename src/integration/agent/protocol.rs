//! How each coding agent calls a hook, and how it takes an answer.

use serde_json::{Value, json};

pub struct Agent {
    pub name: &'static str,
    /// The project's file of hooks, from the root.
    pub file: &'static str,
    /// The agent's names for the start of a conversation, the moment after a tool, and the end of a turn.
    pub events: [&'static str; 3],
    pub read_tools: &'static [&'static str],
    pub edit_tools: &'static [&'static str],
    /// The decision that sends the agent back to work.
    refusal: &'static str,
    /// Ten seconds, in the agent's unit.
    pub timeout: u32,
    /// Whether its file and its answers lack the nesting that the others share.
    pub is_flat: bool,
}

const CLAUDE: Agent = Agent {
    name: "claude",
    file: ".claude/settings.json",
    events: ["SessionStart", "PostToolUse", "Stop"],
    read_tools: &["Read"],
    edit_tools: &["Edit", "Write", "MultiEdit", "NotebookEdit"],
    refusal: "block",
    timeout: 10,
    is_flat: false,
};

pub const AGENTS: [Agent; 4] = [
    CLAUDE,
    // Codex reads files through its shell.
    Agent { name: "codex", file: ".codex/hooks.json", read_tools: &["Bash"], edit_tools: &["apply_patch"], ..CLAUDE },
    Agent {
        name: "copilot",
        file: ".github/hooks/adrgate.json",
        events: ["sessionStart", "postToolUse", "agentStop"],
        read_tools: &["view"],
        edit_tools: &["edit", "create", "str_replace_editor", "apply_patch"],
        is_flat: true,
        ..CLAUDE
    },
    Agent {
        name: "gemini",
        file: ".gemini/settings.json",
        events: ["SessionStart", "AfterTool", "AfterAgent"],
        read_tools: &["read_file"],
        edit_tools: &["write_file", "replace"],
        refusal: "deny",
        timeout: 10_000,
        ..CLAUDE
    },
];

/// Where a tool's arguments name its file, and where a patch names its own.
const PATH_KEYS: [&str; 4] = ["file_path", "path", "absolute_path", "notebook_path"];
const PATCH_MARKS: [&str; 4] = ["*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "];
/// The programs of a shell command that show a file.
const PAGERS: [&str; 6] = ["cat", "sed", "head", "tail", "nl", "Get-Content"];

pub struct AgentEvent {
    /// A subagent has a context of its own, and so counts as another conversation.
    pub conversation: String,
    pub cwd: Option<String>,
    pub moment: Moment,
}

pub enum Moment {
    Start { is_resumed: bool },
    Tool { paths: Vec<String>, is_edit: bool },
    EndOfTurn { was_sent_back: bool },
}

impl Agent {
    pub fn named(name: &str) -> Option<&'static Agent> {
        AGENTS.iter().find(|agent| agent.name == name)
    }

    pub fn command(&self) -> String {
        format!("adrgate hook agent {}", self.name)
    }

    /// `None` for an event or a tool that is not ours to answer.
    pub fn read(&self, input: &Value) -> Option<AgentEvent> {
        let field = |names: [&str; 2]| names.into_iter().find_map(|name| input.get(name));
        let text = |names: [&str; 2]| field(names).and_then(Value::as_str);
        let tool = text(["tool_name", "toolName"]);
        // One agent may run another's file of hooks, and some events come without their name.
        let at = match input["hook_event_name"].as_str() {
            Some(name) => [self, &CLAUDE].iter().find_map(|agent| agent.events.iter().position(|own| *own == name))?,
            None if tool.is_some() => 1,
            None if input.get("source").is_some() => 0,
            None => field(["stopReason", "stop_hook_active"]).map(|_| 2)?,
        };
        let moment = match at {
            0 => Moment::Start { is_resumed: input["source"] == "resume" },
            1 => {
                let is_among = |tools: fn(&Agent) -> &[&str]| {
                    [self, &CLAUDE].iter().any(|it| tool.is_some_and(|tool| tools(it).contains(&tool)))
                };
                let is_edit = is_among(|agent| agent.edit_tools);
                let arguments =
                    field(["tool_input", "toolArgs"]).filter(|_| is_edit || is_among(|agent| agent.read_tools))?;
                Moment::Tool { paths: paths_in(arguments), is_edit }
            }
            _ => Moment::EndOfTurn { was_sent_back: input["stop_hook_active"] == true },
        };
        let ids = [text(["session_id", "sessionId"]), text(["agent_id", "agentId"])].map(Option::unwrap_or_default);
        let cwd = input["cwd"].as_str().map(str::to_owned);
        Some(AgentEvent { conversation: format!("{} {}", self.name, ids.join(" ")), cwd, moment })
    }

    pub fn answer(&self, moment: &Moment, text: &str) -> Value {
        let name = match moment {
            Moment::EndOfTurn { .. } => return json!({"decision": self.refusal, "reason": text}),
            _ if self.is_flat => return json!({"additionalContext": text}),
            Moment::Start { .. } => self.events[0],
            Moment::Tool { .. } => self.events[1],
        };
        json!({"hookSpecificOutput": {"hookEventName": name, "additionalContext": text}})
    }
}

fn paths_in(arguments: &Value) -> Vec<String> {
    // The arguments may come as the text of their JSON, or as a bare patch.
    if let Some(text) = arguments.as_str() {
        return serde_json::from_str::<Value>(text)
            .ok()
            .filter(Value::is_object)
            .map_or_else(|| paths_in_command(text), |it| paths_in(&it));
    }
    match PATH_KEYS.iter().find_map(|key| arguments[key].as_str()) {
        Some(path) => vec![path.to_owned()],
        None => ["command", "input", "patch"]
            .iter()
            .filter_map(|key| arguments[key].as_str())
            .flat_map(paths_in_command)
            .collect(),
    }
}

/// The files of a patch, or else the words that follow a pager and look like a file's name.
fn paths_in_command(command: &str) -> Vec<String> {
    let marked = command.lines().filter_map(|line| PATCH_MARKS.iter().find_map(|mark| line.strip_prefix(mark)));
    let patched: Vec<String> = marked.map(|path| path.trim().to_owned()).collect();
    if !patched.is_empty() {
        return patched;
    }
    let steps = command.split(['|', ';', '&', '\n']).map(str::split_whitespace);
    let words = steps.filter_map(|mut words| PAGERS.contains(&words.next()?).then_some(words)).flatten();
    words
        .map(|word| word.trim_matches(['\'', '"']))
        .filter(|word| word.contains(['.', '/']))
        .map(str::to_owned)
        .collect()
}
