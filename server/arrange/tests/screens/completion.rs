use reglet_arrange::{Options, arrange};
use reglet_layout::{Change, Length, Screen};
use reglet_neural::Models;
use reglet_suggest::Suggester;

use crate::support::{Outcome, run_command};

const FORM: &str = "
screen s 400x300 {
  input email 320x40 at 41,40
  input pw 320x40 at 40,96
  text a 100x20 at 40,150
  text b 100x20 at 42,168
  button go
}";

fn arrange_with_models(screen: &Screen, options: &Options) -> Outcome {
    let models = Models::built_in();
    let suggester = Suggester { fallback: Some(&models), ..options.suggester };
    arrange(screen, &Options { suggester, more: true, ..*options })
}

#[test]
fn adds_no_component_below_the_scale_of_the_screen() {
    run_command(FORM, None, |screen, options| {
        let changes = arrange_with_models(screen, options)?;
        for change in &changes {
            if let Change::Insert(insertion) = change {
                assert!(
                    insertion.component.size.unwrap().h >= Length::from_units(14),
                    "{change:?}"
                );
            }
        }
        Ok(changes)
    });
}

#[test]
fn ignores_a_library_that_holds_only_the_same_screen() {
    let with_copy = run_command(&FORM.repeat(2), None, arrange_with_models);
    assert!(with_copy.contains("button go 120x40 at"), "{with_copy}");
    assert_eq!(with_copy, run_command(FORM, None, arrange_with_models));
}
