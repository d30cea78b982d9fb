#include "analysis/cycles/model.h"

#include "analysis/counters/derived.h"
#include "analysis/formulas/built-in.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/listing.h"
#include "core/order.h"

#define PART_PREFIX "Part "

enum { MOST_PARTS = 64, MOST_BYTES = 1 << 20 };

static void clear_part(gpointer data) {
  SlModelPart *part = data;
  g_free(part->name);
  g_free(part->title);
  g_free(part->share);
  g_free(part->kind);
}

static void free_fit(gpointer data) {
  SlModelFit *fit = data;
  g_free(fit->model.name);
  g_free(fit->model.title);
  g_free(fit->model.source);
  g_free(fit->model.record);
  g_free(fit->model.needs);
  g_clear_pointer(&fit->model.formulas, g_ptr_array_unref);
  g_array_unref(fit->model.parts);
  g_ptr_array_unref(fit->shares);
  g_ptr_array_unref(fit->missing);
  g_free(fit);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlModelFit, free_fit)

/* The built-in models are translated with the program. */
static char *read_words(GKeyFile *file, const char *group, const char *key) {
  g_autofree char *words = g_key_file_get_locale_string(file, group, key, NULL, NULL);
  return words && *g_strstrip(words) ? g_strdup(_(words)) : NULL;
}

static gboolean read_part(GKeyFile *file, const char *group, GArray *parts, GError **error) {
  SlModelPart part = {g_strdup(group + strlen(PART_PREFIX)), read_words(file, group, "Title"),
                      g_key_file_get_string(file, group, "Share", NULL),
                      g_key_file_get_string(file, group, "Kind", NULL), SL_NONE};
  g_autofree char *parent = g_key_file_get_string(file, group, "Parent", NULL);
  for (guint i = 0; parent && i < parts->len; i++)
    if (g_str_equal(g_array_index(parts, SlModelPart, i).name, g_strstrip(parent)))
      part.parent = i;
  g_array_append_val(parts, part);
  if (!part.title || !part.share)
    return sl_fail(error, SL_ERROR_USAGE, _("[%s] needs a Title and a Share."), group);
  if (parent && part.parent == SL_NONE)
    return sl_fail(error, SL_ERROR_USAGE, _("The Parent of [%s] must be a part above it."), group);
  return parts->len <= MOST_PARTS ||
         sl_fail(error, SL_ERROR_USAGE, _("It has more than %d parts."), MOST_PARTS);
}

static GPtrArray *read_formulas(GKeyFile *file, GError **error) {
  g_auto(GStrv) keys = g_key_file_get_keys(file, "Formulas", NULL, NULL);
  g_autoptr(GString) lines = g_string_new(NULL);
  for (GStrv key = keys; key && *key; key++) {
    g_autofree char *text = g_key_file_get_value(file, "Formulas", *key, NULL);
    g_string_append_printf(lines, "%s = %s\n", *key, text);
  }
  return sl_named_formulas_parse(lines->str, error);
}

static gboolean read_model(SlCpiModel *model, GBytes *text, GError **error) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  gsize size;
  const char *data = g_bytes_get_data(text, &size);
  gsize mark = size >= 3 && memcmp(data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  if (!g_key_file_load_from_data(file, data + mark, size - mark, G_KEY_FILE_NONE, error))
    return FALSE;
  model->name = g_key_file_get_string(file, "Model", "Name", NULL);
  model->title = read_words(file, "Model", "Title");
  model->source = g_key_file_get_string(file, "Model", "Source", NULL);
  model->record = read_words(file, "Model", "Record");
  model->needs = g_key_file_get_string(file, "Model", "Needs", NULL);
  if (!model->name || !model->title || g_key_file_get_integer(file, "Model", "Version", NULL) != 1)
    return sl_fail(error, SL_ERROR_USAGE, _("[Model] needs Version=1, a Name and a Title."));
  g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
  for (GStrv group = groups; *group; group++) {
    if (g_str_equal(*group, "Model") || g_str_equal(*group, "Formulas"))
      continue;
    if (!g_str_has_prefix(*group, PART_PREFIX))
      return sl_fail(error, SL_ERROR_USAGE, _("[%s] is not [Model], [Formulas] or [Part NAME]."), *group);
    if (!read_part(file, *group, model->parts, error))
      return FALSE;
  }
  if (model->parts->len == 0)
    return sl_fail(error, SL_ERROR_USAGE, _("It has no [Part NAME]."));
  return (model->formulas = read_formulas(file, error)) != NULL;
}

