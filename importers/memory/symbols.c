/* The static variables of a program, from the symbol table of its ELF file. */
#include "importers/memory/recording.h"

#include "core/error.h"
#include "core/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Elf, elf_end)

/* A stripped program still has the symbols that it exports. */
static Elf_Scn *find_symbol_table(Elf *elf, GElf_Shdr *header) {
  static const GElf_Word types[] = {SHT_SYMTAB, SHT_DYNSYM};
  for (guint i = 0; i < G_N_ELEMENTS(types); i++)
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
      if (gelf_getshdr(section, header) && header->sh_type == types[i])
        return section;
  return NULL;
}

static void add_symbols(SlRecording *recording, Elf *elf) {
  GElf_Shdr header;
  Elf_Scn *section = find_symbol_table(elf, &header);
  Elf_Data *data = section ? elf_getdata(section, NULL) : NULL;
  GElf_Sym symbol;
  for (int i = 0; data && gelf_getsym(data, i, &symbol); i++) {
    const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
    if (GELF_ST_TYPE(symbol.st_info) != STT_OBJECT || symbol.st_size == 0 || symbol.st_shndx == SHN_UNDEF ||
        !name || !*name)
      continue;
    SlObject object = {SL_NO_TIME,
                       SL_NO_TIME,
                       symbol.st_value,
                       symbol.st_size,
                       sl_definitions_add_string(recording->definitions, name),
                       .kind = SL_OBJECT_SYMBOL};
    g_array_append_val(recording->symbols, object);
  }
}

/* The table of sections comes last in the file, and libelf takes one that is cut off for none. */
static gboolean is_cut_short(Elf *elf, const GElf_Ehdr *header) {
  return header->e_shoff != 0 && !elf_nextscn(elf, NULL);
}

static gboolean read_program(SlRecording *recording, int descriptor, const char *name, GError **error) {
  elf_version(EV_CURRENT);
  g_autoptr(Elf) elf = elf_begin(descriptor, ELF_C_READ, NULL);
  GElf_Ehdr header;
  if (!elf || !gelf_getehdr(elf, &header) || (header.e_type != ET_EXEC && header.e_type != ET_DYN) ||
      is_cut_short(elf, &header))
    return sl_fail(error, SL_ERROR_UNREADABLE, _("%s is no linked program, or is damaged."), name);
  add_symbols(recording, elf);
  if (recording->symbols->len == 0)
    return sl_fail(error, SL_ERROR_UNREADABLE,
                   _("%s has no symbols of variables. Give the program as it was before it was stripped."),
                   name);
  if (header.e_type == ET_DYN)
    recording->movable_program = g_strdup(name);
  return TRUE;
}

gboolean sl_read_symbols(SlRecording *recording, const char *path, GError **error) {
  g_autofree char *name = g_filename_display_name(path);
  if (recording->symbols->len > 0)
    return sl_fail(error, SL_ERROR_UNREADABLE, _("%s is a second program; a run has the symbols of one."),
                   name);
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return sl_fail(error, SL_ERROR_UNREADABLE, _("%s cannot be read: %s."), name, g_strerror(errno));
  gboolean is_read = read_program(recording, descriptor, name, error);
  close(descriptor);
  return is_read;
}
