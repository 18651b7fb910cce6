//! The command line of `v4a`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use v4a::{Api, Deny, Durability, Encoding, Encodings, Error, Options, Profile, Workspace};

const EXAMPLES: &str = "\
Examples:
  v4a apply change.patch                 apply a patch in this directory
  v4a apply --dry-run --diff < patch     preview it as a git diff
  v4a apply -C project --json < patch    apply it elsewhere, and report as JSON
  v4a diff old/ new/ > change.patch      write the patch between two trees
  v4a call < calls.jsonl                 answer a model's tool calls

Exit status: 0 on success, 1 on any failure, 2 on wrong usage.";

/// Applies the patches that coding models write (`*** Begin Patch`).
#[derive(Parser)]
#[command(name = "v4a", version, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Apply a patch, or a unified diff
    #[command(after_help = EXAMPLES)]
    Apply(Apply),
    /// Write the patch between two files or two directories, or convert a unified diff
    Diff {
        /// The file or directory before; a file is named in the patch as given here
        #[arg(required_unless_present = "from_unified")]
        old: Option<PathBuf>,
        /// The file or directory after
        #[arg(required_unless_present = "from_unified")]
        new: Option<PathBuf>,
        /// Convert the unified diff in the file given as OLD, or on stdin
        #[arg(long, conflicts_with = "new")]
        from_unified: bool,
    },
    /// Answer tool calls: JSON Lines on stdin, one reply a line on stdout
    Call(Call),
    /// Tell, as JSON, whether a command line is a call of apply_patch
    Detect {
        /// safe or codex [default: $V4A_PROFILE, else safe]
        #[arg(long)]
        profile: Option<Profile>,
        /// The command line, after `--`
        #[arg(last = true)]
        argv: Vec<String>,
    },
    /// Print a patch's operations and paths as JSON, and touch no file
    Parse {
        /// The patch; stdin if absent or `-`
        patch_file: Option<PathBuf>,
        /// safe or codex [default: $V4A_PROFILE, else safe]
        #[arg(long)]
        profile: Option<Profile>,
    },
    /// Bring a tree to all old or all new after a killed run, and remove its leftovers
    Recover {
        /// The root of the killed run
        #[arg(short = 'C', long = "root", value_name = "DIR", default_value = ".")]
        directory: PathBuf,
    },
    /// Print a tool definition for a model
    ToolSpec {
        /// An API (function or responses, chat, anthropic, gemini, bedrock); freeform, for a tool with a
        /// Lark grammar; or instructions, for a system prompt
        #[arg(value_parser = tool_spec)]
        kind: ToolSpec,
        /// What the tool does
        #[arg(long, default_value = "patch")]
        tool: Tool,
    },
    #[command(flatten)]
    Agents(v4a_agents::Command),
    /// Print a completion script for a shell
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum ToolSpec {
    Freeform,
    Instructions,
    Of(Api),
}

