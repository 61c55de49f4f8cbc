//! What a room is used as, by its name, and how many people the codes put in it.

use crate::role::mentions;
use std::str::FromStr;

/// A table of occupant loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Code {
    /// The International Building Code.
    Ibc,
    /// England's Approved Document B.
    Adb,
}

impl FromStr for Code {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match &*text.trim().to_lowercase() {
            "ibc" => Ok(Self::Ibc),
            "adb" => Ok(Self::Adb),
            _ => Err("give ibc or adb"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Use {
    /// One of the codes' uses, as the names of the presets end.
    Listed(&'static str),
    #[default]
    Unknown,
    /// Corridors, toilets and the like, which only a gross load counts.
    Ancillary,
    Stair,
    Lift,
    Void,
    Outdoors,
}

const LIFT: &str = "lift lifts elev elevator* *aufzug *aufzüge aufzugsschacht fahrstuhl ascenseur* ascensor* \
    ascensore* liftschacht hiss hissi лифт лифты hoistway";
/// Words that make a name one of a room beside a lift, or of a part of it.
const BESIDE_LIFT: &str = "lobby lobbies hall* landing vestibule corridor foyer machine* mach motor eq equip* \
    control* vorraum palier холл";

/// The first use with a matching word wins.
#[rustfmt::skip]
const WORDS: [(Use, &str); 21] = [
    (Use::Void, "void voids shaft* riser* duct* chase plenum below luftraum *schacht vide gaine trémie hueco \
        cavedio sjakt schakt *kuilu шахта"),
    (Use::Listed("dining"), "dining restaurant* cafe* café* canteen* refectory break pub bar kantine mensa \
        speise* comedor* réfectoire matsal ruokala столовая кафе ресторан"),
    (Use::Outdoors, "roof rooftop balcon* balkon* terrace* terras* terraza* patio porch deck loggia veranda* \
        courtyard garden dach dachterrasse innenhof toit toiture parveke балкон лоджия терраса крыльцо кровля"),
    (Use::Stair, "stair* *treppe treppen* escalier* escalera* escada* scala scale trap trappenhuis trapp trappa \
        trappe trapphus trapperom porras* лестни*"),
    (Use::Listed("warehouse"), "stor storage store stores storeroom* warehouse* archive* garage* parking lager* \
        *lager abstell* keller archiv* stockage almac* deposito magazzino berging bod förråd *varasto склад* \
        кладов* гараж"),
    (Use::Ancillary, "corridor* hallway* passage* circulation lobby lobbies foyer vest vestibule* entry entrance \
        landing ramp rampe toilet* wc rr restroom* lavator* washroom* bath* shower* jan janitor* closet* \
        cleaner* *flur gang diele windfang eingang* bad dusche* couloir* dégagement entrée pasillo* aseo* \
        baño* corridoio bagno hal overloop badkamer korridor toalett käytävä коридор холл тамбур прихожая \
        санузел туалет ванная у"),
    (Use::Listed("classroom"), "class classroom* teaching instruction seminar* lab labs laborator* nursery \
        kindergarten klasse* unterricht* gruppenraum aula* classe lokaal klassrum *luokka класс аудитория"),
    // The codes have one load for all assembly that is not concentrated.
    (Use::Listed("dining"), "conference* meeting* boardroom lounge commons staffroom gym gymnasium sport* \
        fitness turnhalle besprech* konferenz* réunion reunion* vergader* møte* möte* neuvottelu* \
        переговорная спорт*"),
    (Use::Listed("chairs"), "auditorium lecture theat* cinema assembly chapel church worship ballroom waiting \
        multipurpose *saal warte* auditorio актовый"),
    (Use::Listed("standing"), "standing dance* nightclub disco*"),
    (Use::Listed("concourse"), "concourse platform* bahnsteig*"),
    (Use::Listed("museum"), "museum exhibit* ausstellung* exposition* музей"),
    (Use::Listed("shop"), "shop shops retail sales mall supermarket laden verkauf* magasin boutique tienda \
        negozio winkel butik* магазин"),
    (Use::Listed("library"), "library reading bibliot* lese* библиотека"),
    (Use::Listed("hospital"), "ward wards patient* bettenzimmer палата"),
    (Use::Listed("dormitory"), "dorm dormitor* barracks общежитие"),
    (Use::Listed("office"), "office* off *büro *buero bureau* oficina* despacho* uffici* kantoor* *kontor \
        toimisto* офис кабинет"),
    (Use::Listed("kitchen"), "kitchen* *küche *kueche cuisine cocina cucina keuken kjøkken kök keittiö кухня"),
    (Use::Listed("dwelling"), "bed bedroom* living apartment* apt flat dwelling guest* wohn* schlaf* kind* chambre* \
        séjour salón dormitorio* camera soggiorno woon* slaap* soverom sovrum stue makuuhuone спальня гостиная \
        комната квартира"),
    // These come late, since an electronics lab is a lab.
    (Use::Listed("warehouse"), "stock* files mech* elec* plant server comm boiler utility machine* eq equip* batt \
        recyc* technik* teknisk котельная"),
    (Use::Ancillary, "hall"),
];

/// Whether a name is that of a lift or of its shaft.
pub(crate) fn names_lift(name: &str) -> bool {
    mentions(name, LIFT) && !mentions(name, BESIDE_LIFT)
}

impl Use {
    pub(crate) fn named(name: &str) -> Self {
        Self::first_named(name, |_| true)
    }

    /// Of a room that has walls and a roof, whatever its name says.
    pub(crate) fn indoors(name: &str) -> Self {
        Self::first_named(name, |own| own != Self::Outdoors)
    }

    fn first_named(name: &str, may_be: impl Fn(Self) -> bool) -> Self {
        let found = (WORDS.iter()).find(|(own, words)| may_be(*own) && mentions(name, words));
        if names_lift(name) {
            Self::Lift
        } else {
            found.map_or(Self::Unknown, |own| own.0)
        }
    }

    /// A hall that is too wide for a corridor is a room that people stay in.
    pub(crate) fn in_wide_room(self, name: &str) -> Self {
        let gathers =
            "main school great function event* concert community village town banquet* exam*";
        let is_hall = mentions(name, "hall hal") && !mentions(name, "entrance entry lift elevator");
        match self {
            Self::Ancillary if is_hall && mentions(name, gathers) => Self::Listed("chairs"),
            Self::Ancillary if is_hall => Self::Unknown,
            other => other,
        }
    }

    /// Whether people may be there when the alarm sounds.
    pub(crate) fn holds_people(self) -> bool {
        self <= Self::Ancillary
    }
}

impl Code {
    /// The name of the preset for a use. The IBC's stands in for one that the other code lacks.
    pub(crate) fn preset(self, listed: &str) -> String {
        match self {
            Self::Adb if !matches!(listed, "classroom" | "hospital") => format!("adb-{listed}"),
            _ => format!("ibc-{listed}"),
        }
    }

    /// Whether its load for a use is on the gross area, corridors and toilets included.
    pub(crate) fn is_gross(self, listed: &str) -> bool {
        let gross = "office dwelling dormitory hospital shop warehouse kitchen concourse";
        self == Self::Ibc && gross.split(' ').any(|own| own == listed)
    }
}
