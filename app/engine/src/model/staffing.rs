//! Whether there are staff enough for those who need them.

use super::Model;

impl Model {
    /// A warning if the members of a population need more staff than assist it.
    pub(super) fn understaffed(&self, index: usize) -> Option<String> {
        let populations = &self.setup.populations;
        let needed = populations[index].assistance.as_ref()?.staff;
        let staff =
            (populations.iter().zip(&self.sites)).filter(|(it, _)| it.assists.contains(&index));
        let staff: usize = staff.map(|(_, site)| site.count).sum();
        (staff < needed && self.sites[index].count > 0).then(|| {
            format!(
                "too few staff for population `{}`: it takes {needed} to move each of them, and the populations that name it in `assists` have {staff}",
                populations[index].name
            )
        })
    }
}
