odeon_part(judge_problems USES service judge_languages PUBLIC Boost::json PRIVATE lib::utf8proc)
file(GLOB demo CONFIGURE_DEPENDS demo/*.json)
judge_texts(odeon_judge_problems actors/judge/problems/demo.h demo_problem_files ${demo})
