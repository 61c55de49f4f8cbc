//! Names with `*` in them.

/// Whether a name fits a pattern in which `*` stands for any letters.
pub fn fits(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else {
        return pattern == name;
    };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = (name.strip_prefix(start)).and_then(|name| name.strip_suffix(end));
    let after = |rest, part| Some(str::split_once(rest, part)?.1);
    inner.is_some_and(|inner| middle.split('*').try_fold(inner, after).is_some())
}
