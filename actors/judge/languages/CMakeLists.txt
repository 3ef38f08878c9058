odeon_part(judge_languages USES config PUBLIC protobuf::libprotobuf
           PRIVATE tomlplusplus::tomlplusplus)
file(GLOB harnesses CONFIGURE_DEPENDS harness/*)
judge_texts(odeon_judge_languages actors/judge/languages/language.h built_in_language_files
            ${PROJECT_SOURCE_DIR}/config/languages.toml ${harnesses})
