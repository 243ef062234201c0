# For OpenBench, which builds engines by `make -j EXE=name [CXX=compiler] [EVALFILE=/path/to/network]`.
# For its SPSA, set TUNING to ON in the branch to be tuned.
# CMake does the work.
EXE ?= nihilo
TUNING ?= OFF
BUILD ?= build-make

.PHONY: all clean

all:
	cmake --fresh -S . -B "$(BUILD)" -G "Unix Makefiles" -DCMAKE_BUILD_TYPE=Release \
	    -DCMAKE_CXX_COMPILER="$(CXX)" -DNIHILO_EVALFILE="$(EVALFILE)" -DNIHILO_TUNING_OPTIONS="$(TUNING)"
	$(MAKE) -C "$(BUILD)" nihilo
	cmake -E copy "$(BUILD)/nihilo" "$(EXE)"

clean:
	cmake -E rm -rf "$(BUILD)"