fn tool_spec(name: &str) -> Result<ToolSpec, String> {
    match name {
        "freeform" => Ok(ToolSpec::Freeform),
        "instructions" => Ok(ToolSpec::Instructions),
        "function" => Ok(ToolSpec::Of(Api::Responses)),
        _ => name
            .parse()
            .map(ToolSpec::Of)
            .map_err(|error| format!("{error}, `freeform` or `instructions`")),
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Tool {
    /// Apply a patch
    Patch,
    /// Replace a string in a file
    Replace,
    /// Write a whole file
    Write,
}

#[derive(Args, Default)]
pub(crate) struct Apply {
    /// The patch; stdin if absent or `-`
    pub(crate) patch_file: Option<PathBuf>,
    /// Read a JSON list of replacements and writes, in place of a patch
    #[arg(long)]
    pub(crate) edits: bool,
    /// Write nothing, and exit as the real run would
    #[arg(long)]
    pub(crate) dry_run: bool,
    /// Print a git-style diff on stdout, and the summary on stderr; with --json, add it to the JSON
    #[arg(long)]
    pub(crate) diff: bool,
    /// Print the result, or the failure, as JSON on stdout
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) place: Place,
}

impl Apply {
    /// The arguments of the two usual calls, on a real tree and on a scratch tree. `None` for others.
    pub(crate) fn plain(arguments: &[OsString]) -> Option<Self> {
        let no_sync = match arguments {
            [] => false,
            [only] if only == "--no-sync" => true,
            _ => return None,
        };
        Some(Self { place: Place { no_sync, ..Place::default() }, ..Self::default() })
    }
}

#[derive(Args)]
pub(crate) struct Call {
    /// Send patches with this Environment ID to this root; may be repeated
    #[arg(long, value_name = "ID=DIR", value_parser = environment)]
    pub(crate) environment: Vec<(String, PathBuf)>,
    /// Let edits and views reach this directory too, by absolute paths; may be repeated
    #[arg(long, value_name = "DIR")]
    pub(crate) add_root: Vec<PathBuf>,
    /// Add `result` to each reply: the JSON of `v4a apply`, with the diff
    #[arg(long)]
    pub(crate) details: bool,
    /// Refuse an edit that quotes nothing of a file, unless the model has seen the file
    #[arg(long)]
    pub(crate) guard_reads: bool,
    #[command(flatten)]
    pub(crate) place: Place,
}

/// Where and by what rules patches are applied.
#[derive(Args, Default)]
pub(crate) struct Place {
    /// The directory that the patch's paths start from [default: the current one]
    #[arg(short = 'C', value_name = "DIR")]
    directory: Option<PathBuf>,
    /// The directory that no path may leave, in either profile [default: under safe, that of -C]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// safe or codex [default: $V4A_PROFILE, else safe]
    #[arg(long)]
    pub(crate) profile: Option<Profile>,
    /// The encoding of files that are not UTF-8, such as latin1, or of those that match a pattern,
    /// such as '*.bat=shift_jis'; may be repeated
    #[arg(long, value_name = "[PATTERN=]LABEL", value_parser = encoding)]
    encoding: Vec<(String, Encoding)>,
    /// Let Add and Move replace existing files
    #[arg(long)]
    overwrite: bool,
    /// Neither read nor write paths that match this pattern of a .gitignore; may be repeated
    #[arg(long, value_name = "PATTERN")]
    deny: Vec<String>,
    /// Flush the directories too, so that a power failure cannot take back a finished edit
    #[arg(long)]
    sync: bool,
    /// Flush nothing, for a scratch tree: a power failure may leave an edited file empty
    #[arg(long, conflicts_with = "sync")]
    no_sync: bool,
    /// Show the edited lines, with their numbers, after the summary
    #[arg(long)]
    show_lines: bool,
}

impl Place {
    pub(crate) fn workspace(&self, mut options: Options) -> Result<Workspace, Error> {
        let refuse = |error| Error::new(error, &Options::safe());
        options.apply.encodings = Encodings::new(self.encoding.clone()).map_err(refuse)?;
        options.apply.deny = Deny::new(&self.deny).map_err(refuse)?;
        options.apply.overwrite |= self.overwrite;
        options.apply.confine |= self.root.is_some();
        options.apply.durability = match (self.sync, self.no_sync) {
            (true, _) => Durability::Commit,
            (false, true) => Durability::Scratch,
            (false, false) => Durability::Content,
        };
        options.shows_edited_lines = self.show_lines;
        let working =
            Workspace::open(self.directory.as_deref().unwrap_or(".".as_ref()), options.clone())?;
        match &self.root {
            Some(root) => Ok(Workspace::open(root, options)?.in_directory(working.root())),
            None => Ok(working),
        }
    }
}

fn encoding(text: &str) -> Result<(String, Encoding), &'static str> {
    let (pattern, label) = text.rsplit_once('=').unwrap_or(("*", text));
    let encoding = Encoding::for_label(label)
        .ok_or("not a supported encoding; try latin1, windows-1251, shift_jis, gbk or utf-16le")?;
    Ok((pattern.into(), encoding))
}

fn environment(text: &str) -> Result<(String, PathBuf), &'static str> {
    text.split_once('=').map(|(id, root)| (id.into(), root.into())).ok_or("expected ID=DIR")
}
