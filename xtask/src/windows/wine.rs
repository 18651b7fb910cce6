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

pub(crate) struct Wine {
    prefix: PathBuf,
}

pub(crate) fn install_linker() -> Result<()> {
    install::from_debian(C_COMPILER, &["gcc-mingw-w64-x86-64"])
}

impl Wine {
    pub(crate) fn start() -> Result<Self> {
        install_linker()?;
        install::from_debian("wine", &["wine", "wine64"])?;
        let wine = Self { prefix: tools::cache_dir("wine")? };
        // Otherwise each program would start the server and its services anew.
        tools::run(&mut wine.quietly("wineserver", &["--persistent"]))?;
        tools::run(&mut wine.quietly("wine", &["wineboot"]))?;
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
        let mut command = Command::new("wine");
        self.configure(&mut command).arg(program);
        command
    }

    /// Lets the command, or one that it starts, use this prefix.
    pub(crate) fn configure<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        command.env("WINEPREFIX", &self.prefix).env("WINEDEBUG", "-all");
        // Wine decodes arguments and file names by the locale.
        command.env("LC_ALL", "C.UTF-8").env("V4A_TEST_SHARE", SHARE)
    }

    /// The services that these start would keep a pipe open.
    fn quietly(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        self.configure(&mut command).args(arguments).env("WINEDLLOVERRIDES", "mscoree,mshtml=");
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        // It ends only what runs in this prefix.
        let _ = self.quietly("wineserver", &["--kill"]).status();
    }
}

/// How a program under Wine names a path of this machine.
pub(crate) fn windows_path(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', r"\")
}
