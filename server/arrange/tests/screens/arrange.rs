use insta::assert_snapshot;
use reglet_arrange::{MAX_UNPLACED, Options, arrange};
use reglet_suggest::{Engine, Suggester};

use crate::support::run_command;

fn check(text: &str) -> String {
    run_command(text, None, arrange)
}

const LIBRARY: &str = "
screen known 400x400 {
  title 200x30 at 20,20
  label 80x20 at 20,75
  input 270x30 at 110,70
  label 80x20 at 20,115
  input 270x30 at 110,110
  button 90x30 at 290,160
}";

#[test]
fn a_form_needs_no_library() {
    let form = "screen a 1280x800 {\n navbar\n title\n label\n input\n label\n select\n button\n button\n}";
    assert_snapshot!(run_command(form, Some(8), arrange), @"
    screen a 1280x800 {
      navbar 1280x64 at 0,0
      title 480x40 at 32,96
      label 120x24 at 32,152
      input 480x40 at 32,184
      label 120x24 at 32,240
      select 480x40 at 32,272
      button 120x40 at 256,328
      button 120x40 at 392,328
    }
    ");
}

#[test]
fn a_dashboard_fills_its_columns() {
    assert_snapshot!(check("screen a 24x32 scroll {\n row\n stat\n stat\n stat\n wibble\n wibble\n table\n}"), @"
    screen a 24x32 scroll {
      row 24x1 at 0,0
      stat 8x4 at 0,1
      stat 8x4 at 8,1
      stat 8x4 at 16,1
      wibble 12x8 at 0,5
      wibble 12x8 at 12,5
      table 24x9 at 0,13
    }
    ");
}

#[test]
fn an_extra_row_repeats_a_template_row_and_shifts_the_rest() {
    let form =
        "screen a 500x400 {\n title\n label\n input\n label\n input\n label\n input\n button\n}";
    let arrange_by_knn = |screen: &_, options: &Options| {
        let suggester = Suggester { engine: Engine::Knn, ..options.suggester };
        arrange(screen, &Options { suggester, ..*options })
    };
    assert_snapshot!(run_command(&format!("{form}{LIBRARY}"), None, arrange_by_knn), @"
    screen a 500x400 {
      title 200x30 at 20,20
      label 80x20 at 20,75
      input 370x30 at 110,70
      label 80x20 at 20,115
      input 370x30 at 110,110
      label 80x20 at 20,155
      input 370x30 at 110,150
      button 90x30 at 390,200
    }
    ");
}

#[test]
fn more_completes_a_screen_from_its_nearest_template() {
    let start = "screen a 400x400 {\n title 200x30 at 20,20\n label 80x20 at 20,75\n}";
    let more = |screen: &_, options: &Options| arrange(screen, &Options { more: true, ..*options });
    assert_snapshot!(run_command(&format!("{start}{LIBRARY}"), None, more), @"
    screen a 400x400 {
      title 200x30 at 20,20
      label 80x20 at 20,75
      input 270x30 at 110,70
      label 80x20 at 20,115
      input 270x30 at 110,110
      button 90x30 at 290,160
    }
    ");
}

#[test]
fn containers_enclose_their_children() {
    assert_snapshot!(check("screen a 800x600 {\n card {\n heading\n panel {\n image 300x200\n }\n button\n }\n}"), @"
    screen a 800x600 {
      card 512x376 at 32,32 {
        heading 480x40 at 16,16
        panel 332x232 at 16,72 {
          image 300x200 at 16,16
        }
        button 120x40 at 228,320
      }
    }
    ");
}

#[test]
fn relations_determine_sizes_and_positions() {
    assert_snapshot!(check("screen a 800x600 {
        input find where align-left canvas by 10, left-of go by 5, align-top go
        button go 100x30 where align-right canvas by 10, align-bottom canvas by 10
        list 200x90 at 10,10 where same-width-as chart
        chart chart at 300,10
    }"), @"
    screen a 800x600 {
      input find 675x30 at 10,560 where align-left canvas by 10, left-of go by 5, align-top go
      button go 100x30 at 690,560 where align-right canvas by 10, align-bottom canvas by 10
      list 200x90 at 10,10 where same-width-as chart
      chart chart 200x180 at 300,10
    }
    ");
}

#[test]
fn a_conflict_names_only_the_conflicting_relations() {
    assert_snapshot!(check("screen s 800x600 scroll {
        text a where below c, align-left canvas
        text b where below a
        text c where below b, same-width-as a
        text d where below c
    }"), @"node 1: cannot satisfy `a below c`, `b below a` and `c below b` together in `s`");
    assert_snapshot!(check("screen s 100x100 {\n box a 60x60\n box b 60x60\n}"), @"node 2: found no free position for `b` 60x60 in `s` 100x100");
    assert_snapshot!(check("screen s 100x100 {\n box a where below nothing\n}"), @"node 1: cannot satisfy `a below nothing`: no sibling is named `nothing`");
}

#[test]
fn long_screens_are_arranged_up_to_the_limit() {
    let create_rows =
        |count| format!("screen s 800x600 scroll {{\n{}}}", "label\ninput\n".repeat(count));
    assert_eq!(check(&create_rows(100)).matches(" at ").count(), 200);
    assert_snapshot!(check(&create_rows(MAX_UNPLACED)), @"node 0: `s` has 1000 unplaced components, and the limit is 500");
}
