//! An MCP server on stdio that offers tools to edit files and to undo, under the `safe` profile.

mod batches;
mod roots;
mod server;
mod tools;
mod transport;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use rmcp::ServiceExt;
use v4a_cli::Signals;

use self::roots::Roots;
use self::server::Server;
use self::transport::Stdio;

/// Serves the tools apply_patch, replace, write and undo over MCP, on stdin and stdout.
#[derive(Parser)]
#[command(name = "v4a-mcp", version)]
struct Args {
    /// A directory that edits apply to, and cannot leave; may be repeated, and relative paths
    /// start from the first [default: the client's roots]
    #[arg(long, value_name = "DIR")]
    root: Vec<PathBuf>,
    /// Neither read nor write paths that match this pattern of a .gitignore; may be repeated
    #[arg(long, value_name = "PATTERN")]
    deny: Vec<String>,
}

fn open_roots(args: &Args) -> Result<Roots, v4a::Error> {
    let mut options = v4a::Options::safe();
    let deny = v4a::Deny::new(&args.deny).map_err(|error| v4a::Error::new(error, &options))?;
    options.apply.deny = deny;
    Roots::new(&args.root, options)
}

async fn serve(args: Args) -> Result<(), Box<dyn std::error::Error>> {
    let roots = open_roots(&args).map_err(|error| error.to_json().errors.swap_remove(0).message)?;
    let signals = Arc::new(Signals::catch());
    let transport = Stdio::start(signals.clone())?;
    Server::new(roots, signals.clone(), transport.end_of_input())
        .serve(transport)
        .await?
        .waiting()
        .await?;
    if signals.were_received() { Err("stopped by a signal".into()) } else { Ok(()) }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Err(error) = serve(v4a_cli::parse_arguments()).await else { return ExitCode::SUCCESS };
    eprintln!("v4a-mcp: {}", v4a::printable(&error.to_string()));
    ExitCode::FAILURE
}
