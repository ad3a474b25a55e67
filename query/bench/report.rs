//! Prints the figures as the Markdown tables of `docs/performance.md`.

/// Starts a table. Each of the `queries` but the first, which is ours, gets a column of ratios.
pub fn heading(title: &str, queries: &[String]) {
    let others = queries.iter().skip(1).filter_map(|command| command.split('/').next());
    let others = Vec::from_iter(others.map(|name| format!("to {name}")));
    println!("\n### {title}\n");
    print_line("work", "measured", "yardstick", "ratio", &others);
    println!("|---|{}", "---:|".repeat(3 + others.len()));
}

/// A figure with its unit, and a yardstick in the same unit with its name.
pub fn row(work: &str, (value, unit): (f64, &str), yardstick: (f64, &str)) {
    compared_row(work, (&[value], unit), Some(yardstick));
}

/// Like [`row`], but our figure is followed by those of the other programs.
pub fn compared_row(work: &str, (values, unit): (&[f64], &str), yardstick: Option<(f64, &str)>) {
    let ours = values[0];
    let show = |value: f64| format!("{value:.*} {unit}", if value < 10.0 { 3 } else { 1 });
    let ratio_to = |value: f64| format!("{:.2}", ours / value);
    let (yardstick, ratio) = yardstick
        .map(|(value, name)| (format!("{}, {name}", show(value)), ratio_to(value)))
        .unwrap_or_default();
    let others = Vec::from_iter(values[1..].iter().copied().map(ratio_to));
    print_line(work, &show(ours), &yardstick, &ratio, &others);
}

fn print_line(work: &str, measured: &str, yardstick: &str, ratio: &str, others: &[String]) {
    let others: String = others.iter().map(|other| format!(" {other:>14} |")).collect();
    println!("| {work:<48} | {measured:>9} | {yardstick:>21} | {ratio:>5} |{others}");
}
