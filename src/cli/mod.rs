//! The command line: arguments, one file for each command, and the exit code.

mod audit;
mod brief;
mod check;
mod editor;
mod explain;
mod extract;
mod failure;
mod fix;
mod graph;
mod hook;
mod index;
mod init;
mod lifecycle;
mod list;
mod new;
mod normalize;
mod options;
mod renumber;
mod search;
mod session;
mod show;
mod status;
mod sync;
mod terminal;

use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::terminal::Terminal;
use crate::base::Result;
use crate::document::State;

/// Checks architecture decision records, and fails a change only for what it broke.
#[derive(Parser)]
#[command(
    name = "adrgate",
    version,
    after_help = "Exit codes: 0 no errors, 1 errors found or a change refused, 2 could not run."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour; `auto` follows the terminal and NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", help_heading = "Output")]
    color: ColorChoice,
}

// Only the arguments of the command that is run are set up. They come after the command's summary, so a doc comment on a
// struct of arguments would replace it in the help.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Check the decision logs, or only what a change did to them
    Check(check::WithRepairs),
    /// Find the decisions on a subject, by some words or a whole question
    Search(search::SearchArgs),
    /// Give the few decisions that matter for some files or a change, and say why
    Brief(brief::BriefArgs),
    /// List the records, or find some by state, words, tag, field or path
    List(list::ListArgs),
    /// Show one record in brief, with its relations
    Show(show::ShowArgs),
    /// Give an overview of each log
    Status(status::StatusArgs),
    /// List where the log and the code have parted, for a regular review
    Audit(audit::AuditArgs),
    /// Print the records and their relations
    Graph(graph::GraphArgs),
    /// List the rules, or describe one rule or profile
    Explain(explain::ExplainArgs),
    /// Start a log, or adopt the one that is there
    Init(init::InitArgs),
    /// Propose a decision, in the style of the log
    New(new::NewArgs),
    /// List what a proposal has yet to confirm, and open it for revision
    Propose(lifecycle::ProposeArgs),
    /// Put a proposal in force, and retire what it supersedes
    #[command(visible_aliases = ["approve", "ratify"])]
    Accept(lifecycle::LifecycleArgs),
    /// Turn a proposal down, with the reason
    #[command(visible_alias = "decline")]
    Reject(lifecycle::LifecycleArgs),
    /// Retire an accepted record that nothing replaces
    Deprecate(lifecycle::LifecycleArgs),
    /// Retire a record in favour of another
    Supersede(lifecycle::SupersedeArgs),
    /// Add a dated amendment to a record
    Amend(lifecycle::AmendArgs),
    /// Write a relation between two records, such as `5 amends 2`, or tie one to code
    Link(lifecycle::LinkArgs),
    /// Give a record a free number, and update what refers to it
    Renumber(renumber::RenumberArgs),
    /// Rewrite the generated regions and views, and resolve merge conflicts in the indexes
    Index(session::WriteArgs),
    /// Turn the short decisions in a plan into records
    Extract(extract::ExtractArgs),
    /// Restructure records into the `spec` profile, without changing a word
    Normalize(normalize::NormalizeArgs),
    /// Fetch the other repositories that the settings import
    Sync(sync::SyncArgs),
    /// Install the hooks of git or of a coding agent, or run as one
    #[command(subcommand)]
    Hook(hook::HookCommand),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// The headings of `--help`, in the order of the manual.
const GROUPS: [(&str, &[&str]); 4] = [
    ("First steps", &["check", "search", "brief", "init", "hook", "sync"]),
    ("Deciding", &["new", "propose", "accept", "reject", "amend", "link", "supersede", "deprecate"]),
    ("Keeping the log in order", &["audit", "renumber", "index", "extract", "normalize"]),
    ("Reference", &["list", "show", "status", "graph", "explain", "completions"]),
];

/// clap has headings for options, but not for commands. The groups stay inside one `Commands:` block with no blank
/// line, as clap would print it, because scripts read the commands and their aliases from there.
fn with_grouped_help(cli: clap::Command) -> clap::Command {
    let (header, literal) = (cli.get_styles().get_header(), cli.get_styles().get_literal());
    let mut template = format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{header}Commands:{header:#}\n");
    for (heading, names) in GROUPS {
        template += &format!(" {header}{heading}:{header:#}\n");
        for command in names.iter().filter_map(|name| cli.find_subcommand(name)) {
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            template += &format!("  {literal}{:12}{literal:#} {about}", command.get_name());
            let aliases: Vec<&str> = command.get_visible_aliases().collect();
            if !aliases.is_empty() {
                template += &format!(" [aliases: {}]", aliases.join(", "));
            }
            template.push('\n');
        }
    }
    template += &format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    cli.help_template(template)
}

/// How a command that ran to its end came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Pass,
    Fail,
}

pub fn run() -> ExitCode {
    let parsed = with_grouped_help(Cli::command()).try_get_matches();
    let cli = match parsed.and_then(|mut matches| Cli::from_arg_matches_mut(&mut matches)) {
        Ok(cli) => cli,
        Err(error) => return failure::not_parsed(&error),
    };
    let terminal = Terminal::new(cli.color);
    // This thread works too, which saves starting one and waking it for each step. The default pool would also do.
    let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    match dispatch(cli.command, &terminal) {
        Ok(Exit::Pass) => ExitCode::SUCCESS,
        Ok(Exit::Fail) => ExitCode::from(1),
        Err(error) => failure::could_not_run(&error, &terminal),
    }
}

fn dispatch(command: Command, terminal: &Terminal) -> Result<Exit> {
    match command {
        Command::Check(args) => args.run(terminal),
        Command::Search(args) => args.run(terminal),
        Command::Brief(args) => args.run(terminal),
        Command::List(args) => args.run(terminal),
        Command::Show(args) => args.run(terminal),
        Command::Status(args) => args.run(terminal),
        Command::Graph(args) => args.run(terminal),
        Command::Explain(args) => args.run(terminal),
        Command::Init(args) => args.run(terminal),
        Command::New(args) => args.run(terminal),
        Command::Propose(args) => args.run(terminal),
        Command::Accept(args) => args.run(State::Accepted, terminal),
        Command::Reject(args) => args.run(State::Rejected, terminal),
        Command::Deprecate(args) => args.run(State::Deprecated, terminal),
        Command::Supersede(args) => args.run(terminal),
        Command::Amend(args) => args.run(terminal),
        Command::Link(args) => args.run(terminal),
        Command::Audit(args) => args.run(terminal),
        Command::Renumber(args) => args.run(terminal),
        Command::Index(args) => index::run(&args, terminal),
        Command::Extract(args) => args.run(terminal),
        Command::Normalize(args) => args.run(terminal),
        Command::Sync(args) => args.run(terminal),
        Command::Hook(command) => command.run(terminal),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "adrgate", &mut script);
            terminal.print_data(&String::from_utf8_lossy(&script)).map(|()| Exit::Pass)
        }
    }
}

#[test]
fn help_lists_every_command_once_with_its_aliases_in_one_block() {
    let help = with_grouped_help(Cli::command()).render_help().to_string();
    let (_, rest) = help.split_once("\nCommands:\n").unwrap();
    let (block, _) = rest.split_once("\n\n").unwrap();
    for command in Cli::command().get_subcommands() {
        assert_eq!(block.matches(&format!("\n  {} ", command.get_name())).count(), 1, "{command}");
    }
    assert!(block.contains("[aliases: approve, ratify]"), "{block}");
}
