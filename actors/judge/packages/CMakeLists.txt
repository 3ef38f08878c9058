find_package(LibArchive REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
odeon_part(judge_packages USES judge_grading PRIVATE LibArchive::LibArchive yaml-cpp)
