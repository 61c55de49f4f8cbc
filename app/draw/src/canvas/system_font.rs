//! The system's fonts for Chinese, Japanese and Korean, which the built-in one lacks.

use fontdb::{Database, FaceInfo, ID, Style};
use std::{
    collections::HashMap,
    sync::{LazyLock, Mutex, PoisonError},
};
use ttf_parser::Face;

/// A character of each script: Han, hiragana and hangul.
const SAMPLES: [char; 3] = ['中', 'あ', '한'];
/// Parts of the names of fonts without serifs, which go best with the built-in one.
const PLAIN: [&str; 5] = ["Sans", "Hei", "Gothic", "PingFang", "Meiryo"];

static LIBRARY: LazyLock<Mutex<Library>> = LazyLock::new(|| Mutex::new(Library::new()));

/// A font that is installed. It is read once and kept.
#[non_exhaustive]
pub struct SystemFont {
    /// Its PostScript name.
    pub name: String,
    /// Its file.
    pub bytes: &'static [u8],
    /// Which of that file's faces it is.
    pub index: u32,
    pub(super) face: Face<'static>,
}

/// The best installed font for a Chinese, Japanese or Korean character. The system's fonts are
/// not looked at for any other.
pub fn system_font(character: char) -> Option<&'static SystemFont> {
    let library = is_cjk(character).then(|| LIBRARY.lock())?;
    (library.unwrap_or_else(PoisonError::into_inner)).font(character)
}

fn is_cjk(character: char) -> bool {
    matches!(
        u32::from(character),
        0x1100..=0x11ff // Hangul's letters
            | 0x2460..=0x24ff // Numbers in rings
            | 0x2e80..=0x9fff // Punctuation, kana and Han
            | 0xa960..=0xa97f | 0xac00..=0xd7ff // Hangul
            | 0xf900..=0xfaff | 0x2_0000..=0x3_ffff // More Han
            | 0xfe30..=0xfe4f | 0xff00..=0xffef // Forms of other widths
    )
}

struct Library {
    database: Database,
    /// The faces that have any of the scripts, the best first, each once it has been read.
    faces: Vec<(ID, Option<&'static SystemFont>)>,
    chosen: HashMap<char, Option<&'static SystemFont>>,
}

impl Library {
    fn new() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        let faces = database.faces();
        let mut faces = Vec::from_iter(faces.filter(|it| has_any(&database, it.id, &SAMPLES)));
        faces.sort_by_key(|&face| rank(face));
        Self {
            faces: faces.iter().map(|face| (face.id, None)).collect(),
            database,
            chosen: HashMap::new(),
        }
    }

    fn font(&mut self, character: char) -> Option<&'static SystemFont> {
        *self.chosen.entry(character).or_insert_with(|| {
            let mut faces = self.faces.iter_mut();
            let (id, font) = faces.find(|it| has_any(&self.database, it.0, &[character]))?;
            *font = font.or_else(|| read(&self.database, *id));
            *font
        })
    }
}

fn rank(face: &FaceInfo) -> impl Ord {
    let name = &face.post_script_name;
    let has_serifs = !PLAIN.iter().any(|part| name.contains(part));
    let is_slanted = face.style != Style::Normal;
    let weight = face.weight.0.abs_diff(400);
    (is_slanted, has_serifs, weight, face.monospaced, name)
}

/// Whether a face has an outline for one of the characters. Some have only bitmaps.
fn has_any(database: &Database, id: ID, characters: &[char]) -> bool {
    let has = |bytes: &[u8], index| {
        let face = Face::parse(bytes, index).ok()?;
        let mut glyphs = characters.iter().filter_map(|&it| face.glyph_index(it));
        glyphs.find_map(|glyph| face.glyph_bounding_box(glyph))
    };
    database.with_face_data(id, has).flatten().is_some()
}

fn read(database: &Database, id: ID) -> Option<&'static SystemFont> {
    let (bytes, index) = database.with_face_data(id, |bytes, index| (bytes.to_vec(), index))?;
    let bytes: &'static [u8] = bytes.leak();
    Some(Box::leak(Box::new(SystemFont {
        name: database.face(id)?.post_script_name.clone(),
        face: Face::parse(bytes, index).ok()?,
        bytes,
        index,
    })))
}
