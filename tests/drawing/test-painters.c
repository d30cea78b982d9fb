/* Scenes, and the three kinds of file that they become. */
#include "tests/drawing/frames.h"
#include "tests/support/cli.h"
#include "tests/support/tables.h"
#include "tests/support/traces.h"
#include "views/charts/axis.h"
#include "views/charts/bars.h"
#include "views/charts/frame.h"
#include "views/paint/paint.h"

static const SlColour red = SL_RGB(0xff0000), blue = SL_RGB(0x0000ff);

static SlScene *small_scene(void) {
  return sl_scene_new(&(SlSceneSettings){200, 100, .scale = 1});
}

static char *encode(const SlScene *scene, SlFigureFormat format) {
  g_autoptr(GBytes) bytes = sl_figure_encode(scene, format, NULL);
  return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void collect_text(GMarkupParseContext *context, const char *text, gsize length, gpointer texts,
                         GError **error) {
  if (g_strcmp0(g_markup_parse_context_get_element(context), "text") == 0)
    g_string_append_printf(texts, "%.*s\n", (int)length, text);
}

/* Fails the test unless the file is well formed. */
static char *texts_of_svg(const SlScene *scene) {
  static const GMarkupParser parser = {.text = collect_text};
  g_autofree char *svg = encode(scene, SL_FIGURE_SVG);
  GString *texts = g_string_new(NULL);
  g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, texts, NULL);
  g_assert_true(g_markup_parse_context_parse(context, svg, -1, NULL));
  g_assert_true(g_markup_parse_context_end_parse(context, NULL));
  return g_string_free(texts, FALSE);
}

static void test_names_stay_text_in_svg(void) {
  g_autoptr(SlTrace) trace = test_open_trace("small/markup-in-names.csv");
  g_autoptr(SlScene) scene = test_view_scene(trace, "timeline");
  g_autofree char *texts = texts_of_svg(scene);
  g_autofree char *expected = sl_scene_text(scene);
  g_assert_cmpstr(texts, ==, expected);
  const char *const parts[] = {"Timeline\n", "Time (µs)\n", "vector<pair<int,\"a\">>::operator&\n", "=1+1\n"};
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    test_assert_contains(texts, parts[i]);
}

static void test_the_font_is_the_chosen_one(void) {
  g_autoptr(SlScene) usual = small_scene(), scene = sl_scene_new(&(SlSceneSettings){.font = "Monospace"});
  g_assert_cmpfloat(sl_scene_text_width(usual, "iiii", (SlTextStyle){0}), <,
                    sl_scene_text_width(usual, "mmmm", (SlTextStyle){0}));
  g_assert_cmpfloat(sl_scene_text_width(scene, "iiii", (SlTextStyle){0}), ==,
                    sl_scene_text_width(scene, "mmmm", (SlTextStyle){0}));
  g_autofree char *svg = encode(scene, SL_FIGURE_SVG), *css = sl_font_to_css("A 1'<");
  test_assert_contains(svg, "font-family=\"monospace\"");
  g_assert_true(g_str_has_prefix(css, "'A 1\\000027 \\00003c ',"));
}

static void test_nothing_is_cut_where_there_is_room(void) {
  const char *name = "LAMMPS_NS::PairLJCutCoulLong::compute_inner(int, int, double const*, bool)";
  g_autoptr(SlScene) scene = sl_scene_new(NULL);
  g_autoptr(SlLegend) legend = sl_legend_new();
  sl_legend_add(legend, name, red, SL_SWATCH_BOX);
  g_autofree char *subtitle = g_strjoin(" ", name, name, name, NULL);
  SlRect area = sl_frame_draw(scene, "Title", subtitle, legend);
  sl_frame_add_note(scene, &area, subtitle);
  g_autoptr(SlBars) bars = sl_bars_new("Time", SL_UNIT_SECONDS);
  sl_bars_add_row(bars, name, NULL, NULL);
  sl_bars_draw(bars, scene, area);
  g_autofree char *text = sl_scene_text(scene);
  test_assert_contains(text, name);
  g_assert_null(strstr(text, "…"));
}

static void test_control_characters_become_blanks(void) {
  g_autoptr(SlScene) scene = small_scene();
  sl_scene_add_text(scene, (SlPoint){0, 10}, "a\033b\nc", (SlTextStyle){0});
  g_autofree char *texts = texts_of_svg(scene);
  g_assert_cmpstr(texts, ==, "a b c\n");
}

