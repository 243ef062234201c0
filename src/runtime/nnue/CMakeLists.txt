nihilo_folder(nnue RUNTIME USES nihilo_core)
nihilo_prefer_small(architecture.cpp network.cpp network_file.cpp packed_weights.cpp)

# Each instruction set has a file of its own, so that its flags reach no other code.
file(GLOB kernel_sources kernels_*.cpp)
set_source_files_properties(${kernel_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NIHILO_X86)
  set_source_files_properties(kernels_avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2")
  set_source_files_properties(kernels_avx512.cpp PROPERTIES COMPILE_OPTIONS "-mavx512f;-mavx512bw;-mavx512vnni")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64" AND NOT APPLE)  # Apple's all have the dot product.
  set_source_files_properties(kernels_neon_dot.cpp PROPERTIES COMPILE_OPTIONS "-march=armv8.2-a+dotprod")
endif()
# They are small, and made of tiny functions that must be inlined, so they are optimised in every build.
set_property(SOURCE ${kernel_sources} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:None,Debug,MinSizeRel>:-O2>)
