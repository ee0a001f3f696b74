//! How each coding agent calls a hook, and how it takes an answer.

use serde_json::{Value, json};

use self::EventKind::{Compaction, EndOfTurn, Prompt, Start, Tool};

pub struct Agent {
    pub name: &'static str,
    /// The project's file of hooks, from the root.
    pub file: &'static str,
    /// The agent's names for the moments that it calls us at.
    pub events: &'static [(&'static str, EventKind)],
    pub read_tools: &'static [&'static str],
    pub edit_tools: &'static [&'static str],
    /// The decision that sends the agent back to work.
    refusal: &'static str,
    /// Ten seconds, in the agent's unit.
    pub timeout: u32,
    /// Whether its file and its answers lack the nesting that the others share.
    pub is_flat: bool,
    /// What follows the command, so that a teammate who lacks the binary is not stopped by the shell's exit code.
    pub guard: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EventKind {
    Start,
    Prompt,
    Tool,
    EndOfTurn,
    /// Only for an agent that does not start again after a compaction.
    Compaction,
}

pub const GUARD: &str = "; exit 0";

const CLAUDE: Agent = Agent {
    name: "claude",
    file: ".claude/settings.json",
    events: &[("SessionStart", Start), ("UserPromptSubmit", Prompt), ("PostToolUse", Tool), ("Stop", EndOfTurn)],
    read_tools: &["Read"],
    edit_tools: &["Edit", "Write", "MultiEdit", "NotebookEdit"],
    refusal: "block",
    timeout: 10,
    is_flat: false,
    guard: GUARD,
};

pub const AGENTS: [Agent; 4] = [
    CLAUDE,
    // Codex reads files through its shell. On Windows that is `cmd`, which knows no `;`, and only code 2 stops it.
    Agent {
        name: "codex",
        file: ".codex/hooks.json",
        read_tools: &["Bash"],
        edit_tools: &["apply_patch"],
        guard: "",
        ..CLAUDE
    },
    Agent {
        name: "copilot",
        file: ".github/hooks/adrgate.json",
        events: &[
            ("sessionStart", Start),
            ("userPromptSubmitted", Prompt),
            ("postToolUse", Tool),
            ("agentStop", EndOfTurn),
            ("preCompact", Compaction),
        ],
        read_tools: &["view"],
        edit_tools: &["edit", "create", "str_replace_editor", "apply_patch"],
        is_flat: true,
        ..CLAUDE
    },
    Agent {
        name: "gemini",
        file: ".gemini/settings.json",
        events: &[
            ("SessionStart", Start),
            ("BeforeAgent", Prompt),
            ("AfterTool", Tool),
            ("AfterAgent", EndOfTurn),
            ("PreCompress", Compaction),
        ],
        read_tools: &["read_file"],
        edit_tools: &["write_file", "replace"],
        refusal: "deny",
        timeout: 10_000,
        ..CLAUDE
    },
];

/// VS Code runs the hooks of Copilot and of Claude Code, with tools of its own and whatever their matchers say.
const VS_CODE_EDIT_TOOLS: [&str; 4] =
    ["create_file", "replace_string_in_file", "multi_replace_string_in_file", "insert_edit_into_file"];

/// Where a tool's arguments name its file, and where a patch names its own.
const PATH_KEYS: [&str; 5] = ["file_path", "filePath", "path", "absolute_path", "notebook_path"];
const PATCH_MARKS: [&str; 4] = ["*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "];
/// The programs of a shell command that show a file.
const PAGERS: [&str; 6] = ["cat", "sed", "head", "tail", "nl", "Get-Content"];

pub struct AgentEvent {
    /// A subagent has a context of its own, and so counts as another conversation. The agent's name is no part of
    /// this, since one agent may run another's hooks beside its own.
    pub conversation: String,
    pub cwd: Option<String>,
    pub moment: Moment,
    /// Only Copilot's own form of an event comes without its name.
    name: Option<String>,
    /// VS Code's events look like Claude Code's, but they have a time.
    has_time: bool,
}

