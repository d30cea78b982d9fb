/* The CPI stack as a tree, and the list of its models. */
#include "core/i18n.h"
#include "views/charts/bars.h"
#include "views/charts/frame.h"
#include "views/cycles/cycles.h"

#include <math.h>

static const SlChoice groupings[] = {SL_SPLIT_CHOICES, {"model", N_("The models")}, {NULL}};

static const SlChoice models[] = {
    {"auto", N_("Best fit")},
    {"intel-skylake", N_("Intel Skylake")},
    {"intel-icelake", N_("Intel Ice Lake and later")},
    {"amd-zen4", N_("AMD Zen 4")},
    {"arm-neoverse-n2", N_("Arm Neoverse N2")},
    {"arm-neoverse-v1", N_("Arm Neoverse V1")},
    {"arm-neoverse-v2", N_("Arm Neoverse V2")},
    {"papi", N_("PAPI presets")},
    {NULL},
};

static const SlOptionSpec options[] = {
    {"by", N_("Show"), N_("What a row stands for"), SL_OPTION_CHOICE, groupings},
    {"measure", N_("Bars"), N_("What the length of a bar stands for"), SL_OPTION_CHOICE, sl_cpi_measures},
    {"model", N_("Model"), N_("The processor whose formulas split the cycles"), SL_OPTION_CHOICE, models},
    {"levels", N_("Levels"),
     N_("How many levels of causes the bars tell apart; all by default, or two in a low pane"),
     SL_OPTION_INTEGER, NULL, 1, 9},
    {"model-file", N_("Model file"), N_("A model of your own"), SL_OPTION_FILE},
    SL_LOOP_OPTION,
    SL_RADIUS_OPTION,
    {NULL},
};

static SlSplitKind kind_of(const SlRequest *request) {
  return sl_options_get_choice(request->options, "by", groupings);
}

static SlModelFits *fit_models(const SlRequest *request, GError **error) {
  return sl_model_fits_new(request->trace, sl_options_get(request->options, "model-file"), error);
}

static void note_left_out(SlTable *table, const SlModelFits *fits) {
  for (guint i = 0; i < fits->notes->len; i++)
    sl_table_add_note(table, "%s", (const char *)fits->notes->pdata[i]);
}

static SlTable *tabulate_models(const SlRequest *request, GError **error) {
  static const SlColumn columns[] = {
      {"model", N_("Model"), SL_COLUMN_TEXT},   {"measured", N_("Parts measured"), SL_COLUMN_COUNT},
      {"parts", N_("Parts"), SL_COLUMN_COUNT},  {"title", N_("Title"), SL_COLUMN_TEXT},
      {"missing", N_("Lacks"), SL_COLUMN_TEXT}, {"record", N_("To record them"), SL_COLUMN_TEXT},
      {"source", N_("Source"), SL_COLUMN_TEXT},
  };
  g_autoptr(SlModelFits) fits = fit_models(request, error);
  if (!fits)
    return NULL;
  SlTable *table = sl_table_new(request->trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < fits->fits->len; i++) {
    const SlModelFit *fit = fits->fits->pdata[i];
    g_autofree char *missing = sl_model_fit_missing(fit);
    sl_table_add_row(table, NULL);
    sl_table_put_text(table, fit->model.name);
    sl_table_put_integer(table, fit->n_measured);
    sl_table_put_integer(table, fit->model.parts->len);
    sl_table_put_text(table, fit->model.title);
    sl_table_put_text(table, missing);
    sl_table_put_text(table, fit->model.record);
    sl_table_put_text(table, fit->model.source);
  }
  note_left_out(table, fits);
  return table;
}

static gboolean draw_models(const SlRequest *request, SlScene *scene, GError **error) {
  g_autoptr(SlModelFits) fits = fit_models(request, error);
  if (!fits)
    return FALSE;
  g_autoptr(SlBars) bars = sl_bars_new(_("Parts that the counters measure"), SL_UNIT_FRACTION);
  for (guint i = 0; i < fits->fits->len; i++) {
    const SlModelFit *fit = fits->fits->pdata[i];
    sl_bars_add_row(bars, fit->model.title, NULL, NULL);
    sl_bars_add_part(bars, NULL, (double)fit->n_measured / fit->model.parts->len,
                     sl_scene_theme(scene)->accent, FALSE);
  }
  sl_bars_draw(bars, scene, sl_frame_draw(scene, _("Models of the cycles"), request->trace->name, NULL));
  return TRUE;
}

