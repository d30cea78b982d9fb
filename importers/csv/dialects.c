#include "importers/csv/dialects.h"

#include "core/i18n.h"
#include "importers/text/csv-header.h"

const SlFieldSpec sl_fields[SL_N_FIELDS] = {
    [SL_FIELD_NAME] = {"name", N_("Name"),
                       "name|function|region|kernel|functionname|regionname|kernelname|eventname|"
                       "routine|func|label|operation|event"},
    [SL_FIELD_START] = {"start", N_("Start"),
                        "start|begin|starttime|begintime|starttimestamp|begintimestamp|timestart|"
                        "tstart|startts|timestamp|time|ts"},
    [SL_FIELD_END] = {"end", N_("End"),
                      "end|finish|stop|endtime|finishtime|stoptime|endtimestamp|timeend|tend|endts"},
    [SL_FIELD_DURATION] = {"duration", N_("Duration"), "duration|dur|durationdur|elapsed|elapsedtime"},
    [SL_FIELD_EVENT_TYPE] = {"event_type", N_("Event type"), "eventtype"},
    [SL_FIELD_PROCESS] = {"process", N_("Process"), "rank|mpirank|rankid|worldrank|processrank|process|proc"},
    [SL_FIELD_THREAD] = {"thread", N_("Thread"),
                         "thread|tid|threadid|threadnum|threadnumber|threadname|worker|workerid"},
    [SL_FIELD_PID] = {"pid", N_("System’s process id"), "pid|processid"},
    [SL_FIELD_NODE] = {"node", N_("Node"), "host|hostname|machine|nodename|node"},
    [SL_FIELD_DEVICE] = {"device", N_("GPU"), "device|deviceid|gpu|gpuid"},
    [SL_FIELD_STREAM] = {"stream", N_("GPU stream"), "stream|streamid|strm"},
    [SL_FIELD_CORRELATION] = {"correlation", N_("Correlation id"), "correlation|correlationid|corrid"},
    [SL_FIELD_PEER] = {"peer", N_("Peer"), "peer|peerrank"},
    [SL_FIELD_TAG] = {"tag", N_("Tag"), "tag"},
    [SL_FIELD_COMMUNICATOR] = {"communicator", N_("Communicator"), "communicator|comm"},
    [SL_FIELD_BYTES] = {"bytes", N_("Bytes"), "bytes|size"},
    [SL_FIELD_BYTES_RECEIVED] = {"bytes_received", N_("Bytes received"), "bytesreceived"},
    [SL_FIELD_ROOT] = {"root", N_("Root"), "root|rootrank"},
    [SL_FIELD_ID] = {"id", N_("Request"), "request|id"},
    [SL_FIELD_VALUE] = {"value", N_("Value"), "value"},
    [SL_FIELD_ATTRIBUTES] = {"attributes", N_("Attributes"), "attributes"},
    [SL_FIELD_SENDER] = {"sender", N_("Sender"), NULL},
};

/* The first match wins. */
static const SlDialect dialects[] = {
    {"slackline-csv", {"eventtype", "peer", "attributes"}, NULL, SL_QUIRK_ANYONES | SL_QUIRK_GUARDED_TEXT},
    {"pipit-nsys",
     {"tracetype", "eventtype"},
     NULL,
     SL_QUIRK_GPU_TOOL,
     {[SL_FIELD_PROCESS] = "rank", [SL_FIELD_PID] = "process"}},
    {"pipit", {"timestamp", "eventtype", "name"}, NULL, SL_QUIRK_ANYONES},
    {"nsys-mpi",
     {"event", "peerrank", "rootrank"},
     NULL,
     SL_QUIRK_MPI_CALLS,
     {[SL_FIELD_BYTES_RECEIVED] = "collrecvsize", [SL_FIELD_VALUE] = "collsendsize"}},
    {"nsys-nvtx-gpu",
     {"projectedstart", "projectedduration"},
     NULL,
     SL_QUIRK_LEADING_COLON | SL_QUIRK_LABELS,
     {[SL_FIELD_START] = "projectedstart", [SL_FIELD_DURATION] = "projectedduration"}},
    {"nsys-kernel-exec",
     {"kernelstart", "kerneldur", "apistart"},
     NULL,
     SL_QUIRK_GPU_TOOL | SL_QUIRK_SECOND_HAND,
     {[SL_FIELD_START] = "kernelstart", [SL_FIELD_DURATION] = "kerneldur", [SL_FIELD_DEVICE] = "devid"}},
    {"nsys-nvtx", {"rangeid", "rangestack"}, NULL, SL_QUIRK_LEADING_COLON},
    {"nsys-gpu", {"strm", "ctx|grdx"}, NULL, SL_QUIRK_GPU_TOOL},
    {"nsys-cuda-api", {"corrid", "result"}},
    {"nvprof",
     {"gridx|registersperthread", "context", "stream"},
     NULL,
     SL_QUIRK_GPU_TOOL | SL_QUIRK_BINARY_SIZES | SL_QUIRK_ID_IN_NAME},
    {"rocprof", {"kernelname", "gpuid", "queueid"}, "ns", SL_QUIRK_GPU_TOOL, {[SL_FIELD_STREAM] = "queueid"}},
    {"rocprofv3-api", {"domain", "function", "starttimestamp"}, "ns"},
    {"rocprofv3-counters",
     {"countername", "countervalue", "starttimestamp"},
     "ns",
     SL_QUIRK_GPU_TOOL | SL_QUIRK_ROW_FOR_EACH_COUNTER | SL_QUIRK_SECOND_HAND,
     {[SL_FIELD_DEVICE] = "agentid",
      [SL_FIELD_STREAM] = "queueid",
      [SL_FIELD_TAG] = "countername",
      [SL_FIELD_VALUE] = "countervalue"}},
    {"rocprofv3-kernel",
     {"agentid", "kernelname", "starttimestamp"},
     "ns",
     SL_QUIRK_GPU_TOOL,
     {[SL_FIELD_DEVICE] = "agentid", [SL_FIELD_STREAM] = "queueid"}},
    {"rocprofv3-allocation",
     {"operation", "agentid", "allocationsize|allocflags"},
     "ns",
     SL_QUIRK_GPU_TOOL | SL_QUIRK_ALLOCATIONS,
     {[SL_FIELD_DEVICE] = "agentid", [SL_FIELD_BYTES] = "allocationsize", [SL_FIELD_ID] = "address"}},
    {"rocprofv3-copy",
     {"direction", "sourceagentid", "starttimestamp"},
     "ns",
     SL_QUIRK_GPU_TOOL,
     {[SL_FIELD_NAME] = "direction",
      [SL_FIELD_DEVICE] = "destinationagentid",
      [SL_FIELD_PEER] = "sourceagentid",
      [SL_FIELD_STREAM] = "queueid"}},
    {"csv", .quirks = SL_QUIRK_ANYONES},
};

static gboolean fits(const SlDialect *dialect, const GArray *columns) {
  for (guint i = 0; i < G_N_ELEMENTS(dialect->signature) && dialect->signature[i]; i++)
    if (sl_csv_columns_find(columns, dialect->signature[i]) == SL_NONE)
      return FALSE;
  return TRUE;
}

const SlDialect *sl_dialect_of(const GArray *columns) {
  const SlDialect *dialect = dialects;
  while (!fits(dialect, columns))
    dialect++;
  return dialect;
}

gboolean sl_dialects_know(const char *key) {
  for (guint field = 0; field < SL_N_FIELDS; field++)
    if (sl_csv_key_is(key, sl_fields[field].keys))
      return TRUE;
  return FALSE;
}
