/* A button that lists the runs that a document is compared with, and adds and removes them. */
#pragma once

#include "app/window/document/document.h"

#include <gtk/gtk.h>

GtkWidget *sl_runs_button_new(SlDocument *document);
