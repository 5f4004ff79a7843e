use std::process::{Command, Stdio};

/// Has `dualchess work` play a run's units in an empty folder, and returns the run's report.
pub fn relayed(mut run: Command) -> String {
    let elsewhere = tempfile::tempdir().unwrap();
    let mut run = run.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::inherit()).spawn().unwrap();
    let mut worker = Command::new(env!("CARGO_BIN_EXE_dualchess"));
    worker.arg("work").current_dir(&elsewhere).stdin(run.stdout.take().unwrap()).stdout(run.stdin.take().unwrap());
    let worked = worker.stderr(Stdio::piped()).output().unwrap();
    // The run sees the end of its answers only once these copies of the pipes are closed too.
    drop(worker);
    let report = String::from_utf8(worked.stderr).unwrap();
    assert!(run.wait().unwrap().success() && worked.status.success(), "{report}");
    report
}
