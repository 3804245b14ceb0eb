use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use reglet_formats::convert_native_screens;
use reglet_layout::{
    Component, Insets, Kind, Length, Name, NodeId, Rect, Screen, Size, find_violations,
};
use reglet_syntax::{parse, print_screens};

use crate::support::format_violations;

/// Hides a component, or gives it insets, if its name says so.
fn set_presentation(component: &mut Component) {
    component.is_hidden = component.title().contains("Hidden");
    if component.title().contains("Inset") {
        component.insets =
            Some(Box::new(Insets { right: Length::from_units(40), ..Insets::default() }));
    }
    component.children.iter_mut().for_each(set_presentation);
}

#[test]
fn converts_names_hidden_components_and_insets() {
    let text = "screen IDD_ABOUT 200x200 {
        label lblInset 100x20 at 0,0
        input IDC_NAME 100x20 at 80,0
        button IdcName 60x20 at 150,10
        button btnHidden 60x20 at 80,0
        button parkedHidden 60x20 at 900,50
        label edgeInset 100x20 at 120,80
        group 100x50 at 0,120 {
          label innerInset 100x20 at 20,0
        }
      }";
    let mut screens = parse(text).into_screens();
    set_presentation(&mut screens[0]);
    let skipped = convert_native_screens(&mut screens);
    let printed = print_screens(&screens);
    assert_snapshot!(format!("{printed}{}{}", format_violations(parse(&printed).screens()), skipped[0]), @"
    screen idd-about 200x200 {
      label lbl-inset 100x20 at 0,0
      input idc-name 100x20 at 80,0 where over lbl-inset
      button idc-name-2 60x20 at 150,10
      button btn-hidden 60x20 at 80,0 overlay
      button parked-hidden 60x20 at 140,50 overlay
      label edge-inset 80x20 at 120,80 overlay
      group 100x50 at 0,120 {
        label inner-inset 100x20 at 20,0 overlay
      }
    }
    ! idc-name-2 overlaps idc-name
    ! idc-name-2 overhangs
    invisible overhangs of the screen (2): `parked-hidden`, `edge-inset`
    ");
}

fn generate_component(depth: u32) -> BoxedStrategy<Component> {
    let children = match depth {
        0 => Just(Vec::new()).boxed(),
        _ => prop::collection::vec(generate_component(depth - 1), 0..4).boxed(),
    };
    let rect = (-20..110_i64, -20..110_i64, 1..120_i64, 1..120_i64);
    (rect, 0..6_i64, children)
        .prop_map(|((x, y, w, h), presentation, children)| Component {
            is_hidden: presentation == 0,
            insets: (presentation > 2)
                .then(|| Box::new(Insets::uniform(Length::from_units(presentation * 4)))),
            children,
            ..Component::from_rect(Kind::new("box"), Rect::from_units(x, y, w, h))
        })
        .boxed()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 512,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn adds_no_violation(children in prop::collection::vec(generate_component(2), 1..5)) {
        let mut screens = [Screen::new_screen(Name::new("a"), Size::from_units(150, 150), children)];
        screens[0].assign_ids(NodeId(0));
        let expected = find_violations(&screens[0]);
        convert_native_screens(&mut screens);
        let document = parse(print_screens(&screens));
        prop_assert_eq!(document.errors(), []);
        let actual = find_violations(&document.screens()[0]);
        prop_assert!(actual.is_subset(&expected), "{:?}\n{}", actual.difference(&expected), document.text());
    }
}
