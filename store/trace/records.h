/* The side tables of one process: plain structs without pointers, so that they can be mapped from a file.
 *
 * - `thread` is a thread's number within the process; sl_process_thread() gives the thread.
 * - `local_path` is a call path of the process; sl_process_path() gives its id in the trace.
 * - `call` indexes the process's `calls`.
 * - `peer`, `root` and `target` are process numbers, already translated through the communicator.
 *
 * Unless a table says otherwise, its records come thread by thread, each thread's in time order. */
#pragma once

#include "store/trace/ticks.h"

/* A call that holds a record, or whose role is MPI_INIT, MPI_FINALIZE, TEAM_BARRIER or DEVICE_SYNC. A record
 * outside any call gets one of no length at the root path. In the order of their first records. */
typedef struct {
  SlTicks enter, leave;
  guint32 local_path, thread;
} SlCall;

typedef struct {
  SlTicks time;
  guint64 bytes;
  guint32 call;
  guint32 completing_call; /* `call` for a blocking send; SL_NONE if no completion was recorded. */
  guint32 peer, communicator, tag;
  guint32 is_blocking;
} SlSend;

/* In the order of completion. MPI matches receives in the order of (posted, posting_order). */
typedef struct {
  SlTicks time, posted;
  guint64 bytes;
  guint32 call;
  guint32 posting_call; /* `call` for a blocking receive. */
  guint32 peer, communicator, tag;
  guint32 posting_order;
} SlReceive;

typedef enum {
  SL_COLLECTIVE_BARRIER,
  SL_COLLECTIVE_ALL_TO_ALL,
  SL_COLLECTIVE_ONE_TO_ALL,
  SL_COLLECTIVE_ALL_TO_ONE,
  SL_COLLECTIVE_SCAN,
  SL_COLLECTIVE_CREATE, /* Of a communicator or an RMA window. */
  SL_COLLECTIVE_DESTROY,
  SL_COLLECTIVE_OTHER,
} SlCollectiveKind;

/* In the order of completion. Instances are matched in the order of (begin, starting_order). */
typedef struct {
  SlTicks begin, end;
  guint64 bytes_sent, bytes_received;
  guint32 call;
  guint32 starting_call; /* `call` for a blocking collective. */
  guint32 communicator;
  guint32 window; /* SL_NONE unless it is a fence, creation or release of that RMA window. */
  guint32 root;   /* SL_NONE where there is none. */
  guint32 kind;   /* SlCollectiveKind */
  guint32 starting_order;
  guint32 is_blocking;
} SlCollective;

/* One forking of a thread team. In no particular order. */
typedef struct {
  SlTicks fork, join; /* SL_NO_TIME where not recorded. */
  guint32 thread;     /* Who forked; SL_NONE where not recorded. */
  guint32 local_path;
} SlTeam;

/* One thread's stay in a team. */
typedef struct {
  SlTicks begin, end;
  guint32 team, thread;
} SlTeamMember;

/* A thread's `ordinal`-th barrier, from 0, in its innermost team. */
typedef struct {
  guint32 call, team, ordinal;
} SlTeamBarrier;

typedef struct {
  SlTicks acquired;
  SlTicks released; /* SL_NO_TIME if it never was. */
  guint64 lock;     /* Unique within the process. */
  guint32 call;
  guint32 releasing_call; /* SL_NONE if it never was. */
  guint32 order;          /* Counts the acquisitions of this lock. */
  guint32 unused;
} SlLockHold;

typedef enum { SL_THREAD_CREATE, SL_THREAD_BEGIN, SL_THREAD_END, SL_THREAD_JOIN } SlThreadEventKind;

/* The life of a POSIX thread: its four events share one `identity`. */
typedef struct {
  SlTicks time;
  guint64 identity;
  guint32 call;
  guint32 kind; /* SlThreadEventKind */
} SlThreadEvent;

typedef enum { SL_TRANSFER_PUT, SL_TRANSFER_GET, SL_TRANSFER_ATOMIC } SlTransferKind;

/* An RMA operation, or a copy between host and device. */
typedef struct {
  SlTicks time;
  SlTicks completed; /* SL_NO_TIME where not recorded. */
  guint64 bytes_put, bytes_got;
  guint32 call, window, target;
  guint32 kind; /* SlTransferKind */
} SlTransfer;

typedef enum { SL_IO_READ, SL_IO_WRITE, SL_IO_FLUSH } SlIoKind;

#define SL_UNKNOWN_BYTES G_MAXUINT64

typedef struct {
  SlTicks begin;
  SlTicks end;   /* SL_NO_TIME if it never completed. */
  guint64 bytes; /* As transferred; SL_UNKNOWN_BYTES where not recorded. */
  guint32 call;
  guint32 file;      /* A string id, or SL_NONE. */
  guint32 kind;      /* SlIoKind */
  guint16 is_nested; /* It serves another recorded operation, as POSIX I/O does below MPI I/O. */
  guint16 is_wait;
} SlIoOperation;

