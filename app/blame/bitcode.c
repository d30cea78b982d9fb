#include "app/blame/bitcode.h"

#include "core/error.h"
#include "core/i18n.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm/Config/llvm-config.h>

/* Without a handler, LLVM ends the program at an error. */
static void keep_complaint(LLVMDiagnosticInfoRef diagnostic, void *complaint) {
  char *text = LLVMGetDiagInfoDescription(diagnostic);
  g_string_assign(complaint, text);
  LLVMDisposeMessage(text);
}

static gboolean parse(SlBitcode *unit, const char *data, gsize size, GError **error) {
  g_autoptr(GString) complaint = g_string_new(NULL);
  LLVMContextSetDiagnosticHandler(unit->context, keep_complaint, complaint);
  LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange(data, size, unit->name, FALSE);
  gboolean is_parsed = !LLVMParseBitcodeInContext2(unit->context, buffer, &unit->module);
  LLVMDisposeMemoryBuffer(buffer);
  LLVMContextSetDiagnosticHandler(unit->context, NULL, NULL);
  if (is_parsed && !LLVMVerifyModule(unit->module, LLVMReturnStatusAction, NULL))
    return TRUE;
  g_autofree char *cause = g_utf8_make_valid(is_parsed ? "invalid module" : complaint->str, -1);
  return sl_fail(error, SL_ERROR_UNREADABLE,
                 _("%s is damaged, or comes from a Clang newer than LLVM %d, which this program was built "
                   "with: %s."),
                 unit->name, LLVM_VERSION_MAJOR, cause);
}

static gboolean has_variables(LLVMModuleRef module) {
  /* A compile unit's C API does not tell its level, but its text does. */
  guint count = LLVMGetNamedMetadataNumOperands(module, "llvm.dbg.cu");
  g_autofree LLVMValueRef *units = g_new(LLVMValueRef, count);
  LLVMGetNamedMetadataOperands(module, "llvm.dbg.cu", units);
  char *text = count > 0 ? LLVMPrintValueToString(units[0]) : NULL;
  gboolean is_full = text && strstr(text, "emissionKind: FullDebug");
  LLVMDisposeMessage(text);
  return is_full;
}

SlBitcode *sl_bitcode_read(const char *path, GError **error) {
  g_autofree char *data = NULL;
  gsize size = 0;
  if (!g_file_get_contents(path, &data, &size, error))
    return NULL;
  g_autoptr(SlBitcode) unit = g_new(SlBitcode, 1);
  *unit = (SlBitcode){LLVMContextCreate(), .name = g_filename_display_name(path),
                      .structures = g_hash_table_new(g_str_hash, g_str_equal)};
  if (!g_str_has_prefix(data, "BC\xc0\xde")) {
    sl_fail(error, SL_ERROR_UNREADABLE, _("%s is no LLVM bitcode. “clang -g -c -emit-llvm” writes that."),
            unit->name);
    return NULL;
  }
  if (!parse(unit, data, size, error))
    return NULL;
  if (!has_variables(unit->module)) {
    sl_fail(error, SL_ERROR_UNREADABLE,
            _("%s has no debug information on variables. Compile it again with -g."), unit->name);
    return NULL;
  }
  unit->layout = LLVMGetModuleDataLayout(unit->module);
  return g_steal_pointer(&unit);
}

void sl_bitcode_free(SlBitcode *unit) {
  /* The module goes with its context. */
  LLVMContextDispose(unit->context);
  g_hash_table_unref(unit->structures);
  g_free(unit->name);
  g_free(unit);
}
