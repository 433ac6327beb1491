//! An ordinary `serve` in a process of its own, for a benchmark to measure.

use anyhow::{Context, Result};
use madang_server::serve::Line;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};

pub struct ServerProcess {
    child: Child,
    pub lines: Receiver<Line>,
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        let _ = self.child.wait(); // This closes its input first, which stops it.
    }
}

impl ServerProcess {
    /// Serves the game in `folder` on a free port of loopback, until this process lets go of it.
    pub fn command(folder: &Path) -> Result<Command> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("serve").arg(folder).arg("--data").arg(folder.join("data"));
        command.args(["--listen", "127.0.0.1:0", "--json", "--until-stdin-ends"]);
        Ok(command)
    }

    pub fn spawn(command: &mut Command) -> Result<Self> {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot start the server")?;
        let stdout = child.stdout.take().context("the server has no output")?;
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            let lines =
                BufReader::new(stdout).lines().map_while(|line| serde_json::from_str(&line.ok()?).ok());
            lines.into_iter().try_for_each(|line| sender.send(line).ok())
        });
        Ok(Self { child, lines })
    }
}
