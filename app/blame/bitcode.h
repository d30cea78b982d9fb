/* Reads one file of LLVM bitcode. */
#pragma once

#include "app/blame/program.h"

SlBitcode *sl_bitcode_read(const char *path, GError **error);
void sl_bitcode_free(SlBitcode *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlBitcode, sl_bitcode_free)
