#include "app/blame/places.h"

#include "app/blame/program.h"

/* Structures that all point at each other have more paths than a program has lines. */
enum { MOST_DEPTH = 4, MOST_NESTED_PLACES = 100 };

static SlDataPlace *new_place(SlDataPlace *parent, const char *name) {
  static guint count;
  SlDataPlace *place = g_new0(SlDataPlace, 1);
  place->number = ++count;
  place->root = parent ? parent->root : place;
  place->parent = parent;
  place->name = name;
  place->fields = g_ptr_array_new_with_free_func((GDestroyNotify)sl_data_place_free);
  return place;
}

SlDataPlace *sl_data_place_new(SlPlaceKind kind, SlDebugNode variable) {
  const char *name = sl_debug_name(variable);
  /* Clang's own variables, such as OpenMP's bounds, begin with a dot. */
  SlDataPlace *root = new_place(NULL, name && *name != '.' ? g_intern_string(name) : NULL);
  root->kind = kind;
  root->variable = variable;
  return root;
}

void sl_data_place_free(SlDataPlace *root) {
  g_ptr_array_unref(root->fields);
  g_free(root->label);
  g_free(root);
}

SlDataPlace *sl_data_place_field(SlDataPlace *place, const char *name) {
  if (place->root->function && place->root->function->is_tangled)
    return place;
  guint depth = 0;
  for (SlDataPlace *above = place; above->parent; above = above->parent, depth++)
    if (above->name == name)
      return above;
  for (guint i = 0; i < place->fields->len; i++)
    if (((SlDataPlace *)place->fields->pdata[i])->name == name)
      return place->fields->pdata[i];
  if (depth == MOST_DEPTH || (depth > 0 && place->root->n_places == MOST_NESTED_PLACES))
    return place;
  place->root->n_places += depth > 0;
  SlDataPlace *field = new_place(place, name);
  g_ptr_array_add(place->fields, field);
  return field;
}

SlDataPlace *sl_data_place_move(const SlDataPlace *place, SlDataPlace *root) {
  return place->parent ? sl_data_place_field(sl_data_place_move(place->parent, root), place->name) : root;
}

gboolean sl_data_place_outlives_call(const SlDataPlace *place) {
  return place->root->kind <= SL_PLACE_RESULT;
}

static void add_fields(const SlDataPlace *place, GPtrArray *places) {
  for (guint i = 0; i < place->fields->len; i++) {
    g_ptr_array_add(places, place->fields->pdata[i]);
    add_fields(place->fields->pdata[i], places);
  }
}

void sl_read_find_places(SlRead read, GPtrArray *places) {
  for (SlDataPlace *place = read.place; place; place = place->parent)
    g_ptr_array_add(places, place);
  if (read.is_whole)
    add_fields(read.place, places);
}

gboolean sl_add_once(GPtrArray *set, gconstpointer item) {
  if (g_ptr_array_find(set, item, NULL))
    return FALSE;
  g_ptr_array_add(set, (gpointer)item);
  return TRUE;
}
