#include "store/cache/regions.h"

typedef struct {
  guint32 first_line, last_line, activity, role;
} Numbers;

GVariant *sl_regions_pack(const SlDefinitions *definitions) {
  guint count = definitions->regions->len;
  g_autofree Numbers *numbers = g_new(Numbers, count);
  g_autoptr(GString) texts = g_string_new(NULL);
  for (guint id = 0; id < count; id++) {
    const SlRegion *region = sl_definitions_region(definitions, id);
    numbers[id] = (Numbers){region->first_line, region->last_line, region->activity, region->role};
    g_string_append_c(g_string_append(texts, region->name), '\0');
    g_string_append_c(g_string_append(texts, region->file ? region->file : ""), '\0');
  }
  return g_variant_new("(**)",
                       g_variant_new_fixed_array(G_VARIANT_TYPE("(uuuu)"), numbers, count, sizeof *numbers),
                       g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, texts->str, texts->len, 1));
}

static gboolean add_region(SlDefinitions *definitions, const SlRegion *region) {
  guint32 id = definitions->regions->len;
  return region->activity < SL_N_ACTIVITIES && region->role < SL_N_ROLES &&
         sl_definitions_add_region(definitions, region) == id;
}

static gboolean unpack_version_1(SlDefinitions *definitions, GVariant *packed) {
  for (gsize id = 0, count = g_variant_n_children(packed); id < count; id++) {
    SlRegion region;
    g_variant_get_child(packed, id, "(&sm&suuuu)", &region.name, &region.file, &region.first_line,
                        &region.last_line, &region.activity, &region.role);
    if (!add_region(definitions, &region))
      return FALSE;
  }
  return TRUE;
}

/* NULL past the last. */
static const char *take_text(const char **texts, gsize *size) {
  const char *text = *texts, *end = *size > 0 ? memchr(text, '\0', *size) : NULL;
  if (!end)
    return NULL;
  *texts = end + 1;
  *size -= (gsize)(*texts - text);
  return text;
}

gboolean sl_regions_unpack(SlDefinitions *definitions, GVariant *packed) {
  if (g_variant_is_of_type(packed, G_VARIANT_TYPE(SL_VERSION_1_REGIONS_TYPE)))
    return unpack_version_1(definitions, packed);
  g_autoptr(GVariant) packed_numbers = g_variant_get_child_value(packed, 0);
  g_autoptr(GVariant) packed_texts = g_variant_get_child_value(packed, 1);
  gsize count, size;
  const Numbers *numbers = g_variant_get_fixed_array(packed_numbers, &count, sizeof *numbers);
  const char *texts = g_variant_get_fixed_array(packed_texts, &size, 1);
  for (gsize id = 0; id < count; id++) {
    const char *name = take_text(&texts, &size), *file = take_text(&texts, &size);
    SlRegion region = {
        name, file, numbers[id].first_line, numbers[id].last_line, numbers[id].activity, numbers[id].role};
    if (!file || !add_region(definitions, &region))
      return FALSE;
    /* Adding classifies it once more, but it must be just as the import left it. */
    g_array_index(definitions->regions, SlRegion, id).activity = region.activity;
    g_array_index(definitions->regions, SlRegion, id).role = region.role;
  }
  return TRUE;
}
