#include "app/window/exporting/figure-form.h"

#include "app/window/exporting/recipes.h"
#include "core/i18n.h"
#include "views/figure-options.h"
#include "views/scene/font.h"

#include <math.h>

/* Both in the order of their lists in figure-form.ui. The last preset is the custom size. */
static const char *const presets[] = {NULL, "column", "two-columns", "slide"};
static const struct {
  const char *name;
  double per_inch;
  guint digits;
} units[] = {{"mm", 25.4, 0}, {"in", 1, 2}, {"px", 96, 0}};

enum { CUSTOM_SIZE = G_N_ELEMENTS(presets), PIXELS = 2, PIXELS_PER_INCH = 96, POINTS_PER_INCH = 72 };

struct _SlFigureForm {
  AdwBin parent;
  SlSelection *selection;
  gboolean is_showing;
  GtkDropDown *preset, *unit, *font, *theme;
  GtkSpinButton *width, *height, *font_size, *dpi;
  GtkCheckButton *has_title;
  GtkEditable *title;
};

G_DEFINE_FINAL_TYPE(SlFigureForm, sl_figure_form, ADW_TYPE_BIN)

static const char *get(SlFigureForm *self, const char *name) {
  return sl_options_get(sl_selection_options(self->selection, SL_SCOPE_FIGURE), name);
}

static void set(SlFigureForm *self, const char *name, const char *value) {
  if (self->selection && !self->is_showing)
    sl_selection_set_option(self->selection, SL_SCOPE_FIGURE, name, value);
}

static char *format_number(double value) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return g_strdup(g_ascii_formatd(text, sizeof text, "%.6g", value));
}

/* With every default filled in. FALSE while the options are not valid. */
static gboolean read_settings(SlFigureForm *self, SlSceneSettings *settings) {
  /* A project from another computer may name a font that is missing here. The preview says so. */
  g_autoptr(SlOptions) options = sl_options_copy(sl_selection_options(self->selection, SL_SCOPE_FIGURE));
  sl_options_set(options, "font", NULL);
  if (!sl_scene_settings_from_options(settings, options, NULL))
    return FALSE;
  g_autoptr(SlScene) scene = sl_scene_new(settings);
  *settings = *sl_scene_settings(scene);
  return TRUE;
}

static double in_unit(SlFigureForm *self, double pixels) {
  guint unit = gtk_drop_down_get_selected(self->unit);
  double steps = pow(10, units[unit].digits);
  return round(pixels / PIXELS_PER_INCH * units[unit].per_inch * steps) / steps;
}

static void change_font_size(SlFigureForm *self) {
  g_autofree char *points = format_number(gtk_spin_button_get_value(self->font_size));
  set(self, "font-size", points);
}

/* Leaving a preset keeps the font size that it brought. */
static void change_size(SlFigureForm *self) {
  g_autofree char *width = format_number(gtk_spin_button_get_value(self->width));
  g_autofree char *height = format_number(gtk_spin_button_get_value(self->height));
  g_autofree char *size =
      g_strconcat(width, "x", height, units[gtk_drop_down_get_selected(self->unit)].name, NULL);
  change_font_size(self);
  set(self, "size", size);
}

static void show_dimensions(SlFigureForm *self, const SlSceneSettings *settings) {
  guint digits = units[gtk_drop_down_get_selected(self->unit)].digits;
  g_object_set(self->width, "digits", digits, "value", in_unit(self, settings->width), NULL);
  g_object_set(self->height, "digits", digits, "value", in_unit(self, settings->height), NULL);
}

static void change_unit(SlFigureForm *self) {
  SlSceneSettings settings;
  if (!self->selection || self->is_showing || !read_settings(self, &settings))
    return;
  self->is_showing = TRUE;
  show_dimensions(self, &settings);
  self->is_showing = FALSE;
  change_size(self);
}

static void change_preset(SlFigureForm *self) {
  guint preset = gtk_drop_down_get_selected(self->preset);
  if (preset >= CUSTOM_SIZE) {
    change_size(self);
    return;
  }
  set(self, "size", presets[preset]);
  set(self, "font-size", NULL);
  set(self, "dpi", NULL);
}

static void change_dpi(SlFigureForm *self) {
  g_autofree char *dpi = format_number(gtk_spin_button_get_value_as_int(self->dpi));
  set(self, "dpi", dpi);
}

static void change_title(SlFigureForm *self) {
  const char *text = gtk_editable_get_text(self->title);
  set(self, "title", !gtk_check_button_get_active(self->has_title) ? "" : *text ? text : NULL);
}

static void change_theme(SlFigureForm *self) {
  set(self, "theme", gtk_drop_down_get_selected(self->theme) ? "dark" : NULL);
}

