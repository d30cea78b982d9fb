/* Source lines with their weight by variable. */
#include "views/variables/colours.h"

#include "analysis/variables/facets.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/order.h"
#include "core/source-file.h"
#include "table/format.h"

#include <math.h>

typedef struct {
  SlScope scope;
  SlMeasure measure;
  SlMeasures measures;
  SlBreakdown *by_variable; /* By line and variable. */
  SlSources *sources;
} Listing;

static void clear_listing(Listing *listing) {
  g_clear_pointer(&listing->by_variable, sl_breakdown_free);
  g_clear_pointer(&listing->sources, sl_sources_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Listing, clear_listing)

static gboolean make_listing(const SlRequest *request, Listing *listing, GError **error) {
  if (!sl_scope_of_request(request, &listing->scope, error))
    return FALSE;
  SlMeasures known = listing->scope.inventory->measures & ~SL_MEASURE_BIT(SL_MEASURE_PEAK);
  if (!sl_choose_measure(request, known, sl_measures_first(known), &listing->measure, error))
    return FALSE;
  listing->measures = sl_measure_family(listing->measure) & known;
  listing->sources = sl_sources_new(sl_options_get(request->options, "source-folder"));
  listing->by_variable = sl_break_down(&listing->scope, listing->measures, sl_line_key_of, NULL, TRUE, error);
  return listing->by_variable && (listing->by_variable->groups->len > 0 ||
                                  sl_fail(error, SL_ERROR_NOT_MEASURABLE,
                                          _("Nothing here has a source line. Memory samples, time samples "
                                            "and DHAT profiles have them when "
                                            "the program is compiled with -g.")));
}

static const char *code_of(const Listing *listing, SlKey key) {
  return sl_sources_line(listing->sources, sl_line_key_file(listing->scope.trace, key),
                         sl_line_key_line(key));
}

static char *note_of(const Listing *listing, SlKey heaviest) {
  const SlBreakdown *breakdown = listing->by_variable;
  g_autofree char *rest =
      sl_format_percent(sl_share_of(&breakdown->rest, &breakdown->total, listing->measure));
  GString *note = g_string_new(NULL);
  if (breakdown->rest.amounts[listing->measure] > 0)
    g_string_append_printf(note, _("%s of the whole has no source line."), rest);
  if (!code_of(listing, heaviest))
    g_string_append_printf(note, "%s%s", note->len ? " " : "", _("To see the code, give the source folder."));
  return g_string_free(note, note->len == 0);
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  static const SlColumn columns[] = {{"file", N_("File"), SL_COLUMN_TEXT},
                                     {"line", N_("Line"), SL_COLUMN_ID},
                                     {"variable", N_("Variable"), SL_COLUMN_TEXT},
                                     {"share", N_("Share"), SL_COLUMN_FRACTION}};
  g_auto(Listing) listing = {0};
  if (!make_listing(request, &listing, error))
    return NULL;
  SlTable *table = sl_table_new(request->trace, columns, G_N_ELEMENTS(columns));
  sl_table_add_measure_columns(table, listing.measures);
  sl_table_add_column(table, &(SlColumn){"code", N_("Code"), SL_COLUMN_TEXT, TRUE});
  sl_breakdown_rank(listing.by_variable, listing.measure);
  for (guint i = 0; i < listing.by_variable->groups->len; i++) {
    const SlGroup *group = sl_breakdown_group(listing.by_variable, i);
    SlPlace place = sl_group_place(&listing.scope, (guint32)group->key.second, group);
    const char *code = code_of(&listing, group->key);
    sl_table_add_row(table, &place);
    sl_table_put_text(table, sl_line_key_file(request->trace, group->key));
    sl_table_put_integer(table, sl_line_key_line(group->key));
    sl_table_put_text(table, place.variable);
    sl_table_put_real(table, sl_share_of(&group->weights, &listing.by_variable->total, listing.measure));
    sl_table_put_measures(table, &group->weights, listing.measures, listing.measures);
    sl_table_put_text(table, code ? code + strspn(code, " ") : NULL);
  }
  g_autofree char *note = note_of(&listing, sl_breakdown_group(listing.by_variable, 0)->key);
  if (note)
    sl_table_add_note(table, "%s", note);
  return table;
}

/* The keys (guint64) of as many lines as fit with a heading for each file, in the order of the source: the
 * heaviest, and then their neighbours. */
static GArray *choose_lines(const Listing *listing, const SlBreakdown *ranked, guint room) {
  g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL), files = g_hash_table_new(NULL, NULL);
  GArray *lines = g_array_new(FALSE, FALSE, sizeof(guint64));
  static const int distances[] = {0, -1, 1, -2, 2};
  for (guint d = 0; d < G_N_ELEMENTS(distances); d++)
    for (guint i = 0;
         i < ranked->groups->len && (lines->len == 0 || lines->len + g_hash_table_size(files) + 1 < room);
         i++) {
      SlKey key = {sl_breakdown_group(ranked, i)->key.first + (guint64)(gint64)distances[d]};
      gboolean is_in_file = key.first >> 32 == sl_breakdown_group(ranked, i)->key.first >> 32;
      if (is_in_file && (d == 0 || code_of(listing, key)) &&
          g_hash_table_add(chosen, GSIZE_TO_POINTER(key.first))) {
        g_hash_table_add(files, GSIZE_TO_POINTER(key.first >> 32));
        g_array_append_val(lines, key.first);
      }
    }
  g_array_sort(lines, sl_compare_uint64);
  return lines;
}

typedef struct {
  const Listing *listing;
  SlScene *scene;
  SlColour *colours;
  GHashTable *totals; /* From a line's key to its SlGroup. */
  double heaviest, bar_width;
} Painter;

