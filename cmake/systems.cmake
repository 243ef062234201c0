# What each operating system needs of the compiler and the linker.

if(MSVC)
  message(FATAL_ERROR "Nihilo needs GCC or Clang. On Windows, use MinGW-w64: see docs/installing.md")
endif()

if(NIHILO_WORKSHOP AND (WIN32 OR CMAKE_CROSSCOMPILING))
  set(static_by_default ON)
endif()
option(NIHILO_STATIC "Compile every library from source, and make a program that needs nothing installed"
       ${static_by_default})

if(WIN32)
  set(NIHILO_PLATFORM windows)
  enable_language(RC)
  set(NIHILO_READ_ONLY_SECTION ".section .rdata,\"dr\"")
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC keeps AVX registers on a stack that it has not aligned for them (its bug 54412).
    # A folder's unit may also have more sections than the usual format of objects holds.
    add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wa,-muse-unaligned-vector-move,-mbig-obj>")
    # GCC counts on the registers that its own copy of an inline function leaves alone, though the linker may
    # choose another file's copy.
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-ipa-ra>)
  endif()
  # The compiler's own DLLs are on no user's machine. Each thread gets the stack that it has on Linux.
  add_link_options(-static LINKER:--stack,8388608)
  # The licences of the C library that is linked in, where Debian and MSYS2 keep them.
  cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH programs)
  file(GLOB NIHILO_COMPILER_LICENCES /usr/share/doc/mingw-w64-common/copyright
       ${programs}/../share/licenses/crt/* ${programs}/../share/licenses/winpthreads/*)
elseif(APPLE)
  set(NIHILO_PLATFORM posix)
  set(NIHILO_READ_ONLY_SECTION ".const")
else()
  set(NIHILO_PLATFORM posix)
  set(NIHILO_READ_ONLY_SECTION ".section .rodata")
  if(NIHILO_STATIC)
    add_link_options(-static-libstdc++ -static-libgcc)
    set(NIHILO_WORKSHOP_LINK_OPTIONS $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-static>)
    file(GLOB NIHILO_COMPILER_LICENCES /usr/share/doc/libc6/copyright /usr/share/common-licenses/LGPL-2.1)
  endif()
endif()
