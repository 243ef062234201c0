# macOS from another system, with Zig, which is Clang with Apple's C headers. `zig` must be on PATH.
# NIHILO_MACOS_PROCESSOR is aarch64 or x86_64.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR ${NIHILO_MACOS_PROCESSOR})
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES NIHILO_MACOS_PROCESSOR)

find_program(zig zig REQUIRED)
set(CMAKE_C_COMPILER ${zig} cc -target ${NIHILO_MACOS_PROCESSOR}-macos.11.0)
set(CMAKE_CXX_COMPILER ${zig} c++ -target ${NIHILO_MACOS_PROCESSOR}-macos.11.0)
set(CMAKE_OSX_DEPLOYMENT_TARGET "" CACHE STRING "The target above has it" FORCE)

# Unlike Clang, Zig by default adds debugging information and a sanitizer, and forbids registers of 512 bits.
set(flags "-g0 -fno-sanitize=undefined")
if(NIHILO_MACOS_PROCESSOR STREQUAL x86_64)
  string(APPEND flags " -mevex512")
endif()
foreach(language C CXX)
  set(CMAKE_${language}_ARCHIVE_CREATE "\"${zig}\" ar --format=darwin qcs <TARGET> <OBJECTS>")
  set(CMAKE_${language}_ARCHIVE_APPEND "\"${zig}\" ar --format=darwin qs <TARGET> <OBJECTS>")
  set(CMAKE_${language}_ARCHIVE_FINISH "")
  set(CMAKE_${language}_FLAGS_INIT ${flags})
endforeach()

# The host's tools do not know Apple's format, and none of them is needed.
find_program(CMAKE_INSTALL_NAME_TOOL true)
find_program(CMAKE_RANLIB true)
find_program(CMAKE_STRIP true)
