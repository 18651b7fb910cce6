//! The server's handling of its streams and signals. The tools are tested with the official client,
//! among the Python tests.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

struct Server {
    child: Child,
    replies: Lines<BufReader<ChildStdout>>,
    root: TempDir,
}

impl Server {
    fn start() -> Self {
        Self::start_with(true, &[])
    }

    /// Without `has_root`, the server must ask the client for it.
    fn start_with(has_root: bool, flags: &[&str]) -> Self {
        let root = tempfile::tempdir().unwrap();
        std::fs::write(root.path().join("f"), "0\n").unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_v4a-mcp"));
        if has_root {
            command.arg("--root").arg(root.path());
        }
        command.args(flags).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut server = Self { child, replies, root };
        let client = json!({"name": "test", "version": "1"});
        let params = json!({"protocolVersion": "2025-11-25", "capabilities": {"roots": {}}, "clientInfo": client});
        server.send(
            json!({"jsonrpc": "2.0", "id": "start", "method": "initialize", "params": params}),
        );
        assert_eq!(server.reply()["id"], "start");
        server.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        server
    }

    fn send(&mut self, line: impl ToString) {
        self.child.stdin.as_mut().unwrap().write_all((line.to_string() + "\n").as_bytes()).unwrap();
    }

    fn reply(&mut self) -> Value {
        serde_json::from_str(&self.replies.next().unwrap().unwrap()).unwrap()
    }

    fn text(&self) -> String {
        std::fs::read_to_string(self.root.path().join("f")).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn call(id: usize, body: &str) -> Value {
    let arguments = json!({"patch": format!("*** Begin Patch\n{body}*** End Patch\n")});
    json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": {"name": "apply_patch", "arguments": arguments}})
}

fn count_up(from: usize) -> Value {
    call(from, &format!("*** Update File: f\n-{from}\n+{}\n", from + 1))
}

#[test]
fn pipelined_calls_land_in_order_even_after_the_input_ends() {
    let mut server = Server::start();
    (0..200).for_each(|number| server.send(count_up(number)));
    drop(server.child.stdin.take());
    for number in 0..200 {
        let reply = server.reply();
        assert_eq!((&reply["id"], &reply["result"]["isError"]), (&json!(number), &json!(false)));
    }
    assert!(server.child.wait().unwrap().success());
    assert_eq!(server.text(), "200\n");
}

#[test]
fn every_broken_line_gets_a_reply() {
    let mut server = Server::start();
    server.send("{not JSON");
    assert_eq!(server.reply()["error"]["code"], -32700);
    server.send("[1]");
    assert_eq!(server.reply()["error"]["code"], -32600);
    server.send(r#"{"method":"tools/call","params":{"arguments":{"patch":"\ud83d"}},"id":7}"#);
    let reply = server.reply();
    assert_eq!((&reply["id"], &reply["result"]["isError"]), (&json!(7), &json!(true)));
    server.send(count_up(0));
    assert_eq!(server.reply()["result"]["isError"], false);
}

#[test]
fn a_patch_has_the_same_limit_as_anywhere() {
    let mut server = Server::start();
    let line = format!("+{}\n", "x".repeat((1 << 20) - 2));
    server.send(call(1, &format!("*** Add File: large\n{}", line.repeat(17))));
    assert_eq!(server.reply()["result"]["isError"], false);
    server.send(call(2, &format!("*** Add File: larger\n{}", line.repeat(65))));
    assert_eq!(server.reply()["result"]["structuredContent"]["errors"][0]["code"], "too_large");
}

#[test]
fn a_call_that_waits_can_be_cancelled_and_so_can_the_next() {
    let mut server = Server::start();
    let lock = std::fs::File::open(server.root.path()).unwrap();
    lock.lock().unwrap();
    server.send(count_up(0));
    server.send(call(1, "*** Delete File: f\n"));
    for id in [1, 0] {
        server.send(json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id}}));
    }
    server.send(json!({"jsonrpc": "2.0", "id": 2, "method": "tools/list"}));
    assert_eq!(server.reply()["id"], 2);
    assert_eq!(server.text(), "0\n");
}

#[test]
fn sigterm_in_a_commit_leaves_the_tree_whole() {
    let mut server = Server::start();
    let root = server.root.path().to_owned();
    let entries = || std::fs::read_dir(&root).unwrap().count();
    server
        .send(call(1, &(0..3000).map(|n| format!("*** Add File: {n}\n+x\n")).collect::<String>()));
    while entries() == 1 {
        std::thread::yield_now();
    }
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill {}", server.child.id())])
            .status()
            .unwrap()
            .success()
    );
    server.replies.by_ref().for_each(drop);
    server.child.wait().unwrap();
    assert!(matches!(entries(), 1 | 3001), "{}", entries());
}

#[test]
fn calls_are_taken_while_a_reply_waits_to_be_read() {
    let mut server = Server::start();
    server.send(call(
        0,
        &format!("*** Add File: large\n{}", "+more than a pipe holds\n".repeat(50_000)),
    ));
    while !server.root.path().join("large").exists() {
        std::thread::yield_now();
    }
    (0..1500).for_each(|number| server.send(count_up(number)));
    assert_eq!((0..=1500).map(|_| server.reply()).last().unwrap()["id"], 1499);
}

#[test]
#[cfg(target_os = "linux")]
fn a_stalled_reader_piles_up_no_threads() {
    let mut server = Server::start();
    (0..1500).for_each(|number| server.send(count_up(number)));
    let threads = std::fs::read_dir(format!("/proc/{}/task", server.child.id())).unwrap().count();
    assert!(threads <= 6, "{threads}");
    assert_eq!((0..1500).map(|_| server.reply()).last().unwrap()["id"], 1499);
}

fn ping(id: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "method": "ping"})
}

#[test]
fn a_batch_gets_its_replies_together() {
    let mut server = Server::start();
    let notification = json!({"jsonrpc": "2.0", "method": "notifications/roots/list_changed"});
    server.send(json!([count_up(0), notification, count_up(1), ping("p"), 5]));
    let mut ids: Vec<_> =
        server.reply().as_array().unwrap().iter().map(|it| it["id"].to_string()).collect();
    ids.sort();
    assert_eq!(ids, ["\"p\"", "0", "1", "null"]);
    assert_eq!(server.text(), "2\n");
}

#[test]
fn the_wait_for_roots_lets_a_ping_by_and_ends_with_its_call_or_the_input() {
    let mut server = Server::start_with(false, &[]);
    server.send(count_up(0));
    assert_eq!(server.reply()["method"], "roots/list");
    server.send(ping("p"));
    assert_eq!(server.reply()["id"], "p");
    server.send(
        json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 0}}),
    );
    server.send(count_up(1));
    while server.reply()["method"] != "roots/list" {}
    drop(server.child.stdin.take());
    assert_eq!(server.reply()["result"]["isError"], true);
    assert!(server.child.wait().unwrap().success());
}

#[test]
fn a_root_may_have_one_slash_and_denied_paths_hold_in_it() {
    let mut server = Server::start_with(false, &["--deny", "*.key"]);
    server.send(count_up(0));
    let (id, uri) =
        (server.reply()["id"].clone(), format!("file:{}", server.root.path().display()));
    server.send(json!({"jsonrpc": "2.0", "id": id, "result": {"roots": [{"uri": uri}]}}));
    assert_eq!(server.reply()["result"]["isError"], false);
    server.send(call(1, "*** Add File: a.key\n"));
    assert_eq!(server.reply()["result"]["structuredContent"]["errors"][0]["code"], "denied");
}
