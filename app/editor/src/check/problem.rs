//! What is wrong or doubtful, and where to go to see it.

use crate::{Document, EntryId, Geometry, Key, Proposal, fields};
use glam::DVec2;
use std::collections::HashMap;

/// How much a problem matters, from the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The scenario cannot be run.
    Error,
    /// Nothing is wrong, but it cannot be run yet.
    NextStep,
    /// It is valid, but may not be what is meant.
    Warning,
}

/// One line of a check.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// How much it matters.
    pub severity: Severity,
    /// In the words of `outflow check`.
    pub message: String,
    /// The entry that it is about, in the revision that was checked.
    pub entry: Option<EntryId>,
    /// The key within that; empty for the whole entry.
    pub key: Key,
    /// The name of the floor to show.
    pub floor: Option<String>,
    /// The point to show, in metres.
    pub point: Option<DVec2>,
}

impl Problem {
    pub(crate) fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self {
            severity,
            message: message.into(),
            entry: None,
            key: Key::default(),
            floor: None,
            point: None,
        }
    }

    pub(super) fn of_error(
        document: &Document,
        message: &str,
        entry: Option<EntryId>,
        key: &Key,
    ) -> Self {
        let problem = Self {
            entry,
            key: key.clone(),
            ..Self::new(Severity::Error, message)
        };
        problem.located(document)
    }

    /// A warning is only a sentence, which names its subject as in "exit `north`".
    pub(super) fn of_warnings(document: &Document, warnings: &[String]) -> Vec<Self> {
        let (names, mut called) = (document.names(), HashMap::<&str, Vec<_>>::new());
        for (named, name) in &names {
            called.entry(name).or_default().push(named);
        }
        let problem = |message: &String| {
            let pieces = Vec::from_iter(message.split('`'));
            let quoted = || pieces.chunks_exact(2);
            let subject = quoted().find_map(|pair| {
                let kind = match pair[0].split_whitespace().last().unwrap_or_default() {
                    "escalator" | "ramp" => "stair",
                    "for" | "of" => "population",
                    kind => kind,
                };
                Some(
                    called
                        .get(pair[1])?
                        .iter()
                        .find(|it| it.kind == kind)?
                        .entry,
                )
            });
            let key_of = |id: EntryId| {
                let is_key = |word: &&str| fields(id.kind).iter().any(|it| it.name == *word);
                quoted().map(|pair| pair[1]).find(is_key).map(Key::top)
            };
            let settings = Some(EntryId::table("simulation")).filter(|&id| key_of(id).is_some());
            let entry = subject.or(settings);
            let problem = Self {
                entry,
                key: entry.and_then(key_of).unwrap_or_default(),
                ..Self::new(Severity::Warning, message)
            };
            problem.located(document)
        };
        warnings.iter().map(problem).collect()
    }

    pub(super) fn of_proposal(proposal: &Proposal) -> Self {
        let message = format!(
            "exit `{}` is only proposed: accept it if it is a way out, or reject it",
            proposal.name
        );
        Self {
            entry: proposal.exit,
            floor: Some(proposal.floor.clone()),
            point: Some(proposal.line[0].midpoint(proposal.line[1])),
            ..Self::new(Severity::Warning, message)
        }
    }

    /// With the floor and the point that its message gives, or else those of its key or its entry.
    fn located(mut self, document: &Document) -> Self {
        self.point = point_in(&self.message);
        let Some(id) = self.entry else {
            return self;
        };
        let first = Key(self.key.0.iter().take(1).cloned().collect());
        let end = document.get_str(id, first.field("floor"));
        let mut floors = document.floors();
        floors.retain(|floor| match id.kind {
            "floor" => floor.id == id,
            _ => end.map_or_else(|| document.is_on(id, &floor.name), |end| end == floor.name),
        });
        let is_named = |name: &str| {
            ["`{}`", " {}`", "`{} "]
                .iter()
                .any(|it| self.message.contains(&it.replace("{}", name)))
        };
        let floor = floors
            .iter()
            .find(|it| is_named(&it.name))
            .or(floors.first());
        self.floor = floor.map(|floor| floor.name.clone());

        let own = (1..=self.key.0.len())
            .rev()
            .map(|end| Key(self.key.0[..end].to_vec()));
        let (near, far): (Vec<_>, Vec<_>) =
            (document.geometry_keys(id).into_iter()).partition(|it| it.is_within(&first));
        let mut keys = own.chain(near).chain(far);
        self.point =
            (self.point).or_else(|| keys.find_map(|key| middle(&document.shapes(id, key).ok()?)));
        self
    }
}

/// The first `(x, y)` that is not part of a name.
fn point_in(message: &str) -> Option<DVec2> {
    let mut brackets = message
        .split('`')
        .step_by(2)
        .flat_map(|it| it.split('(').skip(1));
    brackets.find_map(|rest| {
        let (x, y) = rest.split_once(')')?.0.split_once(", ")?;
        Some(DVec2::new(x.parse().ok()?, y.parse().ok()?)).filter(|it| it.is_finite())
    })
}

fn middle(shapes: &[Geometry]) -> Option<DVec2> {
    let points = || shapes.iter().flat_map(Geometry::points);
    Some((points().reduce(DVec2::min)?).midpoint(points().reduce(DVec2::max)?))
}
