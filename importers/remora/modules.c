#include "importers/remora/modules.h"

#include "core/i18n.h"
#include "importers/text/numbers.h"

enum { HOURS_IN_A_DAY = 24 };

/* Moves to the next line that has words. */
static gboolean next_line(SlRemoraFile *file) {
  g_ptr_array_set_size(file->words, 0);
  for (SlTextLine line;
       file->words->len == 0 && !sl_unordered_has_failed(file->run) && sl_lines_next(file->lines, &line);) {
    g_free(file->text);
    /* This turns no-break spaces into plain ones. */
    g_autofree char *valid = g_utf8_make_valid(line.text, (gssize)line.length);
    file->text =
        g_str_is_ascii(valid) ? g_steal_pointer(&valid) : g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    for (char *rest = file->text, *word; (word = strtok_r(rest, " \t", &rest));)
      g_ptr_array_add(file->words, word);
  }
  return file->words->len > 0;
}

static gboolean reject(const SlRemoraFile *file, const char *cause) {
  sl_lines_reject(file->lines, sl_lines_number(file->lines), cause);
  return FALSE;
}

/* This and the next reject the line where a word is no such value. */
static gboolean read_time(SlRemoraFile *file, guint word, SlTicks *time) {
  if (sl_parse_scaled(sl_remora_word(file, word), '.', SL_SECOND, time) > SL_NUMBER_ROUNDED)
    return reject(file, _("its time is no number"));
  *file->first_time = MIN(*file->first_time, *time);
  return TRUE;
}

static gboolean read_values(SlRemoraFile *file, guint first_word, GArray *values) {
  g_array_set_size(values, 0);
  for (guint word = first_word; word < file->words->len; word++) {
    double value;
    if (sl_parse_real(sl_remora_word(file, word), '.', &value) != SL_NUMBER_EXACT)
      return reject(file, _("a value is no number"));
    g_array_append_val(values, value);
  }
  return TRUE;
}

static void count_sample(const SlRemoraFile *file) {
  sl_import_count_events(sl_unordered_import(file->run), 1);
}

static guint32 define_share(const SlRemoraFile *file, const char *name) {
  return sl_unordered_counter(file->run, &(SlCounter){name, "%", SL_COUNTER_ABSOLUTE, SL_COUNTER_UNTIL_NEXT});
}

/* The first value is that of the whole node. It has a counter of its own, to stay out of the cores' means. */
static void add_shares(const SlRemoraFile *file, SlTicks time, const char *label, const GArray *shares) {
  g_autofree char *core_name = g_strconcat("Core ", label, NULL),
                  *node_name = g_strconcat("CPU ", label, NULL);
  guint32 of_node = define_share(file, node_name), of_core = define_share(file, core_name);
  for (guint i = 0; i < shares->len; i++) {
    g_autofree char *core = g_strdup_printf("%s, core %u", file->node_name, i - 1);
    SlLocation *location = i == 0 ? file->node : sl_draft_counter_source(file->process, core);
    sl_location_counter(location, time, i == 0 ? of_node : of_core, g_array_index(shares, double, i));
  }
}

/* A sample's %usr line comes before its %sys line. Their sum is SL_CORE_LOAD_COUNTER. */
static void add_load(const SlRemoraFile *file, SlTicks time, const char *label, const GArray *shares,
                     GArray *load) {
  if (strcmp(label, "usr") == 0 || strcmp(label, "user") == 0) {
    g_array_append_vals(g_array_set_size(load, 0), shares->data, shares->len);
  } else if ((strcmp(label, "sys") == 0 || strcmp(label, "system") == 0) && load->len == shares->len) {
    for (guint i = 0; i < load->len; i++)
      g_array_index(load, double, i) += g_array_index(shares, double, i);
    add_shares(file, time, "load", load);
    g_array_set_size(load, 0);
  }
}

void sl_remora_read_cpu(SlRemoraFile *file) {
  g_autoptr(GArray) shares = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GArray) load = g_array_new(FALSE, FALSE, sizeof(double));
  SlTicks time = SL_NO_TIME;
  while (next_line(file)) {
    const char *label = sl_remora_word(file, 0);
    if (strcmp(label, "%time") == 0) {
      g_array_set_size(load, 0);
      if (read_time(file, 1, &time))
        count_sample(file);
      else
        time = SL_NO_TIME;
    } else if (*label != '%' || time == SL_NO_TIME) {
      reject(file, _("it follows no valid %time line"));
    } else if (read_values(file, 1, shares)) {
      add_shares(file, time, label + 1, shares);
      add_load(file, time, label + 1, shares, load);
    }
  }
}

/* Units are written as "Node0_Free(KiB)", "gpu_0_used_GB" or "all_pgs_mb". */
static guint32 define_column(const SlRemoraFile *file, const char *title) {
  g_autofree char *bare = g_strndup(title, strcspn(title, "("));
  g_autofree char *name = g_strconcat(file->group, " ", bare, NULL);
  SlCounter counter = {name, file->unit, SL_COUNTER_ABSOLUTE, SL_COUNTER_UNTIL_NEXT};
  g_autofree char *unit = title[strlen(bare)]
                              ? g_strndup(title + strlen(bare) + 1, strcspn(title + strlen(bare) + 1, ")"))
                              : NULL;
  if (g_str_has_suffix(title, "_GB") || g_str_has_suffix(title, "_mb"))
    counter.unit = g_str_has_suffix(title, "_GB") ? "GB" : "MB";
  /* Remora labels these KiB, but copies them unconverted from sources that count pages or megabytes. */
  if (unit && !g_str_has_prefix(title, "Node"))
    counter.unit = unit;
  if (strcmp(file->group, "Network") == 0)
    counter =
        (SlCounter){name, strstr(title, "bytes") ? "B" : "#", SL_COUNTER_RELATIVE, SL_COUNTER_SINCE_LAST};
  return sl_unordered_counter(file->run, &counter);
}

