# The libraries of the workshop and the tests. Each is the system's, if it has a version that suits. Otherwise
# the pinned release is downloaded, and compiled with the program. The runtime uses none of them.

include(FetchContent)
find_package(Threads REQUIRED)

set(NIHILO_SOURCES ${PROJECT_BINARY_DIR}/downloads CACHE PATH
    "Where a library's source is looked for before it is downloaded: as the folder NAME, or as NAME.tar.gz")

# Defines TARGET from what is installed, if it can. The arguments are those of nihilo_dependency.
function(nihilo_find_installed name)
  if(library_PACKAGE)
    find_package(${library_PACKAGE} QUIET GLOBAL)
    return()
  endif()
  find_path(${name}_HEADERS ${library_HEADER} PATH_SUFFIXES utf8cpp)
  if(library_BINARY)
    find_library(${name}_BINARY ${library_BINARY})
  endif()
  if(NOT ${name}_HEADERS OR (library_BINARY AND NOT ${name}_BINARY))
    return()
  endif()
  if(library_DECLARES)
    file(STRINGS ${${name}_HEADERS}/${library_HEADER} declaration REGEX ${library_DECLARES})
    if(NOT declaration)
      return()
    endif()
  endif()
  add_library(${library_TARGET} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${library_TARGET} INTERFACE ${${name}_HEADERS})
  target_link_libraries(${library_TARGET} INTERFACE ${${name}_BINARY})
endfunction()

# Defines TARGET from the source, as an alias of dependency_NAME. Compiling a library's few files here is much
# quicker than configuring its own project, and works with any version of CMake.
function(nihilo_compile_source name)
  string(TOUPPER ${name} capitals)
  if(IS_DIRECTORY ${NIHILO_SOURCES}/${name})
    set(FETCHCONTENT_SOURCE_DIR_${capitals} ${NIHILO_SOURCES}/${name})
  elseif(NOT EXISTS ${NIHILO_SOURCES}/${name}.tar.gz)
    message(STATUS "Downloading ${library_URL}")
  endif()
  FetchContent_Declare(${name} URL ${library_URL} URL_HASH SHA256=${library_SHA256} SOURCE_SUBDIR no-project
                       DOWNLOAD_DIR ${NIHILO_SOURCES} DOWNLOAD_NAME ${name}.tar.gz DOWNLOAD_EXTRACT_TIMESTAMP OFF)
  FetchContent_MakeAvailable(${name})
  set(folder ${${name}_SOURCE_DIR})

  set(target dependency_${name})
  if(library_CMAKE_TARGET)
    set(target ${library_CMAKE_TARGET})
    add_subdirectory(${folder} ${${name}_BINARY_DIR} EXCLUDE_FROM_ALL SYSTEM)
  elseif(library_SOURCES)
    list(TRANSFORM library_SOURCES PREPEND ${folder}/)
    file(GLOB sources ${library_SOURCES})
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources})
    target_compile_definitions(${target} PUBLIC ${library_DEFINE})
  else()
    add_library(${target} INTERFACE)
  endif()
  if(library_CMAKE_TARGET OR library_SOURCES)
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF C_VISIBILITY_PRESET hidden)
    target_compile_options(${target} PRIVATE -w ${library_OPTIONS})
  endif()
  list(TRANSFORM library_INCLUDE PREPEND ${folder}/)
  target_include_directories(${target} SYSTEM INTERFACE ${library_INCLUDE})
  if(library_SOURCES)
    target_include_directories(${target} PRIVATE ${library_INCLUDE})
  endif()
  add_library(${library_TARGET} ALIAS ${target})

  if(NOT library_FOR_TESTS)
    file(GLOB licences LIST_DIRECTORIES false ${folder}/LICENSE*)
    set_property(GLOBAL APPEND PROPERTY nihilo_compiled_libraries ${name})
    set_property(GLOBAL PROPERTY nihilo_${name}_licences ${licences})
  endif()
endfunction()

# nihilo_dependency(NAME TARGET name URL address SHA256 digest [FOR_TESTS] ...)
# To find it:     PACKAGE arguments of find_package, or HEADER file [BINARY name] [DECLARES what old ones lack]
# To compile it:  INCLUDE folder... [SOURCES pattern...] [DEFINE macro...] [OPTIONS flag...], or CMAKE_TARGET name
function(nihilo_dependency name)
  cmake_parse_arguments(PARSE_ARGV 1 library "FOR_TESTS" "TARGET;URL;SHA256;HEADER;BINARY;DECLARES;CMAKE_TARGET"
                        "PACKAGE;INCLUDE;SOURCES;DEFINE;OPTIONS")
  if(NOT NIHILO_STATIC)
    nihilo_find_installed(${name})
  endif()
  if(NOT TARGET ${library_TARGET})
    nihilo_compile_source(${name})
  endif()
endfunction()

