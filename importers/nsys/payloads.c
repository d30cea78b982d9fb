/* NVTX's binary payloads, such as NCCL's communicator and message size. Only their plain numbers are read. */
#include "importers/nsys/report.h"

typedef struct {
  SlArgumentType type;
  guint8 size; /* 0 for what is no plain number. */
} Number;

typedef struct {
  char *name;
  Number number;
  guint64 offset;
} Entry;

/* What a blob begins with. */
typedef struct {
  guint64 domain, schema, size, offset;
} Header;

/* By NVTX_PAYLOAD_ENTRY_TYPE: C's integers and then those of fixed width, each signed and unsigned. */
static Number number_of(gint64 type) {
  static const guint8 integer_sizes[] = {1, 2, 4, 8, 8, 1, 2, 4, 8};
  enum { FLOAT = 19, DOUBLE, SIZE = 22, ADDRESS };
  if (type > 0 && type < FLOAT)
    return (Number){type % 2 ? SL_ARGUMENT_INTEGER : SL_ARGUMENT_UNSIGNED, integer_sizes[(type - 1) / 2]};
  if (type == FLOAT || type == DOUBLE)
    return (Number){SL_ARGUMENT_REAL, type == FLOAT ? sizeof(float) : sizeof(double)};
  return (Number){SL_ARGUMENT_UNSIGNED, type == SIZE || type == ADDRESS ? sizeof(guint64) : 0};
}

static gint64 key_of(guint64 domain, guint64 schema) {
  return (gint64)(domain << 40 ^ schema);
}

static void clear_entry(gpointer entry) {
  g_free(((Entry *)entry)->name);
}

/* An entry without an offset follows the one before it. Each process repeats the schemas. */
GHashTable *sl_nsys_read_schemas(SlNsysReport *report) {
  enum { DOMAIN_ID, SCHEMA, INDEX, FLAGS, TYPE, NAME, OFFSET };
  SlDatabase *database = report->database;
  GHashTable *schemas = sl_id_table_new((GDestroyNotify)g_array_unref);
  for (sl_database_scan(database, "NVTX_PAYLOAD_SCHEMA_ENTRIES",
                        "domainId schemaId idx flags type name offset");
       sl_database_next(database);) {
    gint64 key = key_of((guint64)sl_database_integer(database, DOMAIN_ID, 0),
                        (guint64)sl_database_integer(database, SCHEMA, 0));
    GArray *entries = sl_id_table_lookup(schemas, key);
    if (!entries) {
      sl_id_table_insert(schemas, key, entries = g_array_new(FALSE, FALSE, sizeof(Entry)));
      g_array_set_clear_func(entries, clear_entry);
    }
    if (sl_database_integer(database, INDEX, -1) != entries->len || entries->len == SL_MOST_CALL_ARGUMENTS)
      continue;
    Entry entry = {
        g_strdup(sl_database_text(database, NAME)),
        number_of(sl_database_integer(database, FLAGS, 0) ? 0 : sl_database_integer(database, TYPE, 0)),
        (guint64)sl_database_integer(database, OFFSET, 0)};
    const Entry *before = entries->len > 0 ? &g_array_index(entries, Entry, entries->len - 1) : NULL;
    if (entry.offset == 0 && before && before->number.size == 0)
      entry.number.size = 0;
    else if (entry.offset == 0 && before && entry.number.size > 0)
      entry.offset = (before->offset + before->number.size + entry.number.size - 1) / entry.number.size *
                     entry.number.size;
    g_array_append_val(entries, entry);
  }
  return schemas;
}

static SlArgument decode(const guint8 *bytes, Number number) {
  SlArgument argument = {.type = number.type};
  guint64 bits = 0, sign = (guint64)1 << (8 * number.size - 1);
  memcpy(&bits, bytes, number.size);
  bits = GUINT64_FROM_LE(bits);
  argument.value.unsigned_integer = number.type == SL_ARGUMENT_INTEGER ? (bits ^ sign) - sign : bits;
  if (number.type == SL_ARGUMENT_REAL && number.size == sizeof(float)) {
    float real;
    memcpy(&real, &(guint32){(guint32)bits}, sizeof real);
    argument.value.real = real;
  }
  return argument;
}

void sl_arguments_add_payload(SlCallArguments *arguments, GHashTable *schemas, const guint8 *blob,
                              gsize size) {
  Header header;
  if (size <= sizeof header)
    return;
  memcpy(&header, blob, sizeof header);
  const GArray *entries = sl_id_table_lookup(
      schemas, key_of((guint32)GUINT64_FROM_LE(header.domain), (guint32)GUINT64_FROM_LE(header.schema)));
  guint64 length = MIN(GUINT64_FROM_LE(header.size), size - sizeof header);
  for (guint i = 0; entries && i < entries->len; i++) {
    const Entry *entry = &g_array_index(entries, Entry, i);
    if (entry->name && entry->number.size > 0 && entry->offset < length &&
        entry->number.size <= length - entry->offset)
      sl_arguments_add(arguments, entry->name, decode(blob + sizeof header + entry->offset, entry->number));
  }
}
