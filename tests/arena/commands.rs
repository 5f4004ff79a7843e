//! Which program an engine's keys start, and with which arguments.

use crate::{Folder, mock};

const SHORT: &str = "--depth 1 --option Hash=1 --games 2 --max-moves 1 --ready-timeout 60";

/// Makes engines that note their own path and arguments in `started`.
#[cfg(unix)]
fn with_engines(paths: &[&str]) -> Folder {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    for path in paths {
        let (file, log) = (folder.path(path), folder.path("started"));
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        folder.write(path, format!("#!/bin/sh\necho {path} \"$@\" >>'{}'\nexec '{}'\n", log.display(), crate::PROGRAM));
        std::fs::set_permissions(file, std::fs::Permissions::from_mode(0o755)).unwrap();
    }
    folder
}

/// What was started, and what the match said on standard error.
#[cfg(unix)]
fn started(folder: &Folder, engines: &str) -> (String, String) {
    folder.write("started", "");
    let output = folder.command(&format!("match {engines} {SHORT}")).output().unwrap();
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{engines}: {notes}");
    (folder.read("started").trim().replace('\n', ", "), notes)
}

#[test]
#[cfg(unix)]
fn a_program_is_looked_for_in_its_engines_folder() {
    let folder = with_engines(&["eng", "new/eng", "old/eng", "old/my eng", "bare/other"]);
    for (engines, expected) in [
        ("--engine dir=new --engine dir=old --each cmd=./eng", "new/eng, old/eng"),
        ("--engine cmd=eng dir=new --engine cmd=./eng", "new/eng, eng"),
        ("--engine 'cmd=./my eng' dir=old --engine dir=new --each 'cmd=./eng -x'", "old/my eng, new/eng -x"),
    ] {
        assert_eq!(started(&folder, engines), (expected.into(), String::new()));
    }
    let (programs, notes) = started(&folder, "--engine dir=new --engine dir=bare --each cmd=./eng");
    assert!(programs == "new/eng, eng" && notes.contains("bare has no ./eng"), "{programs}: {notes}");
}

#[test]
#[cfg(unix)]
fn a_mistyped_path_with_a_space_never_starts_another_engine_in_silence() {
    let folder = with_engines(&["Old", "Old 3/eng", "nets/a"]);
    for path in ["./Old 2/eng", "./Old 3/egn", "Old build 2/eng"] {
        folder.assert_refused(&format!("match --engine 'cmd={path}' --engine {SHORT}"), 2, "the rest of its path");
    }
    let quiet =
        started(&folder, r#"--engine 'cmd=./Old 3/eng' --engine 'cmd=./Old nets/a' --engine 'cmd="./Old" 2/eng'"#);
    assert_eq!(quiet, ("Old 3/eng, Old nets/a, Old 2/eng".into(), String::new()));
    assert!(started(&folder, "--engine 'cmd=./Old 2' --engine").1.contains("running ./Old with the arguments"));
}

#[test]
fn arguments_keep_their_backslashes_and_a_restart_is_a_new_process() {
    let folder = Folder::new();
    folder.text(&format!(
        r#"match {} 'args=C:\nets\a "C:\My Logs\"' restart=on --engine {SHORT}"#,
        mock::engine("sound")
    ));
    assert_eq!(folder.read("arguments"), format!("{:?}\n", [r"C:\nets\a", r"C:\My Logs\"]).repeat(2));
}
