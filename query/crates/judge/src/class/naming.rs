//! Which student of a roster a part of a path names.

use std::collections::{BTreeSet, HashMap};

use super::names::{is_number, split_copy_number, words};
use super::roster::Roster;

/// Students go by their indexes in the roster.
#[derive(Clone, Debug, PartialEq)]
pub enum Named {
    Nobody,
    /// By all the words of their name, or by one of `also`.
    InFull(usize),
    /// By a number in `also`, which a question's folder or a date may hold too.
    ByNumber(usize),
    ByOneWord(usize),
    /// Equally well.
    Several(Vec<usize>),
}

pub struct Naming {
    students: Vec<Names>,
    /// The students who have each word in their name or in `also`.
    by_word: HashMap<String, BTreeSet<usize>>,
}

struct Names {
    name: Vec<String>,
    /// The words of each: `ivan`, `example` and `org` for an address.
    also: Vec<Vec<String>>,
}

/// The words of a text that speak for one student, by their places.
struct Evidence {
    student: usize,
    places: BTreeSet<usize>,
    is_only_a_number: bool,
}

impl Named {
    pub fn student(&self) -> Option<usize> {
        match *self {
            Self::InFull(one) | Self::ByNumber(one) | Self::ByOneWord(one) => Some(one),
            Self::Nobody | Self::Several(_) => None,
        }
    }
}

impl Naming {
    pub fn new(roster: &Roster) -> Self {
        let students = Vec::from_iter(roster.students.iter().map(|student| Names {
            name: words(&student.name),
            also: student.also.iter().map(|other| words(other)).collect(),
        }));
        let mut by_word = HashMap::<_, BTreeSet<_>>::new();
        for (index, Names { name, also }) in students.iter().enumerate() {
            for word in name.iter().chain(also.iter().flatten()) {
                by_word.entry(word.clone()).or_default().insert(index);
            }
        }
        Self { students, by_word }
    }

    pub fn named_by(&self, text: &str) -> Named {
        // The 1 in `Red(1)` is a copy's, unless it tells two Reds apart.
        let original = words(split_copy_number(text).0);
        match self.in_full(&original) {
            Named::Nobody => self.by_one_word(&original),
            Named::Several(_) => self.in_full(&words(text)),
            // `Синій 2` is not the work of whoever has the number 2.
            Named::ByNumber(one) => match self.by_one_word(&original).student() {
                Some(other) if other != one => Named::Several(vec![one, other]),
                _ => Named::ByNumber(one),
            },
            named => named,
        }
    }

    /// Whether a text has any word of this student's.
    pub fn has_a_word_of(&self, student: usize, text: &str) -> bool {
        let is_theirs =
            |word: &String| self.by_word.get(word).is_some_and(|all| all.contains(&student));
        words(split_copy_number(text).0).iter().any(is_theirs)
    }

    /// `Ann Lee Kim` names Ann Lee too, but Ann Lee Kim better, as she has all those words and more.
    fn in_full(&self, text: &[String]) -> Named {
        let candidates =
            BTreeSet::from_iter(text.iter().flat_map(|word| self.by_word.get(word)).flatten());
        let mut all =
            Vec::from_iter(candidates.into_iter().filter_map(|&one| self.evidence(one, text)));
        if all.iter().any(|one| !one.is_only_a_number) {
            all.retain(|one| !one.is_only_a_number);
        }
        let is_outdone = |one: &Evidence| {
            all.iter().any(|other| {
                other.places.len() > one.places.len() && other.places.is_superset(&one.places)
            })
        };
        match Vec::from_iter(all.iter().filter(|one| !is_outdone(one)))[..] {
            [] => Named::Nobody,
            [only] if only.is_only_a_number => Named::ByNumber(only.student),
            [only] => Named::InFull(only.student),
            ref several => Named::Several(several.iter().map(|one| one.student).collect()),
        }
    }

    /// There is none unless the text has the whole name, or one of `also`.
    fn evidence(&self, student: usize, text: &[String]) -> Option<Evidence> {
        let Names { name, also } = &self.students[student];
        let mut places = BTreeSet::new();
        for word in name {
            places.extend((0..text.len()).find(|at| text[*at] == *word && !places.contains(at)));
        }
        let mut is_named = places.len() == name.len();
        for other in also {
            if let Some(at) = text.windows(other.len()).position(|run| run == other) {
                places.extend(at..at + other.len());
                is_named = true;
            }
        }
        let is_only_a_number = places.iter().all(|&at| is_number(&text[at]));
        is_named.then_some(Evidence { student, places, is_only_a_number })
    }

    /// An initial is no word. A number may follow a word with no gap, as in `Red2048`.
    fn by_one_word(&self, text: &[String]) -> Named {
        let is_an_initial = |word: &str| word.chars().count() == 1 && word.to_uppercase() != word;
        let owner = |word: &str| {
            let has_it = |&&one: &&usize| self.students[one].name.iter().any(|own| own == word);
            let mut owners = self.by_word.get(word)?.iter().filter(has_it);
            owners.next().copied().filter(|_| owners.next().is_none() && !is_an_initial(word))
        };
        let words = text.iter().flat_map(|word| word.split(char::is_numeric).chain([&**word]));
        match Vec::from_iter(BTreeSet::from_iter(words.filter_map(owner)))[..] {
            [] => Named::Nobody,
            [only] => Named::ByOneWord(only),
            ref several => Named::Several(several.into()),
        }
    }
}
