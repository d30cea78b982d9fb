#include "views/widgets/pane/row-picking.h"

#include "analysis/profile/longest-call.h"
#include "core/i18n.h"

typedef struct {
  SlTrace *trace;
  SlFilter *filter;
  SlPlace total;
} Question;

static void free_question(gpointer data) {
  Question *question = data;
  sl_filter_unref(question->filter);
  sl_trace_unref(question->trace);
  g_free(question);
}

static gpointer find_call(gpointer data, SlJob *job, GError **error) {
  const Question *question = data;
  SlPlace call;
  return sl_find_longest_call(question->trace, question->filter, &question->total, &call, job, error)
             ? g_memdup2(&call, sizeof call)
             : NULL;
}

static void reveal_call(gpointer result, const GError *error, gpointer self) {
  g_autofree SlPlace *call = result;
  if (call && call->thread != SL_NONE)
    sl_row_picking_pick(self, call, TRUE);
}

void sl_row_picking_stop(SlRowPicking *self) {
  sl_job_abandon(&self->job);
}

void sl_row_picking_pick(SlRowPicking *self, const SlPlace *place, gboolean reveals) {
  self->is_picking = TRUE;
  (reveals ? sl_selection_reveal : sl_selection_set_focus)(self->selection, place);
  self->is_picking = FALSE;
}

void sl_row_picking_go(SlRowPicking *self, const SlPlace *place) {
  static const SlJobSteps steps = {find_call, free_question, g_free, reveal_call};
  Question question = {.total = *place};
  question.total.variable = NULL;
  sl_row_picking_pick(self, place, TRUE);
  if (!sl_place_is_total(&question.total))
    return;
  question.trace = sl_trace_ref(sl_selection_trace(self->selection));
  question.filter = sl_selection_make_filter(self->selection, SL_ASPECT_FILTER);
  sl_job_list_start(sl_selection_jobs(self->selection), &self->job, _("Searching"), &steps,
                    g_memdup2(&question, sizeof question), self);
}
