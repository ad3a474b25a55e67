//! Making suites, and grading a contest.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Result, ensure};

use crate::measure::{TABLE, once, row, shell};

const SOURCES: [(&str, &str); 2] = [
    ("bubble", include_str!("../tests/data/right/bubble.cpp")),
    ("2048", include_str!("../tests/data/right/2048.cpp")),
];
const BARE_LOOP: &str = r#"for source in class-100/*/*.cpp; do
    g++ -O2 -std=gnu++17 -o program "$source" || exit
    for test in "results/tests/$(basename "$source" .cpp)"/*.in; do ./program <"$test" || exit; done
done"#;

pub fn run() -> Result<()> {
    let few = once("query gen bubble --no-table --count 30 --out few")?;
    row("30 Bubble tests, no table", (few.seconds, "s"), (2.0, "target"));
    let many = once(&format!("query gen bubble --table {TABLE} --count 1000 --out many"))?;
    row("1,000 Bubble tests", (many.seconds, "s"), (10.0, "target"));

    for contestants in [10, 100] {
        for (number, (problem, source)) in
            (0..contestants).flat_map(|number| SOURCES.map(|one| (number, one)))
        {
            let folder = format!("class-{contestants}/{number}");
            fs::create_dir_all(&folder)?;
            fs::write(format!("{folder}/{problem}.cpp"), source)?;
        }
    }
    let contest = once("query contest class-100 --out results --seed 1 --jobs 1")?;
    ensure!(fs::read_to_string("results/standings.csv")?.matches(",AC,").count() == 200);
    row(
        "100 C++ contestants, one job",
        (contest.seconds, "s"),
        (once(&shell(BARE_LOOP))?.seconds, "bare loop"),
    );
    if cfg!(target_os = "linux") {
        row(
            "  the grader's peak memory",
            (own_peak_mb("class-100")?, "MB"),
            (own_peak_mb("class-10")?, "for 10"),
        );
    }
    Ok(())
}

/// What `wait4` gives would be the compiler's.
fn own_peak_mb(class: &str) -> Result<f64> {
    let mut command = Command::new("query");
    let mut grader = command
        .args(["contest", class, "--out", "results"])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let mut peak = 0.0;
    while grader.try_wait()?.is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", grader.id()))?;
        let kib = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
        peak = kib.and_then(|kib| kib.parse::<f64>().ok()).map_or(peak, |kib| kib * 1024e-6);
        thread::sleep(Duration::from_millis(20));
    }
    Ok(peak)
}
