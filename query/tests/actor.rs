//! A submission for the tests, on any system and with no compiler. Its last argument is a script of
//! one step a line, such as `sleep 100` and then `solve 2048`. So it also stands in for an
//! interpreter. A line that starts with `#` or `//` is a comment.

#[cfg(target_os = "linux")]
#[path = "actor/linux.rs"]
mod linux;

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio, exit};
use std::time::Duration;
use std::{env, hint, thread};

use query::{Board, Position, Reader, Solver};

fn main() {
    let script = env::args_os().next_back().and_then(|path| fs::read(path).ok());
    let script = String::from_utf8_lossy(&script.unwrap_or_default()).into_owned();
    for step in script.lines().map(str::trim_start) {
        if step.is_empty() || step.starts_with('#') || step.starts_with("//") {
            continue;
        }
        let (verb, object) = step.split_once(' ').unwrap_or((step, ""));
        act(verb, object).unwrap_or_else(|error| {
            eprintln!("{verb}: {error}");
            exit(1)
        });
    }
}

fn act(verb: &str, object: &str) -> io::Result<()> {
    // The tests' harness fails any test that comes across these words.
    let mistyped = || -> ! {
        eprintln!("mistyped step: {verb} {object}");
        exit(1)
    };
    let number = || object.parse::<u64>().unwrap_or_else(|_| mistyped());
    match verb {
        "solve" if ["bubble", "2048"].contains(&object) => {
            println!("{}", solve(object, io::stdin()))
        }
        "solve-files" => {
            let (input, output) = object.split_once(' ').unwrap_or_else(|| mistyped());
            fs::write(output, solve("2048", File::open(input)?))?;
        }
        "print" => println!("{object}"),
        // The grader first tries each language on a trivial program. These are the lines of its
        // Python and Pascal ones.
        "import" | "begin" => {}
        "print(0)" => println!("0"),
        // It fills standard error with numbered lines.
        "moan" => {
            let lines: String = (0..100_000).map(|line| format!("{line} {object}\n")).collect();
            eprint!("{lines}");
        }
        "flood" => loop {
            println!("{}", " ".repeat(100_000));
        },
        "spin" => loop {
            hint::black_box(());
        },
        "sleep" => thread::sleep(Duration::from_millis(number())),
        "hog" => drop(hint::black_box(vec![1_u8; (number() as usize) << 20])),
        "reserve" => drop(hint::black_box(Vec::<u8>::with_capacity((number() as usize) << 20))),
        "recurse" => recurse(number() << 10),
        "exit" => exit(number() as i32),
        "read" => drop(fs::read(object)?),
        "create" => drop(File::create_new(object)?),
        "overwrite" => fs::write(object, "")?,
        // The file is all one hole, and takes no room.
        "grow" => File::create("large")?.set_len(number() << 20)?,
        "start" => start_sleepers(number())?,
        #[cfg(unix)]
        "read-open" => {
            // SAFETY: the buffer has room for the one byte.
            let read = unsafe { libc::read(number() as i32, [0_u8].as_mut_ptr().cast(), 1) };
            if read < 0 {
                return Err(io::Error::last_os_error());
            }
        }
        "list" => drop(fs::read_dir(object)?),
        "run" => drop(Command::new(object).stdin(Stdio::null()).output()?),
        // A child does the rest of the line.
        "child" => {
            fs::write("step", object)?;
            let status = Command::new(env::current_exe()?).arg("step").status()?;
            if !status.success() {
                exit(1);
            }
        }
        #[cfg(target_os = "linux")]
        "try" => linux::try_call(object).unwrap_or_else(|| mistyped())?,
        "bind" => drop(TcpListener::bind("127.0.0.1:0")?),
        "connect" => drop(TcpStream::connect(("127.0.0.1", number() as u16))?),
        "seek" => File::open("/dev/stdin")?.seek(io::SeekFrom::End(0)).map(drop)?,
        "need" => drop(env::var(object).map_err(io::Error::other)?),
        // `hold lock` locks the file `lock` until the actor dies, and creates `lock.held` to say so.
        "hold" => {
            let file = File::options().write(true).create(true).truncate(false).open(object)?;
            file.lock_shared()?;
            File::create(format!("{object}.held"))?;
            std::mem::forget(file);
        }
        "leave" => leave_child(object)?,
        _ => mistyped(),
    }
    Ok(())
}

fn solve(problem: &str, input: impl Read) -> String {
    if problem == "2048" {
        return Reader::<Position, _>::new(input).next().unwrap().unwrap().score().to_string();
    }
    let board: Board = Reader::new(input).next().unwrap().unwrap();
    Solver::without_table().answer(board).unwrap().to_string()
}

fn recurse(kibibytes: u64) {
    let frame = hint::black_box([0_u8; 1000]);
    if kibibytes > 0 {
        recurse(kibibytes - 1);
    }
    hint::black_box(&frame);
}

/// Starts so many children, which sleep for a minute.
fn start_sleepers(count: u64) -> io::Result<()> {
    fs::write("sleeper", "sleep 60000")?;
    for _ in 0..count {
        Command::new(env::current_exe()?).arg("sleeper").stdin(Stdio::null()).spawn()?;
    }
    Ok(())
}

/// Starts a child that holds a lock and sleeps. On Linux it also leaves the process group.
fn leave_child(lock: &str) -> io::Result<()> {
    let script = format!("{lock}.script");
    let held = format!("{lock}.held");
    fs::write(&script, format!("hold {lock}\nsleep 600000"))?;
    let _ = fs::remove_file(&held);
    let mut child: Command = bubble_core::testing::command(env::current_exe()?.to_str().unwrap());
    #[cfg(target_os = "linux")]
    if bubble_core::testing::emulator().is_none() {
        std::os::unix::process::CommandExt::process_group(&mut child, 0);
    }
    child.arg(script).spawn()?;
    while !fs::exists(&held)? {
        thread::sleep(Duration::from_millis(5));
    }
    Ok(())
}
