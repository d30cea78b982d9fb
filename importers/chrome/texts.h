/* The distinct texts of one file, numbered from 0. Each of millions of events looks up a dozen of them. */
#pragma once

#include <glib.h>

typedef struct SlTexts SlTexts;

SlTexts *sl_texts_new(void);
void sl_texts_free(SlTexts *texts);

guint32 sl_texts_add(SlTexts *texts, const char *text, gsize length);
const char *sl_texts_at(const SlTexts *texts, guint32 id);
guint sl_texts_count(const SlTexts *texts);
