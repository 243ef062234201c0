# 64-bit Windows, with Debian's g++-mingw-w64-x86-64-posix, lld-14 and llvm-14. Wine runs the tests.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
find_program(CMAKE_C_COMPILER NAMES x86_64-w64-mingw32-gcc-posix x86_64-w64-mingw32-gcc REQUIRED)
find_program(CMAKE_CXX_COMPILER NAMES x86_64-w64-mingw32-g++-posix x86_64-w64-mingw32-g++ REQUIRED)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# GNU's linker takes minutes over the many sections of a C++ program for Windows, and LLVM's takes a second.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fno-use-linker-plugin \"-B${CMAKE_CURRENT_LIST_DIR}/lld\"")
# GNU's archiver is slow over those sections too.
find_program(CMAKE_AR NAMES llvm-ar-14 llvm-ar x86_64-w64-mingw32-ar REQUIRED)
find_program(CMAKE_RANLIB NAMES llvm-ranlib-14 llvm-ranlib x86_64-w64-mingw32-ranlib REQUIRED)
