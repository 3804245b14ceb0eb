use clap::builder::{PossibleValuesParser, TypedValueParser};
use reglet_lint::Rule;

use crate::console::{self, ExitStatus};

/// Explain a rule, or list them
#[derive(clap::Args)]
pub struct Args {
    /// The rule to explain
    #[arg(ignore_case = true, hide_possible_values = true, value_parser = create_rule_parser())]
    name: Option<Rule>,
    /// Print every rule's page
    #[arg(long, conflicts_with = "name")]
    all: bool,
}

fn create_rule_parser() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new(Rule::ALL.map(Rule::name))
        .try_map(|name| Rule::from_name(&name).ok_or("no such rule"))
}

pub fn run(args: Args) -> anyhow::Result<ExitStatus> {
    console::print(match args.name {
        Some(rule) => format_page(rule),
        None if args.all => Rule::ALL.map(format_page).join("\n"),
        None => Rule::ALL.map(format_overview).concat(),
    })?;
    Ok(ExitStatus::Success)
}

fn format_page(rule: Rule) -> String {
    let (name, level) = (rule.name(), rule.default_level().name());
    format!("## {name}\n\nDefault level: {level}.\n\n{}", rule.manual())
}

fn format_overview(rule: Rule) -> String {
    format!("{:<19}{:<9}{}\n", rule.name(), rule.default_level().name(), rule.manual().summary)
}