static void change_font(SlFigureForm *self) {
  guint position = gtk_drop_down_get_selected(self->font);
  set(self, "font",
      position > 0
          ? gtk_string_list_get_string(GTK_STRING_LIST(gtk_drop_down_get_model(self->font)), position)
          : NULL);
}

static void show_font(SlFigureForm *self) {
  GtkStringList *names = GTK_STRING_LIST(gtk_drop_down_get_model(self->font));
  const char *font = get(self, "font"), *name = NULL;
  guint position = font ? 1 : 0;
  while (font && (name = gtk_string_list_get_string(names, position)) && g_ascii_strcasecmp(name, font) != 0)
    position++;
  if (font && !name)
    gtk_string_list_append(names, font);
  gtk_drop_down_set_selected(self->font, position);
}

static void show_size(SlFigureForm *self, const SlSceneSettings *settings) {
  const char *size = get(self, "size");
  guint preset = 0, unit = size ? 0 : PIXELS;
  while (preset < CUSTOM_SIZE && g_strcmp0(size, presets[preset]) != 0)
    preset++;
  for (guint i = 0; size && i < G_N_ELEMENTS(units); i++)
    if (g_str_has_suffix(size, units[i].name))
      unit = i;
  gtk_drop_down_set_selected(self->preset, preset);
  gtk_drop_down_set_selected(self->unit, unit);
  show_dimensions(self, settings);
}

static void show_options(SlFigureForm *self) {
  SlSceneSettings settings;
  if (!read_settings(self, &settings))
    return;
  const char *title = get(self, "title");
  gboolean has_title = !title || *title;
  self->is_showing = TRUE;
  show_size(self, &settings);
  show_font(self);
  gtk_spin_button_set_value(self->font_size, settings.font_size * POINTS_PER_INCH / PIXELS_PER_INCH);
  gtk_spin_button_set_value(self->dpi, settings.scale * PIXELS_PER_INCH);
  gtk_drop_down_set_selected(self->theme, settings.is_dark);
  gtk_check_button_set_active(self->has_title, has_title);
  if (has_title && !g_str_equal(title ? title : "", gtk_editable_get_text(self->title)))
    gtk_editable_set_text(self->title, title ? title : "");
  self->is_showing = FALSE;
}

GtkWidget *sl_figure_form_new(SlSelection *selection) {
  SlFigureForm *self = g_object_new(SL_TYPE_FIGURE_FORM, NULL);
  self->selection = g_object_ref(selection);
  g_signal_connect_object(selection, "changed", G_CALLBACK(show_options), self, G_CONNECT_SWAPPED);
  show_options(self);
  return GTK_WIDGET(self);
}

static void sl_figure_form_dispose(GObject *object) {
  g_clear_object(&SL_FIGURE_FORM(object)->selection);
  G_OBJECT_CLASS(sl_figure_form_parent_class)->dispose(object);
}

static void sl_figure_form_class_init(SlFigureFormClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = sl_figure_form_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, "/org/slackline/Slackline/ui/figure-form.ui");
  gtk_widget_class_bind_template_child(widget_class, SlFigureForm, preset);
  gtk_widget_class_bind_template_child(widget_class, SlFigureForm, unit);
  gtk_widget_class_bind_template_child(widget_class, SlFigureForm, font);
  gtk_widget_class_bind_template_child(widget_class, SlFigureForm, theme);
  gtk_widget_class_bind_template_child(widget_class, SlFigureForm, width);
  gtk_widget_class_bind_template_child(widget_class, SlFigureForm, height);
  gtk_widget_class_bind_template_child(widget_class, SlFigureForm, font_size);
  gtk_widget_class_bind_template_child(widget_class, SlFigureForm, dpi);
  gtk_widget_class_bind_template_child(widget_class, SlFigureForm, has_title);
  gtk_widget_class_bind_template_child(widget_class, SlFigureForm, title);
  gtk_widget_class_bind_template_callback(widget_class, change_preset);
  gtk_widget_class_bind_template_callback(widget_class, change_size);
  gtk_widget_class_bind_template_callback(widget_class, change_unit);
  gtk_widget_class_bind_template_callback(widget_class, change_font_size);
  gtk_widget_class_bind_template_callback(widget_class, change_font);
  gtk_widget_class_bind_template_callback(widget_class, change_dpi);
  gtk_widget_class_bind_template_callback(widget_class, change_title);
  gtk_widget_class_bind_template_callback(widget_class, change_theme);
}

static void sl_figure_form_init(SlFigureForm *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_auto(GStrv) families = sl_font_families();
  g_autoptr(GtkStringList) names = gtk_string_list_new((const char *const[]){_("Standard"), NULL});
  gtk_string_list_splice(names, 1, 0, (const char *const *)families);
  gtk_drop_down_set_model(self->font, G_LIST_MODEL(names));
}