/* In time order over all threads. */
typedef struct {
  SlTicks allocated;
  SlTicks freed; /* SL_NO_TIME if it leaked. */
  guint64 address, bytes;
  guint32 local_path; /* Of the allocator's own call. */
  guint32 thread;
} SlAllocation;

/* A timer sample of the call stack. */
typedef struct {
  SlTicks time;
  guint32 local_path, thread;
  guint32 file, line; /* A string id and a line of the innermost frame; SL_NONE and 0 where unknown. */
} SlStackSample;

/* A frame above the innermost of sampled stacks, by the line on which it calls. */
typedef struct {
  guint32 file, line; /* As in SlStackSample. */
  guint32 caller;     /* An earlier call site, or SL_NONE. */
} SlCallSite;

/* The call site right above a sample, where the recording has lines for it. By sample. */
typedef struct {
  guint32 sample, site;
} SlSampleSite;

typedef struct {
  SlTicks time;
  double value;
} SlCounterValue;

/* The values of one counter at one place: a slice of `counter_values`, in time order. */
typedef struct {
  guint64 first, count;
  guint32 counter;
  guint32 thread; /* SL_NONE for a location that carries only counters. */
  guint32 source; /* The string id of such a location's name; otherwise SL_NONE. */
  guint32 unused;
} SlCounterSeries;

typedef enum {
  SL_LEVEL_UNKNOWN,
  SL_LEVEL_L1,
  SL_LEVEL_L2,
  SL_LEVEL_L3,
  SL_LEVEL_LOCAL_RAM,
  SL_LEVEL_REMOTE_RAM,
  SL_N_LEVELS
} SlMemoryLevel;

enum { SL_ACCESS_FIELD_LIMIT = 1 << 23 };

/* A sampled memory access. In no particular order. It is packed tightly, since a run has tens of millions.
 * A field that is unknown has all its bits set, so the signed ones read as SL_NONE through a guint32. */
typedef struct {
  SlTicks time;
  guint64 address;  /* 0 where unknown. */
  guint32 variable; /* A string id. */
  guint32 latency, index;
  gint32 file : 24;  /* A string id. */
  guint32 level : 8; /* SlMemoryLevel */
  gint32 line : 24;
  guint32 node : 8; /* The NUMA node of the processor. */
  gint32 iteration : 24;
  guint32 home : 8; /* The NUMA node of the memory. */
  guint16 coordinates[3];
  guint16 thread;
} SlAccess;

typedef enum {
  SL_OBJECT_LISTED, /* By the user. */
  SL_OBJECT_SYMBOL, /* Of the program's file. */
  SL_OBJECT_FIELD,  /* Of each element of the variable above it; `address` is its offset there. */
} SlObjectKind;

/* A named stretch of memory. In no particular order. */
typedef struct {
  SlTicks allocated, freed; /* SL_NO_TIME: before the run, and never. */
  guint64 address, bytes;
  guint32 name;          /* A string id. */
  guint32 element_bytes; /* 0 where unknown. */
  guint32 kind;          /* SlObjectKind */
  guint32 unused;
} SlObject;

/* A heap profiler's totals for one allocating call stack. In no particular order. */
typedef struct {
  guint64 blocks, allocated_bytes, leaked_bytes;
  guint64 peak_bytes;                /* The most that it held at once. */
  guint64 bytes_at_peak;             /* What it held when the whole heap was largest. */
  guint64 bytes_read, bytes_written; /* SL_UNKNOWN_BYTES where not recorded. */
  SlTicks lifetimes;                 /* Summed over its blocks. */
  guint32 callpath;                  /* A string id: function names as sl_trace_path_name() joins them. */
  guint32 frames;     /* A string id: one frame a line, from the allocator's caller outwards. */
  guint32 file, line; /* Of the first frame; SL_NONE where unknown. */
} SlHeapSite;

/* Accesses of this process to a variable of a partitioned address space. In no particular order. */
typedef struct {
  SlTicks time; /* SL_NO_TIME where not recorded. */
  guint64 bytes_put, bytes_got, count;
  guint32 variable, file; /* String ids. */
  guint32 line, target;
} SlPartitionAccess;

/* One thing that a variable's value comes from: source lines, or another variable. They hold for the whole
 * program, and the first process carries them. */
typedef struct {
  guint32 variable;   /* A string id. */
  guint32 dependency; /* A string id, or SL_NONE for lines. With lines, what the calls on them write. */
  guint32 file;       /* A string id, or SL_NONE for a dependency. */
  guint32 first_line, last_line;
} SlFeed;

/* A kernel or a copy on a GPU stream, and the call on a thread that launched it. By the start of the work. */
typedef struct {
  SlRange call, work;
  guint32 thread, stream;
  guint32 call_region, work_region;
} SlLaunch;

typedef enum {
  SL_WINDOW_GROUP,          /* Post, start, complete or wait: a record for each process of its group. */
  SL_WINDOW_LOCK_EXCLUSIVE, /* The lock is asked for. */
  SL_WINDOW_LOCK_SHARED,
  SL_WINDOW_UNLOCK,
} SlWindowSyncKind;

