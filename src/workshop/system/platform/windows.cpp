// Windows, with MinGW-w64. All text in the program is UTF-8, as are the strings of a Path, so only Windows'
// wide functions are called.
#include <fcntl.h>
#include <io.h>
#include <malloc.h>

#include <atomic>
#include <cctype>
#include <cstdio>

#include "system/machine.h"
#include "system/platform.h"
#include "system/shell.h"

/// The C library's own parser of the command line, which its headers do not declare.
extern "C" int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** environment, int expand_wildcards,
                              int* start_mode);

namespace nihilo {
namespace {

std::atomic<bool> interrupt_seen;

/// Windows calls it on a thread of its own. False lets the process be ended.
BOOL WINAPI on_console_event(DWORD event) {
    const bool repeated = interrupt_seen.exchange(true);
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) return repeated ? FALSE : TRUE;
    // The window is closing, and the process ends when this returns. Windows waits five seconds for that,
    // in which the work saves itself and exits.
    Sleep(INFINITE);
    return TRUE;
}

/// The console outlives the program, so it gets its own code page back.
class Utf8Console {
public:
    Utf8Console() { SetConsoleOutputCP(CP_UTF8); }
    Utf8Console(const Utf8Console&) = delete;
    Utf8Console& operator=(const Utf8Console&) = delete;
    ~Utf8Console() { SetConsoleOutputCP(code_page_before_); }

private:
    UINT code_page_before_ = GetConsoleOutputCP();
};

}  // namespace

std::string platform::error_text(int error) {
    // libuv gives this for Windows' "Access is denied".
    std::string text = uv_strerror(error == UV_EPERM ? UV_EACCES : error);
    text[0] = static_cast<char>(std::toupper(text[0]));
    return text;
}

bool platform::is_device(const Path& path) {
    std::error_code invalid;
    return std::filesystem::absolute(path, invalid).native().starts_with(LR"(\\.\)");
}

Descriptor platform::duplicate(const Descriptor& file) {
    HANDLE copy = nullptr;
    if (!DuplicateHandle(GetCurrentProcess(), uv_get_osfhandle(file.number()), GetCurrentProcess(), &copy, 0,
                         /*inherited=*/FALSE, DUPLICATE_SAME_ACCESS)) {
        return Descriptor(uv_translate_sys_error(GetLastError()));
    }
    const int number = uv_open_osfhandle(copy);
    if (number < 0) CloseHandle(copy);
    return Descriptor(number < 0 ? UV_EMFILE : number);
}

int platform::try_lock(const Descriptor& file) {
    // Nobody else can read a locked byte, so this one lies far beyond the end of any file.
    OVERLAPPED place{};
    place.OffsetHigh = 1 << 30;
    if (LockFileEx(uv_get_osfhandle(file.number()), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1,
                   0, &place)) {
        return 0;
    }
    const DWORD error = GetLastError();
    return error == ERROR_LOCK_VIOLATION ? UV_EAGAIN : uv_translate_sys_error(error);
}

// Pipes have no limit, and a write to a broken one only fails.
void platform::prepare_for_pipes() {}

// A job holds a process and its descendants. It also ends them if this process is killed.
platform::ProcessGroup::ProcessGroup(const uv_process_t& leader) {
    const HANDLE job = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, leader.process_handle);
    id_ = reinterpret_cast<std::intptr_t>(job);
}

platform::ProcessGroup::~ProcessGroup() {
    const auto job = reinterpret_cast<HANDLE>(id_);
    TerminateJobObject(job, 1);
    CloseHandle(job);
}

// Windows does not tell. The gap in time is the only sign of a pause.
std::uint64_t platform::times_continued() {
    return 0;
}

std::uint64_t platform::address_space_limit() {
    return UINT64_MAX;
}

bool platform::obeys_escape_codes(int descriptor) {
    const HANDLE console = uv_get_osfhandle(descriptor);
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// Large pages need a privilege that users seldom have.
void* allocate_aligned(std::size_t bytes, std::size_t alignment) {
    return _aligned_malloc(bytes, alignment);
}

void free_aligned(void* memory) {
    _aligned_free(memory);
}

std::vector<std::string> begin_program(int /*count*/, char** /*words*/) {
    static const Utf8Console console;
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    std::setvbuf(stderr, nullptr, _IONBF, 0);  // Into a file or a pipe, it would be buffered.

    int count = 0;
    wchar_t** words = nullptr;
    wchar_t** environment = nullptr;
    int start_mode = 0;
    __wgetmainargs(&count, &words, &environment, /*expand_wildcards=*/1, &start_mode);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) {
        std::string& text = arguments.emplace_back(3 * std::wcslen(words[i]) + 1, '\0');
        text.resize(WideCharToMultiByte(CP_UTF8, 0, words[i], -1, text.data(), static_cast<int>(text.size()),
                                        nullptr, nullptr) -
                    1);
    }
    return arguments;
}

StopToken catch_interrupts() {
    [[maybe_unused]] static const BOOL once = SetConsoleCtrlHandler(on_console_event, TRUE);
    return StopToken(interrupt_seen);
}

// No path holds a double quote.
std::string shell_word(const Path& word) {
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789\\:._-+";
    const std::string text = Path(word).make_preferred().string();
    return !text.empty() && text.find_first_not_of(plain) == std::string::npos ? text : '"' + text + '"';
}

}  // namespace nihilo
