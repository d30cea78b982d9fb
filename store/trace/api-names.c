#include "store/trace/api-names.h"

/* Each list has the first words of a library's functions, so that it also holds for those added later. */
static const char mpi_words[] =
    "abi abort accumulate add address aint allgather allgatherv alloc allreduce alltoall alltoallv alltoallw "
    "attr barrier bcast bsend buffer cancel cart cartdim close comm compare dims dist errhandler error "
    "exscan "
    "f fetch file finalize finalized free gather gatherv get graph graphdims grequest group iallgather "
    "iallgatherv iallreduce ialltoall ialltoallv ialltoallw ibarrier ibcast ibsend iexscan igather igatherv "
    "improbe imrecv ineighbor info init initialized intercomm iprobe irecv ireduce irsend is iscan iscatter "
    "iscatterv isend isendrecv issend keyval lookup message mprobe mrecv neighbor op open pack parrived "
    "pcontrol pready precv probe psend publish put query raccumulate recv reduce register remove request "
    "rget rput rsend scan scatter scatterv send sendrecv session sizeof ssend start startall status t test "
    "testall testany testsome topo type unpack unpublish wait waitall waitany waitsome win wtick wtime ";

static const char pthread_words[] =
    "abort atfork attr barrier barrierattr cancel cleanup clockjoin cond condattr create detach equal exit "
    "getaffinity getattr getconcurrency getcpuclockid getname getschedparam getspecific join key kill mutex "
    "mutexattr once rwlock rwlockattr self setaffinity setcancelstate setcanceltype setconcurrency setname "
    "setschedparam setschedprio setspecific sigmask sigqueue spin testcancel timedjoin tryjoin yield ";

static const char gpu_words[] =
    "Api Array Bind Checkpoint Choose Configure Coredump Create Ctx Destroy Dev Device Driver Drv Event Ext "
    "External Flush Free Func Get Graph Graphics Green Hcc Host Import Init Ipc Launch Library Link Logs "
    "Malloc Mem Memcpy Memset Mipmapped Module Multicast Occupancy Param Peek Pointer Pop Profiler Push "
    "Register Runtime Set Setup Signal Stream Surf Tensor Tex Thread Unbind Unregister User Wait ";

/* `words` each end in a space. */
static gboolean is_listed(const char *word, gsize length, const char *words) {
  for (; length > 0 && *words; words = strchr(words, ' ') + 1)
    if (g_ascii_strncasecmp(word, words, length) == 0 && words[length] == ' ')
      return TRUE;
  return FALSE;
}

static gboolean continues_with(const char *name, const char *prefix, const char *words) {
  if (!g_str_has_prefix(name, prefix))
    return FALSE;
  const char *word = name + strlen(prefix);
  gsize length = 0;
  while (g_ascii_isalpha(word[length]))
    length++;
  return is_listed(word, length, words);
}

/* Fortran writes capitals. Lower-case "mpi_" is left alone: users name their own helpers so. */
gboolean sl_is_mpi_function(const char *name) {
  return continues_with(name, "MPI_", mpi_words);
}

gboolean sl_is_pthread_function(const char *name) {
  return continues_with(name, "pthread_", pthread_words);
}

/* What follows "cuda", "cu" or "hip"; otherwise "". */
static const char *after_gpu_prefix(const char *name) {
  static const char *const prefixes[] = {"cuda", "cu", "hip", "__hip", "__cuda"};
  for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++)
    if (g_str_has_prefix(name, prefixes[i]) && g_ascii_isupper(name[strlen(prefixes[i])]))
      return name + strlen(prefixes[i]);
  return "";
}

gboolean sl_is_gpu_function(const char *name) {
  const char *word = after_gpu_prefix(name);
  gsize length = *word != '\0';
  while (g_ascii_islower(word[length]))
    length++;
  return is_listed(word, length, gpu_words) || g_str_has_prefix(word, "KernelGet") ||
         g_str_has_prefix(word, "KernelSet") || g_str_has_prefix(word, "KernelName");
}

/* A copy within the device returns at once. */
gboolean sl_is_blocking_copy(const char *name) {
  const char *rest = after_gpu_prefix(name);
  return g_str_has_prefix(rest, "Memcpy") && !strstr(rest, "Async") && !strstr(rest, "DtoD");
}

gboolean sl_is_ccl_kernel(const char *name) {
  static const char *const marks[] = {"ncclKernel",        "ncclDevKernel", "ncclSymDevKernel",
                                      "ncclSymkDevKernel", "rcclKernel",    "rcclGenericKernel",
                                      "rccl_main_kernel",  "mscclKernel"};
  if (!strstr(name, "ccl"))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(marks); i++)
    if (strstr(name, marks[i]))
      return TRUE;
  /* Before NCCL 2.8: ncclAllReduceRingLLKernel_sum_f32. */
  return g_str_has_prefix(name, "nccl") && strstr(name, "Kernel_");
}
