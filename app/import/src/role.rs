//! What a layer, a block or a type of feature stands for.

use crate::options::Options;
use outflow_building::fits;
use std::cell::Cell;

/// What the features of a layer mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// Outlines of where people can be.
    Walkable,
    /// A floor's extent, which may take in ground outside its walls.
    Outline,
    /// Outlines of rooms, which make the floor where nothing better does.
    Room,
    /// Lines and fills that nobody passes.
    Wall,
    /// Closes a gap in a wall.
    Window,
    /// Opens a wall.
    Door,
    /// Outlines to take out of the floor.
    Obstacle,
    /// Lines or areas that people leave by.
    Exit,
    /// Areas that people start in.
    Start,
    /// Footprints of stairs.
    Stair,
    /// Left out, unless the user makes it an obstacle.
    Furniture,
    /// Left out.
    Ignored,
    /// Left out because its name says nothing.
    Unknown,
}

/// The first role with a matching word wins. A word matches a whole word of the name; `*` stands
/// for any letters, which compounds and plurals need.
#[rustfmt::skip]
const WORDS: [(Role, &str); 13] = [
    (Role::Ignored, "anno* text* txt note* dim dims dimension* label* iden tag tags grid* axis \
        axes title* legend* defpoints sign signs signage elec* lights lighting lite lamp* luminaire* *leuchte *leuchten beleucht* \
        head header* lintel* *sturz ovhd overhead abbruch* ceil* clng roof* \
        demo demol* journey* waypoint* route* pathway* highlight *schrift* bemass* bemaß* achse* \
        cotas"),
    (Role::Walkable, "walkable*"),
    (Role::Start, "distribution distributions spawn*"),
    (Role::Exit, "exit exits *ausgang *ausgänge sortie* salida* uscit*"),
    (Role::Furniture, "furn* *möbel* *moebel* mobili* chair* table tables desk* sofa* plant \
        plants planting san sanit* fixt* pfix equip* eqpm"),
    (Role::Door, "door* doorway* *tür *türen *tuer *tueren porte portes puerta* porta deur* \
        drzwi"),
    (Role::Window, "window* wind win glaz* glass* *fenster fenetre* fenêtre* ventana* finestr*"),
    (Role::Obstacle, "obstacle* obstruction* column* col cols pillar* *stütze* *stuetze* poteau* \
        pilar* hindernis* inaccessible void voids shaft* hole holes"),
    (Role::Wall, "*wall *walls *wand *wände *waende mauer* mur murs muro* muri pared* paret* \
        muur muren cloison* partition* concr* masonry brick* plaster* rail railing* balustrade* \
        fence* barrier*"),
    (Role::Stair, "stair* strs escalator* *treppe* escalier* escalera*"),
    (Role::Room, "room rooms raum räume space spaces corridor* hallway*"),
    (Role::Outline, "outline* contour* umriss* footprint*"),
    (Role::Ignored, "hatch* patt schraff*"),
];

/// Whether one of a name's words matches one of the patterns.
pub(crate) fn mentions(name: &str, patterns: &str) -> bool {
    // An external reference's layers are named after the reference first.
    let name = name.rsplit('|').next().unwrap_or(name);
    let name = name.rsplit("$0$").next().unwrap_or(name);
    let mut spaced = String::new();
    for (letter, before) in name.chars().take(256).zip(" ".chars().chain(name.chars())) {
        if letter.is_uppercase() && before.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let both = format!("{spaced} {}", outflow_formats::text::excerpt(name)).to_lowercase();
    let words = both.split(|letter: char| !letter.is_alphabetic());
    let mut words = words.filter(|word| !word.is_empty());
    words.any(|word| patterns.split(' ').any(|pattern| fits(pattern, word)))
}

impl Role {
    pub(crate) fn guess(name: &str) -> Self {
        // The last field of a layer's name by the American standard is its status.
        let fields = Vec::from_iter(name.rsplit('|').next().unwrap_or(name).split('-'));
        if let [discipline, _, .., "D" | "d"] = fields[..]
            && discipline.len() <= 2
        {
            return Self::Ignored;
        }
        let found = WORDS.iter().find(|(_, words)| mentions(name, words));
        match found.map_or(Self::Unknown, |&(role, _)| role) {
            Self::Door if Self::Wall.is_in(name) => Self::Wall,
            role => role,
        }
    }

    /// Whether a name speaks of this role, be it among others.
    pub(crate) fn is_in(self, name: &str) -> bool {
        let mut own = WORDS.iter().filter(|(role, _)| *role == self);
        own.any(|(_, words)| mentions(name, words))
    }

    /// Whether it has a part in the map.
    pub(crate) fn is_read(self) -> bool {
        self < Self::Furniture
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Walkable => "walkable area",
            Self::Outline => "floor outline",
            Self::Room => "rooms",
            Self::Wall => "walls",
            Self::Window => "windows",
            Self::Door => "doors",
            Self::Obstacle => "obstacles",
            Self::Exit => "exits",
            Self::Start => "starting areas",
            Self::Stair => "stairs",
            Self::Furniture => "furniture",
            Self::Ignored => "ignored",
            Self::Unknown => "unknown",
        }
    }
}

/// The roles that the user gave, and whether each has named anything.
pub(crate) struct Given<'a>(Vec<(Role, &'a str, Cell<bool>)>);

impl<'a> Given<'a> {
    pub(crate) fn new(options: &'a Options) -> Self {
        let given = |(role, name): &'a (_, String)| (*role, name.trim(), Cell::new(false));
        Self(options.roles.iter().map(given).collect())
    }

    /// A whole name goes before a pattern.
    pub(crate) fn role(&self, name: &str) -> Option<Role> {
        let name = name.to_lowercase();
        let found = self
            .0
            .iter()
            .filter(|given| fits(&given.1.to_lowercase(), &name));
        let found = found.inspect(|(_, _, used)| used.set(true));
        Some(found.min_by_key(|given| given.1.contains('*'))?.0)
    }

    pub(crate) fn unused(&self) -> Option<&str> {
        Some(self.0.iter().find(|(.., used)| !used.get())?.1)
    }
}
