# ctest reads this file when it starts. It makes each test of a program a ctest entry of its own,
# named PROGRAM.TEST, so that each has its own label and a skipped one shows in the summary.
function(add_cases program)
  get_filename_component(name "${program}" NAME_WE)
  execute_process(COMMAND "${program}" --list OUTPUT_VARIABLE listing RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    # The program is not built, or cannot start. This entry fails with the cause.
    add_test(${name} "${program}" --list)
  endif()
  string(REGEX MATCHALL "[^\n]+" lines "${listing}")
  foreach(line ${lines})
    string(REPLACE " " ";" words "${line}")
    list(GET words 0 case)
    list(GET words 1 label)
    add_test(${name}.${case} "${program}" ${case})
    set_tests_properties(${name}.${case} PROPERTIES LABELS ${label} TIMEOUT 900
      SKIP_REGULAR_EXPRESSION "SKIPPED . ${case}")
  endforeach()
endfunction()
