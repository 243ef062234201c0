target_link_libraries(nnue_tests PRIVATE nihilo_games)

if(NIHILO_X86)
  add_library(emulated_avx512 OBJECT ${PROJECT_SOURCE_DIR}/src/runtime/nnue/kernels_avx512.cpp)
  target_include_directories(emulated_avx512 SYSTEM PRIVATE ${CMAKE_CURRENT_LIST_DIR}/emulated)
  target_compile_definitions(emulated_avx512 PRIVATE avx512_kernels=emulated_avx512_kernels)
  # SIMDe's lanes wrap round as the processor's do, but as signed numbers.
  target_compile_options(emulated_avx512 PRIVATE -O1 -fwrapv -Wno-psabi)
  target_link_libraries(emulated_avx512 PRIVATE nihilo_nnue simde::simde)
  target_link_libraries(nnue_tests PRIVATE emulated_avx512)
endif()
