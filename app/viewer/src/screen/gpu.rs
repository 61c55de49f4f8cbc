//! A canvas on the graphics card. Every mark is a quad or a triangle of one material, so that a
//! frame takes few draw calls whatever is in it.

use super::glyphs::{GlyphCache, SIDE};
use glam::{Vec2, vec2};
use macroquad::{
    color::Color,
    material::{self, Material, MaterialParams},
    math,
    miniquad::{BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource},
    models::{self, Mesh, Vertex},
    texture::{DrawTextureParams, Texture2D, draw_texture_ex},
    window,
};
use outflow_draw::canvas::{Canvas, Colour, Disc, Font, Polygons, Rect, Transform};
use outflow_editor::tools::Pixels;
use std::sync::Arc;

/// Just under what macroquad takes in one draw call.
const MOST_INDICES: usize = 4980;

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
uniform mat4 Projection;
varying highp vec2 spot;
varying highp vec3 form;
varying lowp vec4 ink;
void main() {
    gl_Position = Projection * vec4(position, 1.0);
    spot = texcoord;
    form = normal.xyz;
    ink = color0 / 255.0;
}";

const FRAGMENT: &str = "#version 100
precision highp float;
uniform sampler2D Texture;
varying highp vec2 spot;
varying highp vec3 form;
varying lowp vec4 ink;
void main() {
    float away = length(vec2(max(abs(spot.x) - form.x, 0.0), spot.y));
    float cover = clamp(form.y + 0.5 - away, 0.0, min(1.0, 2.0 * form.y));
    if (form.z > 0.5) cover = texture2D(Texture, spot).a;
    gl_FragColor = vec4(ink.rgb, ink.a * cover);
}";

/// A form is the half length and the radius of a line with round ends, in the screen's pixels,
/// and whether the mark is a character instead.
type Form = [f32; 3];
const SOLID: Form = [0.0, 1.0, 0.0];
const CHARACTER: Form = [0.0, 0.0, 1.0];

/// Paints in the open window.
pub struct Gpu {
    material: Material,
    glyphs: GlyphCache,
    mesh: Mesh,
    /// The last picture that was painted, and its copy on the card.
    picture: Option<(Arc<Pixels>, Texture2D)>,
}

impl Gpu {
    /// Only for use in the body that [`open`](super::open) runs.
    #[allow(clippy::new_without_default, reason = "it needs an open window")]
    pub fn new() -> Self {
        let blend = |source| {
            let behind = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
            Some(BlendState::new(Equation::Add, source, behind))
        };
        let parameters = MaterialParams {
            pipeline_params: PipelineParams {
                color_blend: blend(BlendFactor::Value(BlendValue::SourceAlpha)),
                alpha_blend: blend(BlendFactor::One),
                ..Default::default()
            },
            ..Default::default()
        };
        let source = ShaderSource::Glsl {
            vertex: VERTEX,
            fragment: FRAGMENT,
        };
        let glyphs = GlyphCache::new();
        Self {
            material: material::load_material(source, parameters).expect("the shader compiles"),
            mesh: Mesh {
                vertices: Vec::new(),
                indices: Vec::new(),
                texture: Some(glyphs.texture.clone()),
            },
            glyphs,
            picture: None,
        }
    }

    /// Hands over what has been painted.
    pub fn flush(&mut self) {
        material::gl_use_material(&self.material);
        models::draw_mesh(&self.mesh);
        material::gl_use_default_material();
        self.mesh.vertices.clear();
        self.mesh.indices.clear();
    }

    /// Paints a picture over an area, with an opacity from 0 to 1.
    pub(crate) fn picture(&mut self, pixels: &Arc<Pixels>, area: Rect, opacity: f32) {
        self.flush();
        self.picture.take_if(|last| !Arc::ptr_eq(&last.0, pixels));
        let (_, texture) = self.picture.get_or_insert_with(|| {
            let (width, height) = (pixels.width as u16, pixels.height as u16);
            let texture = Texture2D::from_rgba8(width, height, &pixels.rgba);
            (pixels.clone(), texture)
        });
        let parameters = DrawTextureParams {
            dest_size: Some(area.size().to_array().into()),
            ..Default::default()
        };
        let tint = Color::new(1.0, 1.0, 1.0, opacity);
        draw_texture_ex(texture, area.min.x, area.min.y, tint, parameters);
    }

