//! The program's `--help`, with its subcommands grouped by use.

use std::fmt::Write;

use clap::Command;
use clap::builder::StyledStr;

const GROUPS: [(&str, &[&str]); 5] = [
    ("Play", &["gui"]),
    ("Analyse", &["analyse", "review", "book", "chances", "solve", "tablebase", "puzzles"]),
    ("Tune by self-play", &["tune", "coefficients", "selfplay", "train", "work"]),
    ("Measure", &["match", "stats", "variant", "bench", "perft"]),
    ("Set up", &["completions"]),
];

const TEMPLATE: &str = "{about-with-newline}\n{usage-heading} {usage}\n";

/// Clap has one heading for all subcommands, so each group is laid out as a command of its own.
pub(super) fn grouped(program: Command) -> Command {
    let (style, mut text) = (*program.get_styles().get_header(), StyledStr::new());
    for (heading, names) in GROUPS {
        let members = names
            .iter()
            .filter_map(|name| program.find_subcommand(name))
            .zip(0..)
            .map(|(member, place)| member.clone().display_order(place));
        let group = Command::new(heading).subcommands(members).disable_help_subcommand(true);
        if group.has_subcommands() {
            let list = group.help_template("{subcommands}").render_help();
            _ = write!(text, "\n{style}{heading}:{style:#}\n{}", list.ansi());
        }
    }
    let options = format!("\n{style}Options:{style:#}\n{{options}}{{after-help}}");
    program.help_template(format!("{TEMPLATE}{}{options}", text.ansi()))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_help_lists_every_subcommand_once_under_a_heading() {
        let program = super::super::Arguments::command();
        let help = grouped(program.clone()).render_help().to_string();
        for name in program.get_subcommands().map(Command::get_name) {
            assert_eq!(
                help.lines().filter(|line| line.starts_with(&format!("  {name} "))).count(),
                1,
                "{name}\n{help}"
            );
        }
        assert!(help.contains("\nMeasure:\n  match ") && help.contains("\nOptions:\n"), "{help}");
    }
}
