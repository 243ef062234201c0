nihilo_folder(system USES nihilo_core fmt::fmt Threads::Threads EXTRA platform/${NIHILO_PLATFORM}.cpp)
target_link_libraries(nihilo_system PRIVATE uv::uv utf8::cpp FastFloat::fast_float)
target_link_options(nihilo_system INTERFACE ${NIHILO_WORKSHOP_LINK_OPTIONS})

if(WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  target_sources(nihilo_system PRIVATE platform/windows_gcc_12.cpp)
  set_source_files_properties(platform/windows_gcc_12.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_options(nihilo_system INTERFACE LINKER:--wrap=mbrtowc)
endif()