    /// Adds a triangle or a quad: each corner's pixel, and its spot in the form or the glyphs.
    #[inline]
    fn add(&mut self, corners: &[(Vec2, Vec2)], form: Form, colour: Colour) {
        if self.mesh.indices.len() >= MOST_INDICES {
            self.flush();
        }
        let first = self.mesh.vertices.len() as u16;
        let normal = math::Vec4::new(form[0], form[1], form[2], 0.0);
        for (at, spot) in corners {
            self.mesh.vertices.push(Vertex {
                position: math::Vec3::new(at.x, at.y, 0.0),
                uv: math::Vec2::new(spot.x, spot.y),
                color: colour.0,
                normal,
            });
        }
        let indices = [first, first + 1, first + 2, first, first + 2, first + 3];
        (self.mesh.indices).extend_from_slice(&indices[..(corners.len() - 2) * 3]);
    }
}

fn corners(Rect { min, max }: Rect) -> [Vec2; 4] {
    [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
}

impl Canvas for Gpu {
    fn fill(&mut self, shape: &Polygons, transform: Transform, colour: Colour) {
        for triangle in shape.triangles() {
            let corners = triangle.map(|at| (transform.apply(at), Vec2::ZERO));
            self.add(&corners, SOLID, colour);
        }
    }

    fn convex(&mut self, corners: &[Vec2], colour: Colour) {
        for pair in corners.windows(2).skip(1) {
            let triangle = [corners[0], pair[0], pair[1]];
            self.add(&triangle.map(|at| (at, Vec2::ZERO)), SOLID, colour);
        }
    }

    fn rects(&mut self, rects: &[Rect], colour: Colour) {
        for &rect in rects {
            self.add(&corners(rect).map(|at| (at, Vec2::ZERO)), SOLID, colour);
        }
    }

    fn lines(&mut self, lines: &[[Vec2; 2]], width: f32, colour: Colour) {
        let density = window::screen_dpi_scale();
        for &[from, to] in lines {
            let (along, length) = (to - from).normalize_and_length();
            let reach = vec2(length + width, width) / 2.0 + 0.5;
            let box_ = Rect::around([-reach, reach]);
            let corner = |spot: Vec2| (from.midpoint(to) + along.rotate(spot), spot * density);
            let form = [length * density / 2.0, width * density / 2.0, 0.0];
            self.add(&corners(box_).map(corner), form, colour);
        }
    }

    fn discs(&mut self, discs: &[Disc]) {
        let density = window::screen_dpi_scale();
        for disc in discs {
            // One triangle around the disc has fewer corners to send than a quad.
            let (reach, Vec2 { x, y }) = (disc.radius + 0.5, disc.centre);
            let corner = |right: f32, down: f32| {
                let at = Vec2::new(x + right, y + down);
                (at, Vec2::new(right * density, down * density))
            };
            let side = reach * 1.732;
            let corners = [
                corner(0.0, -2.0 * reach),
                corner(side, reach),
                corner(-side, reach),
            ];
            self.add(&corners, [0.0, disc.radius * density, 0.0], disc.colour);
        }
    }

    fn text(&mut self, at: Vec2, text: &str, mut style: Font) {
        let density = window::screen_dpi_scale();
        style.size *= density;
        let mut pen = (at * density).round();
        for character in text.chars() {
            let entry = self.glyphs.entry(character, style, pen.x - pen.x.floor());
            if let Some((offset, pixels)) = entry {
                let shift = pen.floor() + offset - pixels.min;
                let corner = |spot: Vec2| ((spot + shift) / density, spot / SIDE as f32);
                self.add(&corners(pixels).map(corner), CHARACTER, style.colour);
            }
            pen.x += style.advance(character);
        }
    }
}