void sl_remora_define_headline(const SlRemoraFile *file, const char *title) {
  if (file->group)
    define_column(file, title);
  else
    define_share(file, title);
}

/* Without a header, as in Remora's monitor mode, the columns go by number. */
static void define_columns(const SlRemoraFile *file, gboolean is_header, GArray *counters) {
  g_array_set_size(counters, 0);
  for (guint word = 1; word < file->words->len; word++) {
    g_autofree char *numbered = g_strdup_printf("column %u", word);
    guint32 counter = define_column(file, is_header ? sl_remora_word(file, word) : numbered);
    g_array_append_val(counters, counter);
  }
}

void sl_remora_read_table(SlRemoraFile *file) {
  g_autoptr(GArray) counters = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
  while (next_line(file)) {
    const char *first = sl_remora_word(file, 0);
    gboolean is_header = g_ascii_strncasecmp(first + (*first == '#'), "time", strlen("time")) == 0;
    SlTicks time;
    if (is_header)
      define_columns(file, TRUE, counters);
    if (is_header || *first == '#' || !read_time(file, 0, &time) || !read_values(file, 1, values))
      continue;
    if (counters->len == 0)
      define_columns(file, FALSE, counters);
    if (values->len != counters->len) {
      reject(file, _("it has not one value for each column of the header"));
      continue;
    }
    for (guint i = 0; i < values->len; i++)
      sl_location_counter(file->node, time, g_array_index(counters, guint32, i),
                          g_array_index(values, double, i));
    count_sample(file);
  }
}

static gboolean read_time_of_day(const SlRemoraFile *file, guint word, SlTicks *time) {
  return sl_parse_date_time(sl_remora_word(file, word), time) == SL_NUMBER_EXACT && *time >= 0 &&
         *time <= HOURS_IN_A_DAY * sl_time_unit("h");
}

/* "APP_START @2024-01-31 12:00:00" is in local time, as the rows' times of day are. */
static gboolean read_start(SlRemoraFile *file, SlTicks *midnight, SlTicks *latest) {
  guint word = g_str_has_prefix(sl_remora_word(file, 0), "GPU_ID=");
  if (strcmp(sl_remora_word(file, word), "APP_START") != 0 || *sl_remora_word(file, word + 1) != '@')
    return FALSE;
  g_autofree char *text = g_strconcat(sl_remora_word(file, word + 1) + 1, "T00:00:00", NULL);
  SlTicks date, time_of_day;
  if (sl_parse_date_time(text, &date) != SL_NUMBER_EXACT || date < 0 ||
      !read_time_of_day(file, word + 2, &time_of_day))
    return FALSE;
  *midnight = date;
  *latest = date + time_of_day;
  if (*file->first_time == G_MAXINT64)
    return TRUE;
  /* The zone is not recorded. It is the one, to the quarter hour, in which the GPU starts with the rest. */
  SlTicks quarter = 15 * sl_time_unit("min"), gap = *file->first_time - *latest;
  if (ABS(gap) < HOURS_IN_A_DAY * sl_time_unit("h")) {
    SlTicks zone = (gap + (gap < 0 ? -quarter : quarter) / 2) / quarter * quarter;
    *midnight += zone;
    *latest += zone;
  }
  return TRUE;
}

static void add_gpu_values(const SlRemoraFile *file, SlTicks time, const GArray *values) {
  static const struct {
    guint index;
    const char *name, *unit;
  } fields[] = {{1, "power", "W"}, {2, "temperature", "°C"}, {4, "use", "%"}, {5, "memory use", "%"}};
  for (guint i = 0; i < G_N_ELEMENTS(fields) && fields[i].index < values->len; i++) {
    g_autofree char *name = g_strdup_printf("GPU %s %s", sl_remora_word(file, 1), fields[i].name);
    SlCounter counter = {name, fields[i].unit, SL_COUNTER_ABSOLUTE, SL_COUNTER_UNTIL_NEXT};
    sl_location_counter(file->node, time, sl_unordered_counter(file->run, &counter),
                        g_array_index(values, double, fields[i].index));
  }
  count_sample(file);
}

void sl_remora_read_gpu(SlRemoraFile *file) {
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
  SlTicks day = HOURS_IN_A_DAY * sl_time_unit("h"), midnight = 0, latest = SL_NO_TIME, time_of_day;
  while (next_line(file)) {
    if (*sl_remora_word(file, 0) == '#' || read_start(file, &midnight, &latest))
      continue;
    if (latest == SL_NO_TIME || !read_time_of_day(file, 0, &time_of_day) ||
        midnight > SL_LATEST_NANOSECOND - 2 * day) {
      reject(file, _("it needs a time of day, and an APP_START line before it"));
    } else if (read_values(file, 1, values)) {
      if (midnight + time_of_day < latest - day / 2)
        midnight += day;
      latest = midnight + time_of_day;
      add_gpu_values(file, latest, values);
    }
  }
}