static void add_tree(SlTable *table, const SlCpiStack *stack, guint row, double all_cycles) {
  const SlTrace *trace = sl_table_trace(table);
  const SlCountRow *counts = sl_count_row(stack->rows, row);
  g_autofree char *name = sl_count_row_name(stack->rows, trace, row);
  g_autofree guint *lines = g_new(guint, stack->parts->len + 1);
  for (guint line = 0; line <= stack->parts->len; line++) {
    const SlStackPart *part = line ? sl_stack_part(stack, line - 1) : NULL;
    SlStackAmount amount = sl_stack_amount(stack, trace, row, line - 1);
    if (part && part->is_rest && part->depth > 0 && !(amount.share > 0))
      continue;
    lines[line] = sl_table_add_row(table, &counts->place);
    sl_table_set_parent(table, part ? lines[part->parent + 1] : SL_NONE);
    sl_table_put_text(table, part ? part->title : name);
    sl_table_put_real(table, amount.share);
    sl_table_put_real(table, amount.cpi);
    sl_table_put_real(table, amount.seconds);
    sl_table_put_real(table, amount.cycles / all_cycles);
    sl_table_put_real(table, round(amount.cycles));
    sl_table_put_real(table, part || counts->estimated == 0 ? NAN : counts->estimated);
    sl_table_put_text(table, name);
    sl_table_put_text(table, part ? part->name : "all");
  }
}

static void note_model(SlTable *table, const SlCpiStack *stack) {
  const SlCpiModel *model = &stack->fit->model;
  g_autofree char *missing = sl_model_fit_missing(stack->fit);
  sl_table_add_note(table, _("The model is “%s”."), model->title);
  if (missing)
    sl_table_add_note(table, _("Its empty parts need the counters %s. %s"), missing,
                      model->record ? model->record : "");
  if (stack->n_overfull > 0)
    sl_table_add_note(
        table,
        ngettext("In %u row, parts claim more than their whole and are scaled to fit. Is this the "
                 "model of the processor?",
                 "In %u rows, parts claim more than their whole and are scaled to fit. Is this the "
                 "model of the processor?",
                 stack->n_overfull),
        stack->n_overfull);
  sl_note_estimates(table, stack->rows);
  note_left_out(table, stack->fits);
}

static SlCpiStack *measure(const SlRequest *request, GError **error) {
  return sl_cpi_stack_new(request->trace, request->filter, kind_of(request), request->options, request->job,
                          error);
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  if (kind_of(request) == SL_N_SPLIT_KINDS)
    return tabulate_models(request, error);
  g_autoptr(SlCpiStack) stack = measure(request, error);
  if (!stack)
    return NULL;
  const SlColumn columns[] = {
      {"name", N_("Cause"), SL_COLUMN_TEXT},
      {"share", N_("Share"), SL_COLUMN_FRACTION},
      {"cpi", N_("CPI"), SL_COLUMN_REAL},
      {"seconds", N_("Time"), SL_COLUMN_SECONDS},
      {"share_of_all", N_("Of all cycles"), SL_COLUMN_FRACTION},
      {"cycles", N_("Cycles"), SL_COLUMN_REAL},
      {"estimated", N_("Filled in"), SL_COLUMN_FRACTION, TRUE},
      {"subject", N_("In"), SL_COLUMN_TEXT},
      {"part", N_("Part"), SL_COLUMN_TEXT},
  };
  SlTable *table = sl_table_new(request->trace, columns, G_N_ELEMENTS(columns));
  g_autofree guint *order = sl_count_rows_order(stack->rows);
  for (guint i = 0; i < stack->rows->rows->len; i++)
    add_tree(table, stack, order[i], stack->rows->cycles);
  note_model(table, stack);
  return table;
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  if (kind_of(request) == SL_N_SPLIT_KINDS)
    return draw_models(request, scene, error);
  g_autoptr(SlCpiStack) stack = measure(request, error);
  if (stack)
    sl_cpi_stack_figure(stack, request, scene);
  return stack != NULL;
}

const SlView sl_cpi_view = {
    .name = "cpi",
    .title = N_("CPI Stack"),
    .summary = N_("The cycles of each region, burst cluster or iteration, split by cause"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};
