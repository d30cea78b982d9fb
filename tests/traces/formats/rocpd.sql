-- A database of rocprofv3 in version 3 of its schema, written from the source of its writer.
CREATE TABLE rocpd_string_a1 (id, string);
INSERT INTO rocpd_string_a1 VALUES (1, 'hipLaunchKernel'), (2, 'hipMemcpy'), (3, 'roctxThreadRangeA'),
  (4, 'MEMORY_COPY_DEVICE_TO_HOST');
CREATE TABLE rocpd_info_node_a1 (id, hostname);
INSERT INTO rocpd_info_node_a1 VALUES (1, 'n01');
CREATE TABLE rocpd_info_process_a1 (id, nid, pid);
INSERT INTO rocpd_info_process_a1 VALUES (900, 1, 900);
CREATE TABLE rocpd_info_thread_a1 (id, tid);
INSERT INTO rocpd_info_thread_a1 VALUES (900, 900);
CREATE TABLE rocpd_info_agent_a1 (id, type, type_index);
INSERT INTO rocpd_info_agent_a1 VALUES (0, 'CPU', 0), (2, 'GPU', 0);
CREATE TABLE rocpd_info_kernel_symbol_a1 (id, kernel_name, display_name, arch_vgpr_count);
INSERT INTO rocpd_info_kernel_symbol_a1 VALUES (5, '_Z7stencilv.kd', 'stencil()', 24);
CREATE TABLE rocpd_event_a1 (id, stack_id, correlation_id, extdata);
INSERT INTO rocpd_event_a1 VALUES (1, 1, 0, '{"message": "solve"}'), (2, 2, 0, '{}'), (3, 2, 0, '{}'), (4, 3, 0, '{}'),
  (5, 3, 0, '{}');
CREATE TABLE rocpd_region_a1 (pid, tid, start, end, name_id, event_id);
INSERT INTO rocpd_region_a1 VALUES (900, 900, 100, 2000, 3, 1), (900, 900, 200, 300, 1, 2), (900, 900, 400, 1800, 2, 4);
CREATE TABLE rocpd_kernel_dispatch_a1 (pid, tid, agent_id, kernel_id, queue_id, stream_id, start, end, grid_size_x,
  workgroup_size_x, event_id);
INSERT INTO rocpd_kernel_dispatch_a1 VALUES (900, 900, 2, 5, 1, 1, 350, 1050, 4096, 64, 3);
CREATE TABLE rocpd_memory_copy_a1 (pid, tid, start, end, name_id, dst_agent_id, src_agent_id, size, stream_id, event_id);
INSERT INTO rocpd_memory_copy_a1 VALUES (900, 900, 1100, 1500, 4, 0, 2, 8192, 1, 5);
CREATE TABLE rocpd_memory_allocate_a1 (pid, tid, agent_id, type, level, start, end, address, size);
INSERT INTO rocpd_memory_allocate_a1 VALUES (900, 900, 2, 'ALLOC', 'REAL', 110, 120, 16, 8192),
  (900, 900, 0, 'ALLOC', 'REAL', 130, 140, 32, 77), (900, 900, NULL, 'FREE', 'REAL', 1900, 1910, 16, 0);
