file(GLOB recipe_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/recipes/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recipe_files})
foreach(recipe_file IN LISTS recipe_files)
  cmake_path(GET recipe_file STEM name)
  file(READ ${recipe_file} content)
  string(APPEND recipes "        {\"${name}\", R\"toml(${content})toml\"},\n")
endforeach()
configure_file(built_in_recipes.cpp.in built_in_recipes.cpp @ONLY)

nihilo_folder(run COLD USES nihilo_arena nihilo_train EXTRA ${CMAKE_CURRENT_BINARY_DIR}/built_in_recipes.cpp)
target_link_libraries(nihilo_run PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
# The JSON and TOML headers are slow to optimise, and nothing here is on a hot path.
target_compile_options(nihilo_run PRIVATE -O0)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/built_in_recipes.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
