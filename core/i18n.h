/* _(), N_(), C_() and ngettext() for the project's text domain. */
#pragma once

#include "config.h"

#include <glib/gi18n-lib.h>
