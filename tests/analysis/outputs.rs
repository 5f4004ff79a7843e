//! No output of a command replaces one of its inputs.

use std::fs;

use crate::Folder;

#[test]
fn an_output_that_is_an_input_is_refused() {
    let (list, game, rules) = ("8/2dd4/8/8/8/8/8/1BF5 w\n".repeat(2), "1. Ra3-a4 Rb6-b5 1-0\n", "max_eats = 3\n");
    for (input, contents, arguments) in [
        ("in", game, "review in --depth 1 --html ./in"),
        ("in", game, "review in --depth 1 --html link"),
        ("in", game, "chances --fit in --out link"),
        ("in", &list, "solve in --tree link"),
        ("in", &list, "analyse in --depth 1 --svg link"),
        ("b-2.svg", &list, "analyse b-2.svg --depth 1 --svg b.svg"),
        ("in", rules, "analyse startpos --depth 1 --variant ./in --svg in"),
        ("in", rules, "analyse startpos --depth 1 --option Rules=./in --svg in"),
        ("in", rules, "solve 8/2dd4/8/8/8/8/8/1BF5 w --variant ./in --tree in"),
        ("report.md", rules, "variant test report.md --games 2 --depth 1 --out ."),
        ("in", rules, "book build --searches 1 --variant ./in --out link"),
        ("mass-2.partial", rules, "tablebase build --mass 2 --variant mass-2.partial --out ."),
    ] {
        let folder = Folder::with(input, contents);
        fs::hard_link(folder.path(input), folder.path("link")).unwrap();
        let run = folder.run(arguments);
        assert!(run.status == Some(1) && run.errors.contains("is an input"), "{arguments}: {}", run.errors);
        assert_eq!(folder.read(input), contents, "{arguments}");
    }
}
