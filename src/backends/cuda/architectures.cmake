set(HF2Q_CUDA_CODE native CACHE STRING
    "What nvcc compiles for: native, all, or a list of values for -gencode")

# hf2q_cuda_targets(<variable>)
#
# Sets it to nvcc's -gencode flags. `native` is the cards of this machine, or without one sm_80 and
# Hopper. `all` is every card that the toolkit knows. Both add PTX for cards that it does not know.
function(hf2q_cuda_targets variable)
  set(cards 80 86 89 90 100 120)
  if(HF2Q_CUDA_CODE STREQUAL "native")
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                    OUTPUT_VARIABLE found ERROR_QUIET)
    string(REGEX MATCHALL "([89]|[1-9][0-9])\\.[0-9]\n" cards "${found}")
    list(TRANSFORM cards REPLACE "[.\n]" "")
    if(NOT cards)
      set(cards 80 90)
    endif()
  elseif(NOT HF2Q_CUDA_CODE STREQUAL "all")
    list(TRANSFORM HF2Q_CUDA_CODE PREPEND -gencode= OUTPUT_VARIABLE flags)
    set(${variable} "${flags}" PARENT_SCOPE)
    return()
  endif()

  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE known)
  list(REMOVE_DUPLICATES cards)
  set(before_hopper "")
  set(flags "")
  foreach(card IN LISTS cards)
    if(NOT known MATCHES "sm_${card}\n")
      continue()
    elseif(card LESS 90)
      list(APPEND before_hopper sm_${card})
    elseif(card EQUAL 90)
      list(APPEND flags -gencode=arch=compute_90a,code=sm_90a)  # for wgmma
    else()
      list(APPEND flags -gencode=arch=compute_${card},code=sm_${card})
    endif()
  endforeach()
  # The kernels use nothing that is newer than sm_80 on those cards, so they share its PTX.
  list(APPEND before_hopper compute_80)
  list(JOIN before_hopper "," codes)
  set(${variable} "-gencode=arch=compute_80,code=[${codes}]" ${flags} PARENT_SCOPE)
endfunction()