static void test_labels_keep_to_their_box(void) {
  g_autoptr(SlScene) scene = small_scene();
  const char *name = "a_rather_long_name_of_a_function";
  g_assert_cmpfloat(sl_scene_add_label(scene, (SlRect){0, 0, 4, 20}, name, (SlTextStyle){0}), ==, 0);
  g_assert_cmpfloat(sl_scene_add_label(scene, (SlRect){0, 0, 80, 20}, name, (SlTextStyle){0}), <=, 80);
  g_autofree char *text = sl_scene_text(scene);
  g_assert_true(g_str_has_prefix(text, "a_rather"));
  g_assert_true(g_str_has_suffix(text, "…\n"));
}

static void test_neighbours_of_one_colour_join(void) {
  g_autoptr(SlScene) scene = small_scene();
  for (guint i = 0; i < 100; i++)
    sl_scene_add_rect(scene, (SlRect){i, 0, 1, 10}, i < 60 ? red : blue);
  sl_scene_add_rect(scene, (SlRect){NAN, 0, 1, 10}, red);
  guint count = 0;
  const SlShape *shapes = sl_scene_shapes(scene, &count);
  g_assert_cmpuint(count, ==, 2);
  g_assert_cmpfloat(shapes[1].rect.width, ==, 40);
}

static void test_pixels_show_rasters_clips_and_slivers(void) {
  g_autoptr(SlScene) scene = small_scene();
  SlColour *cells = sl_scene_add_raster(scene, (SlRect){0, 0, 30, 10}, 3, 1);
  cells[0] = red;
  cells[2] = blue;
  sl_scene_push_clip(scene, (SlRect){0, 20, 10, 10});
  sl_scene_add_rect(scene, (SlRect){0, 20, 100, 10}, red);
  sl_scene_pop_clip(scene);
  sl_scene_add_rect(scene, (SlRect){50.1, 20, 0.01, 10}, blue);
  cairo_surface_t *image = sl_paint_image(scene);
  SlColour ground = sl_scene_theme(scene)->background;
  const struct {
    SlPoint at;
    SlColour colour;
  } pixels[] = {{{9, 5}, red},  {{10, 5}, ground},  {{20, 5}, blue},
                {{9, 25}, red}, {{10, 25}, ground}, {{50, 25}, blue}};
  for (guint i = 0; i < G_N_ELEMENTS(pixels); i++)
    g_assert_cmphex(test_pixel(image, pixels[i].at), ==, pixels[i].colour);
  cairo_surface_destroy(image);
}

static void test_a_noisy_raster_keeps_svg_small(void) {
  enum { SIDE = 1000 };
  g_autoptr(SlScene) scene = small_scene();
  SlColour *cells = sl_scene_add_raster(scene, sl_scene_bounds(scene), SIDE, SIDE);
  for (guint i = 0; i < SIDE * SIDE; i++)
    cells[i] = i % 2 ? red : blue;
  g_autofree char *svg = encode(scene, SL_FIGURE_SVG);
  test_assert_contains(svg, "data:image/png");
  g_assert_cmpuint(strlen(svg), <, 100000);
}

static void test_files_have_the_size_asked_for(void) {
  g_autoptr(SlScene) scene = sl_scene_new(&(SlSceneSettings){192, 96, .scale = 3});
  sl_scene_add_text(scene, (SlPoint){0, 10}, "text", (SlTextStyle){0});
  g_autofree char *svg = encode(scene, SL_FIGURE_SVG);
  test_assert_contains(svg, "width=\"192\" height=\"96\"");
  g_autoptr(GBytes) png = sl_figure_encode(scene, SL_FIGURE_PNG, NULL);
  const guint32 *header = g_bytes_get_data(png, NULL);
  g_assert_cmpuint(GUINT32_FROM_BE(header[4]), ==, 576);
  g_assert_cmpuint(GUINT32_FROM_BE(header[5]), ==, 288);
  g_autoptr(GBytes) pdf = sl_figure_encode(scene, SL_FIGURE_PDF, NULL);
  const char *const parts[] = {"%PDF-1.4", "/MediaBox [ 0 0 144 72 ]", "/FontFile"};
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    g_assert_nonnull(memmem(g_bytes_get_data(pdf, NULL), g_bytes_get_size(pdf), parts[i], strlen(parts[i])));
}

