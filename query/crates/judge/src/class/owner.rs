//! Whose a folder or a file is, by the names that Moodle, Canvas and teachers give them.

use super::problems::Problems;

/// What Moodle puts after a person's name and number.
const MOODLE: &str = "_assignsubmission_";
const DASH: &str = " - ";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Owner {
    pub name: String,
    /// Moodle's or Canvas's, which tells namesakes apart.
    pub number: Option<u64>,
}

impl Owner {
    pub fn of_folder(name: &str) -> Self {
        from_moodle(name)
            .map_or_else(|| Self { name: name.into(), number: None }, |(owner, _)| owner)
    }

    /// The owner of a file that lies in no folder, and what they called it.
    pub fn of_file(name: &str, problems: &Problems) -> Option<(Self, String)> {
        from_moodle(name).or_else(|| from_canvas(name)).or_else(|| from_dash(name, problems))
    }

    pub fn full_name(&self) -> String {
        match self.number {
            Some(number) => format!("{} ({number})", self.name),
            None => self.name.clone(),
        }
    }
}

pub fn is_from_moodle(name: &str) -> bool {
    from_moodle(name).is_some()
}

/// `Red_11_assignsubmission_file_2048.py`. A folder's name ends after `file` or `onlinetext`.
fn from_moodle(name: &str) -> Option<(Owner, String)> {
    let (person, rest) = name.split_once(MOODLE)?;
    let (person, number) = person.rsplit_once('_')?;
    let owner = Owner { name: person.into(), number: Some(number.parse().ok()?) };
    let file = rest.split_once('_').map_or(rest, |(_kind, file)| file);
    Some((owner, file.into()))
}

/// `red_LATE_11_57_2048.py`, where 11 is the person's number and 57 the file's.
fn from_canvas(name: &str) -> Option<(Owner, String)> {
    let parts = Vec::from_iter(name.split('_'));
    let is_number = |at: usize| parts[at].parse::<u64>().is_ok();
    let at = (1..parts.len().saturating_sub(2)).find(|&at| is_number(at) && is_number(at + 1))?;
    let is_late = at > 1 && parts[at - 1].eq_ignore_ascii_case("late");
    let person = parts[..at - usize::from(is_late)].join("_");
    Some((Owner { name: person, number: parts[at].parse().ok() }, parts[at + 2..].join("_")))
}

/// `Red - 2048.py`, or `2048 - Red.py` as Google Forms has it.
fn from_dash(name: &str, problems: &Problems) -> Option<(Owner, String)> {
    let (mut person, file) = name.rsplit_once(DASH)?;
    let mut file = file.trim().to_owned();
    if problems.is_named_in(person) && !problems.is_named_in(&file) {
        let (stem, rest) = name.split_once(DASH)?;
        let (after_dash, extension) = rest.rsplit_once('.')?;
        person = after_dash;
        file = format!("{stem}.{extension}");
    }
    let name = person.trim().to_owned();
    (!name.is_empty()).then_some((Owner { name, number: None }, file))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_files_name_tells_its_owner() {
        let owner = |name| {
            let (owner, file) = Owner::of_file(name, &Problems::default())?;
            Some(format!("{}/{file}", owner.full_name()))
        };
        for (name, expected) in [
            ("Ann_Lee_11_assignsubmission_file_my_2048.py", "Ann_Lee (11)/my_2048.py"),
            ("red_LATE_11_57_2048.py", "red (11)/2048.py"),
            ("red_11_57_2048_2_final.py", "red (11)/2048_2_final.py"),
            ("late_11_57_bubble.c", "late (11)/bubble.c"),
            ("Red - 2048.py", "Red/2048.py"),
            ("9A - Red - bubble.c", "9A - Red/bubble.c"),
            ("2048 - Red J. Lee.py", "Red J. Lee/2048.py"),
        ] {
            assert_eq!(owner(name).as_deref(), Some(expected));
        }
        assert_eq!(["2048.py", "red_11_2048.py", " - 2048.py"].map(owner), [None, None, None]);
    }
}
