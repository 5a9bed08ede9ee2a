//! The commands, as clap has them.

use clap::{Arg, ArgAction, Command};

use super::{assert_page_has, table};

/// A longer list of an argument's values is left to `--help`.
const MOST_VALUES: usize = 5;

#[test]
fn it_lists_every_command_with_its_arguments() {
    let program = qtetris::cli::commands();
    let rows: Vec<_> = program
        .get_subcommands()
        .flat_map(|command| rows(command.get_name(), command))
        .collect();
    let list = table(["Command", "What it does"], &rows);
    assert_page_has("commands.md", &[("commands", list)]);
}

fn rows(name: &str, command: &Command) -> Vec<[String; 2]> {
    if command.has_subcommands() {
        return command
            .get_subcommands()
            .flat_map(|inner| rows(&format!("{name} {}", inner.get_name()), inner))
            .collect();
    }
    let options = command.get_arguments().filter(|it| !it.is_positional());
    let arguments = command.get_positionals().chain(options);
    let mut words = vec![name.to_owned()];
    words.extend(arguments.map(usage));
    let about = command.get_about().unwrap().to_string();
    vec![[format!("`{}`", words.join(" ")), about]]
}

/// Such as `STUDY` or `[--where FILTER]...`.
fn usage(argument: &Arg) -> String {
    let flag = argument.get_long().map(|long| format!("--{long}"));
    let value = argument
        .get_action()
        .takes_values()
        .then(|| value(argument));
    let words: Vec<_> = flag.into_iter().chain(value).collect();
    let mut usage = words.join(" ");
    if !argument.is_required_set() {
        usage = format!("[{usage}]");
    }
    if matches!(argument.get_action(), ArgAction::Append) {
        usage += "...";
    }
    usage
}

fn value(argument: &Arg) -> String {
    let possible = argument.get_possible_values();
    if (1..=MOST_VALUES).contains(&possible.len()) {
        let names: Vec<_> = possible.iter().map(|value| value.get_name()).collect();
        return names.join("|");
    }
    let name = &argument.get_value_names().unwrap()[0];
    let count = argument.get_num_args();
    if count.is_some_and(|count| count.min_values() == 0) {
        format!("[{name}]")
    } else {
        name.to_string()
    }
}
