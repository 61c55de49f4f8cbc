//! The theme's colours and type, as egui takes them.

use egui_macroquad::egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow,
    Shape, Stroke, Style, TextStyle, Theme, Visuals,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
    style::{ScrollAnimation, ScrollStyle},
    vec2,
};
use outflow_draw::{
    canvas::{Colour, Font, system_font},
    theme,
};

pub(crate) fn colour(Colour([red, green, blue, alpha]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub(crate) fn font(style: Font) -> FontId {
    match style.is_bold {
        true => FontId::new(style.size, FontFamily::Name("bold".into())),
        false => FontId::proportional(style.size),
    }
}

/// Gives a context the theme.
pub(crate) fn style(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(Theme::Light);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A slow frame may come between a press and its release.
        options.input_options.max_click_duration = f64::INFINITY;
    });
    context.style_mut(|style| {
        spacing(style);
        visuals(&mut style.visuals);
    });
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let faces = [
        (FontFamily::Proportional, dejavu::sans_condensed::regular()),
        (font(theme::HEADING).family, dejavu::sans_condensed::bold()),
        (FontFamily::Monospace, dejavu::sans_mono::regular()),
    ];
    for (family, bytes) in faces {
        let name = family.to_string();
        (fonts.font_data).insert(name.clone(), FontData::from_static(bytes).into());
        fonts.families.insert(family, vec![name]);
    }
    fonts
}

/// Adds the system's fonts for what this pass wrote in Chinese, Japanese or Korean.
pub(crate) fn add_missing_fonts(context: &Context) {
    let layers = context.memory(|memory| Vec::from_iter(memory.layer_ids()));
    let mut foreign = String::new();
    context.graphics(|graphics| {
        let lists = layers.iter().filter_map(|&layer| graphics.get(layer));
        for entry in lists.flat_map(|list| list.all_entries()) {
            if let Shape::Text(shape) = &entry.shape {
                foreign.extend(shape.galley.text().chars().filter(|it| !it.is_ascii()));
            }
        }
    });
    for found in foreign.chars().filter_map(system_font) {
        let data = FontData {
            index: found.index,
            ..FontData::from_static(found.bytes)
        };
        let last = |family| InsertFontFamily {
            family,
            priority: FontPriority::Lowest,
        };
        let families = context.fonts(|fonts| fonts.families()).into_iter();
        // A font that it has already is passed over.
        context.add_font(FontInsert::new(
            &found.name,
            data,
            families.map(last).collect(),
        ));
    }
}

fn spacing(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, font(theme::SMALL)),
        (TextStyle::Body, font(theme::BODY)),
        (TextStyle::Button, font(theme::BODY)),
        (TextStyle::Heading, font(theme::HEADING)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]
    .into();
    style.animation_time = 0.0;
    style.scroll_animation = ScrollAnimation::none();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.4;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(4.0, 4.0);
    spacing.button_padding = vec2(9.0, 3.0);
    spacing.interact_size = vec2(22.0, 22.0);
    spacing.window_margin = Margin::same(14);
    spacing.tooltip_width = 320.0;
    spacing.indent = 14.0;
    spacing.scroll = ScrollStyle {
        foreground_color: false,
        bar_width: 7.0,
        floating_width: 4.0,
        dormant_background_opacity: 0.0,
        active_background_opacity: 0.0,
        active_handle_opacity: 1.0,
        ..ScrollStyle::thin()
    };
}

fn visuals(visuals: &mut Visuals) {
    let line = |ink| Stroke::new(1.0, colour(ink));
    let shadow = Shadow {
        offset: [0, 3],
        blur: 12,
        spread: 0,
        color: Color32::from_black_alpha(40),
    };
    (visuals.window_fill, visuals.panel_fill) = (Color32::WHITE, Color32::WHITE);
    (visuals.window_shadow, visuals.popup_shadow) = (shadow, shadow);
    visuals.window_stroke = line(theme::RULE);
    visuals.extreme_bg_color = colour(theme::PAPER.tint(0.7));
    visuals.selection.bg_fill = colour(theme::ACCENT.tint(0.25));
    visuals.selection.stroke = line(theme::ACCENT);
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = line(theme::INK);
    visuals.slider_trailing_fill = true;
    visuals.clip_rect_margin = 0.0;
    let widgets = &mut visuals.widgets;
    for (widget, button, handle, edge) in [
        (&mut widgets.noninteractive, theme::WHITE, theme::WHITE, 1.0),
        (&mut widgets.inactive, theme::PAPER, theme::SOLID, 0.0),
        (&mut widgets.hovered, theme::RULE, theme::SOLID, 0.0),
        (&mut widgets.active, theme::SOLID, theme::IDLE, 0.0),
        (&mut widgets.open, theme::RULE, theme::SOLID, 0.0),
    ] {
        (widget.weak_bg_fill, widget.bg_fill) = (colour(button), colour(handle));
        widget.bg_stroke = Stroke::new(edge, colour(theme::RULE));
        widget.fg_stroke = line(theme::INK);
        (widget.corner_radius, widget.expansion) = (CornerRadius::same(4), 0.0);
    }
}
