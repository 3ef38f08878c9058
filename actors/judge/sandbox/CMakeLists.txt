find_library(seccomp_LIBRARY seccomp REQUIRED)
odeon_part(judge_sandbox USES config PRIVATE ${seccomp_LIBRARY})
