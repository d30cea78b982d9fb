/* The texts that mean something in a file. They are its first texts, so that their ids are constants. */
#pragma once

/* clang-format off */
#define SL_CHROME_WORDS(X) \
  X(EMPTY, "") \
  /* Keys of an event. */ \
  X(PHASE, "ph") X(CATEGORY, "cat") X(STAMP, "ts") X(DURATION, "dur") X(ID, "id") X(ID2, "id2") X(ARGS, "args") \
  X(SCOPE, "scope") \
  /* Keys of an event, or of its arguments. */ \
  X(NAME, "name") X(PID, "pid") X(TID, "tid") \
  /* Arguments that are read, up to DEVICE, and not kept. */ \
  X(CORRELATION, "correlation") X(XLA_CORRELATION, "correlation_id") X(BEGIN_NS, "BeginNs") X(END_NS, "EndNs") \
  X(ROCPROF_DEVICE, "dev-id") X(ROCPROF_STREAM, "stream-id") \
  X(ALLOCATED, "Total Allocated") X(RESERVED, "Total Reserved") X(DEVICE_TYPE, "Device Type") \
  X(DEVICE_ID, "Device Id") \
  /* PyTorch's bookkeeping, and what the row or the length already tells. */ \
  X(DEVICE, "device") X(STREAM, "stream") X(CONTEXT, "context") X(CALLBACK, "cbid") X(HIP_CALLBACK, "cid") \
  X(EXTERNAL_ID, "External id") X(OLD_EXTERNAL_ID, "external id") X(EVENT_INDEX, "Ev Idx") \
  X(FUNCTION_ID, "Record function id") X(PYTHON_ID, "Python id") X(PYTHON_PARENT, "Python parent id") \
  X(PYTHON_MODULE, "Python module id") X(BANDWIDTH, "memory bandwidth (GB/s)") \
  /* Arguments that are kept, and differ from call to call. */ \
  X(SEQUENCE, "Sequence number") X(SEQ, "Seq") \
  /* Other arguments. */ \
  X(BYTES, "bytes") X(AWAITED_STREAM, "wait_on_stream") X(EVENT_RECORD, "wait_on_cuda_event_record_corr_id") \
  X(GROUP_NAME, "Process Group Name") X(GROUP_RANKS, "Process Group Ranks") X(GROUP_SIZE, "Group size") \
  X(COLLECTIVE, "Collective name") X(IN_ELEMENTS, "In msg nelems") X(OUT_ELEMENTS, "Out msg nelems") \
  X(TYPE, "dtype") X(SOURCE, "Src Rank") X(DESTINATION, "Dst Rank") \
  /* Categories. */ \
  X(KERNEL, "kernel") X(OLD_KERNEL, "Kernel") X(COPY, "gpu_memcpy") X(OLD_COPY, "Memcpy") X(FILL, "gpu_memset") \
  X(OLD_FILL, "Memset") X(RUNTIME, "cuda_runtime") X(DRIVER, "cuda_driver") X(XPU_RUNTIME, "xpu_runtime") \
  X(GPU_LABEL, "gpu_user_annotation") X(SYNC, "cuda_sync") X(OVERHEAD, "overhead") X(TRACE, "Trace") \
  X(ANNOTATION, "user_annotation") X(FRAME, "python_function") \
  /* Names. */ \
  X(SPANS, "Spans") X(TRACES, "Traces") X(MEMORY, "[memory]") X(COMMS, "record_param_comms") \
  X(THREAD_NAME, "thread_name") X(PROCESS_NAME, "process_name") X(CONTEXT_SYNC, "Context Sync") \
  X(STREAM_SYNC, "Stream Sync") X(EVENT_SYNC, "Event Sync") X(STREAM_WAIT, "Stream Wait Event")
/* clang-format on */

typedef enum {
#define SL_NAME_WORD(name, text) SL_WORD_##name,
  SL_CHROME_WORDS(SL_NAME_WORD)
#undef SL_NAME_WORD
      SL_N_WORDS
} SlChromeWord;
