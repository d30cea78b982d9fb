/* A command's name may hold blanks, digits and colons, so a line is read outwards from its time stamp. */
#include "importers/perf/syntax.h"

#include "importers/text/numbers.h"

enum { MOST_DECIMALS = 9, CELL_WIDTH = 16, SAFE_DIGITS = 19 };

gboolean sl_perf_number(SlPerfText text, guint base, guint64 *value) {
  guint64 sum = 0;
  for (const char *c = text.from; c < text.to; c++) {
    guint digit = *c >= 'a' ? (guint)(*c - 'a') + 10 : *c > '9' ? base : (guint)(*c - '0');
    if (digit >= base || __builtin_mul_overflow(sum, base, &sum) || __builtin_add_overflow(sum, digit, &sum))
      return FALSE;
  }
  *value = sum;
  return text.from < text.to;
}

/* Every sample has five of these, and none is long enough to overflow. */
static inline gboolean parse_decimal(SlPerfText text, guint64 *value) {
  if (sl_perf_length(text) > SAFE_DIGITS)
    return sl_perf_number(text, 10, value);
  guint64 sum = 0;
  for (const char *c = text.from; c < text.to; c++) {
    if ((guint)(*c - '0') > 9)
      return FALSE;
    sum = sum * 10 + (guint)(*c - '0');
  }
  *value = sum;
  return text.from < text.to;
}

gboolean sl_perf_seconds(SlPerfText text, SlTicks *time) {
  const char *point = memchr(text.from, '.', sl_perf_length(text));
  guint64 seconds, fraction;
  if (!point || text.to - point > MOST_DECIMALS + 1 ||
      !parse_decimal((SlPerfText){text.from, point}, &seconds) ||
      !parse_decimal((SlPerfText){point + 1, text.to}, &fraction) ||
      seconds >= SL_LATEST_NANOSECOND / SL_SECOND)
    return FALSE;
  for (gssize decimals = text.to - point - 1; decimals < MOST_DECIMALS; decimals++)
    fraction *= 10;
  *time = (SlTicks)(seconds * SL_SECOND + fraction);
  return TRUE;
}

static SlPerfText last_word(const char *from, const char *to) {
  while (to > from && sl_perf_is_blank(to[-1]))
    to--;
  const char *start = to;
  while (start > from && !sl_perf_is_blank(start[-1]))
    start--;
  return (SlPerfText){start, to};
}

/* -1 reads as 0, the idle task: neither is a thread of the program. */
static gboolean parse_id(SlPerfText word, guint32 *id) {
  guint64 value = 0;
  gboolean is_minus_one = sl_perf_length(word) == 2 && sl_perf_begins(word, "-1");
  if (!is_minus_one && (!parse_decimal(word, &value) || value > G_MAXINT32))
    return FALSE;
  *id = (guint32)value;
  return TRUE;
}

static gboolean parse_ids(SlPerfText word, SlPerfStart *start) {
  const char *slash = memchr(word.from, '/', sl_perf_length(word));
  guint32 pid = SL_NONE, tid;
  if ((slash && !parse_id((SlPerfText){word.from, slash}, &pid)) ||
      !parse_id((SlPerfText){slash ? slash + 1 : word.from, word.to}, &tid))
    return FALSE;
  start->pid = pid;
  start->tid = tid;
  start->has_task = tid != 0;
  return TRUE;
}

static gboolean consists_of(SlPerfText word, const char *letters) {
  for (const char *c = word.from; c < word.to; c++)
    if (!*c || !strchr(letters, *c))
      return FALSE;
  return word.from < word.to;
}

static gboolean is_cpu(SlPerfText word) {
  return sl_perf_begins(word, "[") && sl_perf_ends(word, "]") &&
         consists_of((SlPerfText){word.from + 1, word.to - 1}, "0123456789-");
}

static void parse_task(const char *line, const char *time, SlPerfStart *start) {
  SlPerfText word = last_word(line, time);
  if (sl_perf_length(word) > strlen("00:00:00.") && word.from[2] == ':' && word.from[5] == ':' &&
      consists_of(word, "0123456789:."))
    word = last_word(line, last_word(line, word.from).from); /* The time of day, after its date. */
  if (sl_perf_length(word) > 0 && g_ascii_isalpha(*word.from) && consists_of(word, "KUHGgMESp") &&
      last_word(line, word.from).to > line)
    word = last_word(line, word.from);
  if (is_cpu(word))
    word = last_word(line, word.from);
  start->command = sl_perf_trim((SlPerfText){line, parse_ids(word, start) ? word.from : word.to});
}

static void parse_event(SlPerfText rest, SlPerfStart *start) {
  SlPerfText word = sl_perf_first_word(rest);
  SlPerfText next = sl_perf_first_word((SlPerfText){word.to, rest.to});
  if ((word.to - rest.from < CELL_WIDTH || sl_perf_ends(next, ":")) && parse_decimal(word, &start->period)) {
    rest.from = word.to;
    word = next;
  }
  if (sl_perf_ends(word, ":") || sl_perf_begins(word, "PERF_RECORD_")) {
    start->event = (SlPerfText){word.from, word.to - sl_perf_ends(word, ":")};
    rest.from = word.to;
  }
  start->rest = rest;
}

gboolean sl_perf_parse_start(SlPerfText line, SlPerfStart *start) {
  for (const char *colon = line.from; (colon = memchr(colon, ':', (gsize)(line.to - colon))); colon++) {
    if (colon + 1 < line.to && !sl_perf_is_blank(colon[1]))
      continue;
    SlPerfText stamp = last_word(line.from, colon);
    SlTicks time;
    if (stamp.to != colon || !sl_perf_seconds(stamp, &time))
      continue;
    *start = (SlPerfStart){
        .event = {colon, colon}, .time = time, .pid = SL_NONE, .tid = SL_NONE, .has_task = TRUE};
    parse_task(line.from, stamp.from, start);
    parse_event((SlPerfText){colon + 1, line.to}, start);
    return TRUE;
  }
  return FALSE;
}
