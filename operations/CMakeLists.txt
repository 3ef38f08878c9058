odeon_part(operations USES console cluster_io)
add_subdirectory(backup)
