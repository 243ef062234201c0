# For OpenBench, which builds engines by `make -j EXE=name [CXX=compiler] [EVALFILE=/path/to/network]`.
# For its SPSA, set TUNING to ON in the branch to be tuned.
# CMake does the work, and downloads the libraries that the system lacks. CMAKE_FLAGS are passed on to it.
EXE ?= nihilo
TUNING ?= OFF
BUILD ?= build-make
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
GENERATOR := $(if $(findstring mingw32,$(MAKE)),MinGW,Unix) Makefiles

.PHONY: all clean

all:
	cmake --fresh -S . -B "$(BUILD)" -G "$(GENERATOR)" -DCMAKE_BUILD_TYPE=Release \
	    -DCMAKE_CXX_COMPILER="$(CXX)" -DNIHILO_EVALFILE="$(EVALFILE)" -DNIHILO_TUNING_OPTIONS="$(TUNING)" $(CMAKE_FLAGS)
	$(MAKE) -C "$(BUILD)" nihilo
	cmake -E copy "$(BUILD)/nihilo$(SUFFIX)" "$(EXE:%$(SUFFIX)=%)$(SUFFIX)"

clean:
	cmake -E rm -rf "$(BUILD)"
