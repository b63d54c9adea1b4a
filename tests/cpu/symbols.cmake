# hf2q_test_kernel_symbols(<target>)
#
# Tests that each wide instruction set defines functions only in its own namespace. The linker
# could hand any other to baseline code, which would then crash on an older processor.
function(hf2q_test_kernel_symbols target)
  get_property(sets TARGET ${target} PROPERTY HF2Q_WIDE_SETS)
  foreach(name IN LISTS sets)
    add_test(NAME cpu_${name}_symbols
             COMMAND sh -c [["$0" "$1" | awk -v own="$2" '
                 index($3, own) { ++own_count }
                 !index($3, own) && $2 ~ /[TW]/ { print "shared:", $3, ++shared }
                 END { exit shared || !own_count }']]
                     ${CMAKE_NM} $<TARGET_OBJECTS:hf2q_kernels_${name}> ${name})
  endforeach()
endfunction()
