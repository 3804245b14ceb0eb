use insta::assert_snapshot;
use reglet_arrange::{Options, tidy};
use reglet_layout::{NodeId, Rect, Screen};

use crate::support::run_command;

fn check(text: &str) -> String {
    run_command(text, None, tidy)
}

#[test]
fn straightens_a_rough_form() {
    assert_snapshot!(check("screen a 800x600 {
        label 98x21 at 41,52
        input 302x41 at 158,39
        label 101x20 at 38,109
        input 297x38 at 161,102
        label 100x19 at 43,173
        input 300x40 at 163,159
        button 120x40 at 337,231
    }"), @"
    screen a 800x600 {
      label 100x20 at 41,49
      input 300x40 at 161,39
      label 100x20 at 41,109
      input 300x40 at 161,99
      label 100x20 at 41,169
      input 300x40 at 161,159
      button 121x40 at 340,231
    }
    ");
}

const COLUMN: &str = "screen a 800x600 {
  input 300x40 at 40,40
  input 300x40 at 40,100
  input 300x40 at 42,160
  input 300x40 at 40,221
}
";

#[test]
fn moves_only_hinted_components_that_are_not_pinned_on_a_finished_screen() {
    let find_hints = |_: &Screen| vec![(NodeId(3), Rect::from_units(40, 160, 300, 40))];
    let run = |pinned_nodes: &[NodeId]| {
        run_command(COLUMN, None, |screen, options| {
            tidy(screen, &Options { find_hints: &find_hints, pinned_nodes, ..*options })
        })
    };
    assert_eq!(run(&[]), COLUMN.replace("42,", "40,"));
    assert_eq!(run(&[NodeId(3)]), COLUMN);
}

#[test]
fn contradictory_hints_end_in_one_state() {
    let find_hints = |screen: &Screen| {
        let [first, second] = [41, 42].map(|x| Rect::from_units(x, 160, 300, 40));
        vec![(NodeId(3), if screen.children[2].rect() == Some(first) { second } else { first })]
    };
    let run = |text: &str| {
        run_command(text, None, |screen, options| {
            tidy(screen, &Options { find_hints: &find_hints, ..*options })
        })
    };
    let expected = COLUMN.replace("42,", "41,");
    assert_eq!([run(COLUMN), run(&expected)], [expected.as_str(); 2]);
}

#[test]
fn hints_do_not_make_a_finished_screen_rough() {
    let find_hints = |_: &Screen| {
        vec![
            (NodeId(1), Rect::from_units(37, 40, 300, 40)),
            (NodeId(2), Rect::from_units(45, 100, 300, 40)),
        ]
    };
    let output = run_command(COLUMN, None, |screen, options| {
        tidy(screen, &Options { find_hints: &find_hints, ..*options })
    });
    assert_eq!(output, COLUMN);
}

#[test]
fn snaps_a_rough_dashboard_to_whole_cells() {
    assert_snapshot!(check("screen a 24x20 {
        chart 12.6x7.8 at 0.2,-0.3
        chart 11.4x8.4 at 12.1,0.4
        table 23.3x9.1 at 0,7.7
    }"), @"
    screen a 24x20 {
      chart 12x8 at 0,0
      chart 12x8 at 12,0
      table 24x9 at 0,8
    }
    ");
}

#[test]
fn a_few_small_offsets_do_not_make_a_screen_rough() {
    let finished = "screen a 400x300 {
  label 90x20 at 5,5
  button 60x24 at 7,40
  list 380x200 at 5,80
}
";
    assert_eq!(check(finished), finished);
}

#[test]
fn keeps_margins_and_squares_on_a_rough_screen() {
    assert_snapshot!(check("screen a 1280x800 {
        navbar 1277x63 at 2,-1
        input 302x41 at 3,100
        input 297x38 at 8,162
        input 300x44 at 5,219
        avatar 48x48 at 603,100
        avatar 51x46 at 598,160
        avatar 52x50 at 600,220
    }"), @"
    screen a 1280x800 {
      navbar 1280x63 at 0,0
      input 300x41 at 5,99
      input 300x41 at 5,162
      input 300x41 at 5,219
      avatar 48x48 at 600,99
      avatar 50x48 at 600,159
      avatar 50x48 at 600,219
    }
    ");
}

#[test]
fn reports_a_slight_overlap_that_only_resizing_would_fix() {
    assert_snapshot!(check("screen s 1280x800 {
        navbar header 1280x80 at 0,0
        sidebar nav 240x736 at 0,64
    }"), @"node 2: `nav` overlaps `header`, and neither has a free position nearby");
    assert_snapshot!(check("screen s 132x132 {
        circle a 17x17 at 0,0
        circle b 99x99 at 16,16
        circle c 18x18 at 0,57
        circle d 18x18 at 115,57
    }"), @"node 2: `b` overlaps `a`, and neither has a free position nearby");
}

#[test]
fn does_not_fix_an_overlap_by_removing_a_margin() {
    assert_snapshot!(check("screen s 400x300 {
        list a 200x200 at 4,20
        list b 196x200 at 200,20
    }"), @"node 2: `b` overlaps `a`, and neither has a free position nearby");
}

#[test]
fn does_not_separate_small_stacked_components() {
    let layers = "screen s 1280x800 {\n  led 10x10 at 40,40\n  led 10x10 at 40,40\n}\n";
    assert_eq!(check(layers), layers);
}

#[test]
fn preserves_baselines_indents_and_layers() {
    let finished = "screen a 287x133 {
  label 22x8 at 7,8
  input 219x12 at 61,7
  label 24x8 at 7,24
  input 219x12 at 61,23
  checkbox 100x10 at 7,40
  checkbox 100x10 at 17,52
  image 60x60 at 150,50
  image 60x60 at 170,60
}
";
    assert_eq!(check(finished), finished);
}

#[test]
fn snaps_to_the_grid_unless_a_relation_forbids_it() {
    let screen = "screen a 800x600 {\n image a 90x90 at 33,30\n text b 50x20 at 300,205 where below a by 10\n}";
    assert_snapshot!(run_command(screen, Some(8), tidy), @"
    screen a 800x600 {
      image a 90x90 at 32,32
      text b 50x20 at 304,132 where below a by 10
    }
    ");
}

#[test]
fn fixes_slight_overlaps_and_overhangs() {
    assert_snapshot!(check("screen a 24x20 {\n chart 12x8 at 0,0\n chart 12x8 at 11,0\n table 24x8 at 0,13\n}"), @"
    screen a 24x20 {
      chart 12x8 at 0,0
      chart 12x8 at 12,0
      table 24x8 at 0,12
    }
    ");
}

#[test]
fn names_a_relation_that_cannot_be_satisfied() {
    assert_snapshot!(check("screen s 100x100 {\n box a 60x60 at 0,0\n box b 30x60 at 70,0 where below a\n}"), @"node 2: cannot satisfy `b below a` in `s`");
}