static gboolean bind_parts(SlModelFit *fit, const SlTrace *trace, GError **error) {
  g_autoptr(SlVocabulary) vocabulary = sl_vocabulary_new(sl_trace_counters(trace));
  sl_vocabulary_define(vocabulary, fit->model.formulas);
  SlFormulaSetting setting = {vocabulary, FALSE, fit->missing};
  gboolean applies = sl_counter_meant_by(trace, "cycles") != SL_NONE;
  if (!applies)
    g_ptr_array_add(fit->missing, g_strdup("PAPI_TOT_CYC"));
  g_autoptr(SlFormula) needed = fit->model.needs ? sl_formula_parse(fit->model.needs, &setting, NULL) : NULL;
  applies &= needed || !fit->model.needs;
  for (guint i = 0; i < fit->model.parts->len; i++) {
    const SlModelPart *part = &g_array_index(fit->model.parts, SlModelPart, i);
    g_autoptr(GError) failure = NULL;
    SlFormula *share = sl_formula_parse(part->share, &setting, &failure);
    g_ptr_array_add(fit->shares, share);
    if (g_error_matches(failure, SL_ERROR, SL_ERROR_USAGE) || (share && share->degree != 0))
      return sl_fail(error, SL_ERROR_USAGE, _("In the Share of %s: %s"), part->name,
                     failure ? failure->message : _("It must be a ratio, such as stalls / cycles."));
    fit->n_measured += share && share->counters->len > 0 && applies;
  }
  return TRUE;
}

/* It takes the place of one of its name. */
static gboolean add_model(GPtrArray *fits, const SlTrace *trace, GBytes *text, gboolean is_built_in,
                          GError **error) {
  g_autoptr(SlModelFit) fit = g_new(SlModelFit, 1);
  *fit = (SlModelFit){{.is_built_in = is_built_in, .parts = g_array_new(FALSE, FALSE, sizeof(SlModelPart))},
                      g_ptr_array_new_with_free_func((GDestroyNotify)sl_formula_free),
                      0,
                      g_ptr_array_new_null_terminated(1, g_free, TRUE)};
  g_array_set_clear_func(fit->model.parts, clear_part);
  if (!read_model(&fit->model, text, error) || !bind_parts(fit, trace, error))
    return FALSE;
  for (guint i = fits->len; i-- > 0;)
    if (g_str_equal(((SlModelFit *)fits->pdata[i])->model.name, fit->model.name))
      g_ptr_array_remove_index(fits, i);
  g_ptr_array_add(fits, g_steal_pointer(&fit));
  return TRUE;
}

static gboolean add_file(GPtrArray *fits, const SlTrace *trace, const char *path, GError **error) {
  g_autoptr(GError) cause = NULL;
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &cause);
  g_autoptr(GBytes) text = file ? g_mapped_file_get_bytes(file) : NULL;
  g_autofree char *name = g_filename_display_name(path);
  if (text && (g_bytes_get_size(text) == 0 || g_bytes_get_size(text) > MOST_BYTES))
    return sl_fail(error, SL_ERROR_USAGE, _("“%s” is no model: it is empty, or larger than 1 MiB."), name);
  return (text && add_model(fits, trace, text, FALSE, &cause)) ||
         sl_fail(error, SL_ERROR_USAGE, _("“%s” is no model. %s"), name, cause->message);
}

static void add_standing_models(SlModelFits *fits, const SlTrace *trace) {
  static const char resources[] = "/org/slackline/Slackline/models/";
  g_auto(GStrv) names = g_resource_enumerate_children(sl_formulas_get_resource(), resources, 0, NULL);
  for (GStrv name = names; *name; name++) {
    g_autofree char *path = g_strconcat(resources, *name, NULL);
    g_autoptr(GBytes) text = g_resource_lookup_data(sl_formulas_get_resource(), path, 0, NULL);
    g_autoptr(GError) error = NULL;
    /* A formula of the user's may give one of its names another meaning. */
    if (!add_model(fits->fits, trace, text, TRUE, &error))
      g_ptr_array_add(fits->notes, g_strdup_printf(_("The model %s is left out. %s"), *name, error->message));
  }
  g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "slackline", "models", NULL);
  g_autoptr(GPtrArray) paths = sl_files_ending_in(folder, ".model");
  for (guint i = 0; i < paths->len; i++) {
    g_autoptr(GError) error = NULL;
    if (!add_file(fits->fits, trace, paths->pdata[i], &error))
      g_ptr_array_add(fits->notes, g_strdup_printf(_("A model file is left out. %s"), error->message));
  }
}