static void test_the_topmost_hit_wins(void) {
  g_autoptr(SlScene) scene = small_scene();
  sl_scene_add_hit(scene, (SlRect){0, 0, 100, 100}, NULL, "below");
  sl_scene_add_action(scene, (SlRect){0, 0, 10, 10}, "act", "above");
  g_auto(SlHit) above = {0};
  g_auto(SlHit) below = {0};
  g_auto(SlHit) beside = {0};
  g_assert_true(sl_scene_hit(scene, (SlPoint){5, 5}, &above));
  g_assert_cmpstr(above.action, ==, "act");
  g_assert_true(sl_scene_hit(scene, (SlPoint){10, 5}, &below));
  g_assert_cmpstr(below.tooltip, ==, "below");
  g_assert_false(sl_scene_hit(scene, (SlPoint){150, 5}, &beside));
}

static void test_time_axes_name_their_unit(void) {
  const struct {
    double from, to;
    const char *title, *last;
  } axes[] = {{0, 0.5, "Time (ms)", "500"}, {0, 12, "Time (s)", "10"}, {1.25, 1.250004, NULL, "4"}};
  for (guint i = 0; i < G_N_ELEMENTS(axes); i++) {
    SlAxisTicks ticks = sl_axis_ticks(&(SlAxis){"Time", SL_UNIT_SECONDS, axes[i].from, axes[i].to}, 5);
    g_assert_cmpstr(ticks.title, ==, axes[i].title ? axes[i].title : "Time (µs after 1.25000 s)");
    g_assert_cmpstr(ticks.labels[ticks.count - 1], ==, axes[i].last);
  }
}

static void test_a_short_logarithmic_axis_has_ticks_between_powers(void) {
  const char *const labels[] = {"500 µs", "1 ms", "2 ms", "5 ms", "10 ms", "20 ms"};
  SlAxis axis = {"Time", SL_UNIT_SECONDS, 0.0004, 0.03, .is_logarithmic = TRUE};
  SlAxisTicks ticks = sl_axis_ticks(&axis, 8);
  g_assert_cmpuint(ticks.count, ==, G_N_ELEMENTS(labels));
  for (guint i = 0; i < G_N_ELEMENTS(labels); i++)
    g_assert_cmpstr(ticks.labels[i], ==, labels[i]);
  g_assert_cmpuint(sl_axis_ticks(&axis, 3).count, ==, 2);
}

static void test_a_legend_keeps_the_ends_of_long_names(void) {
  g_autoptr(SlScene) scene = sl_scene_new(NULL);
  g_autoptr(SlLegend) legend = sl_legend_new();
  sl_legend_add(legend, "Forces::NonbondedInteractions::calculate_the_pairwise_energy", SL_RGB(0),
                SL_SWATCH_DOT);
  sl_legend_add(legend, "Forces::NonbondedInteractions::calculate_the_pairwise_virial", SL_RGB(0),
                SL_SWATCH_DOT);
  sl_legend_draw(legend, scene, (SlRect){0, 0, 520, 20});
  g_autofree char *text = sl_scene_text(scene);
  test_assert_contains(text, "…");
  test_assert_contains(text, "energy\nForces::");
  test_assert_contains(text, "virial\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/painters/names-stay-text-in-svg", test_names_stay_text_in_svg);
  g_test_add_func("/painters/control-characters-become-blanks", test_control_characters_become_blanks);
  g_test_add_func("/painters/labels-keep-to-their-box", test_labels_keep_to_their_box);
  g_test_add_func("/painters/neighbours-of-one-colour-join", test_neighbours_of_one_colour_join);
  g_test_add_func("/painters/pixels-show-rasters-clips-and-slivers",
                  test_pixels_show_rasters_clips_and_slivers);
  g_test_add_func("/painters/a-noisy-raster-keeps-svg-small", test_a_noisy_raster_keeps_svg_small);
  g_test_add_func("/painters/files-have-the-size-asked-for", test_files_have_the_size_asked_for);
  g_test_add_func("/painters/the-topmost-hit-wins", test_the_topmost_hit_wins);
  g_test_add_func("/painters/time-axes-name-their-unit", test_time_axes_name_their_unit);
  g_test_add_func("/painters/a-short-logarithmic-axis-has-ticks-between-powers",
                  test_a_short_logarithmic_axis_has_ticks_between_powers);
  g_test_add_func("/painters/a-legend-keeps-the-ends-of-long-names",
                  test_a_legend_keeps_the_ends_of_long_names);
  g_test_add_func("/painters/the-font-is-the-chosen-one", test_the_font_is_the_chosen_one);
  g_test_add_func("/painters/nothing-is-cut-where-there-is-room", test_nothing_is_cut_where_there_is_room);
  return g_test_run();
}
