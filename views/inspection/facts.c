#include "views/inspection/facts.h"

#include "table/format.h"

static void clear_fact(gpointer data) {
  SlFact *fact = data;
  g_free(fact->title);
  g_free(fact->value);
}

static void clear_section(gpointer data) {
  SlSection *section = data;
  g_free(section->heading);
  g_free(section->note);
  g_array_unref(section->facts);
}

SlInspection *sl_inspection_new(void) {
  SlInspection *inspection = g_new0(SlInspection, 1);
  inspection->wait = SL_NOWHERE;
  inspection->sections = g_array_new(FALSE, FALSE, sizeof(SlSection));
  g_array_set_clear_func(inspection->sections, clear_section);
  sl_inspection_add_section(inspection, NULL, NULL);
  return inspection;
}

void sl_inspection_free(SlInspection *inspection) {
  g_free(inspection->title);
  g_free(inspection->subtitle);
  g_free(inspection->file);
  g_free(inspection->function);
  g_free(inspection->callee);
  g_array_unref(inspection->sections);
  g_free(inspection);
}

void sl_inspection_add_section(SlInspection *inspection, const char *heading, const char *note) {
  SlSection section = {g_strdup(heading), g_strdup(note), g_array_new(FALSE, FALSE, sizeof(SlFact))};
  g_array_set_clear_func(section.facts, clear_fact);
  g_array_append_val(inspection->sections, section);
}

void sl_inspection_add_fact(SlInspection *inspection, const char *title, char *value, const SlPlace *place) {
  SlFact fact = {g_strdup(title), value, place ? *place : SL_NOWHERE, place != NULL};
  g_array_append_val(g_array_index(inspection->sections, SlSection, inspection->sections->len - 1).facts,
                     fact);
}

void sl_inspection_add_time(SlInspection *inspection, const char *title, const SlTrace *trace,
                            SlTicks duration, const SlPlace *place) {
  sl_inspection_add_fact(inspection, title, sl_format_seconds(sl_trace_seconds(trace, duration)), place);
}
