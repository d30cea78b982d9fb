#include "app/own-files/process.h"

#include "app/own-files/own-files.h"
#include "core/i18n.h"
#include "store/trace/spool.h"

#include <errno.h>
#include <locale.h>
#include <malloc.h>
#include <signal.h>

/* The workers' arenas would keep what a closed trace and its analyses had taken. */
static void return_memory(void) {
  malloc_trim(0);
}

static void print_note(const char *domain, GLogLevelFlags level, const char *message, gpointer none) {
  g_printerr("%s: %s: %s\n", program_invocation_short_name, _("note"), message);
}

void sl_set_up_process(void) {
  g_log_set_handler(G_LOG_DOMAIN, G_LOG_LEVEL_MESSAGE, print_note, NULL);
  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, sl_own_folders()->translations);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
  /* Under `ulimit -f`, a write should fail, not end the program. */
  (void)signal(SIGXFSZ, SIG_IGN);
  sl_spools_on_release(return_memory);
}
