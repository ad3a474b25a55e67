//! Single numbers, and text for messages.

use bubble_text::{excerpt, printable};

use crate::syntax::number::{Number, parse};

#[test]
fn names_stay_as_written_but_cannot_act() {
    for name in ["Ann\u{A0}Lee", "山田\u{3000}太郎", "علی\u{200C}رضا", "O'Neil \"\\\""] {
        assert_eq!(printable(name.as_bytes()), name);
    }
    assert_eq!(printable("a\x1b[2J\n\u{202E}b".as_bytes()), r"a\u{1b}[2J\n\u{202e}b");
    assert_eq!(printable(b"a\xff"), r"a\xff");
}

#[test]
fn an_excerpt_hides_nothing_and_cuts_no_letter() {
    assert_eq!(excerpt("4\u{AD}\t\u{2066}".as_bytes()), r"4\u{ad}\t\u{2066}");
    assert_eq!(excerpt("\"и\u{306}\\'".as_bytes()), "\"и\u{306}\\'");
    let long = format!("a{}", "ə".repeat(40));
    assert_eq!(excerpt(long.as_bytes()), format!("a{}...", "ə".repeat(39)));
}

#[test]
fn numbers_are_read_exactly() {
    for four in ["4", "+4", "04", "4.", "4.000", "4,0", "4e0", "4.0E+00", "0.4e1", "400e-2"] {
        assert_eq!(parse(four.as_bytes()), Some(Number::Whole(4)), "{four}");
    }
    for fraction in ["2.5", ".4", "4e-1", "4.00000000000000000000001", "1e-99999999999999999999"] {
        assert_eq!(parse(fraction.as_bytes()), Some(Number::Fraction), "{fraction}");
    }
    for huge in ["18446744073709551620", "4e64", "1e99999999999999999999"] {
        assert_eq!(parse(huge.as_bytes()), Some(Number::Whole(i64::MAX)), "{huge}");
    }
    for text in ["", ".", "-", "e4", "4e", "4e+", "4x", "0x4", "4.0.0", "nan", "--4"] {
        assert_eq!(parse(text.as_bytes()), None, "{text}");
    }
    assert_eq!(parse(b"-2"), Some(Number::Whole(-2)));
    assert_eq!(parse(b"-0.0e99"), Some(Number::Whole(0)));
}
