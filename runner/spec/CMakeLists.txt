gavel_library(runner_spec
  SOURCES conditions.cpp coverage.cpp draft.cpp draft_writer.cpp expression_parser.cpp forecast.cpp generate.cpp graphs.cpp hints.cpp
          integer.cpp layout.cpp memory.cpp model.cpp mutate.cpp parse_checktestdata.cpp parse_fields.cpp parse_figures.cpp
          parse_lines.cpp parse_names.cpp pattern.cpp random_writer.cpp reader.cpp removals.cpp replay.cpp room.cpp shapes.cpp shrink.cpp
          survey.cpp tokens.cpp value.cpp walk.cpp writer.cpp)
target_compile_options(runner_spec PRIVATE $<$<CONFIG:Release>:-O2>)

# What `gavel export` fills in with a description.
set(parser runner/spec/parse_fields.cpp runner/spec/parse_figures.cpp runner/spec/parse_lines.cpp runner/spec/parse_names.cpp)
gavel_inline(validator_main.cpp "${GAVEL_DATA_DIR}/spec/validator.cpp" ${parser})
gavel_inline(generator_main.cpp "${GAVEL_DATA_DIR}/spec/generator.cpp" ${parser} runner/spec/room.cpp)
add_custom_target(spec_programs DEPENDS "${GAVEL_DATA_DIR}/spec/validator.cpp" "${GAVEL_DATA_DIR}/spec/generator.cpp")
add_dependencies(runner_spec spec_programs)

gavel_test(spec_test SOURCES generate_test.cpp language_test.cpp LINK runner_spec)
gavel_fuzzer(checktestdata checktestdata_fuzz.cpp LINK runner_spec)
gavel_fuzzer(draft draft_fuzz.cpp LINK runner_spec)
gavel_fuzzer(spec spec_fuzz.cpp LINK runner_spec)
