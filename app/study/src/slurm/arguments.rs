//! Sorts the user's arguments for `sbatch` by the job that they are meant for.

use crate::{Error, Result};

/// The highest index of an array that Slurm allows by default.
const MOST_TASKS: u64 = 1000;
/// The short options without a value, which others may follow within one argument.
const FLAGS: &str = "HOQsvW";

#[derive(Debug, Default, PartialEq)]
pub(super) struct Arguments {
    pub array: Vec<String>,
    pub merge: Vec<String>,
    /// How many tasks the array may have.
    pub most_tasks: u64,
    /// How many of them may run at once, as `%4`; or empty.
    pub throttle: String,
    /// Whether `sbatch` is only to say when the job would start.
    pub is_trial: bool,
}

impl Arguments {
    pub(super) fn sort(given: &[String]) -> Result<Self> {
        let mut sorted = Self {
            most_tasks: MOST_TASKS,
            ..Self::default()
        };
        let mut words = given.iter().flat_map(|word| unbundled(word));
        while let Some(word) = words.next() {
            let (name, value) = match word.strip_prefix("--") {
                Some(_) => word.split_once('=').unwrap_or((&word, "")),
                None => word.split_at_checked(2).unwrap_or((&word, "")),
            };
            // A long option may be cut to any start of it that no other has.
            let is = |short: &str, least: &str, long: &str| {
                name == short || name.starts_with(least) && long.starts_with(name)
            };
            let mut value = || match value.trim() {
                "" => words.next().unwrap_or_default(),
                value => value.to_owned(),
            };
            if is("-a", "--ar", "--array") {
                sorted.read_array(&value())?;
            } else if is("-d", "--dep", "--dependency") {
                // The merge waits for the array, and so for this too.
                sorted.array.push(format!("--dependency={}", value()));
            } else if is("-H", "--ho", "--hold") {
                sorted.array.push(word.clone());
            } else if is("-W", "--wait", "--wait") {
                sorted.merge.push(word.clone());
            } else if !is("-Q", "--qui", "--quiet") {
                // That one would hide the jobs' ids, and nothing else of sbatch's is shown.
                sorted.is_trial |= is("--test-only", "--tes", "--test-only");
                sorted.array.push(word.clone());
                sorted.merge.push(word.clone());
            }
        }
        Ok(sorted)
    }

    /// Takes the length of a range, as outflow numbers the tasks itself.
    fn read_array(&mut self, indexes: &str) -> Result {
        let (range, throttle) = indexes.split_at(indexes.find('%').unwrap_or(indexes.len()));
        let length = range.split_once('-').and_then(|(first, last)| {
            let [first, last] = [first, last].map(|end| end.trim().parse::<u32>().ok());
            Some(u64::from(last?.checked_sub(first?)?) + 1)
        });
        let length = length.or((range.is_empty() && !throttle.is_empty()).then_some(MOST_TASKS));
        let is_number = throttle.get(1..).is_none_or(|it| it.parse::<u32>().is_ok());
        self.most_tasks = length.filter(|_| is_number).ok_or_else(|| {
            Error::input(format!(
                "sbatch's --array={indexes} would leave runs out; give the most tasks, and how many \
                 may run at once, as in --array=1-16%4"
            ))
        })?;
        self.throttle = throttle.into();
        Ok(())
    }
}

/// `-HQa1-4` is `-H`, `-Q` and `-a1-4`.
fn unbundled(word: &str) -> Vec<String> {
    let Some(letters) = word
        .strip_prefix('-')
        .filter(|it| it.starts_with(|c| FLAGS.contains(c)))
    else {
        return vec![word.into()];
    };
    let rest = letters.trim_start_matches(|c| FLAGS.contains(c));
    let flags = letters[..letters.len() - rest.len()].chars();
    let rest = (!rest.is_empty()).then(|| format!("-{rest}"));
    flags.map(|flag| format!("-{flag}")).chain(rest).collect()
}
