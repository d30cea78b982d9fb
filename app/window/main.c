#include "app/memory-limit/out-of-memory.h"
#include "app/own-files/process.h"
#include "app/window/application.h"
#include "core/i18n.h"

int main(int argc, char **argv) {
  sl_set_up_process();
  sl_exit_when_out_of_memory(_("slackline: There is not enough memory. Raise the limit (ulimit -v, ulimit "
                               "-d), or load fewer processes."));
  g_set_application_name("Slackline");

  g_autoptr(AdwApplication) application = sl_application_new();
  return g_application_run(G_APPLICATION(application), argc, argv);
}
