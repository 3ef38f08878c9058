# The logic, which a simulator can drive. What connects it to etcd and to other nodes is in io/.
odeon_part(cluster USES runtime PRIVATE lib::xxhash)
add_subdirectory(io)
