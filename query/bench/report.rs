//! Prints the rows.

pub fn header(has_other: bool) {
    let last = if has_other { "to other" } else { "" };
    println!("{:<52} {:>11} {:>26} {:>6} {last:>9}", "work", "measured", "yardstick", "ratio");
}

/// A figure with its unit, and a yardstick in the same unit with its name.
pub fn row(work: &str, figure: (f64, &str), yardstick: (f64, &str)) {
    row_with_other(work, figure, yardstick, None);
}

/// `other` is the same figure for the other `query`.
pub fn row_with_other(
    work: &str,
    (value, unit): (f64, &str),
    (yardstick, name): (f64, &str),
    other: Option<f64>,
) {
    let show = |value: f64| format!("{value:.*} {unit}", if value < 10.0 { 3 } else { 1 });
    let named_yardstick = format!("{} {name}", show(yardstick));
    let to_other = other.map(|other| format!("{:.2}", value / other)).unwrap_or_default();
    let ratio = value / yardstick;
    println!("{work:<52} {:>11} {named_yardstick:>26} {ratio:>6.2} {to_other:>9}", show(value));
}
