set(uses nlohmann_json::nlohmann_json CLI11::CLI11)
foreach(folder IN LISTS workshop_folders)
  if(TARGET nihilo_${folder})
    list(APPEND uses nihilo_${folder})
  endif()
endforeach()
nihilo_folder(cli COLD USES ${uses})

option(NIHILO_TUNING_OPTIONS "Offer the search's numbers as engine options, without --tuning-options" OFF)
target_compile_definitions(nihilo_cli PRIVATE NIHILO_TUNING_OPTIONS=$<BOOL:${NIHILO_TUNING_OPTIONS}>)

# These two include the headers that are slow to compile, and seldom change. Their speed does not matter.
set_source_files_properties(command_line.cpp answer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)

add_executable(nihilo program/main.cpp)
if(NOT NIHILO_SANITIZE)  # A sanitizer brings its own allocation.
  target_sources(nihilo PRIVATE program/huge_pages.cpp)
endif()
if(WIN32)
  target_sources(nihilo PRIVATE program/windows.rc)
endif()
target_link_libraries(nihilo PRIVATE nihilo_cli)
