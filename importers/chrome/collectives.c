/* PyTorch's process groups and what it records of collectives. See store/trace/arguments.h. */
#include "core/order.h"
#include "importers/chrome/file.h"
#include "store/trace/api-names.h"

static int compare_starts(gconstpointer left, gconstpointer right) {
  const SlChromeEvent *a = *(SlChromeEvent *const *)left, *b = *(SlChromeEvent *const *)right;
  return a->place != b->place ? SL_COMPARE(a->place, b->place) : SL_COMPARE(a->extent.from, b->extent.from);
}

/* The innermost of `records` around the call. They nest at most a few deep. */
static const SlChromeEvent *find_record(const GPtrArray *records, const SlChromeEvent *call) {
  enum { DEEPEST = 8 };
  guint after = SL_FIRST_WHERE(i, 0, records->len, compare_starts(&records->pdata[i], &call) > 0);
  for (guint i = after; i-- > 0 && after - i <= DEEPEST;) {
    const SlChromeEvent *record = records->pdata[i];
    if (record->place == call->place && record->extent.to >= call->extent.to)
      return record;
  }
  return NULL;
}

/* An event's lists lie side by side, so they move to the end. */
static void inherit(SlChromeFile *file, SlChromeEvent *kernel, const SlChromeEvent *record) {
  SlArgument lacking[SL_N_WORDS];
  guint count = 0;
  for (guint name = SL_WORD_SEQ; name <= SL_WORD_DESTINATION; name++) {
    const SlArgument *argument = sl_chrome_argument(file, record, name);
    if (argument && !sl_chrome_argument(file, kernel, name))
      lacking[count++] = *argument;
  }
  if (count == 0)
    return;
  GArray *lists = sl_argument_log_lists(file->arguments);
  guint32 first = lists->len;
  for (guint i = 0; i < kernel->n_lists; i++) {
    SlArgumentList list = g_array_index(lists, SlArgumentList, kernel->first_list + i);
    g_array_append_val(lists, list);
  }
  sl_argument_log_add(file->arguments, (SlCallKey){0}, lacking, count);
  kernel->first_list = first;
  kernel->n_lists++;
}

static void list_group(SlChromeFile *file, const SlChromeEvent *event, GHashTable *listed) {
  const SlArgument *name = sl_chrome_argument(file, event, SL_WORD_GROUP_NAME);
  const SlArgument *ranks = sl_chrome_argument(file, event, SL_WORD_GROUP_RANKS);
  if (name && ranks && name->type == SL_ARGUMENT_TEXT && ranks->type == SL_ARGUMENT_TEXT &&
      g_hash_table_add(listed, GUINT_TO_POINTER(name->value.text))) {
    gint64 size = sl_chrome_integer(file, event, SL_WORD_GROUP_SIZE);
    g_array_append_vals(
        file->groups,
        &(SlChromeGroup){name->value.text, ranks->value.text, (guint32)CLAMP(size, 0, G_MAXINT32)}, 1);
  }
}

static gboolean is_collective(const SlChromeFile *file, const SlChromeEvent *event, guint8 *verdicts) {
  if (event->phase != 'X' || sl_chrome_place(file, event)->kind != SL_PLACE_STREAM)
    return FALSE;
  if (!verdicts[event->name])
    verdicts[event->name] = 1 + sl_is_ccl_kernel(sl_chrome_text(file, event->name));
  return verdicts[event->name] - 1;
}

void sl_chrome_describe_collectives(SlChromeFile *file) {
  SlChromeEvent *events = (SlChromeEvent *)file->events->data;
  g_autoptr(GPtrArray) records = g_ptr_array_new(), kernels = g_ptr_array_new();
  g_autofree guint8 *verdicts = g_new0(guint8, sl_texts_count(file->texts));
  for (guint i = 0; i < file->events->len; i++)
    if (events[i].phase == 'X' && events[i].name == SL_WORD_COMMS)
      g_ptr_array_add(records, &events[i]);
    else if (is_collective(file, &events[i], verdicts))
      g_ptr_array_add(kernels, &events[i]);
  g_ptr_array_sort(records, compare_starts);
  g_autoptr(GHashTable) by_correlation = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (guint i = 0; records->len > 0 && i < file->events->len; i++) {
    const SlChromeEvent *record =
        events[i].phase == 'X' && events[i].correlation ? find_record(records, &events[i]) : NULL;
    if (record)
      g_hash_table_insert(by_correlation, &events[i].correlation, (gpointer)record);
  }
  g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < kernels->len; i++) {
    SlChromeEvent *kernel = kernels->pdata[i];
    const SlChromeEvent *record = g_hash_table_lookup(by_correlation, &kernel->correlation);
    if (record)
      inherit(file, kernel, record);
    list_group(file, kernel, listed);
  }
}

/* PyTorch leaves the list of the whole world empty, and shortens a long one to "[0, 1, 2, ..., 63]". */
static GArray *members_of(const SlChromeFile *file, const SlChromeGroup *group, gboolean is_first) {
  GArray *members = g_array_new(FALSE, FALSE, sizeof(guint32));
  const char *text = sl_chrome_text(file, group->ranks);
  for (char *at = (char *)text; *(at += strcspn(at, "0123456789"));) {
    guint32 rank = (guint32)g_ascii_strtoull(at, &at, 10);
    g_array_append_val(members, rank);
  }
  gboolean is_shortened = strstr(text, "...") != NULL;
  if (!is_shortened && members->len > 0)
    return members;
  guint32 *ranks = (guint32 *)members->data, first = 0, stride = 1, count = 0;
  if (is_shortened && members->len > 2) {
    first = ranks[0];
    stride = ranks[1] - first;
    if (group->size <= file->world_size && first + (group->size - 1) * stride == ranks[members->len - 1])
      count = group->size;
  } else if (is_first && group->size == file->world_size) {
    count = group->size;
  }
  g_array_set_size(members, count);
  for (guint32 i = 0; i < count; i++)
    g_array_index(members, guint32, i) = first + i * stride;
  return members;
}

void sl_chrome_define_groups(const SlChromeFile *file, SlChromeRun *run) {
  g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < file->groups->len; i++) {
    const SlChromeGroup *group = &g_array_index(file->groups, SlChromeGroup, i);
    if (g_hash_table_contains(known, GUINT_TO_POINTER(group->name)))
      continue;
    g_autoptr(GArray) members = members_of(file, group, i == 0);
    if (members->len == 0)
      continue;
    g_hash_table_add(known, GUINT_TO_POINTER(group->name));
    const char *name = sl_chrome_text(file, group->name);
    const guint32 *ranks = (const guint32 *)members->data;
    if (g_hash_table_add(run->groups, g_strdup_printf("%s\n%u", name, ranks[0])))
      sl_definitions_add_communicator(sl_import_definitions(sl_unordered_import(run->unordered)),
                                      &(SlCommunicator){name, FALSE, members->len, ranks});
  }
}
