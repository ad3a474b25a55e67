//! Which student of a roster a part of a path names.

use std::collections::{BTreeSet, HashMap};

use super::names::{has_address, is_number, split_copy_number, words};
use super::roster::Roster;

/// Students go by their indexes in the roster.
#[derive(Clone, Debug, PartialEq)]
pub enum Named {
    Nobody,
    /// By all the words of their name, or by one of `also`.
    InFull(usize),
    /// By a number in `also`, which a question's folder or a date may hold too.
    ByNumber(usize),
    /// By one word of `also` among other words, which may be the rest of somebody else's name.
    ByOtherName(usize),
    /// By a word of their name that no other student has.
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
    also: Vec<OtherName>,
}

struct OtherName {
    written: String,
    /// `ivan`, `example` and `org` for an address.
    words: Vec<String>,
}

/// The words of a text that speak for one student, by their places.
struct Evidence {
    student: usize,
    places: BTreeSet<usize>,
    is_only_a_number: bool,
    has_the_name: bool,
}

impl Named {
    pub fn student(&self) -> Option<usize> {
        match *self {
            Self::InFull(one)
            | Self::ByNumber(one)
            | Self::ByOtherName(one)
            | Self::ByOneWord(one) => Some(one),
            Self::Nobody | Self::Several(_) => None,
        }
    }
}

impl Naming {
    pub fn new(roster: &Roster) -> Self {
        let students = Vec::from_iter(roster.students.iter().map(|student| {
            Names {
                name: words(&student.name),
                also: student
                    .also
                    .iter()
                    .map(|other| OtherName { written: other.clone(), words: words(other) })
                    .collect(),
            }
        }));
        let mut by_word = HashMap::<_, BTreeSet<_>>::new();
        for (index, Names { name, also }) in students.iter().enumerate() {
            for word in name.iter().chain(also.iter().flat_map(|other| &other.words)) {
                by_word.entry(word.clone()).or_default().insert(index);
            }
        }
        Self { students, by_word }
    }

    pub fn named_by(&self, text: &str) -> Named {
        // The 1 in `Red(1)` is a copy's, unless it tells two Reds apart.
        let original = words(split_copy_number(text).0);
        match self.in_full(split_copy_number(text).0) {
            Named::Nobody => self.by_one_word(&original),
            Named::Several(_) => self.in_full(text),
            // `Синій 2` is not the work of whoever has the number 2.
            Named::ByNumber(one) => match self.by_one_word(&original).student() {
                Some(other) if other != one => Named::Several(vec![one, other]),
                _ => Named::ByNumber(one),
            },
            named => named,
        }
    }

    /// How many of this student's words a text has.
    pub fn count_words_of(&self, student: usize, text: &str) -> usize {
        let is_theirs =
            |word: &String| self.by_word.get(word).is_some_and(|all| all.contains(&student));
        BTreeSet::from_iter(words(split_copy_number(text).0).into_iter().filter(is_theirs)).len()
    }

    /// The words that stand beside this student's as the rest of a name would, but are not theirs:
    /// `Grey` in `Ann Grey` and `grey` in `ann.grey@example.org`, for Ann Lee.
    pub fn strange_words<'a>(&self, student: usize, text: &'a str) -> Vec<&'a str> {
        let mut strange = Vec::new();
        for piece in text.split(" - ") {
            let login = piece.split_once('@').map(|(login, _)| login);
            let all = login.unwrap_or(piece).split([' ', '_', '-', '.', ',']);
            let all = Vec::from_iter(all.filter(|word| !word.is_empty()));
            let is_a_name = |word: &&str| {
                word.chars().filter(|one| one.is_alphabetic()).count() > 1
                    && (login.is_some() || word.starts_with(char::is_uppercase))
            };
            for pair in all.windows(2).filter(|pair| pair.iter().all(is_a_name)) {
                match [pair[0], pair[1]].map(|word| self.count_words_of(student, word) > 0) {
                    [true, false] => strange.push(pair[1]),
                    [false, true] => strange.push(pair[0]),
                    _ => {}
                }
            }
        }
        strange
    }

    /// `Ann Lee Kim` names Ann Lee too, but Ann Lee Kim better, as she has all those words and more.
    fn in_full(&self, written: &str) -> Named {
        let text = &words(written);
        let candidates =
            BTreeSet::from_iter(text.iter().flat_map(|word| self.by_word.get(word)).flatten());
        let mut all = Vec::from_iter(
            candidates.into_iter().filter_map(|&one| self.evidence(one, written, text)),
        );
        if all.iter().any(|one| !one.is_only_a_number) {
            all.retain(|one| !one.is_only_a_number);
        }
        let is_outdone = |one: &Evidence| {
            all.iter().any(|other| {
                other.places.len() > one.places.len() && other.places.is_superset(&one.places)
            })
        };
        let is_among_others = text.iter().filter(|word| !is_number(word)).count() > 1;
        match Vec::from_iter(all.iter().filter(|one| !is_outdone(one)))[..] {
            [] => Named::Nobody,
            [only] if only.is_only_a_number => Named::ByNumber(only.student),
            [only] if !only.has_the_name && only.places.len() == 1 && is_among_others => {
                Named::ByOtherName(only.student)
            }
            [only] => Named::InFull(only.student),
            ref several => Named::Several(several.iter().map(|one| one.student).collect()),
        }
    }

    /// There is none unless the text has the whole name, or one of `also`.
    fn evidence(&self, student: usize, written: &str, text: &[String]) -> Option<Evidence> {
        let Names { name, also } = &self.students[student];
        let mut places = BTreeSet::new();
        for word in name {
            places.extend((0..text.len()).find(|at| text[*at] == *word && !places.contains(at)));
        }
        let has_the_name = places.len() == name.len();
        let mut is_named = has_the_name;
        for OtherName { written: address, words: other } in also {
            if address.contains('@') && written.contains('@') && !has_address(written, address) {
                continue;
            }
            if let Some(at) = text.windows(other.len()).position(|run| run == other) {
                places.extend(at..at + other.len());
                is_named = true;
            }
        }
        let is_only_a_number = places.iter().all(|&at| is_number(&text[at]));
        is_named.then_some(Evidence { student, places, is_only_a_number, has_the_name })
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
