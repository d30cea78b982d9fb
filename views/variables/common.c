#include "views/variables/common.h"

#include "analysis/variables/ranking.h"
#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/caption.h"

gboolean sl_scope_of_request(const SlRequest *request, SlScope *scope, GError **error) {
  *scope = (SlScope){request->trace, sl_inventory(request->trace, request->job, error), request->filter,
                     SL_NONE, request->job};
  return scope->inventory != NULL;
}

gboolean sl_scope_choose(const SlRequest *request, SlScope *scope, gboolean *is_chosen, GError **error) {
  const char *name = sl_options_get(request->options, "variable");
  scope->variable = sl_inventory_find(scope->inventory, name ? name : request->focus.variable);
  if (is_chosen)
    *is_chosen = name || scope->variable != SL_NONE;
  return !name || scope->variable != SL_NONE || g_str_equal(name, "*") ||
         sl_fail(error, SL_ERROR_USAGE, _("No variable is named “%s”. The view “variables” lists them."),
                 name);
}

gboolean sl_scope_choose_heaviest(SlScope *scope, SlMeasure measure, GError **error) {
  g_autoptr(SlRanking) ranking = sl_rank_variables(scope, error);
  if (!ranking)
    return FALSE;
  g_autoptr(GArray) order = sl_ranking_order(ranking, scope->inventory, measure);
  if (order->len > 0)
    scope->variable = g_array_index(order, guint32, 0);
  return TRUE;
}

const char *sl_scope_title(const SlScope *scope) {
  return scope->variable == SL_NONE ? _("All variables")
                                    : sl_inventory_variable(scope->inventory, scope->variable)->name;
}

SlRect sl_scope_draw_frame(const SlScope *scope, SlScene *scene, const SlLegend *legend, const char *format,
                           ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *title = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *caption = sl_caption_of(scope->trace, scope->filter);
  return sl_frame_draw(scene, title, caption, legend);
}

double sl_time_axis_value(const SlTrace *trace, SlTicks time) {
  return trace->definitions->ticks_per_second ? sl_trace_moment(trace, time) : (double)(time - trace->origin);
}

SlAxis sl_scope_time_axis(const SlScope *scope) {
  SlRange range = sl_filter_range(scope->filter);
  gboolean has_unit = scope->trace->definitions->ticks_per_second != 0;
  return (SlAxis){has_unit ? _("Time") : _("Time stamp, of no known unit"),
                  has_unit ? SL_UNIT_SECONDS : SL_UNIT_PLAIN, sl_time_axis_value(scope->trace, range.from),
                  sl_time_axis_value(scope->trace, MAX(range.to, range.from + 1))};
}

SlPlace sl_variable_place(const SlScope *scope, guint32 variable) {
  SlPlace place = SL_NOWHERE;
  place.variable = variable == SL_NONE ? NULL : sl_inventory_variable(scope->inventory, variable)->name;
  return place;
}

SlPlace sl_group_place(const SlScope *scope, guint32 variable, const SlGroup *group) {
  SlPlace place = sl_variable_place(scope, variable);
  if (group->span.from != SL_NO_TIME)
    place.range = (SlRange){group->span.from, group->span.to + 1};
  return place;
}

SlAxis sl_position_axis(SlPosition position, double minimum, double maximum) {
  static const char *const titles[] = {
      N_("Index"), N_("Offset in the block"), N_("Above the lowest address"), "x", "y", "z"};
  gboolean is_bytes = position == SL_POSITION_OFFSET || position == SL_POSITION_ADDRESS;
  return (SlAxis){_(titles[position]), is_bytes ? SL_UNIT_BYTES : SL_UNIT_INDEX, minimum, maximum};
}

void sl_table_add_position_columns(SlTable *table, SlPosition position) {
  static const SlColumn columns[][2] = {
      {{"first_index", N_("Index from"), SL_COLUMN_ID}, {"last_index", N_("To"), SL_COLUMN_ID}},
      {{"first_offset", N_("Offset from"), SL_COLUMN_ID}, {"last_offset", N_("To"), SL_COLUMN_ID}},
      {{"first_address", N_("Address from"), SL_COLUMN_TEXT}, {"last_address", N_("To"), SL_COLUMN_TEXT}},
  };
  sl_table_add_column(table, &columns[position][0]);
  sl_table_add_column(table, &columns[position][1]);
}

char *sl_format_position(SlPosition position, guint64 value) {
  return position == SL_POSITION_ADDRESS ? g_strdup_printf("0x%" G_GINT64_MODIFIER "x", value)
                                         : sl_format_count((gint64)value);
}

static void put_position(SlTable *table, SlPosition position, guint64 value) {
  g_autofree char *address = position == SL_POSITION_ADDRESS ? sl_format_position(position, value) : NULL;
  if (address)
    sl_table_put_text(table, address);
  else
    sl_table_put_integer(table, (gint64)value);
}

void sl_table_put_positions(SlTable *table, SlPosition position, guint64 first, guint64 last) {
  put_position(table, position, first);
  put_position(table, position, last);
}