static int compare_fits(gconstpointer a, gconstpointer b) {
  const SlModelFit *one = *(SlModelFit *const *)a, *other = *(SlModelFit *const *)b;
  if (one->n_measured != other->n_measured)
    return SL_COMPARE(other->n_measured, one->n_measured);
  if (one->model.is_built_in != other->model.is_built_in)
    return one->model.is_built_in - other->model.is_built_in;
  return strcmp(one->model.name, other->model.name);
}

SlModelFits *sl_model_fits_new(const SlTrace *trace, const char *path, GError **error) {
  g_autoptr(SlModelFits) fits = g_new(SlModelFits, 1);
  *fits = (SlModelFits){g_ptr_array_new_with_free_func(free_fit), g_ptr_array_new_with_free_func(g_free)};
  if (!path)
    add_standing_models(fits, trace);
  else if (!add_file(fits->fits, trace, path, error))
    return NULL;
  g_ptr_array_sort(fits->fits, compare_fits);
  return g_steal_pointer(&fits);
}

void sl_model_fits_free(SlModelFits *fits) {
  g_ptr_array_unref(fits->fits);
  g_ptr_array_unref(fits->notes);
  g_free(fits);
}

char *sl_model_fit_missing(const SlModelFit *fit) {
  return fit->missing->len > 0 ? g_strjoinv(", ", (GStrv)fit->missing->pdata) : NULL;
}

static gboolean reads_counter(const SlModelFit *fit, guint32 counter) {
  for (guint part = 0; part < fit->shares->len; part++) {
    const SlFormula *share = fit->shares->pdata[part];
    for (guint i = 0; share && i < share->counters->len; i++)
      if (sl_formula_counter(share, i) == counter)
        return TRUE;
  }
  return FALSE;
}

/* Processors of one family have the same events, but not the same width. */
static gboolean are_rivals(const SlModelFit *best, const SlModelFit *other) {
  if (best->n_measured != other->n_measured || best->model.is_built_in != other->model.is_built_in)
    return FALSE;
  for (guint part = 0; part < other->shares->len; part++) {
    const SlFormula *share = other->shares->pdata[part];
    for (guint i = 0; share && i < share->counters->len; i++)
      if (!reads_counter(best, sl_formula_counter(share, i)))
        return FALSE;
  }
  return TRUE;
}

static const SlModelFit *choose_best(const GPtrArray *fits, GError **error) {
  const SlModelFit *best = fits->len > 0 ? fits->pdata[0] : NULL;
  if (!best || best->n_measured == 0) {
    sl_fail(
        error, SL_ERROR_NOT_MEASURABLE,
        _("No model of the cycles fits the counters of this trace. For a first split, record with "
          "SCOREP_METRIC_PAPI=PAPI_TOT_CYC,PAPI_TOT_INS,PAPI_RES_STL. Shown by model, the CPI stack lists "
          "the counters for each processor."));
    return NULL;
  }
  g_autoptr(GString) rivals = g_string_new(NULL);
  for (guint i = 1; i < fits->len; i++)
    if (are_rivals(best, fits->pdata[i]))
      g_string_append_printf(rivals, ", %s", ((SlModelFit *)fits->pdata[i])->model.name);
  if (rivals->len > 0)
    sl_fail(error, SL_ERROR_NOT_MEASURABLE,
            _("The counters fit several processors, whose formulas differ. Choose the model: %s%s."),
            best->model.name, rivals->str);
  return rivals->len > 0 ? NULL : best;
}

const SlModelFit *sl_model_fits_choose(const SlModelFits *fits, const char *name, GError **error) {
  if (!name && fits->fits->len != 1)
    return choose_best(fits->fits, error);
  for (guint i = 0; i < fits->fits->len; i++) {
    const SlModelFit *fit = fits->fits->pdata[i];
    if (name && !g_str_equal(fit->model.name, name))
      continue;
    g_autofree char *missing = sl_model_fit_missing(fit);
    if (fit->n_measured == 0)
      sl_fail(error, SL_ERROR_NOT_MEASURABLE, _("The model “%s” needs the counters %s. %s"), fit->model.title,
              missing, fit->model.record ? fit->model.record : "");
    return fit->n_measured > 0 ? fit : NULL;
  }
  sl_fail(error, SL_ERROR_USAGE, _("There is no model named “%s”."), name);
  return NULL;
}
