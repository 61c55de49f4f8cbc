//! Carries an edit over to the lines as the user has them.

/// `before` and `after` are `original` as toml_edit writes it, without and with an edit. That
/// gathers dotted keys which the user has apart, and drops the comments above what is removed.
pub(super) fn patched(original: &str, before: &str, after: &str, is_removal: bool) -> String {
    let [own, old, new] =
        [original, before, after].map(|it| Vec::from_iter(it.split_inclusive('\n')));
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let (old_rest, new_rest) = (old[head..].iter().rev(), new[head..].iter().rev());
    let tail = old_rest.zip(new_rest).take_while(|(a, b)| a == b).count();
    let (mut removed, added) = (&old[head..old.len() - tail], &new[head..new.len() - tail]);
    let is_remark = |line: &&&str| line.trim().is_empty() || line.trim().starts_with('#');
    let kept = match is_removal && added.is_empty() {
        true => removed.iter().take_while(is_remark).count(),
        false => 0,
    };
    removed = &removed[kept..];
    let find = |lines: &[&str]| own.windows(lines.len()).position(|it| it == lines);
    let at = match removed {
        _ if own == old || head + kept == 0 && removed.is_empty() => Some(head + kept),
        [] => find(&old[head + kept - 1..][..1]).map(|above| above + 1),
        _ => find(removed),
    };
    let patched = at.map(|at| {
        [&own[..at], added, &own[at + removed.len()..]]
            .concat()
            .concat()
    });
    let keys = |text: &str| text.parse::<toml::Table>().ok();
    let patched = patched.filter(|it| it == after || keys(it) == keys(after));
    patched.unwrap_or_else(|| after.to_owned())
}
