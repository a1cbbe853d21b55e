//! The repeated `--engine` flag, whose groups of words clap's derive cannot keep apart.

use clap::{value_parser, Arg, ArgAction, ArgMatches, Command};

use crate::arena::Setting;

pub struct Engines(pub Vec<Vec<Setting>>);

impl clap::FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let groups = matches.get_occurrences::<Setting>("engine").into_iter().flatten();
        Ok(Self(groups.map(|group| group.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl clap::Args for Engines {
    fn augment_args(command: Command) -> Command {
        command.arg(
            Arg::new("engine")
                .long("engine")
                .help("A player; give two or more")
                .value_name("KEY=VALUE")
                .value_parser(value_parser!(Setting))
                .num_args(0..)
                .action(ArgAction::Append),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}