/* A synchronisation on an RMA window that only some of its processes take part in. */
typedef struct {
  guint32 call, window;
  guint32 peer; /* SL_NONE for a lock on all processes. */
  guint32 kind; /* SlWindowSyncKind */
} SlWindowSync;

typedef enum { SL_TASK_CREATE, SL_TASK_RUN, SL_TASK_COMPLETE } SlTaskEventKind;

/* The life of an OpenMP task. A thread runs a task from SL_TASK_RUN to its next such event or completion. */
typedef struct {
  SlTicks time;
  guint64 task; /* Unique within the process and the team's life; 0 is a thread's implicit task. */
  guint32 thread;
  guint32 kind; /* SlTaskEventKind */
} SlTaskEvent;

/* A host call that makes its thread, or a stream, wait for work on a GPU. By the start of the call. */
typedef struct {
  SlRange call;
  SlTicks launched_by; /* It waits for what was launched up to here: an event's recording, or the call. */
  guint32 thread;
  guint32 waiting_stream; /* SL_NONE where the thread itself waits. */
  guint32 awaited_stream; /* SL_NONE for every stream. */
  guint32 unused;
} SlDeviceWait;

typedef enum { SL_ARGUMENT_INTEGER, SL_ARGUMENT_UNSIGNED, SL_ARGUMENT_REAL, SL_ARGUMENT_TEXT } SlArgumentType;

/* In no particular order: `argument_lists` point into them. */
typedef struct {
  union {
    gint64 integer;
    guint64 unsigned_integer;
    double real;
    guint32 text; /* A string id. */
  } value;
  guint32 name; /* A string id. */
  guint32 type; /* SlArgumentType */
} SlArgument;

/* Arguments of the call of `region` that `thread` entered at `enter`. A call may have several lists. */
typedef struct {
  SlTicks enter;
  guint32 thread, region;
  guint32 first, count; /* A slice of `arguments`, which other calls may share. */
} SlArgumentList;

/* A sample that no lane shows: one that was attached to a trace of calls, or of an event that is no timer. */
typedef struct {
  SlTicks time;
  guint64 weight; /* How many events it stands for, or how many ticks. */
  guint32 thread;
  guint32 event;      /* A string id, or SL_NONE for time. */
  guint32 function;   /* A string id: the innermost frame. */
  guint32 file, line; /* Of the innermost frame that has a line. */
  guint32 activity;   /* SlActivity: that of the function. */
} SlEventSample;

/* The one list of the tables. The store, the builder and the cache all expand it. New ones go at the end. */
#define SL_RECORD_TABLES(X)                \
  X(SlCall, calls)                         \
  X(SlSend, sends)                         \
  X(SlReceive, receives)                   \
  X(SlCollective, collectives)             \
  X(SlTeam, teams)                         \
  X(SlTeamMember, team_members)            \
  X(SlTeamBarrier, team_barriers)          \
  X(SlLockHold, lock_holds)                \
  X(SlThreadEvent, thread_events)          \
  X(SlTransfer, transfers)                 \
  X(SlIoOperation, io_operations)          \
  X(SlAllocation, allocations)             \
  X(SlStackSample, stack_samples)          \
  X(SlCounterValue, counter_values)        \
  X(SlCounterSeries, counter_series)       \
  X(SlAccess, accesses)                    \
  X(SlObject, objects)                     \
  X(SlHeapSite, heap_sites)                \
  X(SlPartitionAccess, partition_accesses) \
  X(SlFeed, feeds)                         \
  X(SlLaunch, launches)                    \
  X(SlWindowSync, window_syncs)            \
  X(SlTaskEvent, task_events)              \
  X(SlDeviceWait, device_waits)            \
  X(SlArgument, arguments)                 \
  X(SlArgumentList, argument_lists)        \
  X(SlEventSample, event_samples)          \
  X(SlCallSite, call_sites)                \
  X(SlSampleSite, sample_sites)

/* For each table: `const SlSend *sends; gsize n_sends;`. */
typedef struct {
#define SL_DECLARE_TABLE(Type, name) \
  const Type *name;                  \
  gsize n_##name;
  SL_RECORD_TABLES(SL_DECLARE_TABLE)
#undef SL_DECLARE_TABLE
} SlRecords;

/* For each table: `gsize sends;`. */
typedef struct {
#define SL_DECLARE_COUNT(Type, name) gsize name;
  SL_RECORD_TABLES(SL_DECLARE_COUNT)
#undef SL_DECLARE_COUNT
} SlRecordCounts;

/* SL_TABLE_sends and so on. */
typedef enum {
#define SL_NAME_TABLE(Type, name) SL_TABLE_##name,
  SL_RECORD_TABLES(SL_NAME_TABLE)
#undef SL_NAME_TABLE
      SL_N_RECORD_TABLES
} SlRecordTable;
