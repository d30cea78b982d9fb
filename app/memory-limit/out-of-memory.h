/* GLib aborts where it cannot allocate, as under a login node's `ulimit -v`. */
#pragma once

#include <glib.h>

/* From here on, the program then prints `message`, which is copied, and exits with status 1. */
void sl_exit_when_out_of_memory(const char *message);
