/* Tells the functions of a library from a program's own that only begin like them. */
#pragma once

#include <glib.h>

gboolean sl_is_mpi_function(const char *name);
gboolean sl_is_pthread_function(const char *name);
/* Of the runtimes and drivers of CUDA and HIP. */
gboolean sl_is_gpu_function(const char *name);
/* Those of them that copy, and return once the work before the copy is done. */
gboolean sl_is_blocking_copy(const char *name);
/* Of NCCL and RCCL. The name may be mangled. */
gboolean sl_is_ccl_kernel(const char *name);
