//! What the binary says about itself.

use crate::support::Shell;

fn commands(shell: &Shell) -> Vec<String> {
    let help = shell.ok("--help");
    let section = help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = section.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(String::from).collect()
}

#[test]
fn every_command_has_examples_a_man_page_and_completions() {
    let shell = Shell::new();
    shell.ok("man pages");
    let (commands, completions) = (commands(&shell), shell.ok("completions fish"));
    assert!(commands.contains(&"place".into()));
    for command in commands {
        assert!(shell.ok(&format!("{command} --help")).contains("\nExample"), "{command}");
        assert!(
            String::from_utf8(shell.read(&format!("pages/caracole-{command}.1"))).unwrap().contains(".SH SYNOPSIS")
        );
        assert!(completions.contains(&format!("-a \"{command}\"")), "{command}");
    }
    assert!(shell.ok("man").contains(".TH caracole 1"));
}
