/* One event as it is written, with its keys in any order. */
#pragma once

#include "importers/chrome/file.h"

typedef struct {
  const char *text; /* NULL where it is absent. */
  guint32 length;
  guint32 key;
  gboolean is_word; /* Not a string: most often a number. */
} SlChromeValue;

typedef struct {
  SlChromeValue own[SL_WORD_TID + 1];      /* By key. */
  SlChromeValue given[SL_WORD_DEVICE + 1]; /* The same for arguments. */
  SlChromeValue *arguments;                /* All of them. */
  guint n_arguments, capacity;
  GString *scratch;
  GArray *kept; /* SlArgument: scratch space too. */
} SlChromeRecord;

void sl_chrome_record_init(SlChromeRecord *record);
void sl_chrome_record_clear(SlChromeRecord *record);

/* Reads on to the end of an object, with texts that last while `json` keeps them. FALSE if it is broken. */
gboolean sl_chrome_read_record(SlChromeRecord *record, SlChromeFile *file, SlJson *json);
/* Adds those of the arguments that are worth keeping to the file, for this event. */
void sl_chrome_keep_arguments(SlChromeRecord *record, SlChromeFile *file, SlChromeEvent *event);

static inline guint32 sl_chrome_text_id(SlChromeFile *file, const SlChromeValue *value) {
  return value->length ? sl_texts_add(file->texts, value->text, value->length) : SL_WORD_EMPTY;
}
