-- An export of Nsight Systems, written from its schema reference. Process 1 has the global id 16777216.
CREATE TABLE StringIds (id INTEGER PRIMARY KEY, value TEXT);
INSERT INTO StringIds VALUES (1, 'cudaLaunchKernel_v7000'), (2, 'stencil(double *)'), (3, 'cudaMemcpyAsync_v3020'),
  (4, 'cudaEventRecord_v3020'), (5, 'cudaStreamWaitEvent_v3020'), (6, 'cudaStreamSynchronize_v3020'),
  (7, 'cudaEventQuery_v3020'), (8, 'cudaGraphLaunch_v10000'), (9, 'poll'), (10, 'main'), (11, 'prepare'),
  (12, 'ncclAllReduce'), (13, 'Flush');
CREATE TABLE TARGET_INFO_SESSION_START_TIME (utcEpochNs);
INSERT INTO TARGET_INFO_SESSION_START_TIME VALUES (1700000000000000000);
CREATE TABLE TARGET_INFO_SYSTEM_ENV (name, value);
INSERT INTO TARGET_INFO_SYSTEM_ENV VALUES ('Hostname', 'n01');
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (start, end, globalTid, correlationId, nameId);
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (100, 110, 16777217, 1, 3), (120, 131, 16777217, 2, 4),
  (140, 152, 16777217, 3, 5), (160, 173, 16777217, 4, 1), (180, 184, 16777217, 5, 7), (190, 900, 16777217, 6, 6),
  (910, 925, 16777217, 7, 8);
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, end, deviceId, streamId, correlationId, globalPid, demangledName,
  gridX, gridY, gridZ, blockX, blockY, blockZ, registersPerThread, staticSharedMemory, dynamicSharedMemory);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (400, 890, 0, 8, 4, 16777216, 2, 64, 2, 1, 128, 1, 1, 40, 1024, 16);
CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY (start, end, deviceId, streamId, correlationId, globalPid, bytes, copyKind,
  srcKind, dstKind);
INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (115, 390, 0, 7, 1, 16777216, 4096, 1, 0, 2);
CREATE TABLE CUPTI_ACTIVITY_KIND_GRAPH_TRACE (start, end, deviceId, streamId, correlationId, globalPid, graphId);
INSERT INTO CUPTI_ACTIVITY_KIND_GRAPH_TRACE VALUES (930, 990, 0, 8, 7, 16777216, 3);
CREATE TABLE CUPTI_ACTIVITY_KIND_CUDA_EVENT (streamId, correlationId, globalPid, eventId);
INSERT INTO CUPTI_ACTIVITY_KIND_CUDA_EVENT VALUES (7, 2, 16777216, 55);
CREATE TABLE CUPTI_ACTIVITY_KIND_SYNCHRONIZATION (start, end, streamId, correlationId, globalPid, syncType, eventId);
INSERT INTO CUPTI_ACTIVITY_KIND_SYNCHRONIZATION VALUES (141, 151, 8, 3, 16777216, 2, 55),
  (181, 183, 4294967295, 5, 16777216, 1, 55), (191, 899, 8, 6, 16777216, 3, 4294967295);
CREATE TABLE CUDA_GPU_MEMORY_USAGE_EVENTS (start, globalPid, deviceId, address, bytes, memKind, memoryOperationType);
INSERT INTO CUDA_GPU_MEMORY_USAGE_EVENTS VALUES (101, 16777216, 0, 16, 4096, 2, 0), (102, 16777216, 0, 32, 999, 1, 0),
  (103, 16777216, 0, 48, 1000, 2, 0), (905, 16777216, 0, 16, 4096, 2, 1), (906, 16777216, 0, 64, 500, 2, 1);
CREATE TABLE NVTX_PAYLOAD_SCHEMA_ENTRIES (domainId, schemaId, idx, type, name, offset);
INSERT INTO NVTX_PAYLOAD_SCHEMA_ENTRIES VALUES (1, 9, 0, 5, 'Peer rank', NULL), (1, 9, 1, 22, 'Message size', NULL);
CREATE TABLE NVTX_EVENTS (start, end, eventType, text, textId, globalTid, int64Value, binaryData);
INSERT INTO NVTX_EVENTS VALUES (90, 1000, 59, 'aten::mm, op_id = 17', NULL, 16777217, -5, NULL),
  (0, NULL, 75, 'NCCL', NULL, 16777217, NULL, NULL),
  (901, 903, 59, NULL, 12, 16777217, NULL,
   x'0100000000000000090000000000000010000000000000002000000000000000feffffff000000000004000000000000');
-- A helper thread, and a launcher.
CREATE TABLE OSRT_API (start, end, globalTid, nameId);
INSERT INTO OSRT_API VALUES (0, 5000, 16777218, 9), (0, 5000, 33554434, 9);
CREATE TABLE PROFILER_OVERHEAD (start, end, globalTid, nameId);
INSERT INTO PROFILER_OVERHEAD VALUES (300, 310, 16777217, 13);
CREATE TABLE COMPOSITE_EVENTS (id, start, globalTid, cpuCycles);
INSERT INTO COMPOSITE_EVENTS VALUES (1, 10, 16777217, 1), (2, 50, 16777217, 1), (3, 70, 16777217, 0), (4, 500, 16777217, 1);
CREATE TABLE SAMPLING_CALLCHAINS (id, symbol, stackDepth);
INSERT INTO SAMPLING_CALLCHAINS VALUES (1, 11, 0), (1, 10, 1), (2, 11, 0), (2, 10, 1), (3, 9, 0), (4, 10, 0);
