# Eigen compiles slowly, so only calibration/covariance.cc includes it.
find_package(Eigen3 REQUIRED NO_MODULE)

# These loop over every weight, and GCC vectorizes such loops only at -O3.
# GCC 12 can crash on them if it is given headers that were precompiled at another level.
set_source_files_properties(
  source/weight_reader.cc source/lora.cc source/fp8_tensor.cc
  calibration/host_matrix.cc calibration/rescaling.cc calibration/rounder.cc
  PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)

hf2q_module(convert USES formats models text runtime backends/cpu
            LIBRARIES Eigen3::Eigen)
