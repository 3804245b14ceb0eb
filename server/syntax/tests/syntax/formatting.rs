use crate::{format_text, parse, wrap_in_screen};

#[track_caller]
fn check(input: &str, expected: &str) {
    let (input, expected) =
        (parse(wrap_in_screen(input)), wrap_in_screen(&format!("  {expected}")));
    assert_eq!(input.errors(), []);
    assert_eq!(input.screens(), parse(&expected).screens());
    assert_eq!(format_text(&input).unwrap(), expected);
}

#[test]
fn sizes_as_people_type_them() {
    for size in ["120 x 40", "120X40", "120×40", "120px x 40px", "120pxx40PX", "120.0x040.001"] {
        check(&format!("\tbutton\u{a0}{size}"), "button 120x40");
    }
}

#[test]
fn positions_as_people_type_them() {
    for position in ["at -32, 9.5", "AT (-32px , 9.50)", "At(−32,+9.499)"] {
        check(&format!("b {position} 1x1"), "b 1x1 at -32,9.5");
    }
}

#[test]
fn keywords_lose_their_case_and_words_keep_theirs() {
    check(
        r#"Button / Big Pay"a \"b\" // c"Scroll 1x1 OVERLAY Where BELOW top BY 8px,In Top,align-left CANVAS{ }//x"#,
        r#"Button/Big Pay "a \"b\" // c" 1x1 overlay scroll where below top by 8, in top, align-left canvas {} //x"#,
    );
}

#[test]
fn a_first_word_is_always_a_type() {
    check("canvas  x 1x1", "canvas x 1x1");
    check("at at 1,1", "at at 1,1");
    check("größe\u{200b} 名前", "größe 名前");
}

#[test]
fn keeps_the_byte_order_mark_the_line_ending_and_single_blank_lines() {
    let input =
        "\u{feff}\r\n// top\r\nscreen a 1x1{\r\n\r\nb\r\n\r\n\r\n// c \r\n\r\n}\r\nscreen b 1x1";
    let expected =
        "\u{feff}// top\r\nscreen a 1x1 {\r\n  b\r\n\r\n  // c\r\n}\r\n\r\nscreen b 1x1\r\n";
    assert_eq!(format_text(&parse(input)).unwrap(), expected);
}

#[test]
fn refuses_text_with_errors() {
    assert_eq!(format_text(&parse(wrap_in_screen("b 1x"))), None);
}
