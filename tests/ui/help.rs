use crate::support::{assert_has, Sandbox};

fn subcommands(help: &str) -> Vec<&str> {
    let list = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let entries = list.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    entries.filter_map(|line| line.split_whitespace().next()).filter(|&it| it != "help").collect()
}

#[test]
fn every_subcommand_has_an_example() {
    let (sandbox, mut commands, mut count) = (Sandbox::new(), vec![String::new()], 0);
    while let Some(command) = commands.pop() {
        let help = sandbox.run(&format!("{command} --help"));
        let (_, example) = help.split_once("\nExample").unwrap_or_else(|| panic!("{help}"));
        assert_has(example, &format!("ninefold{command} "));
        commands.extend(subcommands(&help).iter().map(|name| format!("{command} {name}")));
        count += 1;
    }
    assert!(count >= 14, "{count}");
}

#[test]
fn completions_know_the_subcommands_and_flags() {
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        let script = Sandbox::new().run(&format!("completions {shell}"));
        for word in ["review", "no-open", "sprt"] {
            assert_has(&script, word);
        }
    }
}
