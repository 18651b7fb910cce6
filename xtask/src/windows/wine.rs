//! A Wine prefix of the task's own, whose server runs for as long as the value lives.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Result;

use crate::{install, tools};

const C_COMPILER: &str = "x86_64-w64-mingw32-gcc";
/// Wine serves it from a directory in the prefix, with no network.
const SHARE: &str = r"\\v4a-test\share";
/// Debian's Wine does not reserve the addresses that Windows fixes. Now and then Linux puts a new
/// process's heap on one, and it dies with error 1359. This fixes the heap's place, for children too.
const STEADY_WINE: [&str; 3] = ["setarch", "--addr-no-randomize", "wine"];

pub(crate) struct Wine {
    prefix: PathBuf,
    /// The words before a Windows program's name.
    launcher: &'static [&'static str],
}

pub(crate) fn install_linker() -> Result<()> {
    install::from_debian(C_COMPILER, &["gcc-mingw-w64-x86-64"])
}

impl Wine {
    pub(crate) fn start() -> Result<Self> {
        install_linker()?;
        install::from_debian("wine", &["wine", "wine64"])?;
        let wine = Self { prefix: tools::cache_dir("wine")?, launcher: launcher() };
        // Otherwise each program would start the server and its services anew.
        tools::run(&mut wine.server("--persistent"))?;
        tools::run(&mut quietly(wine.command("wineboot")))?;
        let library = wine.prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            let source = tools::workspace_root().join("xtask/src/windows/process_prng.c");
            tools::run(Command::new(C_COMPILER).args(["-shared", "-o"]).arg(library).arg(source))?;
        }
        fs::create_dir_all(wine.prefix.join("dosdevices/unc/v4a-test/share"))?;
        Ok(wine)
    }

    /// A command that runs a Windows program.
    pub(crate) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(self.launcher[0]);
        self.configure(&mut command).args(&self.launcher[1..]).arg(program);
        command
    }

    /// For cargo's setting of that name.
    pub(crate) fn runner(&self) -> String {
        self.launcher.join(" ")
    }

    /// Lets the command, or one that it starts, use this prefix.
    pub(crate) fn configure<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        command.env("WINEPREFIX", &self.prefix).env("WINEDEBUG", "-all");
        // Wine decodes arguments and file names by the locale.
        command.env("LC_ALL", "C.UTF-8").env("V4A_TEST_SHARE", SHARE)
    }

    fn server(&self, option: &str) -> Command {
        let mut command = Command::new("wineserver");
        self.configure(&mut command).arg(option);
        quietly(command)
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        // It ends only what runs in this prefix.
        let _ = self.server("--kill").status();
    }
}

/// The services that it starts would keep a pipe open.
fn quietly(mut command: Command) -> Command {
    command.env("WINEDLLOVERRIDES", "mscoree,mshtml=");
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn launcher() -> &'static [&'static str] {
    let [setarch, option, _] = STEADY_WINE;
    if Command::new(setarch).args([option, "true"]).status().is_ok_and(|it| it.success()) {
        return &STEADY_WINE;
    }
    println!("`{setarch} {option}` does not work here, so Wine may fail to start a process");
    &["wine"]
}

/// How a program under Wine names a path of this machine.
pub(crate) fn windows_path(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', r"\")
}
