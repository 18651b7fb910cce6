//! An MCP server on stdio that offers `apply_patch`, under the `safe` profile, for one root.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
    ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde::Deserialize;
use serde_json::json;
use v4a::json::Outcome;
use v4a::{Cancel, Error, ErrorKind, Options, Workspace};

const TOOL: &str = "apply_patch";

/// Serves the tool apply_patch over MCP, on stdin and stdout.
#[derive(Parser)]
#[command(name = "v4a-mcp", version)]
struct Args {
    /// The directory that patches apply to, and cannot leave
    #[arg(long, value_name = "DIR")]
    root: PathBuf,
}

/// A misspelt `dry_run` must not turn a preview into a write.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arguments {
    #[serde(alias = "input", alias = "patchText")]
    patch: String,
    dry_run: Option<bool>,
}

struct Server(Workspace);

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("v4a", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let schema = rmcp::model::object(json!({
            "type": "object",
            "properties": {
                "patch": {"type": "string", "description": "From '*** Begin Patch' to '*** End Patch'."},
                "dry_run": {"type": "boolean", "description": "Write nothing, and show the diff."},
            },
            "required": ["patch"],
        }));
        let tool = Tool::new(TOOL, v4a::instructions(), schema)
            .with_annotations(ToolAnnotations::new().destructive(true).open_world(false));
        Ok(ListToolsResult::with_all_items(vec![tool]))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        if request.name != TOOL {
            return Err(ErrorData::invalid_params(format!("the only tool is {TOOL}"), None));
        }
        let cancel = Cancel::new();
        let workspace = self.0.clone().cancelled_by(cancel.clone());
        let arguments = serde_json::Value::from(request.arguments.unwrap_or_default());
        let mut task = tokio::task::spawn_blocking(move || answer(&workspace, arguments));
        let result = tokio::select! {
            result = &mut task => result,
            () = context.ct.cancelled() => {
                cancel.cancel();
                task.await
            }
        };
        result.map(Into::into).map_err(|error| ErrorData::internal_error(error.to_string(), None))
    }
}

/// A refusal is a result that the model reads, not an error of the protocol.
fn answer(workspace: &Workspace, arguments: serde_json::Value) -> CallToolResult {
    let (outcome, diff) = run(workspace, arguments).unwrap_or_else(|error| (error.to_json(), None));
    let diff = diff.map(|diff| String::from_utf8_lossy(&diff).into_owned());
    let content =
        [Some(outcome.message.clone()), diff].into_iter().flatten().filter(|text| !text.is_empty());
    let content = content.map(ContentBlock::text).collect();
    let mut result =
        if outcome.ok { CallToolResult::success(content) } else { CallToolResult::error(content) };
    result.structured_content = Some(json!(outcome));
    result
}

fn run(
    workspace: &Workspace,
    arguments: serde_json::Value,
) -> Result<(Outcome, Option<Vec<u8>>), Error> {
    let Arguments { patch, dry_run } = serde_json::from_value(arguments).map_err(|error| {
        Error::new(ErrorKind::BadCall(format!("bad arguments: {error}")), workspace.options())
    })?;
    if dry_run == Some(true) {
        return workspace.plan(&patch).map(|plan| (plan.to_json(), Some(plan.git_diff())));
    }
    Ok((workspace.apply(&patch)?.to_json(), None))
}

async fn serve(root: PathBuf) -> Result<(), Box<dyn std::error::Error>> {
    let shown = |error: Error| error.to_json().errors.swap_remove(0).message;
    let server = Server(Workspace::open(root, Options::safe()).map_err(shown)?);
    server.serve(rmcp::transport::stdio()).await?.waiting().await?;
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Err(error) = serve(Args::parse().root).await else { return ExitCode::SUCCESS };
    eprintln!("v4a-mcp: {}", v4a::printable(&error.to_string()));
    ExitCode::FAILURE
}