/* A time sample may blame several variables, so the parts are scaled to the line's own weight. */
static void draw_bar(const Painter *painter, const SlGroup *line, SlRect track) {
  const Listing *listing = painter->listing;
  const SlBreakdown *parts = listing->by_variable;
  guint first = 0, end;
  while (sl_breakdown_group(parts, first)->key.first != line->key.first)
    first++;
  double sum = 0;
  for (end = first; end < parts->groups->len && sl_breakdown_group(parts, end)->key.first == line->key.first;
       end++)
    sum += (double)sl_breakdown_group(parts, end)->weights.amounts[listing->measure];
  double width = track.width * (double)line->weights.amounts[listing->measure] / painter->heaviest;
  for (guint i = first; i < end && sum > 0; i++) {
    const SlGroup *part = sl_breakdown_group(parts, i);
    SlPlace place = sl_group_place(&listing->scope, (guint32)part->key.second, part);
    SlRect rect = sl_rect_cut_left(&track, width * (double)part->weights.amounts[listing->measure] / sum);
    g_autofree char *amount =
        sl_format_weight(listing->scope.trace, &part->weights, &parts->total, listing->measure);
    g_autofree char *tooltip = g_strdup_printf("%s\n%s", place.variable, amount);
    sl_scene_add_rect(painter->scene, rect, painter->colours[part->key.second]);
    if (rect.width >= 1)
      sl_scene_add_hit(painter->scene, rect, &place, tooltip);
  }
}

static void draw_line(const Painter *painter, SlKey key, SlRect row) {
  const Listing *listing = painter->listing;
  SlScene *scene = painter->scene;
  double em = sl_scene_em(scene);
  SlTextStyle dim = {sl_scene_theme(scene)->dim_text, 0.92, SL_ALIGN_END};
  const SlGroup *line = g_hash_table_lookup(painter->totals, GSIZE_TO_POINTER(key.first));
  g_autofree char *number = g_strdup_printf("%u", sl_line_key_line(key));
  sl_scene_add_label(scene, sl_rect_cut_left(&row, 3.2 * em), number, dim);
  sl_rect_cut_left(&row, em);
  SlRect amounts = sl_rect_cut_right(&row, 9.5 * em),
         track = sl_rect_cut_right(&row, painter->bar_width * row.width);
  const char *code = code_of(listing, key);
  if (code && *code) {
    gsize indent = strspn(code, " ");
    g_autofree char *shown = sl_format_name(code + indent);
    sl_rect_cut_left(&row, MIN(0.45 * em * (double)indent, row.width / 3));
    sl_rect_cut_right(&row, em);
    sl_scene_add_label(scene, row, shown, (SlTextStyle){line ? 0 : dim.colour});
  }
  if (!line)
    return;
  g_autofree char *amount =
      sl_format_weight(listing->scope.trace, &line->weights, &listing->by_variable->total, listing->measure);
  sl_scene_add_label(scene, amounts, amount, dim);
  draw_bar(painter, line, sl_rect_inset(track, 0, 0.15 * track.height));
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_auto(Listing) listing = {0};
  if (!make_listing(request, &listing, error))
    return FALSE;
  g_autoptr(SlLegend) legend = sl_legend_new();
  g_autofree SlColour *colours = sl_scope_colour_variables(&listing.scope, listing.measure, legend, error);
  g_autoptr(SlBreakdown) ranked =
      colours ? sl_break_down(&listing.scope, listing.measures, sl_line_key_of, NULL, FALSE, error) : NULL;
  if (!ranked)
    return FALSE;
  sl_breakdown_rank(ranked, listing.measure);
  const SlGroup *heaviest = sl_breakdown_group(ranked, 0);
  SlRect area = sl_scope_draw_frame(&listing.scope, scene, legend, _("Source lines: %s"),
                                    sl_measure_axis_title(listing.measure));
  g_autofree char *note = note_of(&listing, heaviest->key);
  if (note)
    sl_frame_add_note(scene, &area, note);

  g_autoptr(GHashTable) totals = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < ranked->groups->len; i++)
    g_hash_table_insert(totals, GSIZE_TO_POINTER(sl_breakdown_group(ranked, i)->key.first),
                        ranked->groups->pdata[i]);
  Painter painter = {&listing,
                     scene,
                     colours,
                     totals,
                     fmax((double)heaviest->weights.amounts[listing.measure], 1),
                     code_of(&listing, heaviest->key) ? 0.35 : 1};
  double height = 1.45 * sl_scene_em(scene);
  g_autoptr(GArray) lines = choose_lines(&listing, ranked, (guint)(area.height / height));
  for (guint i = 0; i < lines->len; i++) {
    SlKey key = {g_array_index(lines, guint64, i)};
    guint64 before = i > 0 ? g_array_index(lines, guint64, i - 1) : G_MAXUINT64;
    if (before >> 32 != key.first >> 32)
      sl_scene_add_label(scene, sl_rect_cut_top(&area, height), sl_line_key_file(request->trace, key),
                         (SlTextStyle){.is_bold = TRUE});
    else if (before + 1 != key.first)
      sl_scene_add_line(scene, (SlPoint){area.x, area.y}, (SlPoint){sl_rect_right(area), area.y},
                        (SlStroke){sl_scene_theme(scene)->grid});
    draw_line(&painter, key, sl_rect_cut_top(&area, height));
  }
  return TRUE;
}

static const SlOptionSpec options[] = {
    SL_MEASURE_OPTION,
    {"source-folder", N_("Source folder"), N_("Where to look for the source files"), SL_OPTION_TEXT},
    {NULL},
};

const SlView sl_annotate_view = {
    "annotate", N_("Source lines"),   N_("Show source lines with their cost by variable"),
    options,    .tabulate = tabulate, .draw = draw};