if(NIHILO_WORKSHOP)
  nihilo_dependency(cli11 TARGET CLI11::CLI11 PACKAGE CLI11 2.1 INCLUDE include
    URL https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.4.1.tar.gz
    SHA256 73b7ec52261ce8fe980a29df6b4ceb66243bb0b779451dbd3d014cfec9fdbb58)

  nihilo_dependency(fast_float TARGET FastFloat::fast_float HEADER fast_float/fast_float.h INCLUDE include
    URL https://github.com/fastfloat/fast_float/archive/v8.1.0.tar.gz
    SHA256 4bfabb5979716995090ce68dce83f88f99629bc17ae280eae79311c5340143e1)

  # Version 11 moved fmt::join to another header. From Clang 20 on, fmt's own file fails its check of formats.
  nihilo_dependency(fmt TARGET fmt::fmt PACKAGE fmt 9...<11 INCLUDE include SOURCES src/format.cc
    OPTIONS -DFMT_CONSTEVAL=
    URL https://github.com/fmtlib/fmt/archive/refs/tags/10.1.1.tar.gz
    SHA256 78b8c0a72b1c35e4443a7e308df52498252d1cefc2b08c9a97bc9ee6cfe61f8b)

  nihilo_dependency(highway TARGET hwy::hwy PACKAGE hwy 1.0.3 INCLUDE .
    SOURCES hwy/abort.cc hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc
    URL https://github.com/google/highway/archive/refs/tags/1.2.0.tar.gz
    SHA256 7e0be78b8318e8bdbf6fa545d2ecb4c90f947df03f7aadc42c1967f019e63343)

  nihilo_dependency(json TARGET nlohmann_json::nlohmann_json PACKAGE nlohmann_json 3.11 INCLUDE include
    URL https://github.com/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz
    SHA256 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)

  nihilo_dependency(libuv TARGET uv::uv HEADER uv.h BINARY uv DECLARES uv_available_parallelism
    CMAKE_TARGET uv_a
    URL https://github.com/libuv/libuv/archive/refs/tags/v1.50.0.tar.gz
    SHA256 b1ec56444ee3f1e10c8bd3eed16ba47016ed0b94fe42137435aaf2e0bd574579)

  nihilo_dependency(tomlplusplus TARGET tomlplusplus::tomlplusplus PACKAGE tomlplusplus 3.3 INCLUDE include
    URL https://github.com/marzer/tomlplusplus/archive/refs/tags/v3.4.0.tar.gz
    SHA256 8517f65938a4faae9ccf8ebb36631a38c1cadfb5efa85d9a72e15b9e97d25155)

  nihilo_dependency(utfcpp TARGET utf8::cpp HEADER utf8.h INCLUDE source
    URL https://github.com/nemtrif/utfcpp/archive/refs/tags/v4.0.5.tar.gz
    SHA256 ffc668a310e77607d393f3c18b32715f223da1eac4c4d6e0579a11df8e6b59cf)

  # Before 1.3.1, zlib takes macOS for the old Mac OS and defines fdopen away, unless it is a macro already.
  nihilo_dependency(zlib TARGET ZLIB::ZLIB PACKAGE ZLIB INCLUDE . SOURCES *.c DEFINE Z_HAVE_UNISTD_H
    OPTIONS $<$<PLATFORM_ID:Darwin>:-Dfdopen=fdopen>
    URL https://github.com/madler/zlib/archive/refs/tags/v1.3.1.tar.gz
    SHA256 17e88863f3600672ab49182f217281b6fc4d3c762bde361935e436a95214d05c)

  nihilo_dependency(zstd TARGET zstd::libzstd HEADER zstd.h BINARY zstd INCLUDE lib
    SOURCES lib/common/*.c lib/decompress/*.c DEFINE ZSTD_DISABLE_ASM
    URL https://github.com/facebook/zstd/archive/v1.5.7.tar.gz
    SHA256 37d7284556b20954e56e1ca85b80226768902e2edabd3b649e9e72c0c9012ee3)
endif()

if(NIHILO_TESTS)
  # On Windows, tests/CMakeLists.txt adds regular expressions to it, so it is never the system's.
  if(WIN32)
    set(CMAKE_DISABLE_FIND_PACKAGE_GTest ON)
  endif()
  nihilo_dependency(googletest FOR_TESTS TARGET GTest::gmock_main PACKAGE GTest 1.12 CONFIG OPTIONS -O0
    INCLUDE googletest googletest/include googlemock googlemock/include
    SOURCES googletest/src/gtest-all.cc googlemock/src/gmock-all.cc googlemock/src/gmock_main.cc
    URL https://github.com/google/googletest/archive/refs/tags/v1.16.0.tar.gz
    SHA256 78c676fc63881529bf97bf9d45948d905a66833fbfa5318ea2cd7478cb98f399)

  if(NIHILO_X86)
    nihilo_dependency(simde FOR_TESTS TARGET simde::simde HEADER simde/x86/avx512.h INCLUDE .
      URL https://github.com/simd-everywhere/simde/archive/refs/tags/v0.8.2.tar.gz
      SHA256 ed2a3268658f2f2a9b5367628a85ccd4cf9516460ed8604eed369653d49b25fb)
  endif()

  # Only the tests compress, and they need no speed.
  if(TARGET dependency_zstd)
    FetchContent_GetProperties(zstd)
    file(GLOB compressor ${zstd_SOURCE_DIR}/lib/compress/*.c)
    target_sources(dependency_zstd PRIVATE ${compressor})
    set_source_files_properties(${compressor} PROPERTIES COMPILE_OPTIONS "-O0;-DZSTD_NO_INLINE")
  endif()
endif()
