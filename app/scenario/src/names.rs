//! Names: unique, looked up in constant time, and suggested when misspelt.

use crate::key::{Fault, Key};
use outflow_building::fits;
use std::{borrow::Cow, collections::HashMap};

/// The known name that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing takes the product of two lengths, so only the start of a long name counts.
    let fold = |name: &str| name.chars().take(64).collect::<String>().to_lowercase();
    let word = fold(word);
    let likeness = |name: &str| {
        let name = fold(name);
        let typo = strsim::normalized_damerau_levenshtein(&word, &name);
        let holds = |long: &str, short: &str| short.len() >= 3 && long.contains(short);
        let part = holds(&word, &name) || holds(&name, &word);
        if part { 0.5 + typo / 2.0 } else { typo }
    };
    known
        .into_iter()
        .map(|name| (likeness(name), name))
        .filter(|(likeness, _)| *likeness >= 0.5)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, name)| name)
}

/// A sentence that says that there is no such thing, and what was probably meant.
pub fn unknown(what: &str, word: &str, known: &[&str]) -> String {
    let help = match nearest(word, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "there are none".to_owned(),
        None => format!("the choices are {}", listed(known, 20)),
    };
    format!("unknown {what} `{word}`; {help}")
}

/// The first `most` names, quoted.
pub(crate) fn listed(names: &[&str], most: usize) -> String {
    let mut quoted: Vec<_> = names.iter().take(most).map(|n| format!("`{n}`")).collect();
    if names.len() > most {
        quoted.push(format!("and {} more", names.len() - most));
    }
    quoted.join(", ")
}

/// Names that must differ from each other, numbered in the order in which they were added.
#[derive(Default)]
pub(crate) struct Names<'a> {
    what: &'static str,
    order: Vec<Cow<'a, str>>,
    known: HashMap<Cow<'a, str>, (usize, &'static str)>,
}

impl<'a> Names<'a> {
    pub(crate) fn new(what: &'static str) -> Self {
        Self {
            what,
            ..Self::default()
        }
    }

    /// Adds the names of all entries of one kind.
    pub(crate) fn with(
        mut self,
        kind: &'static str,
        names: impl IntoIterator<Item = &'a String>,
    ) -> Result<Self, Fault> {
        for (index, name) in names.into_iter().enumerate() {
            self.add(name.into(), kind, index)?;
        }
        Ok(self)
    }

    /// Adds a name that an entry has, or gives to one of its parts.
    pub(crate) fn add(
        &mut self,
        name: Cow<'a, str>,
        kind: &'static str,
        index: usize,
    ) -> Result<(), Fault> {
        let at = Key::top(kind).index(index).field("name");
        if name.trim().is_empty() {
            return Err(at.must("not be empty"));
        }
        if let Some((_, other)) = self.known.insert(name.clone(), (self.order.len(), kind)) {
            let another = if other == kind { "another" } else { "the" };
            return Err(at.fault(format!(
                "duplicate name: {another} {other} is called `{name}` too"
            )));
        }
        self.order.push(name);
        Ok(())
    }

    fn unknown(&self, name: &str, at: &Key) -> Fault {
        let known = Vec::from_iter(self.order.iter().map(Cow::as_ref));
        at.fault(unknown(self.what, name, &known))
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &str> {
        self.order.iter().map(Cow::as_ref)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.known.contains_key(name)
    }

    pub(crate) fn len(&self) -> usize {
        self.order.len()
    }

    pub(crate) fn find_all(&self, names: &[String], at: &Key) -> Result<Vec<usize>, Fault> {
        let find = |(index, name): (usize, &String)| self.find(name, &at.index(index));
        names.iter().enumerate().map(find).collect()
    }

    /// The names that fit a pattern in which `*` stands for any letters: at least one.
    pub(crate) fn matching(&self, pattern: &str, at: &Key) -> Result<Vec<usize>, Fault> {
        if let Some(&(index, _)) = self.known.get(pattern) {
            return Ok(vec![index]);
        }
        let found: Vec<_> = (0..self.len())
            .filter(|&index| fits(pattern, &self.order[index]))
            .collect();
        match found.is_empty() {
            true => Err(self.unknown(pattern, at)),
            false => Ok(found),
        }
    }

    pub(crate) fn find(&self, name: &str, at: &Key) -> Result<usize, Fault> {
        match self.known.get(name) {
            Some((index, _)) => Ok(*index),
            None => Err(self.unknown(name, at)),
        }
    }
}
