#include "core/error.h"

GQuark sl_error_quark(void) {
  return g_quark_from_static_string("slackline-error");
}

gboolean sl_fail(GError **error, SlError code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(SL_ERROR, (int)code, format, arguments));
  va_end(arguments);
  return FALSE;
}
