nihilo_folder(capi RUNTIME USES nihilo_search)
target_compile_options(nihilo_capi PRIVATE ${small_code})
target_include_directories(nihilo_capi PUBLIC ${PROJECT_SOURCE_DIR}/include)

# libnihilo holds the objects of every runtime folder, so its users see no other target and no flag of ours.
list(TRANSFORM runtime_folders REPLACE ".+" "$<TARGET_OBJECTS:nihilo_\\0>" OUTPUT_VARIABLE objects)

function(nihilo_library kind)
  string(TOUPPER ${kind} type)
  add_library(nihilo_${kind} ${type} ${objects})
  add_library(nihilo::${kind} ALIAS nihilo_${kind})
  set_target_properties(nihilo_${kind} PROPERTIES OUTPUT_NAME nihilo EXPORT_NAME ${kind} LINKER_LANGUAGE CXX
                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(nihilo_${kind} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endfunction()

# A project in C alone does not link the C++ standard library by itself.
set(cxx_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM cxx_libraries ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
set(NIHILO_CXX_LIBRARIES ${cxx_libraries} PARENT_SCOPE)

nihilo_library(static)
target_link_libraries(nihilo_static INTERFACE ${cxx_libraries})

if(NIHILO_SHARED)
  nihilo_library(shared)
  # Raise this when a struct of nihilo.h changes, so that a program never loads a library with other layouts.
  set_target_properties(nihilo_shared PROPERTIES SOVERSION 1)
  if(APPLE)
    target_link_options(nihilo_shared PRIVATE LINKER:-dead_strip)
  elseif(WIN32)
    # Other compilers make their import library from the list of exports.
    set_target_properties(nihilo_shared PROPERTIES PREFIX "")
    target_link_options(nihilo_shared PRIVATE LINKER:--gc-sections LINKER:--output-def,${PROJECT_BINARY_DIR}/nihilo.def
                        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  else()
    target_link_options(nihilo_shared PRIVATE LINKER:--gc-sections LINKER:--as-needed
                        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  endif()
endif()

# nihilo::nihilo is the static library, unless BUILD_SHARED_LIBS is on.
add_library(nihilo_library INTERFACE)
add_library(nihilo::nihilo ALIAS nihilo_library)
set_target_properties(nihilo_library PROPERTIES EXPORT_NAME nihilo)
if(BUILD_SHARED_LIBS AND NIHILO_SHARED)
  target_link_libraries(nihilo_library INTERFACE nihilo_shared)
else()
  target_link_libraries(nihilo_library INTERFACE nihilo_static)
endif()
