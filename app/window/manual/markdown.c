#include "app/window/manual/markdown.h"

#include <md4c.h>

typedef struct {
  const char *folder;
  SlManualPage *page;
  SlManualBlock *block; /* NULL between blocks. */
  GString *markup;
  GArray *counters; /* guint: the number of the next item of each open list, or 0 for bullets. */
  char *bullet;
  gboolean is_in_link;
} Reader;

static void free_block(gpointer data) {
  SlManualBlock *block = data;
  g_free(block->bullet);
  g_ptr_array_unref(block->cells);
  g_string_free(block->text, TRUE);
  g_clear_object(&block->image);
  g_free(block);
}

static void end_cell(Reader *reader) {
  g_ptr_array_add(reader->block->cells, g_strdup(reader->markup->str));
  g_string_truncate(reader->markup, 0);
}

static void end_block(Reader *reader) {
  if (reader->block && reader->block->kind != SL_MANUAL_ROW)
    end_cell(reader);
  reader->block = NULL;
}

static void begin_block(Reader *reader, SlManualKind kind, guint level) {
  end_block(reader);
  SlManualBlock block = {kind, level, g_steal_pointer(&reader->bullet),
                         g_ptr_array_new_with_free_func(g_free), g_string_new(NULL)};
  reader->block = g_memdup2(&block, sizeof block);
  g_ptr_array_add(reader->page->blocks, reader->block);
}

/* The items of a tight list have text without a paragraph. */
static void add_markup(Reader *reader, const char *markup) {
  if (!reader->block)
    begin_block(reader, SL_MANUAL_PARAGRAPH, reader->counters->len);
  g_string_append(reader->markup, markup);
}

static void begin_item(Reader *reader) {
  guint *number = &g_array_index(reader->counters, guint, reader->counters->len - 1);
  g_free(reader->bullet);
  reader->bullet = *number ? g_strdup_printf("%u.", (*number)++) : g_strdup("•");
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *data) {
  Reader *reader = data;
  if (type == MD_BLOCK_TH)
    reader->block->level = 1;
  else if (type != MD_BLOCK_TD)
    end_block(reader);
  if (type == MD_BLOCK_H)
    begin_block(reader, SL_MANUAL_HEADING, ((MD_BLOCK_H_DETAIL *)detail)->level);
  else if (type == MD_BLOCK_CODE || type == MD_BLOCK_TR)
    begin_block(reader, type == MD_BLOCK_CODE ? SL_MANUAL_CODE : SL_MANUAL_ROW, 0);
  else if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    g_array_append_vals(reader->counters,
                        &(guint){type == MD_BLOCK_OL ? ((MD_BLOCK_OL_DETAIL *)detail)->start : 0}, 1);
  else if (type == MD_BLOCK_LI)
    begin_item(reader);
  return 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *data) {
  Reader *reader = data;
  if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
    end_cell(reader);
    g_string_append_c(reader->block->text, '\t');
    return 0;
  }
  end_block(reader);
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    g_array_set_size(reader->counters, reader->counters->len - 1);
  return 0;
}

static char *resolve(const Reader *reader, const MD_ATTRIBUTE *address) {
  g_autofree char *target = g_strndup(address->text, address->size);
  if (g_uri_peek_scheme(target))
    return g_steal_pointer(&target);
  if (*target == '#')
    return g_strconcat(reader->page->path, target, NULL);
  g_autofree char *folder = g_path_get_dirname(reader->page->path), *base = g_strconcat("/", folder, NULL),
                  *path = g_canonicalize_filename(target, base);
  return g_strdup(path + 1);
}

/* A link to a file of the source tree stays plain text. */
static void begin_link(Reader *reader, const MD_SPAN_A_DETAIL *link) {
  g_autofree char *target = resolve(reader, &link->href), *path = g_strndup(target, strcspn(target, "#")),
                  *markup = g_markup_printf_escaped("<a href=\"%s\">", target);
  gboolean is_page = !g_uri_peek_scheme(target) && g_str_has_suffix(path, ".md");
  reader->is_in_link = is_page || g_uri_peek_scheme(target);
  if (reader->is_in_link)
    add_markup(reader, markup);
  if (is_page)
    g_ptr_array_add(reader->page->links, g_steal_pointer(&path));
}

/* Its description follows as text, and is all that is left of one that cannot be read. */
static void begin_image(Reader *reader, const MD_SPAN_IMG_DETAIL *image) {
  g_autofree char *target = resolve(reader, &image->src),
                  *path = g_build_filename(reader->folder, target, NULL);
  add_markup(reader, "");
  if (reader->block->kind == SL_MANUAL_PARAGRAPH &&
      (reader->block->image = gdk_texture_new_from_filename(path, NULL)))
    reader->block->kind = SL_MANUAL_IMAGE;
}

static int enter_span(MD_SPANTYPE type, void *detail, void *reader) {
  if (type == MD_SPAN_A)
    begin_link(reader, detail);
  else if (type == MD_SPAN_IMG)
    begin_image(reader, detail);
  else
    add_markup(reader, type == MD_SPAN_EM ? "<i>" : type == MD_SPAN_STRONG ? "<b>" : "<tt>");
  return 0;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *data) {
  Reader *reader = data;
  if (type == MD_SPAN_A)
    add_markup(reader, reader->is_in_link ? "</a>" : "");
  else if (type != MD_SPAN_IMG)
    add_markup(reader, type == MD_SPAN_EM ? "</i>" : type == MD_SPAN_STRONG ? "</b>" : "</tt>");
  return 0;
}

static int add_text(MD_TEXTTYPE type, const MD_CHAR *start, MD_SIZE size, void *data) {
  Reader *reader = data;
  g_autofree char *text = type == MD_TEXT_SOFTBR ? g_strdup(" ") : g_utf8_make_valid(start, size),
                  *markup = g_markup_escape_text(text, -1);
  add_markup(reader, markup);
  g_string_append(reader->block->text, text);
  return 0;
}

SlManualPage *sl_manual_page_read(const char *folder, const char *path, GError **error) {
  static const MD_PARSER parser = {
      0, MD_FLAG_TABLES | MD_FLAG_NOHTML, enter_block, leave_block, enter_span, leave_span, add_text};
  g_autofree char *file = g_build_filename(folder, path, NULL), *text = NULL;
  gsize size;
  if (!g_file_get_contents(file, &text, &size, error))
    return NULL;
  SlManualPage page = {g_strdup(path), g_ptr_array_new_with_free_func(free_block),
                       g_ptr_array_new_with_free_func(g_free)};
  g_autoptr(GString) markup = g_string_new(NULL);
  g_autoptr(GArray) counters = g_array_new(FALSE, FALSE, sizeof(guint));
  Reader reader = {folder, &page, .markup = markup, .counters = counters};
  md_parse(text, (MD_SIZE)size, &parser, &reader);
  g_free(reader.bullet);
  return g_memdup2(&page, sizeof page);
}

void sl_manual_page_free(SlManualPage *page) {
  g_free(page->path);
  g_ptr_array_unref(page->blocks);
  g_ptr_array_unref(page->links);
  g_free(page);
}
