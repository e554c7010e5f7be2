gavel_library(runner_spec)
target_compile_options(runner_spec PRIVATE $<$<CONFIG:Release>:-O2>)

# What `gavel export` fills in with a description.
file(GLOB parser RELATIVE ${PROJECT_SOURCE_DIR} language/parse_*.cpp)
list(FILTER parser EXCLUDE REGEX checktestdata)
list(APPEND parser runner/spec/language/folds.cpp)
gavel_inline(data/checker_main.cpp "${GAVEL_DATA_DIR}/spec/checker.cpp" ${parser})
gavel_inline(data/validator_main.cpp "${GAVEL_DATA_DIR}/spec/validator.cpp" ${parser})
gavel_inline(data/generator_main.cpp "${GAVEL_DATA_DIR}/spec/generator.cpp" ${parser} runner/spec/generate/loop_budget.cpp)
add_custom_target(spec_programs DEPENDS "${GAVEL_DATA_DIR}/spec/checker.cpp" "${GAVEL_DATA_DIR}/spec/validator.cpp"
                                        "${GAVEL_DATA_DIR}/spec/generator.cpp")
add_dependencies(runner_spec spec_programs)

gavel_test(spec_test SOURCES draft_test.cpp generate_test.cpp language_test.cpp output_test.cpp LINK runner_spec)
gavel_fuzzer(checktestdata checktestdata_fuzz.cpp LINK runner_spec)
gavel_fuzzer(draft draft_fuzz.cpp LINK runner_spec)
gavel_fuzzer(spec spec_fuzz.cpp LINK runner_spec)
