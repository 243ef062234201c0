# Compiler settings, and the function that makes a target of a folder.

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A folder that compiles as one unit parses the heavy headers once. So names in unnamed namespaces must be
# unique within a folder. Every file also compiles alone.
set(CMAKE_UNITY_BUILD ${NIHILO_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# GCC 12 reports -Wrestrict falsely inside std::string (its bug 105329).
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
                    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  # Tables are indexed by small 64-bit values. The 64-bit builds still report every other narrowing.
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-shorten-64-to-32>)
endif()
if(NIHILO_STRICT)
  add_compile_options(-Werror)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(NIHILO_X86 ON)
  if(APPLE)
    add_compile_options(-msse4.2 -mpopcnt)  # The same level, in words that Zig knows too.
  else()
    add_compile_options(-march=x86-64-v2 -mtune=generic)
  endif()
endif()
if(NIHILO_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=${NIHILO_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${NIHILO_SANITIZE})
endif()

# nihilo_folder(NAME [RUNTIME | COLD] [USES target...] [EXTRA source...])
# Makes the library nihilo_NAME from the current folder. RUNTIME turns exceptions off. COLD is for code that
# takes no noticeable time to run, and had better compile quickly.
function(nihilo_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 folder "RUNTIME;COLD" "" "USES;EXTRA")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(nihilo_${name} STATIC ${sources} ${folder_EXTRA})
  # Headers are named from their half, as "core/side.h". So the runtime cannot even find the workshop's.
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH half)
  target_include_directories(nihilo_${name} PUBLIC ${half} ${PROJECT_BINARY_DIR}/generated)
  target_link_libraries(nihilo_${name} PUBLIC ${folder_USES})
  if(folder_RUNTIME)
    # With a section for each function, the linker drops what the chosen games do not use.
    target_compile_options(nihilo_${name} PRIVATE -fno-exceptions -ffunction-sections -fdata-sections)
    # -O3 makes the code half as large again, for no clear gain in speed.
    # An app that sets no build type gets the same, not an engine that is ten times slower.
    target_compile_options(nihilo_${name} PRIVATE $<$<OR:$<CONFIG:Release>,$<CONFIG:>>:-O2$<SEMICOLON>-DNDEBUG>)
    # Padding before the targets of jumps takes 1% of the library, for no clear gain either.
    target_compile_options(nihilo_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-align-jumps>)
    if(NOT NIHILO_WORKSHOP AND NOT WIN32 AND NOT APPLE)
      # Only the workshop throws through the runtime, and the tables for that are a sixth of the smallest build.
      target_compile_options(nihilo_${name} PRIVATE
                             $<$<CONFIG:MinSizeRel>:-fno-asynchronous-unwind-tables$<SEMICOLON>-fno-unwind-tables>)
    endif()
  elseif(folder_COLD)
    target_compile_options(nihilo_${name} PRIVATE $<$<CONFIG:Release>:-Og> $<$<CONFIG:Sanitize>:-O0>)
  endif()
endfunction()

# For runtime code that only reads and writes text or headers. Optimising it for size halves it.
set(small_code $<$<OR:$<CONFIG:Release>,$<CONFIG:>>:-Os>)

# nihilo_prefer_small(source...)
function(nihilo_prefer_small)
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS ${small_code})
endfunction()

# nihilo_per_game(TEMPLATE OUTPUT_VARIABLE)
# Writes one source file per type of game from TEMPLATE, with @game_type@ and @game_header@ filled in.
function(nihilo_per_game template output)
  get_property(types GLOBAL PROPERTY nihilo_game_types)
  cmake_path(GET template STEM stem)
  foreach(game_type IN LISTS types)
    get_property(game_header GLOBAL PROPERTY nihilo_${game_type}_header)
    string(MAKE_C_IDENTIFIER ${stem}_${game_type} name)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    configure_file(${template} ${source} @ONLY)
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    list(APPEND sources ${source})
  endforeach()
  set(${output} ${sources} PARENT_SCOPE)
endfunction()