pub enum Moment {
    /// A conversation starts or resumes. `is_blank` says that it has lost whatever it was told.
    Start { is_blank: bool },
    /// The user has typed a task.
    Prompt { text: String },
    /// A tool has read or edited files.
    Tool { paths: Vec<String>, is_edit: bool },
    /// The agent is about to stop.
    EndOfTurn { was_sent_back: bool },
    /// The agent shortens its context. Gemini CLI also tells of a compaction that it only considers.
    Compaction { is_certain: bool },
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
        let name = input["hook_event_name"].as_str();
        let kind = match name {
            Some(name) => {
                AGENTS.iter().flat_map(|agent| agent.events).find(|(own, _)| own.eq_ignore_ascii_case(name))?.1
            }
            None if tool.is_some() => Tool,
            None if input.get("source").is_some() => Start,
            None if input.get("prompt").is_some() => Prompt,
            None if input.get("trigger").is_some() => Compaction,
            None => field(["stopReason", "stop_hook_active"]).map(|_| EndOfTurn)?,
        };
        let ids = [text(["session_id", "sessionId"]), text(["agent_id", "agentId"])].map(Option::unwrap_or_default);
        let moment = match kind {
            Start => Moment::Start {
                is_blank: ids[0].is_empty() || input["source"] == "clear" || input["source"] == "compact",
            },
            Prompt => Moment::Prompt { text: input["prompt"].as_str()?.to_owned() },
            Tool => {
                let tool = tool?;
                let is_edit =
                    VS_CODE_EDIT_TOOLS.contains(&tool) || AGENTS.iter().any(|it| it.edit_tools.contains(&tool));
                let is_read = AGENTS.iter().any(|it| it.read_tools.contains(&tool));
                let arguments = field(["tool_input", "toolArgs"]).filter(|_| is_edit || is_read)?;
                Moment::Tool { paths: paths_in(arguments), is_edit }
            }
            EndOfTurn => Moment::EndOfTurn { was_sent_back: input["stop_hook_active"] == true },
            Compaction => {
                Moment::Compaction { is_certain: name != Some("PreCompress") || input["trigger"] == "manual" }
            }
        };
        let cwd = input["cwd"].as_str().map(str::to_owned);
        let has_time = input.get("timestamp").is_some();
        Some(AgentEvent { conversation: ids.join(" "), cwd, moment, name: name.map(str::to_owned), has_time })
    }

    pub fn answer(&self, event: &AgentEvent, text: &str) -> Value {
        let nested_name = event.name.as_deref().filter(|name| name.starts_with(char::is_uppercase));
        match (&event.moment, nested_name) {
            // VS Code reads a decision only where it is nested, and Codex refuses a key that it does not know.
            (Moment::EndOfTurn { .. }, Some(name @ "Stop"))
                if self.is_flat || event.has_time && self.name == CLAUDE.name =>
            {
                let nested = json!({"hookEventName": name, "decision": self.refusal, "reason": text});
                json!({"decision": self.refusal, "reason": text, "hookSpecificOutput": nested})
            }
            (Moment::EndOfTurn { .. }, _) => json!({"decision": self.refusal, "reason": text}),
            (_, Some(name)) => json!({"hookSpecificOutput": {"hookEventName": name, "additionalContext": text}}),
            (_, None) => json!({"additionalContext": text}),
        }
    }
}

fn paths_in(arguments: &Value) -> Vec<String> {
    // The arguments may come as the text of their JSON, or as a bare patch.
    if let Some(text) = arguments.as_str() {
        let object = serde_json::from_str::<Value>(text).ok().filter(Value::is_object);
        return object.map_or_else(|| paths_in_command(text), |object| paths_in(&object));
    }
    if let Some(edits) = arguments["replacements"].as_array() {
        return edits.iter().flat_map(paths_in).collect();
    }
    if let Some(path) = PATH_KEYS.iter().find_map(|key| arguments[key].as_str()) {
        return vec![path.to_owned()];
    }
    ["command", "input", "patch"].iter().filter_map(|key| arguments[key].as_str()).flat_map(paths_in_command).collect()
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
    let unquoted = words.map(|word| word.trim_matches(['\'', '"']));
    unquoted.filter(|word| word.contains(['.', '/'])).map(str::to_owned).collect()
}
