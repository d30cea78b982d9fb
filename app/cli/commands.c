#include "app/cli/command.h"

extern const SlCommand sl_info_command;
extern const SlCommand sl_compare_command;
extern const SlCommand sl_convert_command;
extern const SlCommand sl_diagnose_command;
extern const SlCommand sl_report_command;
extern const SlCommand sl_query_command;
extern const SlCommand sl_export_sqlite_command;
extern const SlCommand sl_index_command;
extern const SlCommand sl_cache_command;
extern const SlCommand sl_recipes_command;
extern const SlCommand sl_render_command;

const SlCommand *const sl_commands[] = {
    &sl_info_command,   &sl_compare_command, &sl_convert_command,       &sl_diagnose_command,
    &sl_report_command, &sl_query_command,   &sl_export_sqlite_command, &sl_index_command,
    &sl_cache_command,  &sl_recipes_command, &sl_render_command,        NULL,
};

const SlCommand *sl_command_find(const char *name) {
  for (const SlCommand *const *command = sl_commands; *command; command++)
    if (g_str_equal((*command)->name, name))
      return *command;
  return NULL;
}
