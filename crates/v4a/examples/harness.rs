//! A minimal harness loop: tool calls in, approval, replies out, and the turn's diff at the end.
//! A script plays the model, and the files are in memory.

use serde_json::{Value, json};
use v4a::{Memory, Options, Rejection, Session, Workspace};

fn model() -> Vec<Value> {
    let call = |id: &str, body: &str| {
        let patch = format!("*** Begin Patch\n{body}*** End Patch\n");
        json!({"type": "custom_tool_call", "call_id": id, "name": "apply_patch", "input": patch})
    };
    vec![
        call("1", "*** Update File: app.ini\n-port = 8080\n+port = 81\n"),
        call("2", "*** Update File: app.ini\n-port = 80\n+port = 81\n"),
        call("3", "*** Delete File: secrets.env\n"),
    ]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // For a directory on disk: `Session::open(root)?`.
    let files = Memory::from_files([("app.ini", "port = 80\n"), ("secrets.env", "KEY=1\n")])?;
    let workspace = Workspace::with_file_system(files, Options::safe());
    let session = Session::new(workspace).with_review(|plan| {
        let touches_secrets = plan.paths().iter().any(|path| path.ends_with("secrets.env"));
        if touches_secrets { Err(Rejection::new("leave the secrets alone")) } else { Ok(plan) }
    });

    for call in model() {
        println!("to the model: {}", session.handle(&call).message);
    }
    print!("\n{}", String::from_utf8_lossy(&session.diff()));
    Ok(())
}
