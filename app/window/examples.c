#include "app/window/examples.h"

#include "app/own-files/own-files.h"
#include "core/i18n.h"

const SlExample sl_examples[] = {
    {"hybrid", N_("An MPI and OpenMP solver in which one rank is slow for a while")},
    {"pipeline", N_("Eight ranks that all wait, in the end, for one function")},
    {"lammps", N_("Molecular dynamics with LAMMPS, MPI calls only")},
    {"training", N_("Four PyTorch ranks, one of which loads its data slowly")},
    {"heat", N_("Two ranks sampled with Linux perf, down to the source lines")},
    {"hpctoolkit", N_("A made-up HPCToolkit database of the same program, with its loops")},
    {"heap", N_("Three arrays on the heap, one of which leaks")},
    {"cloud", N_("Particles on a grid, with the variables that their loads wait for")},
    {"made-up-counters", N_("A simulated solver whose counters are made up, for the CPI stack and energy")},
    {"pond", N_("Samples of Linux perf, blamed on the arrays that the time goes into")},
    {NULL},
};

const SlExample *sl_example_find(const char *name) {
  for (const SlExample *example = sl_examples; example->name; example++)
    if (g_str_equal(example->name, name))
      return example;
  return NULL;
}

char *sl_example_names(void) {
  GString *names = g_string_new(NULL);
  for (const SlExample *example = sl_examples; example->name; example++)
    g_string_append_printf(names, "%s%s", names->len ? ", " : "", example->name);
  return g_string_free(names, FALSE);
}

GStrv sl_example_paths(const SlExample *example) {
  g_autofree char *folder = g_build_filename(sl_own_folders()->examples, example->name, NULL);
  return g_strdupv((char *[]){folder, NULL});
}
